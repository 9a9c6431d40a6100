//! How well Hangman guesses and Elite decodes, on words that they have not seen.

use std::collections::HashSet;
use std::fs;

use anyhow::Result;
use game_night::games::elite::{Direction, Level};
use game_night::games::hangman::puzzle::USUAL_MISSES;
use game_night::games::hangman::word::Word;
use game_night::text::Language;

use crate::harness::words::{Guesser, shipped_words, translate, word_languages};
use crate::run::setup::{self, DICTIONARY, OUTSIDE_ENGLISH, PROSE};

/// Prints the share of `results` that are true.
fn report(what: &str, results: impl Iterator<Item = bool>, target_percent: u32) {
    let results: Vec<bool> = results.collect();
    let successes = results.iter().filter(|&&succeeded| succeeded).count();
    let percent = 100.0 * successes as f64 / results.len() as f64;
    println!("{percent:>6.2}% (target {target_percent}%) of {} {what}", results.len());
}

fn report_own_words(language: Language) {
    let mut guesser = Guesser::new(language);
    let shipped = shipped_words(language).into_iter();
    report("shipped words are guessed within six misses", shipped.map(|entry| guesser.misses(&entry.word) <= 6), 95);
    let known: Vec<Word> = guesser.vocabulary.iter().map(|(word, _)| word.clone()).collect();
    report("shipped and everyday words are solved", known.iter().map(|word| guesser.misses(word) < USUAL_MISSES), 99);

    let mut guesser = Guesser::new(language);
    let unknown = guesser.hold_out_words();
    report(
        "of those are solved when it is not given them",
        unknown.iter().map(|word| guesser.misses(word) < USUAL_MISSES),
        70,
    );
}

pub(super) fn run() -> Result<()> {
    setup::ensure(&[OUTSIDE_ENGLISH])?;
    for language in word_languages() {
        println!("{language}:");
        report_own_words(language);
    }

    println!("English from elsewhere:");
    let mut guesser = Guesser::new(Language::ENGLISH);
    let known: HashSet<Vec<u8>> = guesser.vocabulary.iter().map(|(word, _)| word.as_bytes().into()).collect();
    let dictionary = fs::read_to_string(DICTIONARY)?;
    let plain = dictionary
        .lines()
        .filter(|line| (4..=14).contains(&line.len()) && line.bytes().all(|code| code.is_ascii_lowercase()));
    let unknown = plain.filter_map(|line| Word::new(line.as_bytes())).filter(|word| !known.contains(word.as_bytes()));
    report("other dictionary words are solved", unknown.map(|word| guesser.misses(&word) < USUAL_MISSES), 82);

    let prose = fs::read_to_string(PROSE)?;
    for level in Level::ALL {
        let decoded = String::from_utf8(translate(translate(&prose, Direction::Encode(level)), Direction::Decode))?;
        let pairs = prose.split_whitespace().zip(decoded.split_whitespace());
        let words = pairs.filter(|(word, _)| word.contains(char::is_alphanumeric));
        let what = format!("words of prose come back from level {}", level.number());
        report(&what, words.map(|(word, decoded)| word.eq_ignore_ascii_case(decoded)), 99);
    }
    Ok(())
}
