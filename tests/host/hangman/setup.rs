//! The menu, the roster and the words.

use xtask::harness::scripted::Disk;

use super::{MENU, start};
use crate::snapshot;

#[test]
fn the_menu_has_the_manuals_six_entries() {
    let mut game = start(&Disk::with_assets());
    snapshot!("hangman_menu", game);
    game.press("3").sees("There are no scores yet").press("r").sees("No game is waiting");
    game.press("4").sees("Help: Hangman Two").press("{Esc}5").sees("<5> Sound is OFF");
    game.press("1").sees("How many players").press("{Esc}6");
    assert!(game.has_ended());
}

#[test]
fn a_click_chooses_from_a_menu() {
    start(&Disk::default()).press("{20,7}").sees("How many players");
}

#[test]
fn typing_and_warnings_have_tones_unless_sound_is_off() {
    for (switch, is_heard) in [("", true), ("5", false)] {
        for keys in ["23", "3", "12\n\n\nyox\n\ny zox"] {
            assert_eq!(!start(&Disk::default()).press(switch).press(keys).tones.is_empty(), is_heard);
        }
    }
}

#[test]
fn the_head_count_is_2_to_15() {
    let mut game = start(&Disk::default());
    game.press("2");
    snapshot!("hangman_count", game);
    for count in ["", "0", "1", "16", "x"] {
        game.press(count).press("\n").sees("Type a number from 2 to 15.");
    }
    game.press("15\n").sees("who is going to enter the words");
}

#[test]
fn names_are_reviewed_edited_added_and_deleted() {
    let mut game = start(&Disk::default());
    game.press("23\nSam\n\nsam\n").sees("Someone is called sam already").press("nZoë");
    snapshot!("hangman_name", game);
    game.press("\n").sees("<B> Player 1").sees("<C> Zoë").press("\n").sees("Check the names");
    game.press("bAnn\n").sees("<B> Ann").press("DCy\nxDee\n").sees("<D> Cy").sees("<E> Dee");
    game.press("n{Esc}n\n").lacks("<F>").press("{F10}c").sees("<C> Cy").lacks("<E>");
    snapshot!("hangman_names", game);
    game.press("{F10}b{F10}b{F10}b").sees("It takes two").press("y").sees("Sam, please enter up to 12");
}

#[test]
fn names_are_kept_after_esc_and_after_a_restart() {
    let disk = Disk::default();
    let mut game = start(&disk);
    game.press("23\nSam\nAnn\n{Esc}").sees(MENU).press("23\n\n\nBob\ny{Esc}").sees(MENU);
    start(&disk).press("1").sees("Sam, please enter").press("ox\n\ny").sees("It is Ann's turn");
}

#[test]
fn words_are_masked_until_a_peek() {
    let mut game = start(&Disk::default());
    game.press("12\nSam\nAnn\nycat\nyo-Yo").lacks("YO").lacks("CAT");
    snapshot!("hangman_word", game);
    game.press("{Tab}").sees("[YO-YO ").press("\nd").lacks("[D").press("og\n\n").lacks("CAT");
    snapshot!("hangman_words", game);
    game.press("{Tab}").sees("<A> CAT").sees("<B> YO-YO").press("a").lacks("YO-YO");
    game.press("cow\nzemu\n{F10}b{Tab}").sees("<A> COW").sees("<B> DOG").sees("<C> EMU");
}

#[test]
fn only_words_that_can_be_won_are_taken() {
    let mut game = start(&Disk::default());
    game.press("12\n\n\ny\n").sees("Enter at least one word");
    for key in ["1", "_", "$"] {
        game.press(key).sees("only letters, spaces and punctuation").sees("[    ");
    }
    game.press("--\n").sees("needs at least one letter").press("{Back}{Back}");
    game.press(&"a".repeat(25)).sees("no room for more").press("\n").press(&"A".repeat(24)).press("\n");
    game.sees("That is word 1 already").press("y{Esc}").sees("Throw away the words").press("\n").sees("Word 3 of 12");
    game.press("{Esc}y").sees(MENU).press("1").sees("Word 1 of 12");
}

#[test]
fn the_largest_game_fits_every_screen() {
    let mut game = start(&Disk::default());
    game.press("215\n");
    for letter in 'A'..='O' {
        game.press(&format!("{letter}{}\n", "w".repeat(19)));
    }
    game.press("p").sees("The list is full").press("{Down}");
    snapshot!("hangman_most_names", game);
    game.press("y");
    for letter in 'A'..='L' {
        game.press(&format!("{}\n", letter.to_string().repeat(24)));
    }
    game.press("m").sees("The list is full").press("{Tab}");
    snapshot!("hangman_most_words", game);
    game.press("y za");
    snapshot!("hangman_longest_word", game);
    game.press("\n{Esc}y").press(&" {Esc}y".repeat(13));
    snapshot!("hangman_most_scores", game);
}
