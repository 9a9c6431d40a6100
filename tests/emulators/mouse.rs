//! The boot disk's mouse driver.

use anyhow::Result;
use game_night::machine::{COLUMNS, Key, ROWS};
use xtask::harness::emulator::{Emulator, Pc, Qemu};
use xtask::harness::screen::Screen;

use crate::{Floppy, MENU};

/// Returns the column and row of the first letter of a text.
fn place_of(screen: &Screen, text: &str) -> (u8, u8) {
    let rows = screen.rows();
    let row = rows.iter().position(|row| row.contains(text)).expect("the text is on the screen");
    let (before, _) = rows[row].split_once(text).expect("the row has the text");
    (before.chars().count() as u8, row as u8)
}

/// Waits until one cell has its colors inverted, and all the others are as on `plain`.
fn wait_for_pointer(qemu: &mut Qemu, plain: &Screen, (column, row): (u8, u8)) -> Result<()> {
    let mut expected = plain.clone();
    expected.0[usize::from(row) * COLUMNS + usize::from(column)].attribute ^= 0x77;
    qemu.wait_until(&format!("the pointer at {column}, {row}"), |screen| *screen == expected)?;
    Ok(())
}

fn click_on(qemu: &mut Qemu, text: &str) -> Result<()> {
    let (column, row) = place_of(&qemu.wait_for(text)?, text);
    qemu.send(Key::Click { column, row })
}

fn scroll_the_help(qemu: &mut Qemu, first_page: &str) -> Result<()> {
    qemu.wait_for(first_page)?;
    qemu.press_mouse_button("wheel-down")?;
    qemu.wait_until("the next page", |screen| screen.says("Help: ") && !screen.says(first_page))?;
    qemu.press_mouse_button("wheel-up")?;
    qemu.wait_for(first_page)?;
    Ok(())
}

#[test]
fn the_absolute_pointer_is_where_the_hosts_is_and_clicks_and_scrolls_in_a_game() -> Result<()> {
    let floppy = Floppy::with_settings("")?;
    let mut qemu = floppy.boot()?;
    let menu = qemu.wait_for_whole_screen("F1 Help")?;
    for (column, row) in [(0, 0), (COLUMNS as u8 - 1, ROWS as u8 - 1), (31, 7)] {
        qemu.point_at(column, row)?;
        wait_for_pointer(&mut qemu, &menu, (column, row))?;
    }
    click_on(&mut qemu, "Turbo Monopoly")?;
    qemu.wait_for("(H)all of fame")?;
    click_on(&mut qemu, "F1 Help")?;
    scroll_the_help(&mut qemu, "Help: Starting")?;
    click_on(&mut qemu, "Esc Back")?;
    click_on(&mut qemu, "Esc Quit")?;
    qemu.wait_for(MENU)?;
    Ok(())
}

/// Starts Monopoly with a mouse that counts steps, and is this many from the top left corner.
fn start_monopoly(qemu: &mut Qemu, menu: &Screen, (x, y): (i16, i16)) -> Result<()> {
    let (column, row) = place_of(menu, "Turbo Monopoly");
    qemu.move_mouse(i16::from(column) * 8 - x, i16::from(row) * 16 - y)?;
    wait_for_pointer(qemu, menu, (column, row))?;
    qemu.click()?;
    qemu.wait_for("(H)all of fame")?;
    Ok(())
}

#[test]
fn a_ps2_mouse_moves_the_pointer_stops_at_the_edges_clicks_and_scrolls() -> Result<()> {
    let floppy = Floppy::with_settings("")?;
    let mut qemu = floppy.boot_on(&Pc::with_options(&["-machine", "vmport=off"]))?;
    let menu = qemu.wait_for_whole_screen("F1 Help")?;
    qemu.move_mouse(500, 500)?;
    wait_for_pointer(&mut qemu, &menu, (COLUMNS as u8 - 1, ROWS as u8 - 1))?;
    qemu.move_mouse(-700, -500)?;
    wait_for_pointer(&mut qemu, &menu, (0, 0))?;
    start_monopoly(&mut qemu, &menu, (0, 0))?;
    qemu.send(Key::Function(1))?;
    scroll_the_help(&mut qemu, "Help: Starting")
}

#[test]
fn a_usb_mouse_moves_and_clicks_through_the_bios() -> Result<()> {
    const CENTER: (i16, i16) = (320, 200);
    let floppy = Floppy::with_settings("")?;
    let mut qemu = floppy.boot_on(&Pc::with_options(&["-machine", "vmport=off,usb=on", "-device", "usb-mouse"]))?;
    let menu = qemu.wait_for_whole_screen("F1 Help")?;
    start_monopoly(&mut qemu, &menu, CENTER)
}

#[test]
fn a_pc_with_no_mouse_plays_by_its_keyboard() -> Result<()> {
    let floppy = Floppy::with_settings("")?;
    let mut qemu = floppy.boot_on(&Pc::with_options(&["-machine", "i8042=off,usb=on", "-device", "usb-kbd"]))?;
    qemu.hold_key("3")?;
    qemu.wait_for("Password")?;
    Ok(())
}
