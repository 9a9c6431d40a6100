//! When Hangman uses the disk, and what it says when that fails.

use game_night::machine::{FileError, Key};
use xtask::harness::scripted::Disk;

use super::{MENU, numbered_words, playing, program, start};
use crate::watched::{Watched, pause};

const NO_FILES: [&str; 0] = [];

/// Ann is at the first of two words, and nothing is unsaved.
fn watched_game(disk: &Disk) -> Watched {
    let mut game = Watched::start(disk, program);
    game.program.press("12\nSam\nAnn\nycat\ndog\n\ny ");
    game.disk.take_opened();
    game
}

#[test]
fn guesses_are_saved_once_in_a_pause_and_not_before() {
    let disk = Disk::default().into_floppy();
    let mut game = watched_game(&disk);
    game.program.press("czz");
    assert_eq!(game.disk.take_opened(), NO_FILES);
    pause(&mut game.program).sees("a repeat counts as another miss");
    assert!(game.program.screens.iter().any(|screen| screen.says("Saving...")));
    start(&disk).press("r ").sees("C _ _").sees("2 of 11");
    game.disk.take_opened();
    pause(&mut game.program).lacks("Saving...");
    assert_eq!(game.disk.take_opened(), NO_FILES);
}

#[test]
fn the_end_of_a_word_and_esc_save_at_once_and_no_key_is_lost() {
    let disk = Disk::default().into_floppy();
    let mut game = playing(&disk, "cat\ndog");
    game.press("ca").type_ahead(vec![Key::Char('t'), Key::Enter, Key::Char('o')]);
    game.sees("_ O _");
    start(&disk).press("r ").sees("word number 2");
    game.press("{Esc}");
    start(&disk).press("r ").sees("_ O _");
}

#[test]
fn an_interrupt_saves_the_latest_guesses_or_says_that_it_could_not() {
    let disk = Disk::default().into_floppy();
    let mut game = watched_game(&disk);
    game.program.press("c");
    assert!(game.interrupt().is_empty());

    // Before the first try, with its failure on the screen, and after the players have chosen to play on.
    disk.set_fault(Some(FileError::WriteProtected));
    for keys in ["a", "a{Esc}", "a{Esc}k"] {
        let mut game = Watched::start(&disk, program);
        game.program.press("r ").sees("C _ _").press(keys);
        assert_eq!(game.interrupt(), ["The last changes were not saved: the disk is write-protected."]);
    }
    assert!(Watched::start(&disk, program).interrupt().is_empty(), "nothing was unsaved");
}

#[test]
fn a_failing_floppy_warns_in_a_pause_asks_at_the_next_guess_and_is_then_tried_after_each_word() {
    let disk = Disk::default().into_floppy();
    let mut game = watched_game(&disk);
    disk.set_fault(Some(FileError::WriteProtected));
    pause(game.program.press("c")).sees("Not saved: the disk is write-protected").press("z").sees("(R)etry").press("k");
    game.disk.take_opened();
    pause(game.program.press("a"));
    assert_eq!(game.disk.take_opened(), NO_FILES);
    game.program.press("t").sees("Not saved: the disk is write-protected");
}

#[test]
fn a_disk_that_is_changed_before_a_pause_keeps_its_own_game() {
    let other = Disk::default().into_floppy();
    playing(&other, "emu");
    let disk = Disk::default().into_floppy();
    let mut game = playing(&disk, "cat");
    game.press("c");
    disk.swap(other.contents());
    pause(&mut game).lacks("Not saved");
    assert_eq!(disk.get("HANGMAN2.SAV"), other.get("HANGMAN2.SAV"));
    start(&disk).press("rb ").sees("C _ _");
}

#[test]
fn choosing_words_writes_nothing_and_reads_a_previewed_list_through_only_once() {
    let disk = Disk::with_assets().into_floppy();
    let mut game = Watched::start(&disk, program);
    game.program.press("cy").sees("Words to guess: 3");
    assert!(game.program.screens.iter().any(|screen| screen.says("Reading words")));
    assert!(game.disk.take_power_cuts().is_empty());

    // It has three parts, and its start is read once more to find its layout.
    disk.put("A.LST", numbered_words(8000));
    game.program.press("{Esc}ccbv\n");
    game.disk.take_opened();
    game.program.press("yy").sees("Words to guess: 3");
    assert_eq!(game.disk.take_opened(), ["A.LST"; 4]);
}

#[test]
fn a_new_game_and_its_used_words_are_saved_however_the_players_stop() {
    for way in ["pause", "Esc", "interrupt", "exit after a failure"] {
        let disk = Disk::with_assets().into_floppy();
        let mut game = Watched::start(&disk, program);
        game.program.press("cy");
        match way {
            "pause" => assert!(!pause(&mut game.program).has_ended()),
            "Esc" => assert!(game.program.press("{Esc}").screen().says(MENU)),
            "interrupt" => assert!(game.interrupt().is_empty()),
            _ => {
                disk.set_fault(Some(FileError::WriteProtected));
                game.program.press("{Esc}k");
                disk.set_fault(None);
                assert!(game.program.press("6").has_ended());
            }
        }
        assert!(disk.get("HANGMAN2.USE").is_some(), "{way}");
        start(&disk).press("r").sees("Words to guess: 3");
    }
}

#[test]
fn sly_reads_nothing_during_a_word_even_from_a_long_list() {
    let disk = Disk::with_assets().into_floppy();
    disk.put("A.LST", numbered_words(8000));
    let mut game = Watched::start(&disk, program);
    for keys in ["csy ", "r ", "ccbyy\n "] {
        game.program.press(keys);
        assert!(!game.disk.take_opened().is_empty());
        game.program.press("qj").sees("Type a letter");
        assert_eq!(game.disk.take_opened(), NO_FILES);
        game.interrupt();
        game = Watched::start(&disk, program);
    }
}

#[test]
fn the_computer_reads_nothing_after_a_words_first_guess() {
    let mut game = Watched::start(&Disk::with_assets().into_floppy(), program);
    game.program.press("gwalrus\n");
    assert!(game.program.screens.iter().any(|screen| screen.says("Reading words")));
    game.disk.take_opened();
    while game.program.screen().says("Next guess") {
        assert_eq!(game.disk.take_opened(), NO_FILES);
        game.program.press("\n");
    }
    assert!(game.disk.take_opened().iter().all(|name| name.contains("SAV")), "the word's end is only saved");
}

#[test]
fn a_list_that_is_edited_between_games_is_read_again() {
    let disk = Disk::default().into_floppy();
    disk.put("A.LST", "ant");
    let mut game = start(&disk);
    game.press("cy\n {Esc}y").sees(":ANT");
    disk.put("A.LST", "bee");
    game.press("\ncy\n {Esc}y").sees(":BEE");
}

#[test]
fn a_power_cut_leaves_no_partial_score_file_and_harms_no_earlier_one() {
    let disk = Disk::default().into_floppy();
    let mut game = watched_game(&disk);
    game.program.press("{Esc}y{F2}");
    let table = disk.get("SCORES01.TXT").unwrap();
    game.disk.take_power_cuts();
    game.program.press("{F2}");
    let cuts = game.disk.take_power_cuts();
    assert!(cuts.len() >= 3);
    for cut in cuts {
        start(&cut).press("3{F2}").sees("The scores are in");
        let score_files = cut.contents().into_iter().filter(|(name, _)| name.starts_with("SCORES"));
        for (name, contents) in score_files {
            assert!(name.ends_with(".TXT") && contents == table, "{name}");
        }
    }
}

#[test]
fn a_bad_setting_is_named_even_if_the_save_is_damaged_too() {
    let disk = Disk::default().into_floppy();
    disk.put("GAMES.CFG", "SOUND=OFF\r\nCOLOUR=RED\r\n");
    start(&disk).sees(MENU).sees("Line 2 of GAMES.CFG").press("1").sees("How many players");
    disk.put("HANGMAN2.SAV", "nonsense");
    start(&disk).sees("Line 2 of GAMES.CFG").press("\n").sees(MENU).sees("HANGMAN2.SAV cannot be loaded");
}
