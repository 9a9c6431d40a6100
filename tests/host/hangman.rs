//! Hangman Two.

mod autosave;
mod computer;
mod disk;
mod languages;
mod layouts;
mod lists;
mod modes;
mod own_words;
mod play;
mod setup;

use game_night::machine::Machine;
use xtask::harness::scripted::{Disk, ScriptedProgram};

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

/// Returns a list of different words of four letters.
fn numbered_words(count: usize) -> String {
    let word =
        |number: usize| (0..4).map(move |position| char::from(b'a' + (number / 26_usize.pow(position) % 26) as u8));
    (0..count).flat_map(|number| word(number).chain(['\n'])).collect()
}
