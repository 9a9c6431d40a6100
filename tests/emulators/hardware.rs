//! Other media, other adapters, other keyboards, a serial line, and drives that fail.

use std::fs;

use anyhow::{Context, Result};
use game_night::fat::{Error, ShortName, Volume};
use game_night::games::monopoly;
use xtask::build::dist::read_elf;
use xtask::build::floppy::Image;
use xtask::build::link::{self, Format};
use xtask::build::media::Medium;
use xtask::harness::deadline::output;
use xtask::harness::emulator::{Adapter, Attachment, DosBox, Emulator, Pc, Qemu, Terminal};
use xtask::harness::scripted::ScriptedProgram;
use xtask::shell::command;

use crate::monopoly::game_in;
use crate::{DIST, Floppy, MENU, host_disk, install};

/// Starts Monopoly from the menu, and saves a new game.
fn save_a_game(emulator: &mut impl Emulator) -> Result<()> {
    emulator.wait_for(MENU)?;
    emulator.press("1", "(H)all of fame")?;
    emulator.press("n2A\nB\nn", "press Enter to roll")?;
    emulator.press("{F2}", "Saved in")?;
    Ok(())
}

fn free_bytes(image: &Image) -> Result<usize> {
    let listing = Floppy::of(image)?.mtools("mdir", &[])?;
    let line = listing.lines().find(|line| line.contains("bytes free")).context("mdir names no free space")?;
    Ok(line.chars().filter(char::is_ascii_digit).collect::<String>().parse()?)
}

#[test]
fn every_medium_boots_and_saves() -> Result<()> {
    const ROOM_FOR_SAVES: usize = 32 * 1024;
    use Attachment::{Floppy as Drive, Ide, Usb};
    let media =
        [(Medium::Floppy720, Drive), (Medium::Floppy1200, Drive), (Medium::HardDisk, Ide), (Medium::HardDisk, Usb)];
    for (medium, attachment) in media.into_iter().chain([(Medium::Floppy1440, Ide), (Medium::Floppy1440, Usb)]) {
        let mut image = DIST.image(medium)?;
        if medium == Medium::Floppy1440 {
            // So that the save lies at the far end, beyond the last whole cylinder of some shapes.
            image.add("FILLER", &vec![0; free_bytes(&image)? - ROOM_FOR_SAVES])?;
        }
        let disk = Floppy::of(&image)?;
        save_a_game(&mut Pc { attachment, ..Pc::default() }.boot(&disk.path())?)
            .with_context(|| format!("{medium:?} on {attachment:?}"))?;
        let image = Image(fs::read(disk.path())?);
        game_in(image.file("MONOPLY.GAM")?)?;
        Floppy::of(&Image(image.volume().to_vec()))?.check()?;
    }
    Ok(())
}

#[test]
fn errors_that_pass_on_retry_go_unnoticed() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let mut qemu = Pc { is_flaky: true, ..Pc::default() }.boot(&floppy.path())?;
    save_a_game(&mut qemu)?;
    assert!(qemu.disk_work()?.calls > 16, "too few calls for any to fail");
    qemu.switch_off()?;
    game_in(floppy.get("MONOPLY.GAM")?)?;
    floppy.check()
}

#[test]
fn a_protected_disk_plays_saves_elsewhere_and_is_asked_for_again() -> Result<()> {
    let floppy = Floppy::with_settings("ANIMATION=OFF")?;
    let spare = Floppy::of(&Medium::Floppy1440.formatted())?;
    let before = fs::read(floppy.path())?;
    let mut qemu = floppy.boot()?;
    // Only the game disk is write-protected.
    let swap = |qemu: &mut Qemu, disk: &Floppy, keys: &str, expected: &str| {
        qemu.insert(&disk.path(), disk.path() == floppy.path())?;
        qemu.press(keys, expected)
    };
    swap(&mut qemu, &floppy, "s", "write-protected")?;
    qemu.press("j2", "<5> Sound is OFF")?;
    qemu.press("12\nA\nB\ny", "write-protected")?;
    swap(&mut qemu, &spare, "r", "mystery words")?;
    qemu.press("{F1}", "Put the Game Night disk back")?;
    swap(&mut qemu, &floppy, "\n", "Help: Mystery words")?;
    swap(&mut qemu, &spare, "{Esc}{Esc}c", "Put the Game Night disk back")?;
    swap(&mut qemu, &floppy, "r", "The computer sets the words")?;
    swap(&mut qemu, &spare, "{Esc}6", MENU)?;
    qemu.press("1", "Put the Game Night disk back")?;
    swap(&mut qemu, &floppy, "r", "(H)all of fame")?;
    qemu.press("n2A\nB\nn{F2}", "write-protected")?;
    swap(&mut qemu, &spare, "r", "Saved in")?;
    qemu.switch_off()?;
    assert!(fs::read(floppy.path())? == before);
    assert_eq!(spare.mtools("mdir", &["-b"])?, "::/HANGMAN2.SAV\n::/MONOPLY.GAM\n");
    spare.check()
}

#[test]
fn killing_qemu_in_the_middle_of_saves_loses_no_game() -> Result<()> {
    let floppy = Floppy::with_settings("ANIMATION=OFF")?;
    save_a_game(&mut floppy.boot()?)?;
    // A save writes seven sectors, so these cuts fall in the first save and in the second.
    for written in [1, 3, 7, 9, 14] {
        let mut qemu = floppy.boot_on(&Pc { writes_to_live: Some(written), ..Pc::default() })?;
        qemu.press("1", "(H)all of fame")?;
        qemu.type_keys("y")?;
        // The last cut may have damaged one of the two copies.
        let screen = qemu.wait_until("the game", |screen| screen.says("Resumed") || screen.says("An older copy"))?;
        if screen.says("An older copy") {
            qemu.press("\n", "Resumed")?;
        }
        qemu.type_keys("{F2}{F2}")?;
        qemu.wait_on("the last write", Qemu::is_held_after_a_write)?;
        assert!(qemu.screen()?.says("Saving..."), "the cut after {written} sectors missed the save");
        drop(qemu);
        game_in(floppy.get("MONOPLY.GAM")?)?;
        floppy.check()?;
    }
    Ok(())
}

#[test]
fn the_kernel_answers_file_calls_as_dosbox_does() -> Result<()> {
    let program = link::image(&read_elf("calls")?, Format::Exe)?;
    let floppy = Floppy::of(&DIST.floppy)?;
    let folder = tempfile::tempdir()?;
    floppy.put("GAMES.COM", &program)?;
    Qemu::boot(&floppy.path())?.wait_for("safe to switch off")?;
    fs::write(folder.path().join("CALLS.EXE"), program)?;
    DosBox::run(folder.path(), &["CALLS"])?;
    let ours = String::from_utf8(floppy.get("RESULT.TXT")?)?;
    assert_eq!(ours, fs::read_to_string(folder.path().join("RESULT.TXT"))?);
    assert!(ours.contains("read: aa1234aa\r\n") && ours.contains("list: THREE.TST, TWO.TST\r\n"), "{ours}");
    Ok(())
}

#[test]
fn cga_and_hercules_show_a_game_and_mono_marks_the_groups() -> Result<()> {
    for (adapter, program, has_marks) in
        [(Adapter::Cga, "GAMES", false), (Adapter::Hercules, "GAMES", true), (Adapter::Vga, "GAMES /mono", true)]
    {
        let folder = tempfile::tempdir()?;
        install(folder.path())?;
        let mut dosbox = DosBox::start_with(adapter, folder.path(), &[program])?;
        save_a_game(&mut dosbox)?;
        assert_eq!(dosbox.screen()?.says("Medit♣"), has_marks, "{:?}", dosbox.screen()?);
    }
    Ok(())
}

#[test]
fn a_layout_is_chosen_in_the_menu_and_types_accented_names() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let mut qemu = floppy.boot()?;
    qemu.press("k", "Keyboard is UK")?;
    qemu.press("k", "Keyboard is DE")?;
    qemu.press("1", "(H)all of fame")?;
    qemu.press("n2Yo=e\nJ;rg\nn", "Zoé $1,500")?;
    qemu.wait_for("Jörg $1,500")?;
    assert_eq!(floppy.get("GAMES.CFG")?, b"KEYBOARD=DE\r\n");
    Ok(())
}

#[test]
fn every_game_plays_over_the_serial_line() -> Result<()> {
    const SETTINGS: &str = "SERIAL=ON\r\nSEED=2\r\nANIMATION=OFF";
    for options in [&[][..], &["-machine", "graphics=off"], &["-vga", "none"]] {
        let floppy = Floppy::with_settings(SETTINGS)?;
        let mut terminal = Terminal::on_com1(&floppy.path(), options)?;
        terminal.wait_for(MENU)?;
        terminal.press("2", "H A N G M A N")?;
        terminal.press("{Down}{Down}{Down}\n", "Help: Hangman")?;
        terminal.press(" 6", MENU)?;
        terminal.press("3", "Password")?;
        terminal.press("mysticalninja\n", "Your text")?;
        terminal.press("hello{F6}", "h3ll0")?;
        terminal.press("{Esc}", "Throw it away")?;
        terminal.press("y", MENU)?;
        terminal.press("1", "(H)all of fame")?;
        let host = &mut ScriptedProgram::start(&host_disk(SETTINGS), |machine| monopoly::run(machine, None));
        terminal.follow(host, "n2Ann\nBob\nn\n{F7}{Left}{Esc}{F1}{Esc}")?;
    }
    Ok(())
}

#[test]
fn a_pc_with_no_uart_plays_on() -> Result<()> {
    let floppy = Floppy::with_settings("SERIAL=ON")?;
    save_a_game(&mut Pc { com1: "none".into(), ..Pc::default() }.boot(&floppy.path())?)
}

#[test]
fn disks_made_by_other_tools_are_read_and_written() -> Result<()> {
    for (kind, kilobytes) in [("12", "1440"), ("16", "9000")] {
        let floppy = Floppy(tempfile::tempdir()?);
        fs::write(floppy.0.path().join("bad"), "100\n103\n400\n")?;
        output(command("mkfs.fat")?.current_dir(&floppy.0).args([
            "-C",
            "-F",
            kind,
            "-r",
            "32",
            "-n",
            "A LABEL",
            "-l",
            "bad",
            "floppy.img",
            kilobytes,
        ]))?;
        for number in 0..10 {
            floppy.put(&format!("Long name {number}"), &[number; 9000])?;
        }
        floppy.mtools("mdel", &["::Long name 2", "::Long name 5"])?;
        let contents: Vec<u8> = (0..200_000_u32).map(|place| (place % 251) as u8).collect();
        floppy.put("PIECES.DAT", &contents)?;

        let mut image = Image(fs::read(floppy.path())?);
        let mut volume = Volume::new(&mut image);
        let mut read = vec![0; 300_000];
        let name = |name: &str| ShortName::parse(name.as_bytes()).ok_or(Error::NotFound);
        let length = name("PIECES.DAT")
            .and_then(|name| volume.open(name, false))
            .and_then(|mut file| volume.read(&mut file, &mut read));
        assert!(length == Ok(contents.len()) && read[..contents.len()] == contents);
        assert_eq!(name("LONGNA~1").and_then(|name| volume.delete(name)), Ok(()));
        image.add("OURS.DAT", &[contents.clone(), contents.clone()].concat())?;
        let added = (0..).take_while(|number| image.add(&number.to_string(), b"x").is_ok()).count();
        fs::write(floppy.path(), &image.0)?;
        assert!(added >= 15 && floppy.put("MORE", b"x").is_err(), "the root is full");
        assert!(
            floppy.get("OURS.DAT")? == [contents.clone(), contents].concat() && floppy.get("Long name 9")? == [9; 9000]
        );
        floppy.check()?;
    }
    Ok(())
}
