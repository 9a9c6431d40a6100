//! The link and its QR code, in the host's lobby.

use anyhow::{Context, Result};
use portable_pty::{CommandBuilder, PtySize};
use vt100::{Color, MouseProtocolMode};
use xtask::harness::emulator::{Emulator, Link, PtyProgram, Terminal};
use xtask::harness::phone_table::PhoneTable;

use super::program;

/// Reads the screen as a camera would see it, in a terminal whose own colors are light on dark.
fn scan(terminal: &Terminal) -> Result<String> {
    const PIXELS_PER_COLUMN: usize = 4;
    const BLACK: Color = Color::Idx(16);
    let display = terminal.display();
    let brightness = |x: usize, y: usize| {
        let half_row = y / PIXELS_PER_COLUMN;
        let cell = display.screen().cell((half_row / 2) as u16, (x / PIXELS_PER_COLUMN) as u16).expect("it is there");
        let is_ink = matches!((cell.contents(), half_row % 2), ("█", _) | ("▀", 0) | ("▄", 1));
        let is_light = match is_ink != cell.inverse() {
            true => cell.fgcolor() != BLACK,
            false => cell.bgcolor() == Color::Idx(231),
        };
        if is_light { 255 } else { 0 }
    };
    let mut image =
        rqrr::PreparedImage::prepare_from_greyscale(80 * PIXELS_PER_COLUMN, 48 * PIXELS_PER_COLUMN, brightness);
    Ok(image.detect_grids().first().context("there is no QR code")?.decode()?.1)
}

#[test]
fn the_qr_code_is_the_link_in_24_rows_and_with_no_color() -> Result<()> {
    let longest_url = format!("https://{}.example.org/", "a".repeat(50));
    for (no_color, public_url) in [("", None), ("1", None), ("", Some(&longest_url))] {
        let data = tempfile::tempdir()?;
        let mut command = CommandBuilder::new(program());
        command.args(["host", "--listen", "127.0.0.1:0", "--data-dir"]);
        command.arg(data.path());
        command.args(public_url.into_iter().flat_map(|url| ["--public-url", url]));
        command.env("NO_COLOR", no_color);
        let mut host = PtyProgram::spawn(command, PtySize { cols: 80, rows: 24, ..PtySize::default() })?;
        let rows = host.terminal.wait_for("game-night join 127.0.0.1:")?.rows();
        let link = scan(&host.terminal)?;
        assert!(link.starts_with(public_url.map_or("http://127.0.0.1:", |url| url)), "{link}");
        assert!(rows[..24].iter().any(|row| row.trim() == link), "{link} is not in {rows:#?}");
    }
    Ok(())
}

#[test]
fn the_mouse_selects_in_the_lobby_and_the_link_follows_the_code() -> Result<()> {
    let table = &mut PhoneTable::gather(program(), 1)?;
    let ann = &mut table.host.terminal;
    let mouse_mode = |ann: &Terminal| ann.display().screen().mouse_protocol_mode();
    ann.wait_for("Bob")?;
    assert_eq!(mouse_mode(ann), MouseProtocolMode::None);
    ann.press("p2", "Who should play for Bob?")?;
    assert_ne!(mouse_mode(ann), MouseProtocolMode::None);

    ann.press("x", "The code will change")?;
    ann.type_keys("y")?;
    ann.wait_until("another code", |screen| !screen.says(&table.link.code))?;
    let Link { address, code } = Link::shown_by(ann)?;
    assert_eq!(scan(ann)?, format!("http://{address}/#{code}"));
    table.phones[0].wait_for("The host has removed you")?;
    Ok(())
}
