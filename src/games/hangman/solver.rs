//! The computer as guesser. It is given only a [`PuzzleView`], so it cannot see the word.
//!
//! While known words fit the puzzle, it tries the letter that most of them have.
//! For a word that it does not know, it goes by how the known words are spelled.

use core::cmp::Reverse;

use super::alphabet::{Letter, Letters};
use super::candidates::{Candidates, Familiarity};
use super::puzzle::PuzzleView;
use super::spelling::{ONE, SpellingModel};
use super::word::Word;

/// A common word counts as much as this many others.
const COMMON_WEIGHT: u32 = 3;
/// Spelling is learned from no more words than this, since each takes time.
const MAX_WORDS_TO_LEARN: u32 = 8000;

/// All the puzzles that one solver is given must have the same alphabet.
pub struct Solver {
    candidates: Candidates,
    /// The letters that had been tried when the candidates were found.
    tried_at_last_read: Letters,
    candidate_count: usize,
    spelling: SpellingModel,
    has_learned_spelling: bool,
}

impl Default for Solver {
    #[inline(never)] // Its parts are built on the stack.
    fn default() -> Self {
        Self {
            candidates: Candidates::default(),
            tried_at_last_read: Letters::default(),
            candidate_count: 0,
            spelling: SpellingModel::EMPTY,
            has_learned_spelling: false,
        }
    }
}

impl Solver {
    /// Whether [`read_words`](Self::read_words) must come before the next guess.
    /// `view` must be of a new puzzle or of the same one as in the last call, if there was one.
    pub fn needs_words(&self, view: &PuzzleView) -> bool {
        let was_guess_taken_back = !(self.tried_at_last_read - view.tried).is_empty();
        !self.has_learned_spelling || view.tried.is_empty() || self.candidates.is_sample() || was_guess_taken_back
    }

    /// Calls `read` with a function to pass each known word to, and returns its result.
    pub fn read_words<T>(
        &mut self,
        view: &PuzzleView,
        read: impl FnOnce(&mut dyn FnMut(&Word, Familiarity)) -> T,
    ) -> T {
        self.candidates.clear();
        self.tried_at_last_read = view.tried;
        let result = read(&mut |word, familiarity| {
            self.candidates.add_if_fits(word, familiarity, view);
            if !self.has_learned_spelling && self.spelling.words_learned() < MAX_WORDS_TO_LEARN {
                self.spelling.learn(word, &view.alphabet);
            }
        });
        if !self.has_learned_spelling {
            self.spelling.finish_learning(&view.alphabet);
            self.has_learned_spelling = true;
        }
        result
    }

    /// Returns the next letter to try, or `None` if all have been tried.
    #[inline(never)] // Its working tables are large.
    pub fn guess(&mut self, view: &PuzzleView, misses_left: u8) -> Option<Letter> {
        let mut votes = [0_u32; Letter::MAX_COUNT];
        let mut learned_votes = [0_u32; Letter::MAX_COUNT];
        let mut learned_count = 0;
        self.candidate_count = 0;
        self.candidates.for_each(view, &mut |word, familiarity| {
            let is_learned = u32::from(familiarity == Familiarity::Learned);
            self.candidate_count += 1;
            learned_count += is_learned;
            let letters = view.alphabet.letters_of(word);
            for index in (0..Letter::MAX_COUNT).filter(|&index| letters.contains_index(index)) {
                votes[index] += if familiarity == Familiarity::Listed { 1 } else { COMMON_WEIGHT };
                learned_votes[index] += is_learned;
            }
        });
        // Each miss rules out one of the learned words, so turning to them now still finds any of them in time.
        let turns_to_learned_words = learned_count + 1 >= misses_left.into();
        let probabilities = self.spelling.letter_probabilities(view);
        let score = |letter: &Letter| {
            let index = letter.index();
            let learned = if turns_to_learned_words { learned_votes[index] } else { 0 };
            // Spelling counts as much as one and a quarter listed words, in case the word is not listed.
            (learned, votes[index] * ONE + probabilities[index] * 5 / 4, Reverse(letter.frequency_rank()))
        };
        view.alphabet.letters().into_iter().filter(|&letter| !view.tried.contains(letter)).max_by_key(score)
    }

    /// Returns how many known words fit the puzzle before the last guess.
    pub fn candidate_count(&self) -> usize {
        self.candidate_count
    }
}
