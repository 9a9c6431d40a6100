//! The computer as guesser. It is given only a [`Clue`], so it cannot see the word.
//!
//! While listed words fit the clue, it tries the letter that most of them have.
//! For a word that it does not know, it goes by how its lists' words are spelled.

use super::puzzle::Clue;
use super::spelling::{ONE, Spelling};
use super::word::{Letter, Letters};
use super::{Candidates, list};
use crate::machine::{FileName, Files};

pub struct Solver {
    candidates: Candidates,
    spelling: Spelling,
    has_read_lists: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self { candidates: Candidates::default(), spelling: Spelling::UNKNOWN, has_read_lists: false }
    }
}

impl Solver {
    /// The next letter to try. A clue must be a new word's, or follow from the one before.
    pub fn guess(&mut self, files: &mut dyn Files, lists: &[FileName], clue: &Clue) -> Option<Letter> {
        if clue.tried.count() == 0 || self.candidates.is_sample() {
            self.study(files, lists, clue);
        }
        self.candidates.narrow(clue);
        let mut votes = [0_u32; Letter::COUNT];
        for word in self.candidates.iter() {
            Letters::of(word).iter().for_each(|letter| votes[letter.index()] += 1);
        }
        let chances = self.spelling.chances(clue);
        // Spelling counts for about one listed word, in case the word is none of those.
        let merit = |letter: &Letter| votes[letter.index()] * ONE + chances[letter.index()] * 5 / 4;
        Letter::by_frequency().rev().filter(|&letter| !clue.tried.contains(letter)).max_by_key(merit)
    }

    /// How many listed words fitted the last clue.
    pub fn words_in_mind(&self) -> usize {
        self.candidates.iter().len()
    }

    fn study(&mut self, files: &mut dyn Files, lists: &[FileName], clue: &Clue) {
        self.candidates.clear();
        for name in lists {
            // It plays on with what it can read.
            let _ = list::read(files, name, |word| {
                self.candidates.offer(word, clue);
                if !self.has_read_lists {
                    self.spelling.learn(word);
                }
            });
        }
        if !core::mem::replace(&mut self.has_read_lists, true) {
            self.spelling.finish_learning();
        }
    }
}
