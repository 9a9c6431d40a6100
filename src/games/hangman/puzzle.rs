//! One attempt at one word.

use core::ops::RangeInclusive;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::word::{Letter, Letters, MAX_WORD_LENGTH, Word};

/// The miss that loses a word, unless the players choose another.
pub const USUAL_MISSES: u8 = 11;
/// Stands for a letter that has not been found.
pub const BLANK: u8 = b'_';

/// The miss that loses a word, which is also the score of a lost word.
///
/// It is stored as its difference from the usual limit, so that a save from before there was a choice has that one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MissLimit(i8);

impl MissLimit {
    pub const RANGE: RangeInclusive<u8> = 3..=20;

    pub fn new(misses: u8) -> Option<Self> {
        Self::RANGE.contains(&misses).then(|| Self(misses as i8 - USUAL_MISSES as i8))
    }

    pub fn get(self) -> u8 {
        USUAL_MISSES.wrapping_add_signed(self.0)
    }

    pub(super) fn is_legal(self) -> bool {
        Self::RANGE.contains(&self.get())
    }
}

/// A hidden word, and the guesses made so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    word: Word,
    tried: Letters,
    /// More than the number of wrong letters, after a repeat, a wrong word or a clue.
    misses: u8,
    limit: MissLimit,
    shows_clue: bool,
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

/// What a guesser can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guess {
    Letter(Letter),
    /// A wrong one costs a miss. Accents, spaces and punctuation do not matter.
    Word(Word),
    /// It costs a miss.
    Clue,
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
    Clue,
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
    /// Returns what a guesser sees of a word after trying these letters.
    pub fn of(word: &Word, tried: Letters) -> Self {
        let is_hidden = |byte| Letter::new(byte).is_some_and(|letter| !tried.contains(letter));
        Self {
            pattern: word.as_bytes().iter().map(|&byte| if is_hidden(byte) { BLANK } else { byte }).collect(),
            tried,
        }
    }

    /// Whether this could be the hidden word, if accents are ignored.
    pub fn fits(&self, word: &[u8]) -> bool {
        let fits_at = |(&byte, &shown): (&u8, &u8)| match Letter::new(byte) {
            Some(letter) if shown == BLANK => !self.tried.contains(letter),
            Some(letter) => Letter::new(shown) == Some(letter),
            None => byte == shown,
        };
        word.len() == self.pattern.len() && word.iter().zip(&self.pattern).all(fits_at)
    }

    pub fn wrong_letters(&self) -> Letters {
        self.tried - Letters::of(&self.pattern)
    }

    pub fn blank_count(&self) -> usize {
        self.pattern.iter().filter(|&&shown| shown == BLANK).count()
    }
}

impl Puzzle {
    pub fn new(word: Word, limit: MissLimit) -> Self {
        Self { word, tried: Letters::default(), misses: 0, limit, shows_clue: false }
    }

    pub fn word(&self) -> &Word {
        &self.word
    }

    pub fn misses(&self) -> u8 {
        self.misses
    }

    pub fn limit(&self) -> MissLimit {
        self.limit
    }

    pub fn misses_left(&self) -> u8 {
        self.limit.get().saturating_sub(self.misses)
    }

    pub fn shows_clue(&self) -> bool {
        self.shows_clue
    }

    /// Whether any guess has been made.
    pub fn is_begun(&self) -> bool {
        self.misses > 0 || !self.tried.is_empty()
    }

    pub fn view(&self) -> PuzzleView {
        PuzzleView::of(&self.word, self.tried)
    }

    pub fn state(&self) -> State {
        if (self.word.letters() - self.tried).is_empty() {
            State::Solved
        } else if self.misses_left() == 0 {
            State::Lost
        } else {
            State::InProgress
        }
    }

    /// Returns `None`, and changes nothing, once the word is solved or lost, or for a clue that is showing or would lose.
    pub fn guess(&mut self, guess: &Guess, repeat_rule: RepeatRule) -> Option<Outcome> {
        if self.state() != State::InProgress {
            return None;
        }
        let outcome = match guess {
            &Guess::Letter(letter) => self.try_letter(letter, repeat_rule),
            Guess::Word(word) if word.is_spelled_like(&self.word) => {
                for letter in word.letters().iter() {
                    self.tried |= letter;
                }
                Outcome::Hit
            }
            Guess::Word(_) => Outcome::Miss,
            Guess::Clue if self.shows_clue || self.misses_left() == 1 => return None,
            Guess::Clue => {
                self.shows_clue = true;
                Outcome::Clue
            }
        };
        if matches!(outcome, Outcome::Miss | Outcome::RepeatedMiss | Outcome::Clue) {
            self.misses += 1;
        }
        Some(outcome)
    }

    fn try_letter(&mut self, letter: Letter, repeat_rule: RepeatRule) -> Outcome {
        let is_in_word = self.word.letters().contains(letter);
        let is_repeat = self.tried.contains(letter);
        self.tried |= letter;
        match (is_in_word, is_repeat) {
            (true, false) => Outcome::Hit,
            (true, true) => Outcome::RepeatedHit,
            (false, false) => Outcome::Miss,
            (false, true) if repeat_rule == RepeatRule::Forgiving => Outcome::Forgiven,
            (false, true) => Outcome::RepeatedMiss,
        }
    }

    /// Changes the hidden word, unless that would change what the guesser sees, or make its clue wrong.
    pub fn replace_word(&mut self, word: Word) {
        if !self.shows_clue && PuzzleView::of(&word, self.tried) == self.view() {
            self.word = word;
        }
    }

    /// Whether a loaded puzzle is one that can be played on.
    pub(super) fn is_legal(&self) -> bool {
        self.limit.is_legal() && self.state() == State::InProgress
    }
}
