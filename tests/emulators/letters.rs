//! Code page 858 on each adapter, and under a DOS that has a font and a keyboard layout of its own.

use std::collections::HashMap;
use std::fs;

use anyhow::Result;
use game_night::dos::font::Glyph;
use game_night::machine::{COLUMNS, ROWS};
use game_night::platform::font;
use game_night::text::cp858;
use xtask::build::dist::read_elf;
use xtask::build::link::{self, Format};
use xtask::harness::emulator::{Adapter, DosBox, Emulator, Qemu};

use crate::{DIST, Floppy, MENU, install};

const NEW_LETTERS: &str = "øØÁÂÀãÃðÐÊËÈ€ÍÎÏÌÓÔÒõÕþÞÚÛÙýÝ¢¥×©®";
const NEAREST_LETTERS: &str = "oOAAAaAdDEEEEIIIIOOOoOtTUUUyY¢¥xCR";

/// Returns the pixels of each code that is on the screen.
fn glyphs_shown(qemu: &mut Qemu) -> Result<HashMap<u8, Glyph>> {
    const CELL_WIDTH: usize = 9;
    const CELL_HEIGHT: usize = 16;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("screen.ppm");
    qemu.screenshot(&file)?;
    let picture = fs::read(file)?;
    let (_, pixels) = picture.as_rchunks::<3>();
    let pixels = &pixels[pixels.len() - COLUMNS * CELL_WIDTH * ROWS * CELL_HEIGHT..];
    let glyph_at = |cell: usize| -> Glyph {
        let pixel = |x: usize, y: usize| {
            pixels[(cell / COLUMNS * CELL_HEIGHT + y) * COLUMNS * CELL_WIDTH + cell % COLUMNS * CELL_WIDTH + x]
        };
        // A letter's ninth column is always its background.
        std::array::from_fn(|y| (0..8).fold(0, |row, x| row << 1 | u8::from(pixel(x, y) != pixel(8, 0))))
    };
    Ok(qemu.screen()?.0.iter().enumerate().map(|(index, cell)| (cell.glyph, glyph_at(index))).collect())
}

#[test]
fn qemus_vga_shows_the_new_letters() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.put("A.TXT", format!("> {NEW_LETTERS}\n{NEAREST_LETTERS} Hbp\n").as_bytes())?;
    let mut qemu = floppy.boot()?;
    qemu.press("3", "Password")?;
    qemu.type_keys("mysticalninja\n{F3}a")?;
    qemu.wait_for_whole_screen(NEW_LETTERS)?;
    let shown = glyphs_shown(&mut qemu)?;
    for letter in NEW_LETTERS.chars() {
        let code = cp858::encode_lossy(letter);
        assert_eq!(shown[&code], font::glyph(code, &|plain| shown[&plain]), "{letter}");
    }
    Ok(())
}

#[test]
fn a_spanish_keyboard_types_a_name_with_its_accents() -> Result<()> {
    let floppy = Floppy::with_settings("KEYBOARD=ES")?;
    let mut qemu = floppy.boot()?;
    qemu.press("1", "(H)all of fame")?;
    qemu.press("n2'Alvaro\n+I;igo_", "¿Iñigo?")?;
    for key in ["e", "2", "grave_accent"] {
        qemu.press_with_alt_gr(key)?;
    }
    qemu.press("\nn", "Álvaro $1,500")?;
    qemu.wait_for("¿Iñigo?€@\\ $1,500")?;
    Ok(())
}

#[test]
fn an_ega_shows_the_new_letters_and_older_adapters_the_nearest() -> Result<()> {
    for (adapter, letters) in
        [(Adapter::Ega, NEW_LETTERS), (Adapter::Cga, NEAREST_LETTERS), (Adapter::Hercules, NEAREST_LETTERS)]
    {
        let folder = tempfile::tempdir()?;
        install(folder.path())?;
        fs::write(folder.path().join("A.TXT"), format!("{NEW_LETTERS}\n"))?;
        let mut dosbox = DosBox::start_with(adapter, folder.path(), &["ELITE"])?;
        dosbox.wait_for("Password")?;
        dosbox.press("mysticalninja\n{F3}a", letters)?;
    }
    Ok(())
}

#[test]
fn dos_has_its_own_font_after_a_crash_and_after_the_menu() -> Result<()> {
    // In code page 858, these are Á, € and Ó.
    const CODES: &[u8] = b"[\xB5\xD5\xE0]\r\n";
    // The harness reads a glyph of code page 437 as the one that is most like it.
    const IN_437: &str = "[┤┌a]";
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    fs::write(folder.path().join("CRASH.EXE"), link::image(&read_elf("crash")?, Format::Exe)?)?;
    fs::write(folder.path().join("CODES.TXT"), CODES)?;
    let mut dosbox = DosBox::start(folder.path(), &["type CODES.TXT", "CRASH"])?;
    // That program draws nothing, so DOS's text is seen in its font.
    dosbox.wait_for("[Á€Ó]")?;
    dosbox.press("p", "Press any key to leave")?;
    // The report ignores keys until it has been sent to COM1.
    dosbox.wait_on(IN_437, |dosbox| {
        dosbox.type_keys(" ")?;
        Ok(dosbox.screen()?.says(IN_437))
    })?;

    let mut dosbox = DosBox::start(folder.path(), &["type CODES.TXT", "GAMES", "echo played"])?;
    dosbox.wait_for(MENU)?;
    dosbox.press("1", "(H)all of fame")?;
    dosbox.press("{Esc}", MENU)?;
    dosbox.press("{Esc}", "played")?;
    dosbox.wait_for(IN_437)?;
    Ok(())
}

#[test]
fn under_keyb_and_code_page_858_letters_are_typed_and_saved_rightly_and_the_font_comes_back() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    fs::write(folder.path().join("CODES.TXT"), b"[\xB5\xD5\xE0\x9B]\r\n")?;
    let commands = ["type CODES.TXT", "echo before", "pause", "ELITE", "echo after", "pause"];
    let mut dosbox = DosBox::start_after("keyb sp 858", Adapter::Vga, folder.path(), &commands)?;
    dosbox.wait_for("before")?;
    let before = dosbox.shapes()?[..COLUMNS].to_vec();
    dosbox.press(" ", "Password")?;
    dosbox.press("mysticalninja\n'Alvaro ;{F2}name\n", "Saved your text")?;
    dosbox.wait_for("Álvaro ñ")?;
    assert_eq!(fs::read(folder.path().join("NAME.TXT"))?, b"\xB5lvaro \xA4");
    dosbox.press("{Esc}", "after")?;
    assert_eq!(dosbox.shapes()?[..COLUMNS], before);
    Ok(())
}
