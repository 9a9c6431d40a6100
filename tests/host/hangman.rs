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

/// Returns a list of different words of four letters.
fn numbered_words(count: usize) -> String {
    let word =
        |number: usize| (0..4).map(move |position| char::from(b'a' + (number / 26_usize.pow(position) % 26) as u8));
    (0..count).flat_map(|number| word(number).chain(['\n'])).collect()
}

#[test]
fn random_keys_never_panic_or_trap_a_player() {
    let mut unseen = vec![
        "Check the names",
        "Check the words",
        "Hanged!",
        "Melted!",
        "Total Scores",
        "Sly's secret",
        "I try",
        "Category",
        "Preview of",
        "(W)indows",
        "Columns of",
        "What is the whole word?",
        "What shall the list be called?",
        "Misses allowed",
        "Your best scores",
        "Days solved",
        "Match: the computer's turn",
        "The match is over",
        "your guess!",
        "Does your word have",
        "What was your word?",
    ];
    let exit_key = |screen: &xtask::harness::screen::Screen| match screen {
        _ if screen.says("(A)bandon") => "m",
        _ if screen.says("Throw away") => "y",
        _ => "{Esc}",
    };
    let new_disk = |monkey: &mut Monkey| {
        let disk = Disk::with_assets();
        disk.put("A.LST", *b"Words:\nK\xE4se,cheese\nEi,egg\n4x4,car\n").put("B.CSV", "ox,big\nкот,cat\n");
        let few_misses = "opm3\n{Esc}";
        let short_sly = format!("{few_misses}csw1\ny");
        let last_round = format!("{few_misses}cccv\n{{Esc}}a{{F5}}\n{}ox\n", "ox\nqzj\n\n\n\n".repeat(2));
        let beginnings =
            ["", "13\n\n\n\nyox\n\ny", &short_sly, "ly{Esc}", "ccbop{Esc}", few_misses, &last_round, &last_round];
        start(&disk).press(monkey.pick(&beginnings));
        disk
    };
    let mut monkey = Monkey::new(1);
    // Random keys seldom say no, so the computer would never lose.
    monkey.knows("Does your word have", "nnn");
    monkey.play(program, new_disk, exit_key, |screen| unseen.retain(|text| !screen.says(text)));
    assert_eq!(unseen, [""; 0]);
}
