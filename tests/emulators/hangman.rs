//! Hangman by real keys.

use anyhow::Result;
use game_night::games::hangman;
use xtask::harness::emulator::{Bochs, DosBox, Emulator, pitches};
use xtask::harness::scripted::{Disk, ScriptedProgram};

use crate::{Floppy, MENU, check_limits, host_disk, install};

const TITLE: &str = "H A N G M A N";

fn on_host(disk: &Disk) -> ScriptedProgram {
    ScriptedProgram::start(disk, |machine| hangman::run(machine, None))
}

#[test]
fn three_guessers_play_in_qemu_with_the_power_cut_half_way() -> Result<()> {
    let floppy = Floppy::with_settings("")?;
    let disk = host_disk("");
    let mut qemu = floppy.boot()?;
    qemu.press("2", TITLE)?;
    let host = &mut on_host(&disk);
    qemu.follow(host, "24\nSam\nAnn\nBob\nCy\nyowl\nyo-yo\n\ny eowl\nzqyo\n abcdefghijk\nxy")?;
    qemu.wait_on("the last guesses to be saved in a pause", |_| {
        let Ok(save) = floppy.get("HANGMAN2.SAV") else { return Ok(false) };
        disk.put("HANGMAN2.SAV", save);
        Ok(on_host(&disk).press("r ").screen() == host.screen())
    })?;
    assert!(!pitches(&qemu.switch_off()?).is_empty());

    let mut qemu = floppy.boot()?;
    qemu.press("2", TITLE)?;
    qemu.follow(&mut on_host(&disk), "r o\n owl\na{Esc}y{F2}")?;
    let rows = qemu.screen()?.rows();
    for wanted in ["Ann................... 1 2 3", "Bob................... 11 1 12", "Cy.................... 0 11 11"] {
        assert!(rows.iter().any(|row| row.trim_matches('║').split_whitespace().eq(wanted.split(' '))), "{wanted}");
    }
    assert!(qemu.screen()?.says("Ann wins! Misses: 3"));
    qemu.press("\n6", MENU)?;
    assert_eq!(Some(floppy.get("SCORES01.TXT")?), disk.get("SCORES01.TXT"));
    floppy.check()
}

#[test]
fn the_computer_sets_and_guesses_in_bochs_as_it_does_on_the_host() -> Result<()> {
    let floppy = Floppy::with_settings("SEED=3")?;
    let disk = host_disk("SEED=3");
    let list = b"Wort;Hinweis\r\nK\xE4se;\"gelb; rund\"\r\n";
    floppy.put("ESSEN.CSV", list)?;
    disk.put("ESSEN.CSV", list);
    let mut bochs = Bochs::boot(&floppy.path())?;
    bochs.wait_for(MENU)?;
    bochs.press("2", TITLE)?;
    let host = &mut on_host(&disk);
    bochs.follow(host, "cccsy e?{Esc}y\n\ngquartzes\n\n\n\n{Esc}ae{Esc}lcbyw\n\na?")?;
    host.sees("gelb; rund");
    check_limits(bochs)
}

#[test]
fn it_starts_by_name_in_dosbox_finds_players_lists_and_takes_a_click() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    std::fs::write(folder.path().join("AAA.LST"), "Éclair\r\n")?;
    std::fs::create_dir(folder.path().join("CLASS"))?;
    std::fs::write(folder.path().join("CLASS/WEEK3.TXT"), "1. ox")?;
    let mut dosbox = DosBox::start(folder.path(), &[r"HANGMAN2 /words=class\week3.txt"])?;
    dosbox.wait_for("Preview of WEEK3.TXT")?;
    dosbox.press("\n", "Type a letter")?;
    dosbox.press("ox", "Press Enter for another word")?;
    dosbox.press("{Esc}", TITLE)?;
    dosbox.press("{50,7}", "The computer sets the words")?;
    dosbox.press("cby", "Use this list")?;
    dosbox.press("\n", "Press any key")?;
    dosbox.press(" eclair", "Solved without a miss")?;
    Ok(())
}
