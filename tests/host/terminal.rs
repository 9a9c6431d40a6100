//! What the games do for a terminal: fit in 24 rows, take pasted text, and accept letters that the font lacks.

use std::fs;
use std::path::Path;

use game_night::games::{elite, hangman, monopoly};
use game_night::machine::{Frame, Machine};
use game_night::storage::records;
use game_night::text::cp858;
use xtask::harness::monopoly_player::KeyboardPlayer;
use xtask::harness::scripted::{Disk, ScriptedProgram, fits_in_24_rows};

use crate::snapshot;

const CURLY_QUOTES: &str = "I’ll say “we’re fine” — OK";

fn new_disk() -> Disk {
    let disk = Disk::with_assets();
    disk.put("GAMES.CFG", "SEED=1\nANIMATION=OFF");
    disk
}

fn start(disk: &Disk, game: fn(&mut dyn Machine, Option<u64>)) -> ScriptedProgram {
    ScriptedProgram::start_short(disk, move |machine| game(machine, None))
}

fn start_elite(disk: &Disk) -> ScriptedProgram {
    let mut elite = start(disk, elite::run);
    elite.paste("mysticalninja\n").sees("[*************").press("\n").sees("Your text");
    elite
}

fn resume_monopoly(scenario: &str) -> ScriptedProgram {
    let mut disk = new_disk();
    let game = xtask::monopoly::referee::play(&scenario.replace(';', "\n")).unwrap();
    records::store(&mut disk, "MONOPLY.GAM", 1, &game).unwrap();
    let mut program = start(&disk, monopoly::run);
    program.press("y{F3}{Esc}");
    program
}

/// The board and the options have another layout for 24 rows, which the tests below check.
#[test]
fn every_other_snapshot_fits_in_24_rows_as_it_is() {
    let mut checked = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots")).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        let (_, screen) = text.split_once("\n---\n").unwrap();
        if screen.starts_with("FREE PARKING") || screen.starts_with("╔═ Options for new games") {
            continue;
        }
        let mut frame = Frame::BLACK;
        for (cells, line) in frame.cells.iter_mut().zip(screen.lines()) {
            for (cell, character) in cells.iter_mut().zip(line.chars()) {
                cell.glyph = cp858::encode_lossy(character);
            }
        }
        assert!(fits_in_24_rows(&frame), "{text}");
        checked += 1;
    }
    assert!(checked > 30, "only {checked} snapshots");
}

#[test]
fn the_short_board_shows_every_token_owner_and_building() {
    let board = resume_monopoly(
        "rules official; players Ann Bob Cy Dee; own Cy 21 23 24; own Bob 25; own Dee 28; mortgaged 28;\
         houses 21 5; houses 23 4; houses 24 4; at Ann 24; at Bob 24; at Cy 20; at Dee 26; play",
    );
    snapshot!("monopoly-short", board);

    let players = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal"];
    let together = players.map(|name| format!("at {name} 26")).join(";");
    resume_monopoly(&format!("players {}; {together}; play", players.join(" "))).sees("GFCBAD").sees("AtlaHE");
    resume_monopoly("players Ann Bob; pot 325; play").sees("$325").sees("FREE PARKING").sees("GO TO JAIL");
}

#[test]
fn the_short_options_page_shows_every_line() {
    let mut options = start(&new_disk(), monopoly::run);
    options.press("o").sees("(T)urbo").sees("Turbo rules").sees("(R) Computer speed").sees("(8) Person");
    options.press("p5\n{Esc}n2Ann\nBob\nn").sees("5:00 left").sees("GO TO JAIL");
}

/// The scripted machine fails if any screen does not fit.
#[test]
fn a_whole_game_of_monopoly_fits_in_24_rows() {
    let mut game = start(&new_disk(), monopoly::run);
    let (mut player, setup) = KeyboardPlayer::start(2, 1);
    game.press(&setup);
    while let Some(keys) = player.next_keys() {
        game.press(&keys);
    }
    assert!(game.sees("wins!").press("\n\n\n\n").has_ended());
}

#[test]
fn a_paste_into_elite_is_the_same_text_as_an_opened_file() {
    let text = format!("{CURLY_QUOTES}\r\none\tBob said\rŁódź… 猫{}", "x".repeat(2000));
    let wanted = text.replace("said\r", "said\r\n");
    let disk = Disk::default();
    disk.put("A.TXT", text.clone());
    start_elite(&disk).paste(&text).sees("Translations: 0").press("{F2}pasted\n");
    start_elite(&disk).press("{F3}a").sees("cannot show").press("{F2}opened\n");
    for name in ["PASTED.TXT", "OPENED.TXT"] {
        assert_eq!(disk.get(name).unwrap(), wanted.as_bytes());
    }
}

#[test]
fn a_paste_that_does_not_fit_says_so() {
    start_elite(&Disk::default()).paste(&"a ".repeat(1201)).sees("its end was left out").sees("2400 of 2400");
    let mut names = start(&new_disk(), monopoly::run);
    names.press("n2").paste("Bartholomew the Third").sees("its end was left out").sees("[Bartholomew ]");
}

#[test]
fn a_paste_answers_nothing() {
    let mut elite = start_elite(&new_disk());
    elite.press("hi{Tab}").paste("1").sees("cannot be pasted here").sees("Translations: 0");
    elite.press("{Esc}{Esc}").paste("y\n").sees("Throw it away?");
    elite.press("{F1}").paste("x").sees("Help:");

    let mut hangman = start(&new_disk(), hangman::run);
    hangman.press("1").paste("2\n").sees("How many players").sees("[2 ]");
    hangman.press("\n").paste("Sam\tLee\nJr\n").sees("[Sam Lee Jr ");
    hangman.press("\nAnn\ny").paste("cat\n").sees("[*** ");
    hangman.press("\n\ny").paste(" ").sees("Press any key to start");
    hangman.press(" ").paste("c").sees("_ _ _");
}

#[test]
fn names_keep_their_letters() {
    let mut game = start(&new_disk(), monopoly::run);
    game.press("n3Łukasz\nЖанна\n").paste("Nguyễn Zoë").press("\nn");
    game.sees("Lukasz $1,500").sees("Zhanna $1,500").sees("Nguyen Zoë $1,500");
    start(&new_disk(), hangman::run).press("12\nŁukasz\nŞükrü\n").sees("Lukasz (setter)").sees("Sükrü");
}

#[test]
fn western_letters_are_kept_in_saves() {
    let disk = new_disk();
    start(&disk, monopoly::run).press("n2Álvaro\nSøren\nn{F2}");
    start(&disk, monopoly::run).press("y").sees("Álvaro $1,500").sees("Søren $1,500");
    start(&disk, monopoly::run).press("n2Álvaro\nálvaro\n").sees("[álvaro");
    start(&disk, hangman::run).press("12\nÁlvaro\nJoão Ø¢€\ny");
    start(&disk, hangman::run).press("1").sees("Álvaro, please").press("cat\n\ny").sees("João Ø¢€");
}
