//! Random play of every program, in each language.

use game_night::machine::Language;
use xtask::build::translations;
use xtask::languages::{Template, play};

/// Most of the other texts are rare errors, and remarks.
const MIN_PERCENT_SHOWN: usize = 80;

fn assert_plays_well(language: Language, rounds: usize) {
    let outcome = play::play(&Template::extract().unwrap(), language, rounds).unwrap();
    println!("{}", outcome.summary());
    let problems = outcome.problems();
    assert!(problems.is_empty(), "in {language}:\n\n{}", problems.join("\n\n"));
    assert_eq!(outcome.screens_not_reached(), [""; 0], "in {language}");
    assert!(outcome.percent_shown() >= MIN_PERCENT_SHOWN, "{}", outcome.summary());
}

#[test]
fn random_play_in_english_reaches_every_screen_with_no_overflow_panic_or_dead_end() {
    assert_plays_well(Language::ENGLISH, 4);
}

#[test]
fn random_play_in_each_translation_finds_every_text_translated_and_whole() {
    for language in translations::languages().unwrap() {
        assert_plays_well(language, 2);
    }
}

#[test]
fn random_play_in_a_made_up_language_finds_room_for_longer_texts_and_no_english() {
    assert_plays_well(play::made_up_language(), 2);
}
