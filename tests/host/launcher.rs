//! The menu of games.

use std::sync::mpsc::{Receiver, channel};

use game_night::games::launcher::Launcher;
use game_night::machine::FileError;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use crate::snapshot;

/// Starts the menu. The receiver gets the name of each program that the menu runs.
fn launch(disk: &Disk) -> (ScriptedProgram, Receiver<&'static str>) {
    let (started, programs) = channel();
    let menu = ScriptedProgram::start(disk, move |machine| {
        let mut launcher = Launcher::default();
        while let Some(program) = launcher.choose(machine).map(|game| game.program.file) {
            started.send(program).unwrap();
            launcher.ended(if machine.files().exists(program) == Ok(true) { Ok(()) } else { Err(FileError::NotFound) });
        }
    });
    (menu, programs)
}

#[test]
fn numbers_and_arrows_choose_a_game_and_esc_leaves() {
    let disk = Disk::with_assets();
    disk.put("MONOPOLY.EXE", "").put("HANGMAN2.EXE", "").put("ELITE.EXE", "");
    let (mut menu, programs) = launch(&disk);
    snapshot!("launcher", menu);
    menu.press("1{Down}\n3x")
        .sees("Press 1, 2, 3, S, L or K")
        .press("{F1}")
        .sees("Help: Game Night")
        .press("{Esc}{Esc}");
    assert!(menu.has_ended());
    assert_eq!(programs.iter().collect::<Vec<_>>(), ["MONOPOLY.EXE", "HANGMAN2.EXE", "ELITE.EXE"]);
}

#[test]
fn a_missing_program_is_named() {
    let (mut menu, _programs) = launch(&Disk::default());
    menu.sees("ELITE.EXE is missing")
        .press("3")
        .sees("so Elite Speak cannot start")
        .press("\n")
        .sees("What shall we play?");
    menu.press("{F1}").sees("The help is in GAMES.HLP, which could not be read");
}

#[test]
fn the_sound_switch_is_kept_with_the_other_settings() {
    let disk = Disk::default();
    disk.put("GAMES.CFG", "; mine\nsound = on\nSEED=7");
    let (mut menu, _programs) = launch(&disk);
    menu.press("s").sees("Sound is OFF");
    assert_eq!(menu.tones, []);
    assert_eq!(disk.get("GAMES.CFG").unwrap(), b"; mine\nSOUND=OFF\nSEED=7");

    let (mut menu, _programs) = launch(&disk);
    menu.sees("Sound is OFF").press("S").sees("Sound is ON");
    assert_eq!(menu.tones, [Some(523), None, Some(784), None]);
}

#[test]
fn a_switch_that_cannot_be_stored_says_why() {
    let disk = Disk::default();
    disk.set_fault(Some(FileError::WriteProtected));
    let (mut menu, _programs) = launch(&disk);
    menu.press("s").sees("the disk is write-protected").press("j").sees("Sound is OFF").press("s");
    disk.set_fault(None);
    menu.press("r").sees("Sound is ON");
    assert_eq!(disk.get("GAMES.CFG").unwrap(), b"SOUND=ON\r\n");
}

#[test]
fn a_bad_setting_is_named_with_its_line() {
    let disk = Disk::default();
    disk.put("GAMES.CFG", "SOUND=OFF\nSEED=lucky\n");
    launch(&disk).0.sees("Line 2 of GAMES.CFG, \"SEED=lucky\", was skipped").press("\n").sees("Sound is OFF");
}
