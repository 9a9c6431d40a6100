//! The computer as guesser. It is given only a [`PuzzleView`], so it cannot see the word.
//!
//! While listed words fit the puzzle, it tries the letter that most of them have.
//! For a word that it does not know, it goes by how the listed words are spelled.

use super::candidates::Candidates;
use super::puzzle::PuzzleView;
use super::spelling::{ONE, SpellingModel};
use super::word::{Letter, Letters, Word};

pub struct Solver {
    candidates: Candidates,
    spelling: SpellingModel,
    has_learned_spelling: bool,
}

impl Default for Solver {
    #[inline(never)] // Its parts are built on the stack.
    fn default() -> Self {
        Self { candidates: Candidates::default(), spelling: SpellingModel::EMPTY, has_learned_spelling: false }
    }
}

impl Solver {
    /// Returns the next letter to try. `view` must be of a new puzzle, or of the same one as in the last call.
    ///
    /// If it needs the listed words, it calls `read_lists` with a function to pass each of them to.
    #[inline(never)] // Its working tables are large.
    pub fn guess(&mut self, view: &PuzzleView, read_lists: impl FnOnce(&mut dyn FnMut(&Word))) -> Option<Letter> {
        if view.tried.is_empty() || self.candidates.is_sample() {
            self.find_candidates(view, read_lists);
        }
        self.candidates.narrow(view);
        let mut words_with_letter = [0_u32; Letter::COUNT];
        for word in self.candidates.iter() {
            for letter in Letters::of(word).iter() {
                words_with_letter[letter.index()] += 1;
            }
        }
        let probabilities = self.spelling.letter_probabilities(view);
        // Spelling counts as much as one and a quarter listed words, in case the word is not listed.
        let score = |letter: &Letter| words_with_letter[letter.index()] * ONE + probabilities[letter.index()] * 5 / 4;
        // The last of equal scores wins, so a tie goes to the more common letter.
        Letter::by_frequency().rev().filter(|&letter| !view.tried.contains(letter)).max_by_key(score)
    }

    /// Returns how many listed words fit the puzzle before the last guess.
    pub fn candidate_count(&self) -> usize {
        self.candidates.iter().len()
    }

    fn find_candidates(&mut self, view: &PuzzleView, read_lists: impl FnOnce(&mut dyn FnMut(&Word))) {
        self.candidates.clear();
        read_lists(&mut |word| {
            self.candidates.add_if_fits(word, view);
            if !self.has_learned_spelling {
                self.spelling.learn(word);
            }
        });
        if !self.has_learned_spelling {
            self.spelling.finish_learning();
            self.has_learned_spelling = true;
        }
    }
}
