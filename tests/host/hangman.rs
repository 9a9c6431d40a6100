//! Hangman Two.

mod computer;
mod disk;
mod lists;
mod play;
mod setup;

use game_night::machine::Machine;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use crate::monkey::Monkey;

const MENU: &str = "H A N G M A N   T W O   M E N U";

fn program(machine: &mut dyn Machine) {
    game_night::games::hangman::run(machine, Some(1));
}

fn start(disk: &Disk) -> ScriptedProgram {
    ScriptedProgram::start(disk, program)
}

/// Sam sets these words for Ann and Bob, and Ann is at her first.
fn playing(disk: &Disk, words: &str) -> ScriptedProgram {
    let mut game = start(disk);
    game.press(&format!("13\nSam\nAnn\nBob\ny{words}\n\ny "));
    game
}

#[test]
fn random_keys_never_panic_or_trap_a_player() {
    let mut unseen =
        vec!["Check the names", "Check the words", "Hanged!", "Total Scores", "Sly's secret", "I try", "Category"];
    let exit_key = |screen: &xtask::harness::screen::Screen| match screen {
        _ if screen.says("(A)bandon") => "m",
        _ if screen.says("Throw away") => "y",
        _ => "{Esc}",
    };
    let new_disk = |monkey: &mut Monkey| {
        let disk = Disk::with_assets();
        start(&disk).press(monkey.pick(&["", "13\n\n\n\nyox\n\ny", "csw1\ny"]));
        disk
    };
    Monkey::new(1).play(program, new_disk, exit_key, |screen| unseen.retain(|text| !screen.says(text)));
    assert_eq!(unseen, [""; 0]);
}
