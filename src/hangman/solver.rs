//! The computer as guesser. It is given only a [`Clue`], so it cannot see the word.
//!
//! While listed words fit the clue, it tries the letter that most of them have.
//! For a word that it does not know, it works out each letter's chance at each
//! blank from how often letters follow one another in its lists.

use super::Candidates;
use super::list;
use super::puzzle::{BLANK, Clue};
use super::word::{LONGEST, Letter, Letters, Word};
use crate::machine::{FileName, Files};

/// The letters, and then the edge of a word.
const STATES: usize = Letter::COUNT + 1;
const EDGE: usize = Letter::COUNT;
/// Certainty, in the fixed point that chances are kept in.
const ONE: u32 = 1 << 12;
/// Lists hold bare words, and people also set these. Each is counted after one word in so many.
const ENDINGS: [(&[u8], u32); 7] =
    [(b"S", 2), (b"ED", 5), (b"ING", 5), (b"ER", 11), (b"LY", 13), (b"ERS", 17), (b"ATION", 19)];

type Chances = [u16; STATES];

pub struct Solver {
    candidates: Candidates,
    /// How often each state follows each. Once the lists are read, out of [`ONE`].
    pairs: [Chances; STATES],
    has_read_lists: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self { candidates: Candidates::default(), pairs: [[0; STATES]; STATES], has_read_lists: false }
    }
}

fn state(code: u8) -> usize {
    Letter::new(code).map_or(EDGE, Letter::index)
}

/// Scales weights to add up to about [`ONE`], leaving none that was possible at zero.
fn normalised(weights: [u32; STATES]) -> Chances {
    let total = weights.iter().sum::<u32>().max(1);
    let shift = (total.ilog2() + 1).saturating_sub(u32::BITS - 1 - ONE.ilog2());
    weights.map(|weight| ((weight >> shift) * ONE / (total >> shift)).max(weight.min(1)) as u16)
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
        let chances = self.chances(clue);
        // The pairs count for about one listed word, in case the word is none of those.
        let merit = |letter: &Letter| votes[letter.index()] * ONE + chances[letter.index()] * 5 / 4;
        Letter::by_frequency().rev().filter(|&letter| !clue.tried.contains(letter)).max_by_key(merit)
    }

    /// How many listed words fitted the last clue.
    pub fn words_in_mind(&self) -> usize {
        self.candidates.iter().len()
    }

    fn study(&mut self, files: &mut dyn Files, lists: &[FileName], clue: &Clue) {
        self.candidates.clear();
        let mut count = 0;
        for name in lists {
            // It plays on with what it can read.
            let _ = list::read(files, name, |word| {
                self.candidates.offer(word, clue);
                if !self.has_read_lists {
                    count += 1;
                    self.learn(word, count);
                }
            });
        }
        if !core::mem::replace(&mut self.has_read_lists, true) {
            for row in &mut self.pairs {
                let mut weights = row.map(|count| 32 * u32::from(count));
                Letter::by_frequency().rev().zip(1..).for_each(|(letter, rank)| weights[letter.index()] += rank);
                weights[EDGE] += 16;
                *row = normalised(weights);
            }
        }
    }

    fn learn(&mut self, word: &Word, number: u32) {
        self.count_pairs(EDGE, word.codes());
        for (ending, _) in ENDINGS.into_iter().filter(|&(_, rarity)| number.is_multiple_of(rarity)) {
            let stem = word.codes().strip_suffix(b"E").filter(|_| b"AEI".contains(&ending[0])).unwrap_or(word.codes());
            self.count_pairs(stem.last().copied().map_or(EDGE, state), ending);
        }
    }

    fn count_pairs(&mut self, mut before: usize, codes: &[u8]) {
        for after in codes.iter().copied().map(state).chain([EDGE]) {
            self.pairs[before][after] = self.pairs[before][after].saturating_add(1);
            before = after;
        }
    }

    /// Each letter's chance of being in some blank, by the forward-backward algorithm.
    fn chances(&self, clue: &Clue) -> [u32; Letter::COUNT] {
        let may_be = |shown: u8, wanted: usize| match shown {
            BLANK => Letter::new(b'A' + wanted as u8).is_some_and(|letter| !clue.tried.contains(letter)),
            _ => state(shown) == wanted,
        };
        let mut edge = [0; STATES];
        edge[EDGE] = ONE as u16;
        let (mut forward, mut before) = ([[0; STATES]; LONGEST], edge);
        for (chances, &shown) in forward.iter_mut().zip(&clue.pattern) {
            let reach =
                |to: usize| (0..STATES).map(|from| u32::from(before[from]) * u32::from(self.pairs[from][to])).sum();
            before = normalised(core::array::from_fn(|to| if may_be(shown, to) { reach(to) } else { 0 }));
            *chances = before;
        }
        let (mut absent, mut after) = ([ONE; Letter::COUNT], edge);
        for (forward, &shown) in forward.iter().zip(&clue.pattern).rev() {
            let reach =
                |from: usize| (0..STATES).map(|to| u32::from(self.pairs[from][to]) * u32::from(after[to])).sum();
            after = normalised(core::array::from_fn(|from| if may_be(shown, from) { reach(from) } else { 0 }));
            let here = normalised(core::array::from_fn(|state| u32::from(forward[state]) * u32::from(after[state])));
            absent
                .iter_mut()
                .zip(here)
                .for_each(|(absent, here)| *absent = *absent * ONE.saturating_sub(here.into()) / ONE);
        }
        absent.map(|absent| ONE - absent)
    }
}
