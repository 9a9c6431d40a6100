//! Guessing, scoring and saving.

use std::collections::HashSet;

use game_night::machine::FileError;
use xtask::harness::scripted::Disk;

use super::{MENU, playing, start};
use crate::snapshot;
use crate::watched::pause;

const WRONG: &str = "bdfghijklmn";

#[test]
fn a_hit_uncovers_every_copy_in_either_case_and_hyphens_are_given() {
    let mut game = playing(&Disk::default(), "yo-yo");
    game.sees("_ _ - _ _").press("Y").sees("Y _ - Y _").press("z-1{Left}").sees("1 of 11");
    game.press("y").sees("Letter used").sees("1 of 11").press("q");
    snapshot!("hangman_play", game);
    game.press("ö").sees("Solved with 2 misses! Press Enter for Next Player.");
}

#[test]
fn a_letter_can_be_clicked() {
    playing(&Disk::default(), "cat").press("{14,18}").sees("_ A _");
}

#[test]
fn a_click_on_the_gap_of_a_used_letter_costs_nothing() {
    playing(&Disk::default(), "cat").press("{16,18}").sees("1 of 11").press("{16,18}").sees("1 of 11");
}

#[test]
fn a_repeated_miss_costs_unless_the_game_is_forgiving() {
    let mut game = playing(&Disk::default(), "cat");
    game.press("zz").sees("a repeat counts as another miss").sees("2 of 11");
    game.press("{Esc}mfr z").sees("The repeat is forgiven").sees("2 of 11");
}

#[test]
fn a_held_key_counts_once() {
    let mut game = playing(&Disk::default(), "cat");
    game.delay = 2;
    game.press(&"z".repeat(30)).sees("1 of 11").press("q").sees("2 of 11");
}

#[test]
fn each_miss_draws_a_new_piece_and_the_eleventh_loses() {
    let mut game = playing(&Disk::default(), "cat");
    let picture =
        |rows: Vec<String>| rows[3..14].iter().flat_map(|row| row.chars().skip(24).take(32)).collect::<String>();
    let mut pictures = HashSet::from([picture(game.screen().rows())]);
    for letter in WRONG.chars() {
        game.lacks("Hanged").press(&letter.to_string());
        assert!(pictures.insert(picture(game.screen().rows())));
    }
    snapshot!("hangman_hanged", game);
}

#[test]
fn the_last_guess_wins_or_loses_but_not_both() {
    let disk = Disk::default();
    let mut game = playing(&disk, "cat");
    game.press(&WRONG[..10]).press("cat").sees("Solved with 10 misses").lacks("Hanged").press("z\n ca").press(WRONG);
    game.sees("Hanged")
        .lacks("Solved")
        .press("t\n")
        .sees("Ann...................  10")
        .sees("Bob...................  11");
}

#[test]
fn no_answer_is_shown_while_others_have_yet_to_play() {
    let mut game = playing(&Disk::default(), "cat\npuppy");
    game.press(WRONG).sees("Press Enter for Next Word").sees("_ _ _").press("\npuy").sees("P U P P Y").press("\n");
    snapshot!("hangman_hand_over", game);
    game.press("{Esc}3").lacks("CAT").press("r ").press(WRONG).sees("C A T");
}

#[test]
fn esc_ends_a_turn_or_the_game_only_when_confirmed() {
    let mut game = playing(&Disk::default(), "cat\ndog\nemu");
    game.press("zcat\nd{Esc}");
    snapshot!("hangman_end_turn", game);
    game.press("\n").sees("D _ _").press("{Esc}y").sees("It is Bob's turn").press(" {Esc}an{Esc}y");
    game.sees("Ann...................   1  11  11").sees("Ann wins! Misses: 23");
    game.press("\n1ox\n\ny {Esc}ay").sees(MENU).press("r").sees("No game is waiting");
}

#[test]
fn scores_last_until_play_begins_and_go_to_a_new_file_each_time() {
    let disk = Disk::default();
    let mut game = playing(&disk, "ox\nbee\nant\nelk\nyak");
    game.press("zox\nbe\nant\nelk\nyak\n ox\nbe\nant\nelk\nqyak\n");
    snapshot!("hangman_scores", game);
    game.press("{F2}").sees("SCORES01.TXT").press("{F2}").sees("SCORES02.TXT");
    let text = String::from_utf8(disk.get("SCORES01.TXT").unwrap()).unwrap();
    assert!(text.contains("\r\nBob...................   0   0   0   0   1  ") && text.ends_with("E:YAK\r\n"), "{text}");
    disk.set_fault(Some(FileError::DiskFull));
    game.press("{F2}").sees("the disk is full");
    disk.set_fault(None);
    start(&disk)
        .press("1emu\n{Esc}y3")
        .sees("E:YAK")
        .press("\n1emu\n\ny{Esc}3")
        .sees("no scores until this game is over");
}

#[test]
fn a_game_survives_a_power_cut_and_its_words_cannot_be_typed_out() {
    let disk = Disk::default();
    let before = pause(playing(&disk, "walrus\npenguin").press("walrus\npz")).screen().clone();
    let save = disk.get("HANGMAN2.SAV").unwrap().to_ascii_uppercase();
    assert!(!save.windows(3).any(|part| ["WAL", "RUS", "PEN", "GUI"].iter().any(|word| word.as_bytes() == part)));
    assert_eq!(start(&disk).sees("Ann's turn").press("\n ").screen(), &before);
    start(&disk).press("1ox\n\ny").sees("The last game is not finished").press("n{Esc}yr ").sees("P _ _");
}

#[test]
fn a_failed_save_is_named_once_and_never_lost_without_asking() {
    let disk = Disk::default();
    let mut game = playing(&disk, "cat");
    disk.set_fault(Some(FileError::WriteProtected));
    pause(game.press("c")).sees("the disk is write-protected");
    pause(game.press("ka")).sees("C A _").lacks("(R)etry");
    game.press("{Esc}m6").sees("Leave without saving?").press("n");
    disk.set_fault(None);
    assert!(game.press("6").has_ended());
    start(&disk).press("r ").sees("C A _");
}

#[test]
fn a_damaged_save_is_named_and_left_untouched() {
    let disk = Disk::default();
    disk.put("HANGMAN2.SAV", "nonsense");
    start(&disk).sees("HANGMAN2.SAV cannot be loaded").press("12\n\n\ny").sees("(M)ove it aside");
    assert_eq!(disk.get("HANGMAN2.SAV").unwrap(), b"nonsense");
}

#[test]
fn the_first_formats_still_load() {
    let disk = Disk::with_assets();
    disk.put("HANGMAN2.SAV", include_bytes!("../../fixtures/hangman-1.SAV"));
    disk.put("HANGMAN2.USE", include_bytes!("../../fixtures/hangman-1.USE"));
    start(&disk)
        .press("r ")
        .sees("It is Sam's turn for word number 1 of 3")
        .sees("1 of 11")
        .press("{Esc}mcyy")
        .sees("Press any key");
}

#[test]
fn the_second_format_still_loads() {
    let disk = Disk::with_assets();
    disk.put("HANGMAN2.SAV", include_bytes!("../../fixtures/hangman-2.SAV"));
    let mut game = start(&disk);
    game.press("r").sees("Blue team, your guess!").sees("0 of 8").press("{Tab}el ano\n").sees("Blue team solved it!");
    game.press("{Esc}a").sees("Word of the day").sees("1 of 8");
}
