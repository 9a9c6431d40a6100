//! One attempt at one word.

use core::ops::RangeInclusive;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::alphabet::{Alphabet, Letter, Letters};
use super::word::{MAX_WORD_LENGTH, Word};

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
    details: Details,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredDetails", into = "StoredDetails")]
struct Details {
    shows_clue: bool,
    /// It stays when the players change their language.
    alphabet: Alphabet,
}

/// A save from before version 3 has only `shows_clue` here, which reads as one of the first two.
#[derive(Serialize, Deserialize)]
enum StoredDetails {
    English,
    EnglishWithClue,
    AnyLanguage { shows_clue: bool, alphabet: Alphabet },
}

impl From<StoredDetails> for Details {
    fn from(stored: StoredDetails) -> Self {
        match stored {
            StoredDetails::English => Self { shows_clue: false, alphabet: Alphabet::ENGLISH },
            StoredDetails::EnglishWithClue => Self { shows_clue: true, alphabet: Alphabet::ENGLISH },
            StoredDetails::AnyLanguage { shows_clue, alphabet } => Self { shows_clue, alphabet },
        }
    }
}

impl From<Details> for StoredDetails {
    fn from(Details { shows_clue, alphabet }: Details) -> Self {
        Self::AnyLanguage { shows_clue, alphabet }
    }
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
    /// A wrong one costs a miss. See [`Word::is_spelled_like`].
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
    pub alphabet: Alphabet,
}

impl PuzzleView {
    /// Whether this could be the hidden word, if accents are ignored as they are in a guess.
    pub fn fits(&self, word: &[u8]) -> bool {
        let fits_at = |(&byte, &shown): (&u8, &u8)| match self.alphabet.letter(byte) {
            Some(letter) if shown == BLANK => !self.tried.contains(letter),
            Some(letter) => self.alphabet.letter(shown) == Some(letter),
            None => byte == shown,
        };
        word.len() == self.pattern.len() && word.iter().zip(&self.pattern).all(fits_at)
    }

    /// Whether a word that fits also has the very accents that are showing.
    pub fn has_same_accents(&self, word: &[u8]) -> bool {
        word.iter().zip(&self.pattern).all(|(&byte, &shown)| shown == BLANK || shown == byte)
    }

    pub fn wrong_letters(&self) -> Letters {
        self.tried - self.alphabet.letters_of(&self.pattern)
    }

    pub fn blank_count(&self) -> usize {
        self.pattern.iter().filter(|&&shown| shown == BLANK).count()
    }
}

impl Puzzle {
    pub fn new(word: Word, limit: MissLimit, alphabet: Alphabet) -> Self {
        Self { word, tried: Letters::default(), misses: 0, limit, details: Details { shows_clue: false, alphabet } }
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.details.alphabet
    }

    fn letters(&self) -> Letters {
        self.alphabet().letters_of(self.word.as_bytes())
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
        self.details.shows_clue
    }

    /// Whether any guess has been made.
    pub fn is_begun(&self) -> bool {
        self.misses > 0 || !self.tried.is_empty()
    }

    pub fn view(&self) -> PuzzleView {
        self.view_of(&self.word)
    }

    /// Returns what the guesser would see if this were the word.
    fn view_of(&self, word: &Word) -> PuzzleView {
        let alphabet = *self.alphabet();
        let is_hidden = |byte| alphabet.letter(byte).is_some_and(|letter| !self.tried.contains(letter));
        let pattern = word.as_bytes().iter().map(|&byte| if is_hidden(byte) { BLANK } else { byte }).collect();
        PuzzleView { pattern, tried: self.tried, alphabet }
    }

    pub fn state(&self) -> State {
        if (self.letters() - self.tried).is_empty() {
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
            Guess::Word(word) if word.is_spelled_like(&self.word, self.alphabet()) => {
                self.tried = self.tried.union(self.letters());
                Outcome::Hit
            }
            Guess::Word(_) => Outcome::Miss,
            Guess::Clue if self.details.shows_clue || self.misses_left() == 1 => return None,
            Guess::Clue => {
                self.details.shows_clue = true;
                Outcome::Clue
            }
        };
        if matches!(outcome, Outcome::Miss | Outcome::RepeatedMiss | Outcome::Clue) {
            self.misses += 1;
        }
        Some(outcome)
    }

    fn try_letter(&mut self, letter: Letter, repeat_rule: RepeatRule) -> Outcome {
        let is_in_word = self.letters().contains(letter);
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
        if !self.details.shows_clue && self.view_of(&word) == self.view() {
            self.word = word;
        }
    }

    /// Whether a loaded puzzle is one that can be played on.
    pub(super) fn is_legal(&self) -> bool {
        self.limit.is_legal() && self.alphabet().is_legal() && self.state() == State::InProgress
    }
}
