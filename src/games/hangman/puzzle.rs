//! One person's attempt at one word.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::word::{Letter, Letters, MAX_WORD_LENGTH, Word};

/// The miss that completes the drawing, and the score of a lost word.
pub const MAX_MISSES: u8 = 11;
/// Stands for a letter that has not been found.
pub const BLANK: u8 = b'_';

/// A hidden word, and the guesses made so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    word: Word,
    tried: Letters,
    /// More than the number of wrong letters, if one was repeated.
    misses: u8,
}

/// What happens when a wrong letter is tried again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RepeatRule {
    /// It counts as another miss.
    #[default]
    Strict,
    /// It costs nothing.
    Forgiving,
}

/// The result of one guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Hit,
    Miss,
    RepeatedHit,
    RepeatedMiss,
    /// A repeated miss that cost nothing.
    Forgiven,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    InProgress,
    Solved,
    Lost,
}

/// What a guesser can see of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleView {
    /// The word, with [`BLANK`] for each letter that has not been found.
    pub pattern: Vec<u8, MAX_WORD_LENGTH>,
    pub tried: Letters,
}

impl PuzzleView {
    /// Whether this could be the hidden word.
    pub fn fits(&self, word: &[u8]) -> bool {
        word.len() == self.pattern.len()
            && word.iter().zip(&self.pattern).all(|(&byte, &shown)| shown_as(byte, self.tried) == shown)
    }

    pub fn wrong_letters(&self) -> Letters {
        self.tried - Letters::of(&self.pattern)
    }
}

/// Returns what the screen shows for one character of the hidden word.
fn shown_as(byte: u8, tried: Letters) -> u8 {
    if Letter::new(byte).is_some_and(|letter| !tried.contains(letter)) { BLANK } else { byte }
}

impl Puzzle {
    pub fn new(word: Word) -> Self {
        Self { word, tried: Letters::default(), misses: 0 }
    }

    pub fn word(&self) -> &Word {
        &self.word
    }

    pub fn misses(&self) -> u8 {
        self.misses
    }

    pub fn view(&self) -> PuzzleView {
        let pattern = self.word.as_bytes().iter().map(|&byte| shown_as(byte, self.tried)).collect();
        PuzzleView { pattern, tried: self.tried }
    }

    pub fn state(&self) -> State {
        if (self.word.letters() - self.tried).is_empty() {
            State::Solved
        } else if self.misses >= MAX_MISSES {
            State::Lost
        } else {
            State::InProgress
        }
    }

    /// Returns `None`, and changes nothing, once the word is solved or lost.
    pub fn guess(&mut self, letter: Letter, repeat_rule: RepeatRule) -> Option<Outcome> {
        if self.state() != State::InProgress {
            return None;
        }
        let is_in_word = self.word.letters().contains(letter);
        let is_repeat = self.tried.contains(letter);
        let outcome = match (is_in_word, is_repeat) {
            (true, false) => Outcome::Hit,
            (true, true) => Outcome::RepeatedHit,
            (false, false) => Outcome::Miss,
            (false, true) if repeat_rule == RepeatRule::Forgiving => Outcome::Forgiven,
            (false, true) => Outcome::RepeatedMiss,
        };
        self.tried |= letter;
        if matches!(outcome, Outcome::Miss | Outcome::RepeatedMiss) {
            self.misses += 1;
        }
        Some(outcome)
    }

    /// Changes the hidden word, unless that would change what the guesser sees.
    pub fn replace_word(&mut self, word: Word) {
        if self.view().fits(word.as_bytes()) {
            self.word = word;
        }
    }
}
