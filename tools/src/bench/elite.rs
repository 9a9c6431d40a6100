//! How well Elite decodes other people's leet, on prose that it has not seen.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Result, ensure};
use game_night::games::elite::Direction;

use crate::harness::words::translate;
use crate::run::setup::{self, ELEET, LEET_FILTER, OUTSIDE_ENGLISH, PROSE};
use crate::shell::output;

/// Replaces each of `letters`, in either case, with the digit at the same index.
fn substitute(text: &str, letters: &str, digits: &[u8]) -> String {
    let digit = |character: char| letters.find(character.to_ascii_lowercase()).map(|index| digits[index].into());
    text.chars().map(|character| digit(character).unwrap_or(character)).collect()
}

/// Prints the share of the prose's words that `--decode --all` gets back from `leet`, ignoring case.
fn report(source: &str, prose: &str, leet: &str, target: &str) -> Result<()> {
    let decoded = String::from_utf8(translate(leet, Direction::DecodeAll))?;
    ensure!(decoded.split_whitespace().count() == prose.split_whitespace().count(), "{source}: words were lost");
    let pairs = prose.split_whitespace().zip(decoded.split_whitespace());
    let words: Vec<_> = pairs.filter(|(word, _)| word.contains(char::is_alphanumeric)).collect();
    let successes = words.iter().filter(|(word, decoded)| word.eq_ignore_ascii_case(decoded)).count();
    let percent = 100.0 * successes as f64 / words.len() as f64;
    println!("{percent:>6.2}% ({target}) of {} words of prose come back from {source}", words.len());
    Ok(())
}

pub(super) fn run() -> Result<()> {
    setup::ensure(&[OUTSIDE_ENGLISH, LEET_FILTER])?;
    let prose = fs::read_to_string(PROSE)?;
    report("aeiost as 431057", &prose, &substitute(&prose, "aeiost", b"431057"), "target 97%")?;
    report("that, with 1 for l too", &prose, &substitute(&prose, "aeiostl", b"4310571"), "target 94%")?;
    report("Debian's eleet", &prose, &output(Command::new(ELEET).stdin(File::open(PROSE)?))?, "no target")
}
