//! Board files, which rename the squares and the money.

use std::fs;
use std::path::Path;

use game_night::games::monopoly::rules::{Money, Square};
use game_night::games::monopoly::session::BoardName;
use game_night::games::monopoly::session::game::Game;
use game_night::storage::records;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::{MIDDLE, SAVE, new_disk, program, saved_game, scenario_game, start};
use crate::snapshot;
use crate::watched::Watched;

/// Returns a disk whose saved game is a scenario on a board.
fn disk_on(board: &str, scenario: &str) -> Disk {
    let mut disk = new_disk();
    let mut game = scenario_game(scenario);
    game.board = BoardName::of_file(board);
    records::store(&mut disk, SAVE, 1, &game).unwrap();
    disk
}

/// Resumes a scenario on a board with these contents.
fn resume_on(contents: impl Into<Vec<u8>>, scenario: &str) -> ScriptedProgram {
    let mut game = start(disk_on("TOWN.BRD", scenario).put("TOWN.BRD", contents.into()));
    game.press("y");
    game
}

/// Returns a board that renames every square to its number, as in `Lot 39`, and the money to `£`.
pub(super) fn numbered_board() -> String {
    let is_first_of_its_name = |square: &Square| !matches!(square.index(), 17 | 22 | 33 | 36);
    let lines = Square::all()
        .filter(is_first_of_its_name)
        .map(|square| format!("{square} = Lot {0} Long Name Road | Lot {0} Street | L{0}\n", square.index()));
    lines.chain(["currency = £".into()]).collect()
}

#[test]
fn london_is_chosen_in_the_options_and_remembered() {
    let disk = new_disk();
    let mut title = start(&disk);
    title.press("o").sees("Board: Atlantic City").press("w").sees("Board: LONDON.BRD").sees("£1,500").press("{Esc}");
    let mut game = start(&disk);
    game.press("n2Ann\nBob\nn").sees("Mayfair").sees("Ann £1,500").lacks("$").press("{F2}");
    assert_eq!(saved_game(&disk, SAVE).board.file().unwrap(), "LONDON.BRD");

    // The save keeps its board when the options change.
    let mut game = start(&disk);
    game.press("ow").sees("$1,500").press("{Esc}y").sees("Mayfair").sees("Ann £1,500");
    start(&disk).press("n2Ann\nBob\nn").sees("Boardwalk").lacks("£");
}

#[test]
fn londons_names_and_pounds_are_on_every_kind_of_page() {
    let mut game = start(&disk_on("LONDON.BRD", &format!("{MIDDLE}; roll 3 4")));
    game.press("y{F3}{Esc}");
    snapshot!("monopoly-london", game);
    game.press("y").sees("Ann bought Leicester Square for £260.");
    game.press("{F6}2").sees("Old Kent Rd").sees("£0 of £980").press("{Esc}");
    game.press("yb4\n").sees("Leicester Square").press("{Esc}{Esc}{F1}").sees("collect £200");
    let mut game = start(&disk_on("LONDON.BRD", "players Ann Bob; top chance 5; play; roll 3 4"));
    game.press("y").sees("follow your nose to Mayfair").press("n£450\n").sees("Mayfair, going for £450");
}

#[test]
fn a_game_on_another_board_leaves_other_threads_alone() {
    let mut game = start(&disk_on("LONDON.BRD", MIDDLE));
    game.press("y").sees("Mayfair");
    assert_eq!(format!("{} {}", Square::new(39).unwrap(), Money(5)), "Boardwalk $5");
}

#[test]
fn a_save_loads_without_its_file_and_gets_its_names_back_with_it() {
    let disk = disk_on("TOWN.BRD", MIDDLE);
    let mut game = start(&disk);
    game.press("y").sees("TOWN.BRD cannot be used: there is no such file");
    game.press("\n").sees("Boardwalk").sees("Ann $1,240").press("{F2}").sees("Saved in");
    let mut game = start(&disk);
    game.press("y");
    disk.put("TOWN.BRD", "Boardwalk = Elm Street");
    game.press("r").sees("Elm Street").lacks("Boardwalk");
}

#[test]
fn no_board_file_is_opened_unless_one_was_chosen() {
    let mut game = Watched::start(&new_disk(), program);
    game.program.press("o{Esc}n2Ann\nBob\nn").sees("press Enter to roll");
    assert!(game.disk.take_opened().iter().all(|name| !name.ends_with(".BRD")));
}

#[test]
fn a_bad_file_is_refused_with_its_line_number() {
    let long_line = format!("Boardwalk = {}", "Elm | ".repeat(20));
    let cases: [(&[u8], &str); 13] = [
        (b"Boardwalk: Elm Street", "line 3 needs one = sign"),
        (b"Boardwalk = Elm Park Place = Oak", "line 3 needs one = sign"),
        (b"Bordwalk = Elm Street", "line 3 must start with the word currency, or with a square's English name"),
        (b"Baltic Avenue = Oak", "line 3 renames something that an earlier line has"),
        (b"Boardwalk =", "line 3 needs a name"),
        (b"Boardwalk = Elm |", "line 3 needs a name"),
        (b"Boardwalk = Twenty-two characters!", "line 3 has a name of more than 21"),
        (long_line.as_bytes(), "line 3 is too long"),
        (b"currency = 5", "line 3 needs one sign or letter"),
        (b"currency = kr", "line 3 needs one sign or letter"),
        ("Boardwalk = 猫".as_bytes(), "line 3 has a character that the screen cannot show"),
        // This is a pound sign in Windows, but a letter in DOS.
        (b"currency = \xA3", "line 3 has a letter that is not saved as UTF-8"),
        (b"code page = 1252", "line 3 can only name code page 437, 850 or 858"),
    ];
    for (line, message) in cases {
        let disk = new_disk();
        disk.put("BAD.BRD", [b"; A town\r\nBaltic Avenue = Ash Road\r\n", line].concat());
        let mut title = start(&disk);
        title.press("ow").sees(&format!("BAD.BRD cannot be used: {message}"));
        title.press("\n").sees("Board: LONDON.BRD").press("w{Esc}n2A\nB\nn").sees("Baltc");
    }
    resume_on("; Nothing", MIDDLE).sees("it renames nothing");
}

#[test]
fn a_file_means_the_same_however_it_is_typed_and_saved() {
    let plain = "currency = £\nBoardwalk = Café Pier #9\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings: [&[u8]; 5] = [
        "currency = £\nBoardwalk = Cafe\u{301} Pier #9".as_bytes(),
        plain.as_bytes(),
        &utf16,
        "\u{FEFF}# Ours\r\n\r\n CURRENCY=Pounds ; sterling\r\nboardwalk\t=\u{A0}“Café  Pier #9” # the best".as_bytes(),
        b"; \x9C\rcode page = 437\rcurrency = \x9C\rBoardwalk = Caf\x82 Pier #9\r\x1A",
    ];
    for contents in spellings {
        resume_on(contents, MIDDLE).press("{70,20}").sees("Café Pier #9              £400").sees("►Café Pier #9");
    }
    resume_on("currency = €", MIDDLE).sees("Ann €1,240");
    resume_on("currency = yen", MIDDLE).sees("Ann ¥1,240");
    resume_on(b"code page = 858\ncurrency = \xD5\nBoardwalk = \xB5vila", MIDDLE).sees("Ann €1,240").sees("Ávila");
}

#[test]
fn a_name_that_a_comment_cuts_is_warned_of_and_quotes_keep_it_whole() {
    for line in ["Boardwalk = Dock # 4", "Boardwalk = Dock; Ferry"] {
        let disk = new_disk();
        disk.put("A.BRD", format!("; Ours\n{line}"));
        start(&disk).press("ow").sees("line 2").sees("quotes");
        resume_on(format!("\n{line}"), MIDDLE).sees("line 2").sees("quotes");
    }
    let board = "Boardwalk = \"Dock # 4\" ; ours\nPark Place = “Salt; Sand”";
    resume_on(board, MIDDLE).sees("Dock # 4").sees("Salt; Sand").lacks("quotes");
}

#[test]
fn a_name_with_no_short_form_is_cut_to_fit() {
    let board = "Baltic Avenue = Whitechapel Road\nBoardwalk = Northumberland Avenue\nChance = Lucky Dip";
    let mut game = resume_on(board, "players Ann Bob; own Ann 3; top chance 12; play; roll 3 4");
    game.sees("White Chest").sees("Northumberla").sees("landed on Lucky Dip").lacks("Chance");
    game.press("{F5}").sees("Whitechapel ");
}

#[test]
fn a_save_cannot_name_a_file_in_another_folder() {
    let mut disk = disk_on("A:/TOWN", MIDDLE);
    assert!(records::load(&mut disk, SAVE, &mut Game::default()).is_err());
}

/// The random keys check the screens that they reach. This checks the texts of those that they may not.
#[test]
fn no_text_in_the_source_has_a_dollar_amount_of_its_own() {
    fn search(path: &Path, found: &mut Vec<String>) {
        if path.is_dir() {
            fs::read_dir(path).unwrap().for_each(|entry| search(&entry.unwrap().path(), found));
        } else if !path.ends_with("card_texts.rs") && !path.ends_with("notation.rs") {
            let source = fs::read_to_string(path).unwrap();
            let program = source.split("#[cfg(test)]").next().unwrap();
            for line in program.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let has_amount =
                    line.split('$').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit() || c == '{'));
                found.extend(has_amount.then(|| format!("{}: {line}", path.display())));
            }
        }
    }
    let mut found = Vec::new();
    search(&xtask::shell::root().join("src/games/monopoly"), &mut found);
    assert_eq!(found, [""; 0]);
}
