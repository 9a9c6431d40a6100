//! A game for several: each guesser in turn works through the same words, or a class shares each word.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::alphabet::Alphabet;
use super::bank::Level;
use super::list;
use super::name::{MAX_PLAYERS, Name, Names};
use super::puzzle::{Guess, MissLimit, Outcome, Puzzle, RepeatRule, State};
use super::word::Word;
use crate::machine::FileName;

/// A class plays a whole week's list.
pub const MAX_WORDS: usize = 40;
/// In any other game each guesser plays every word, one after another.
pub const MAX_WORDS_EACH: usize = 12;
/// A Sly game records the word that each attempt ended on, and a save has room for this many.
pub const MAX_SLY_ATTEMPTS: usize = 48;
/// In a class, a guess earns a point for each letter that it uncovers, and this many more if it solves the word.
pub const SOLVING_POINTS: u8 = 3;

pub type Words = Vec<Word, MAX_WORDS>;
/// The list or built-in category that each word came from. The words after the last entry came from that one too.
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
    /// In a class these are points, and all are there from the start.
    scores: Vec<u8, { MAX_PLAYERS * MAX_WORDS }>,
    /// In a Sly game, the word that each of those attempts ended on.
    final_words: Vec<Word, MAX_SLY_ATTEMPTS>,
    /// `None` when the game is over.
    puzzle: Option<Puzzle>,
    limit: MissLimit,
    level: Option<Level>,
    has_clues: bool,
    /// Only a class has this. In other games the turn follows from the scores.
    class_turn: Option<Turn>,
}

/// How a new game is played.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub format: Format,
    pub limit: MissLimit,
    pub alphabet: Alphabet,
    /// The level that the computer chose the words for, if it did.
    pub level: Option<Level>,
    /// Whether any of the words has a clue.
    pub has_clues: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    /// Each guesser plays all the words, and the fewest misses win.
    #[default]
    OneAtATime,
    /// The same, but the computer may secretly change its word.
    Sly,
    /// The guessers share each word and make one guess each in turn. The most points win.
    Class,
}

/// The indexes of the guesser whose turn it is, and of their word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    pub fn new(guessers: &[Name], words: &[Word], categories: &[FileName], rules: Rules) -> Self {
        let Rules { format, limit, alphabet, level, has_clues } = rules;
        let score_count = if format == Format::Class { guessers.len() * words.len() } else { 0 };
        Self {
            guessers: guessers.iter().cloned().collect(),
            words: words.iter().cloned().collect(),
            categories: categories.iter().cloned().collect(),
            is_sly: format == Format::Sly,
            scores: core::iter::repeat_n(0, score_count).collect(),
            final_words: Vec::new(),
            puzzle: words.first().map(|word| Puzzle::new(word.clone(), limit, alphabet)),
            limit,
            level,
            has_clues,
            class_turn: (format == Format::Class).then(Turn::default),
        }
    }

    pub fn guessers(&self) -> &[Name] {
        &self.guessers
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// Returns the category that a word came from, if the computer chose it.
    pub fn category(&self, word: usize) -> Option<&FileName> {
        self.categories.get(word).or(self.categories.last())
    }

    /// Makes the game smaller to save. One more of its words then has the wrong category, and perhaps no clue.
    pub(super) fn forget_last_category(&mut self) -> Option<FileName> {
        self.categories.pop()
    }

    pub fn is_sly(&self) -> bool {
        self.is_sly
    }

    pub fn is_class(&self) -> bool {
        self.class_turn.is_some()
    }

    pub fn limit(&self) -> MissLimit {
        self.limit
    }

    pub fn level(&self) -> Option<Level> {
        self.level
    }

    pub fn has_clues(&self) -> bool {
        self.has_clues
    }

    /// Returns the attempt in progress, unless the game is over.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.puzzle.is_none()
    }

    /// When the game is over, the guesser or the word is one past the last.
    pub fn turn(&self) -> Turn {
        let finished = self.scores.len();
        self.class_turn.unwrap_or(Turn { guesser: finished / self.words.len(), word: finished % self.words.len() })
    }

    /// Returns the misses for each word that a guesser has finished, or in a class the points for each word.
    pub fn scores(&self, guesser: usize) -> &[u8] {
        self.scores.chunks(self.words.len()).nth(guesser).unwrap_or_default()
    }

    pub fn total(&self, guesser: usize) -> u32 {
        self.scores(guesser).iter().copied().map(u32::from).sum()
    }

    /// Returns how many of the words a guesser solved. It has no meaning in a class.
    pub fn solved_count(&self, guesser: usize) -> usize {
        self.scores(guesser).iter().filter(|&&misses| misses < self.limit.get()).count()
    }

    /// The best total wins, and a tie is shared. Nobody wins without solving a word, or in a class without a point.
    pub fn has_won(&self, guesser: usize) -> bool {
        let own = self.total(guesser);
        let mut totals = (0..self.guessers.len()).map(|other| self.total(other));
        if self.is_class() {
            own > 0 && totals.all(|total| own >= total)
        } else {
            self.solved_count(guesser) > 0 && totals.all(|total| own <= total)
        }
    }

    /// Returns the words that a guesser's attempts ended on. Only Sly makes them differ from [`words`](Self::words).
    pub fn final_words(&self, guesser: usize) -> &[Word] {
        self.final_words.chunks(self.words.len()).nth(guesser).unwrap_or(&self.words)
    }

    /// Returns `None` if the game is over, or the puzzle refuses the guess.
    pub fn guess(&mut self, guess: &Guess, repeat_rule: RepeatRule) -> Option<GuessResult> {
        let current = self.puzzle.as_mut()?;
        let blanks_before = current.view().blank_count();
        let outcome = current.guess(guess, repeat_rule)?;
        let puzzle = current.clone();
        if let Some(turn) = &mut self.class_turn
            && matches!(outcome, Outcome::Hit | Outcome::Miss | Outcome::RepeatedMiss)
        {
            let uncovered = (blanks_before - puzzle.view().blank_count()) as u8;
            let bonus = if puzzle.state() == State::Solved { SOLVING_POINTS } else { 0 };
            let points = &mut self.scores[turn.guesser * self.words.len() + turn.word];
            *points = points.saturating_add(uncovered + bonus);
            turn.guesser = (turn.guesser + 1) % self.guessers.len();
        }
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

    /// Ends a guesser's turn, or a class's whole game. This word and each one after it count as lost.
    pub fn give_up(&mut self) {
        let guesser = self.turn().guesser;
        while !self.is_over() && self.turn().guesser == guesser {
            self.finish_attempt(self.limit.get());
        }
    }

    /// Records a score, and starts the next attempt if there is one.
    fn finish_attempt(&mut self, misses: u8) {
        match &mut self.class_turn {
            Some(turn) => turn.word += 1,
            None => self.scores.push(misses).expect("there is room for every attempt"),
        }
        let Some(puzzle) = self.puzzle.take() else { return };
        if self.is_sly {
            self.final_words.push(puzzle.word().clone()).expect("a Sly game has few enough attempts");
        }
        let next = self.turn();
        if next.guesser < self.guessers.len() {
            self.puzzle =
                self.words.get(next.word).map(|word| Puzzle::new(word.clone(), self.limit, *puzzle.alphabet()));
        }
    }

    /// Whether a loaded game is one that play could have produced.
    pub(super) fn is_legal(&self) -> bool {
        let attempts = self.guessers.len() * self.words.len();
        let scores_match_turn = match self.class_turn {
            Some(Turn { guesser, word }) => {
                let is_word_in_range = if self.is_over() { word == self.words.len() } else { word < self.words.len() };
                !self.is_sly && self.scores.len() == attempts && guesser < self.guessers.len() && is_word_in_range
            }
            None => {
                let is_count_right =
                    if self.is_over() { self.scores.len() == attempts } else { self.scores.len() < attempts };
                is_count_right && self.scores.iter().all(|&score| score <= self.limit.get())
            }
        };
        let final_words_match_scores = if self.is_sly {
            attempts <= MAX_SLY_ATTEMPTS && self.final_words.len() == self.scores.len()
        } else {
            self.final_words.is_empty()
        };
        attempts > 0
            && self.limit.is_legal()
            && self.puzzle.as_ref().is_none_or(|puzzle| puzzle.is_legal() && puzzle.limit() == self.limit)
            && self.guessers.iter().all(Name::is_legal)
            && self.categories.iter().all(list::has_legal_name)
            && scores_match_turn
            && final_words_match_scores
    }
}
