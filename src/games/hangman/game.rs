//! A game: each guesser in turn works through the same words.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::list;
use super::name::{MAX_PLAYERS, Name, Names};
use super::puzzle::{MAX_MISSES, Outcome, Puzzle, RepeatRule, State};
use super::word::{Letter, Word};
use crate::machine::FileName;

pub const MAX_WORDS: usize = 12;
/// A Sly game records the word that each attempt ended on, and a save has room for this many.
pub const MAX_SLY_ATTEMPTS: usize = 48;

pub type Words = Vec<Word, MAX_WORDS>;
/// The file that each word came from.
pub type Categories = Vec<FileName, MAX_WORDS>;

/// A game in progress, or a finished one. An attempt is one guesser's try at one word.
#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    guessers: Names,
    words: Words,
    /// Empty when a person set the words.
    categories: Categories,
    /// Whether the computer may secretly change its word.
    is_sly: bool,
    /// The misses in each finished attempt: all of the first guesser's, then the next one's.
    scores: Vec<u8, { MAX_PLAYERS * MAX_WORDS }>,
    /// In a Sly game, the word that each of those attempts ended on.
    final_words: Vec<Word, MAX_SLY_ATTEMPTS>,
    /// `None` when the game is over.
    puzzle: Option<Puzzle>,
}

/// The indexes of the guesser whose turn it is, and of their word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub guesser: usize,
    pub word: usize,
}

/// What a guess did.
pub struct GuessResult {
    pub outcome: Outcome,
    /// The puzzle as the guess left it. If it is solved or lost, the game has moved on to the next.
    pub puzzle: Puzzle,
}

impl Game {
    /// There must be at least one guesser and one word.
    pub fn new(guessers: &[Name], words: &[Word], categories: &[FileName], is_sly: bool) -> Self {
        Self {
            guessers: guessers.iter().cloned().collect(),
            words: words.iter().cloned().collect(),
            categories: categories.iter().cloned().collect(),
            is_sly,
            scores: Vec::new(),
            final_words: Vec::new(),
            puzzle: words.first().cloned().map(Puzzle::new),
        }
    }

    pub fn guessers(&self) -> &[Name] {
        &self.guessers
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// Returns the list that a word came from, if the computer chose it.
    pub fn category(&self, word: usize) -> Option<&FileName> {
        self.categories.get(word)
    }

    pub fn is_sly(&self) -> bool {
        self.is_sly
    }

    /// Returns the attempt in progress, unless the game is over.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.puzzle.is_none()
    }

    /// When the game is over, the guesser is one past the last.
    pub fn turn(&self) -> Turn {
        Turn { guesser: self.scores.len() / self.words.len(), word: self.scores.len() % self.words.len() }
    }

    /// Returns the misses for each word that a guesser has finished.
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

    /// Returns the words that a guesser's attempts ended on. Only Sly makes them differ from [`words`](Self::words).
    pub fn final_words(&self, guesser: usize) -> &[Word] {
        self.final_words.chunks(self.words.len()).nth(guesser).unwrap_or(&self.words)
    }

    /// Returns `None` if the game is over.
    pub fn guess(&mut self, letter: Letter, repeat_rule: RepeatRule) -> Option<GuessResult> {
        let current = self.puzzle.as_mut()?;
        let outcome = current.guess(letter, repeat_rule)?;
        let puzzle = current.clone();
        if puzzle.state() != State::InProgress {
            self.finish_attempt(puzzle.misses());
        }
        Some(GuessResult { outcome, puzzle })
    }

    /// Changes the hidden word. It does nothing unless this is a Sly game and the word fits what is on the screen.
    pub fn replace_word(&mut self, word: Word) {
        if self.is_sly
            && let Some(puzzle) = &mut self.puzzle
        {
            puzzle.replace_word(word);
        }
    }

    /// Ends a guesser's turn. This word and each one after it count as lost.
    pub fn give_up(&mut self) {
        let guesser = self.turn().guesser;
        while !self.is_over() && self.turn().guesser == guesser {
            self.finish_attempt(MAX_MISSES);
        }
    }

    /// Records a score, and starts the next attempt if there is one.
    fn finish_attempt(&mut self, misses: u8) {
        self.scores.push(misses).expect("there is room for every attempt");
        if let Some(puzzle) = self.puzzle.take()
            && self.is_sly
        {
            self.final_words.push(puzzle.word().clone()).expect("a Sly game has few enough attempts");
        }
        let next = self.turn();
        if next.guesser < self.guessers.len() {
            self.puzzle = Some(Puzzle::new(self.words[next.word].clone()));
        }
    }

    /// Whether a loaded game is one that play could have produced.
    pub(super) fn is_legal(&self) -> bool {
        let attempts = self.guessers.len() * self.words.len();
        let puzzle_matches_scores = match &self.puzzle {
            Some(puzzle) => puzzle.state() == State::InProgress && self.scores.len() < attempts,
            None => self.scores.len() == attempts,
        };
        let final_words_match_scores = if self.is_sly {
            attempts <= MAX_SLY_ATTEMPTS && self.final_words.len() == self.scores.len()
        } else {
            self.final_words.is_empty()
        };
        attempts > 0
            && self.guessers.iter().all(Name::is_legal)
            && self.categories.iter().all(list::has_legal_name)
            && self.scores.iter().all(|&score| score <= MAX_MISSES)
            && puzzle_matches_scores
            && final_words_match_scores
    }
}
