//! Hangman loses nothing when it is stopped dead, or when two windows share its files.

use game_night::games::hangman;
use game_night::machine::{FileError, TICKS_PER_SECOND};
use xtask::harness::monkey::Monkey;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::{playing, start};

/// Returns the screen with no message over it.
fn clean_screen(game: &mut ScriptedProgram) -> String {
    game.press("{F1}{Esc}").screen().to_string()
}

#[test]
fn a_game_that_is_stopped_dead_at_a_random_key_resumes_on_the_same_screen() {
    let mut compared = 0;
    for (seed, (starting_keys, resuming_keys)) in (0..).zip([("a", "a"), ("cy", "r "), ("ly", "r"), ("a", "a")]) {
        let monkey = &mut Monkey::new(seed);
        let disk = Disk::with_assets();
        let mut game = start(&disk);
        game.press(starting_keys);
        for _ in 0..50 {
            game.press(if game.screen().says("Type a letter") { "" } else { "\n" });
            if !game.screen().says("Type a letter") {
                break;
            }
            game.press(&char::from(b'a' + monkey.below(26) as u8).to_string());
            if game.screen().says("Type a letter") {
                compared += 1;
                assert_eq!(clean_screen(start(&disk.copy()).press(resuming_keys)), clean_screen(&mut game));
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_secret_word_that_is_stopped_dead_after_a_pause_at_a_random_key_is_typed_on() {
    // A new word, a correction, a word for the computer, and one in a match.
    let places = [("12\n\n\nyox\n", "1"), ("lkox\nemu\n\na{Del}", "lk"), ("g", "g"), ("a\n{F5}\nox\n", "a")];
    for (seed, (starting_keys, resuming_keys)) in (0..).zip(places) {
        let monkey = &mut Monkey::new(seed);
        let disk = Disk::default();
        disk.put("A.LST", "ox");
        let mut game = start(&disk);
        game.press(starting_keys).press("zzz");
        let shown = |game: &mut ScriptedProgram| {
            let screen = clean_screen(game.press("{Tab}"));
            game.press("{Tab}");
            screen
        };
        for _ in 0..8 {
            game.press(monkey.pick(&["q", "ñ", " ", "-", "k", "{Back}"])).idle(2 * TICKS_PER_SECOND);
            let copy = disk.copy();
            assert!(!copy.get("HANGMAN2.SAV").unwrap().windows(2).any(|pair| pair == b"ZZ"), "it is scrambled");
            let mut resumed = start(&copy);
            resumed.press(resuming_keys).sees("You began this word").press("{End}x");
            assert_eq!(shown(&mut resumed), shown(game.press("x")));
            game.sees("**");
        }
    }
}

#[test]
fn a_word_that_the_computer_is_guessing_resumes_on_the_same_screen_after_every_guess() {
    let mut compared = 0;
    for (seed, (starting_keys, resuming_keys)) in (0..).zip([("g", "g"), ("g", "g"), ("ccbv\n{Esc}a{F5}\nox\n", "a")]) {
        let monkey = &mut Monkey::new(seed);
        let disk = Disk::with_assets();
        disk.put("A.LST", "ox");
        let mut game = start(&disk);
        game.press(starting_keys).press(monkey.pick(&["walrus\n", "jukebox\n", "sea horse\n", "zqvly\n"]));
        while game.screen().says("Next guess") {
            compared += 1;
            assert_eq!(clean_screen(start(&disk.copy()).press(resuming_keys)), clean_screen(&mut game));
            game.press("\n");
        }
        start(&disk).press(resuming_keys).lacks("Next guess");
    }
    assert!(compared > 15, "{compared}");
}

#[test]
fn a_thought_word_that_is_stopped_dead_at_a_random_key_resumes_on_the_same_screen() {
    let mut compared = 0;
    for (seed, length) in (0..).zip([3, 5, 14]) {
        let monkey = &mut Monkey::new(seed);
        let disk = Disk::with_assets();
        let mut game = start(&disk);
        game.press(&format!("t{length}\n"));
        for _ in 0..25 {
            game.press(monkey.pick(&["n", "n", "1", "3", " ", "{Left}", "{Right}", "\n", "\n", "{Back}"]));
            let copy = disk.copy();
            if game.screen().says("Are you sure?") {
                start(&copy).press("t").sees("Does your word have");
                game.press("\n");
            } else if game.screen().says("Does your word have") {
                compared += 1;
                assert_eq!(clean_screen(start(&copy).press("t")), clean_screen(&mut game));
            } else {
                break;
            }
        }
    }
    assert!(compared > 40, "{compared}");
}

#[test]
fn a_thought_word_keeps_its_limit_and_its_win_until_the_word_is_given() {
    let disk = Disk::with_assets();
    start(&disk).press("om3\n{Esc}t3\nnn{Esc}om9\n");
    start(&disk).press("t").sees("2 of 3").press("nz").idle(2 * TICKS_PER_SECOND);
    start(&disk).press("t").sees("What was your word?").press("{End}zz\n").sees("I will remember ZZZ");
    start(&disk).press("t").sees("How many letters");
}

#[test]
fn esc_keeps_a_thought_word_and_f2_drops_it_after_asking() {
    let disk = Disk::with_assets();
    start(&disk).press("t5\nn{Esc}r").sees("T goes on").press("t{F2}n").sees("1 of 11").press("{F2}y");
    start(&disk).press("t").sees("How many letters");
}

#[test]
fn a_second_windows_thought_word_is_offered() {
    let disk = Disk::with_assets();
    let mut second = start(&disk);
    start(&disk).press("f");
    second.press("t5\nn");
    start(&disk).press("r").sees("Which game?").sees("Think of a word").press("at").sees("1 of 11");
}

#[test]
fn esc_keeps_the_computers_word_and_f2_drops_it_after_asking() {
    let disk = Disk::with_assets();
    start(&disk).press("gwalrus\n{Esc}r").sees("G goes on").press("g{F2}n").sees("Next guess").press("{F2}y");
    start(&disk).press("g").sees("Your mystery word").lacks("last time");
}

#[test]
fn two_windows_that_deal_at_once_keep_the_previews_and_the_used_words_of_both() {
    let disk = Disk::default();
    disk.put("A.LST", "ant,bee,cow,dog,emu,fox").put("B.LST", "gnu,hen,owl,pig,ram,yak");
    let mut windows = [start(&disk), start(&disk)];
    windows[0].press("ccby").sees("Use this list");
    windows[1].press("cccy").sees("Use this list");
    let mut tables = String::new();
    for window in &mut windows {
        tables += &window.press("\n {Esc}y").screen().to_string();
    }
    for category in ["b", "c"] {
        tables +=
            &start(&disk).press(&format!("cc{category}y")).lacks("Use this list").press(" {Esc}y").screen().to_string();
    }
    for word in "ANT BEE COW DOG EMU FOX GNU HEN OWL PIG RAM YAK".split(' ') {
        assert_eq!(tables.matches(&format!(":{word}")).count(), 1, "{tables}");
    }
}

#[test]
fn a_streak_is_stored_before_its_word_is_shown_as_solved() {
    let disk = Disk::default().into_floppy();
    disk.put("A.LST", "cat");
    let mut game = start(&disk);
    game.press("a\ncat");
    let first_with = |text| game.screens.iter().position(|screen| screen.says(text)).unwrap();
    assert!(first_with("Saving...") < first_with("C A T"));
    start(&disk.copy()).press("a").sees("1 (best 1)");
}

#[test]
fn typed_words_come_back_until_they_are_played_or_thrown_away() {
    let disk = Disk::default();
    start(&disk).press("12\nSam\nAnn\nycat\ndog\n");
    start(&disk.copy()).press("1").sees("typed last time").press("\ny cat\n").sees("word number 2 of 2");
    start(&disk).press("1{Esc}y");
    start(&disk).press("1").sees("Word 1 of");
}

#[test]
fn two_windows_keep_a_game_each_and_r_offers_both() {
    let disk = Disk::default();
    let mut first = playing(&disk, "cat");
    let mut second = start(&disk);
    first.press("c");
    second.press("1emu\n\nyy m").sees("_ M _");
    first.press("t").sees("C _ T");
    start(&disk).press("r").sees("Which game?").press("a ").sees("C _ T");
    start(&disk).press("rb ").sees("_ M _");
}

#[test]
fn a_second_windows_best_scores_join_the_first_ones() {
    let disk = Disk::default();
    disk.put("A.LST", "cat");
    let mut second = start(&disk);
    start(&disk).press("f");
    second.press("a\ncat");
    assert!(disk.get("HANGMAN2.SV1").is_some());
    start(&disk).sees("Forgiving is ON").press("a").sees("1 (best 1)");
    assert_eq!(disk.get("HANGMAN2.SV1"), None);
}

#[test]
fn a_list_on_the_command_line_asks_before_it_drops_a_begun_word() {
    for (answer, expected) in [("\n", "C _ _"), ("d\n", "_ _ _ _")] {
        let disk = Disk::default();
        disk.put("A.LST", "cat");
        start(&disk).press("a\nc");
        disk.put("B.LST", "mole");
        let mut game =
            ScriptedProgram::start(&disk, |machine| hangman::run_with_list(machine, Some(1), "B.LST".try_into().ok()));
        game.sees("in the middle of another word").press(answer).sees(expected);
    }
}

#[test]
fn class_mode_keeps_its_own_options() {
    let disk = Disk::with_assets();
    disk.put("SPELL.LST", "cat");
    start(&disk).press("lttw7\ncb");
    let fixture = disk.copy();
    fixture.put("HANGMAN2.SAV", include_bytes!("../../fixtures/hangman-2-class.SAV"));
    let words_on = |game: &ScriptedProgram| game.screen().to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    for disk in [&disk, &fixture] {
        let class = words_on(start(disk).press("l"));
        assert!(["Teams 4", "Words 7", "Category Spell"].iter().all(|text| class.contains(text)), "{class}");
        let others = words_on(start(disk).press("c"));
        assert!(others.contains("Category Mixed") && others.contains("Words 3"), "{others}");
    }
    start(&fixture).press("lk\n{Tab}").sees("OWL");
}

#[test]
fn a_smaller_game_asks_before_it_drops_words_that_were_typed_for_a_class() {
    let disk = Disk::with_assets();
    let words: String = ('a'..='m').map(|letter| format!("w{letter}\n")).collect();
    start(&disk).press("12\nSam\nAnn\ny{Esc}lk").press(&words).sees("Word 14 of 40");
    start(&disk).press("1").sees("13 words were typed").press("n");
    start(&disk).press("lk").sees("Word 14 of 40");
}

#[test]
fn resume_with_no_floppy_in_the_drive_keeps_the_options() {
    let disk = Disk::default().into_floppy();
    let mut game = start(&disk);
    game.press("f").idle(100).sees("Forgiving is ON");
    disk.set_fault(Some(FileError::NoDisk));
    game.press("r").sees("Forgiving is ON");
}
