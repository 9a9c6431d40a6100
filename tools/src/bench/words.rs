//! How well Hangman guesses and Elite decodes, on English that they have not seen.

use std::collections::HashSet;
use std::fs;

use anyhow::Result;
use game_night::games::elite::{Direction, Level};
use game_night::games::hangman::puzzle::MAX_MISSES;
use game_night::games::hangman::word::Word;

use crate::harness::words::{Guesser, translate};
use crate::run::setup::{self, DICTIONARY, OUTSIDE_ENGLISH, PROSE};

fn report(what: &str, results: impl Iterator<Item = bool>, target: u32) {
    let (good, count) = results.fold((0, 0), |(good, count), result| (good + u32::from(result), count + 1));
    println!("{:>6.2}% (target {target}%) of {count} {what}", 100.0 * f64::from(good) / f64::from(count));
}

pub(super) fn run() -> Result<()> {
    setup::ensure(&[OUTSIDE_ENGLISH])?;
    let mut guesser = Guesser::default();
    let shipped = guesser.shipped_words();
    report("shipped words are guessed within six misses", shipped.iter().map(|word| guesser.misses(word) <= 6), 95);

    let (known, dictionary): (HashSet<&str>, _) =
        (shipped.iter().map(Word::as_str).collect(), fs::read_to_string(DICTIONARY)?);
    let plain = dictionary
        .lines()
        .filter(|line| (4..=14).contains(&line.len()) && line.bytes().all(|code| code.is_ascii_lowercase()));
    let unknown = plain.filter_map(|line| Word::new(line.as_bytes())).filter(|word| !known.contains(word.as_str()));
    report("other dictionary words are solved", unknown.map(|word| guesser.misses(&word) < MAX_MISSES), 80);

    let prose = fs::read_to_string(PROSE)?;
    for level in Level::ALL {
        let back = String::from_utf8(translate(translate(&prose, Direction::Encode(level)), Direction::Decode))?;
        let pairs = prose.split_whitespace().zip(back.split_whitespace());
        let words = pairs.filter(|(word, _)| word.contains(char::is_alphanumeric));
        let what = format!("words of prose come back from level {}", level.number());
        report(&what, words.map(|(word, back)| word.eq_ignore_ascii_case(back)), 99);
    }
    Ok(())
}
