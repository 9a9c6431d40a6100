//! A game: each guesser in turn works through the same words.

use core::fmt::{self, Display};

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::puzzle::{MAX_MISSES, Outcome, Puzzle, State};
use super::word::{Letter, Word};
use crate::machine::FileName;
use crate::storage::records::{Body, SaveError};
use crate::text::cp437;

pub const MAX_PEOPLE: usize = 15;
pub const MAX_WORDS: usize = 12;
/// A Sly game keeps each guesser's last word for its confession, and a save has room for this many.
pub const MAX_SLY_ATTEMPTS: usize = 48;

pub type Names = Vec<Name, MAX_PEOPLE>;
pub type Words = Vec<Word, MAX_WORDS>;
/// The file that each word came from.
pub type Categories = Vec<FileName, MAX_WORDS>;

/// Kept as codes of the PC's font, so that thirty fit a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(Vec<u8, { Name::LONGEST }, u8>);

impl Name {
    pub const LONGEST: usize = 20;

    pub fn new(text: &str) -> Self {
        let code = |character| cp437::encode(character).filter(|&code| code >= b' ').unwrap_or(b'?');
        Self(text.chars().take(Self::LONGEST).map(code).collect())
    }

    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let capital = |&code: &u8| cp437::capital(cp437::decode(code));
        self.0.iter().map(capital).eq(other.0.iter().map(capital))
    }

    pub(super) fn is_legal(&self) -> bool {
        self.0.iter().all(|&code| code >= b' ')
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        cp437::display(&self.0).fmt(f)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    guessers: Names,
    words: Words,
    /// Empty when a person set the words.
    categories: Categories,
    is_sly: bool,
    /// Of each finished attempt: all of the first guesser's, then the next one's.
    scores: Vec<u8, { MAX_PEOPLE * MAX_WORDS }>,
    /// In a Sly game, the word that each of those attempts ended on.
    endings: Vec<Word, MAX_SLY_ATTEMPTS>,
    /// `None` when the game is over.
    puzzle: Option<Puzzle>,
}

/// Whose turn it is, and at which word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub guesser: usize,
    pub word: usize,
}

impl Game {
    /// There must be a guesser and a word.
    pub fn new(guessers: &[Name], words: &[Word], categories: &[FileName], is_sly: bool) -> Self {
        Self {
            guessers: guessers.iter().cloned().collect(),
            words: words.iter().cloned().collect(),
            categories: categories.iter().cloned().collect(),
            is_sly,
            scores: Vec::new(),
            endings: Vec::new(),
            puzzle: words.first().cloned().map(Puzzle::new),
        }
    }

    pub fn guessers(&self) -> &[Name] {
        &self.guessers
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    pub fn category(&self, word: usize) -> Option<&FileName> {
        self.categories.get(word)
    }

    pub fn is_sly(&self) -> bool {
        self.is_sly
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.puzzle.is_none()
    }

    pub fn turn(&self) -> Turn {
        Turn { guesser: self.scores.len() / self.words.len(), word: self.scores.len() % self.words.len() }
    }

    /// The misses at each word that a guesser has finished.
    pub fn scores(&self, guesser: usize) -> &[u8] {
        self.scores.chunks(self.words.len()).nth(guesser).unwrap_or_default()
    }

    pub fn total(&self, guesser: usize) -> u32 {
        self.scores(guesser).iter().copied().map(u32::from).sum()
    }

    /// The lowest total wins, and a tie is shared.
    pub fn has_won(&self, guesser: usize) -> bool {
        (0..self.guessers.len()).all(|other| self.total(guesser) <= self.total(other))
    }

    /// The words that a guesser's attempts ended on.
    pub fn endings(&self, guesser: usize) -> &[Word] {
        self.endings.chunks(self.words.len()).nth(guesser).unwrap_or(&self.words)
    }

    /// Gives the puzzle as the guess left it. If that ended it, the game has moved on to the next.
    pub fn guess(&mut self, letter: Letter, forgiving: bool) -> Option<(Outcome, Puzzle)> {
        let puzzle = self.puzzle.as_mut()?;
        let (outcome, after) = (puzzle.guess(letter, forgiving)?, puzzle.clone());
        if after.state() != State::Open {
            self.score(after.misses());
        }
        Some((outcome, after))
    }

    /// Lets a Sly game change its word, as far as the screen allows.
    pub fn swap(&mut self, word: Word) {
        if let Some(puzzle) = self.puzzle.as_mut().filter(|_| self.is_sly) {
            puzzle.swap(word);
        }
    }

    /// Ends a guesser's turn. This word and each one after it count as lost.
    pub fn give_up(&mut self) {
        let guesser = self.turn().guesser;
        while !self.is_over() && self.turn().guesser == guesser {
            self.score(MAX_MISSES);
        }
    }

    fn score(&mut self, misses: u8) {
        self.scores.extend([misses]);
        self.endings.extend(self.puzzle.take().filter(|_| self.is_sly).map(|puzzle| puzzle.word().clone()));
        let Turn { guesser, word } = self.turn();
        self.puzzle = (guesser < self.guessers.len()).then(|| Puzzle::new(self.words[word].clone()));
    }

    pub(super) fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        body.list(&mut self.guessers)?;
        body.list(&mut self.words)?;
        body.list(&mut self.categories)?;
        self.is_sly = body.take()?;
        body.list(&mut self.scores)?;
        body.list(&mut self.endings)?;
        self.puzzle = body.take()?;
        Ok(())
    }

    pub(super) fn is_legal(&self) -> bool {
        let attempts = self.guessers.len() * self.words.len();
        let is_open = |puzzle: &Puzzle| puzzle.state() == State::Open && self.scores.len() < attempts;
        attempts > 0
            && self.guessers.iter().all(Name::is_legal)
            && self.categories.iter().all(|file| file.chars().count() <= 12)
            && self.scores.iter().all(|&score| score <= MAX_MISSES)
            && self.puzzle.as_ref().map_or(self.scores.len() == attempts, is_open)
            && self.endings.len() == if self.is_sly { self.scores.len() } else { 0 }
            && (!self.is_sly || attempts <= MAX_SLY_ATTEMPTS)
    }
}
