//! One person's attempt at one word.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::word::{LONGEST, Letter, Letters, Word};

/// The miss that completes the drawing, and the score of a lost word.
pub const MAX_MISSES: u8 = 11;
pub const BLANK: u8 = b'_';

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    word: Word,
    tried: Letters,
    /// More than the wrong letters, if one was repeated.
    misses: u8,
}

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
    Open,
    Solved,
    Lost,
}

/// All that the screen tells of a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    /// The word, with [`BLANK`] for each letter that has not been found.
    pub pattern: Vec<u8, LONGEST>,
    pub tried: Letters,
}

impl Clue {
    pub fn fits(&self, word: &[u8]) -> bool {
        word.len() == self.pattern.len()
            && word.iter().zip(&self.pattern).all(|(&code, &shown)| shown_as(code, self.tried) == shown)
    }

    pub fn wrong_letters(&self) -> Letters {
        self.tried.except(Letters::of(&self.pattern))
    }
}

fn shown_as(code: u8, tried: Letters) -> u8 {
    if Letter::new(code).is_some_and(|letter| !tried.contains(letter)) { BLANK } else { code }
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

    pub fn clue(&self) -> Clue {
        Clue { pattern: self.word.codes().iter().map(|&code| shown_as(code, self.tried)).collect(), tried: self.tried }
    }

    pub fn state(&self) -> State {
        match self.word.letters().except(self.tried).count() {
            0 => State::Solved,
            _ if self.misses >= MAX_MISSES => State::Lost,
            _ => State::Open,
        }
    }

    /// Gives `None`, and changes nothing, once the word is solved or lost.
    pub fn guess(&mut self, letter: Letter, forgiving: bool) -> Option<Outcome> {
        let outcome = match (self.word.letters().contains(letter), self.tried.contains(letter)) {
            _ if self.state() != State::Open => return None,
            (true, false) => Outcome::Hit,
            (true, true) => Outcome::RepeatedHit,
            (false, false) => Outcome::Miss,
            (false, true) if forgiving => Outcome::Forgiven,
            (false, true) => Outcome::RepeatedMiss,
        };
        self.tried = self.tried.with(letter);
        self.misses += u8::from(matches!(outcome, Outcome::Miss | Outcome::RepeatedMiss));
        Some(outcome)
    }

    /// Takes another word in secret, but only one that leaves the screen as it is.
    pub fn swap(&mut self, word: Word) {
        if self.clue().fits(word.codes()) {
            self.word = word;
        }
    }
}
