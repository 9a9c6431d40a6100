//! Elite Speak by real keys, by a real click, and from the command line.

use std::fs;

use anyhow::Result;
use game_night::games::elite;
use xtask::harness::emulator::{Bochs, DosBox, Emulator, pitches};
use xtask::harness::scripted::ScriptedProgram;

use crate::dos::run_commands;
use crate::{Floppy, MENU, check_limits, host_disk, install};

fn on_host() -> ScriptedProgram {
    ScriptedProgram::start(&host_disk(""), |machine| elite::run(machine, None))
}

#[test]
fn qemu_goes_from_the_password_to_all_three_bonuses() -> Result<()> {
    let floppy = Floppy::with_settings("")?;
    let mut qemu = floppy.boot()?;
    let host = &mut on_host();
    qemu.press("3", "Password:")?;
    qemu.follow(host, "no\n\nmysticalninja\nRoom 101 costs $45 (a bargain!)")?;
    qemu.follow(host, &"{F5}{F6}{F7}{F8}{F6}".repeat(5))?;
    qemu.follow(host, "{Tab}b1\n{Esc}{Tab}i1\n{Esc}{Tab}cy \n{F2}tmine\n{F3}a")?;
    qemu.press("{Esc}", MENU)?;
    assert!(!pitches(&qemu.switch_off()?).is_empty());
    assert_eq!(floppy.get("MINE.TXT")?, b"Room 101 costs $45 (a bargain!)");
    floppy.check()
}

#[test]
fn with_sound_off_both_word_games_are_silent() -> Result<()> {
    let floppy = Floppy::with_settings("SOUND=OFF")?;
    floppy.put("ELITE.SAV", include_bytes!("../fixtures/elite-1.SAV"))?;
    let mut qemu = floppy.boot()?;
    qemu.press("2", "H A N G M A N")?;
    let hangman =
        &mut ScriptedProgram::start(&host_disk("SOUND=OFF"), |machine| game_night::games::hangman::run(machine, None));
    qemu.follow(hangman, "312\nA\nB\nyox\n\ny zox\n\n")?;
    qemu.press("6", MENU)?;
    for (keys, then) in [
        ("3", "Password:"),
        ("mysticalninja\n", "Your text"),
        ("a{F5}", "26"),
        ("{Tab}b3", "binary"),
        ("\n{Esc}{Tab}cy", "hamster"),
    ] {
        qemu.press(keys, then)?;
    }
    assert!(!qemu.is_sounding()?);
    assert!(pitches(&qemu.switch_off()?).is_empty());
    Ok(())
}

#[test]
fn bochs_translates_without_leaving_a_segment() -> Result<()> {
    let floppy = Floppy::with_settings("")?;
    let mut bochs = Bochs::boot(&floppy.path())?;
    bochs.wait_for(MENU)?;
    bochs.press("3", "Password:")?;
    bochs.follow(&mut on_host(), "mysticalninja\nhello there{Tab}4{Tab}w{F4}{Tab}a{F2}ra\n")?;
    check_limits(bochs)
}

#[test]
fn a_button_is_clicked_in_dosbox() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    let mut dosbox = DosBox::start(folder.path(), &["ELITE"])?;
    dosbox.wait_for("Password:")?;
    dosbox.press("mysticalninja\nhello", "hello")?;
    dosbox.press("{25,17}", "h3ll0")?;
    Ok(())
}

#[test]
fn a_file_goes_there_and_back_in_dosbox() -> Result<()> {
    let folder = tempfile::tempdir()?;
    // Over 64 KB.
    let text = "room 101 costs $45\r\n(a bargain!)\n".repeat(2100);
    install(&folder.path().join("GAMES"))?;
    fs::write(folder.path().join("IN.TXT"), &text)?;
    assert!(run_commands(folder.path(), &["GAMES\\ELITE /L=3 IN.TXT GAMES\\LEET.TXT"])?[0].succeeded);
    assert!(fs::read(folder.path().join("GAMES/LEET.TXT"))?.starts_with(b"r00m 101 c0575 $45\r\n"));
    fs::write(folder.path().join("THEIRS.TXT"), "h3110 w0r1d, 1 4m 1337")?;
    let commands = [
        "GAMES\\ELITE /d GAMES\\LEET.TXT GAMES\\LEET.TXT",
        "GAMES\\ELITE /D /A THEIRS.TXT THEIRS.TXT",
        "GAMES\\ELITE /L=9 IN.TXT IN.TXT",
        "GAMES\\ELITE /D NO.TXT IN.TXT",
    ];
    let outcomes = run_commands(folder.path(), &commands)?;
    assert!(outcomes[0].succeeded && outcomes[1].succeeded);
    assert_eq!(fs::read_to_string(folder.path().join("THEIRS.TXT"))?, "hello world, i am leet");
    for (outcome, cause) in outcomes[2..].iter().zip(["the level is", "NO.TXT was not read"]) {
        assert!(outcome.printed.contains(cause) && !outcome.succeeded, "{}", outcome.printed);
    }
    for name in ["IN.TXT", "GAMES/LEET.TXT"] {
        assert!(fs::read_to_string(folder.path().join(name))? == text, "{name}");
    }
    Ok(())
}
