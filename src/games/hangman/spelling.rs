//! How words tend to be spelled, and so which letters a blank is likely to hide.
//!
//! A word is modeled as a Markov chain whose states are the letters and the edge of a word. From the counts of
//! letter pairs, the forward-backward algorithm computes each blank's probabilities exactly. The same for triples
//! would need more memory than the PC has, so they only correct those probabilities, three positions at a time.
//! All arithmetic is in fixed point, where [`ONE`] is a probability of 1.

use core::ops::BitOr;

use super::alphabet::{Alphabet, BASIC_LETTER_COUNT, Letter, Letters};
use super::puzzle::{BLANK, PuzzleView};
use super::word::{MAX_WORD_LENGTH, Word};

/// The letters, and then [`EDGE`].
const STATES: usize = Letter::MAX_COUNT + 1;
/// The state before and after a word, and at a space or a punctuation mark.
const EDGE: usize = Letter::MAX_COUNT;
/// Triples have only A to Z and the edge, to fit the PC's stack. A language's own letters count as their base letters.
const TRIPLE_STATES: usize = BASIC_LETTER_COUNT + 1;
/// A probability of 1.
pub(super) const ONE: u32 = 1 << 12;

/// An English suffix that people's words often have, but listed words do not. Other languages list such forms.
struct Suffix {
    letters: &'static [u8],
    /// It is learned as if it followed one listed word in this many.
    interval: u32,
}

const SUFFIXES: [Suffix; 7] = [
    Suffix { letters: b"S", interval: 2 },
    Suffix { letters: b"ED", interval: 5 },
    Suffix { letters: b"ING", interval: 5 },
    Suffix { letters: b"ER", interval: 11 },
    Suffix { letters: b"LY", interval: 13 },
    Suffix { letters: b"ERS", interval: 17 },
    Suffix { letters: b"ATION", interval: 19 },
];

/// The weight of one pair that was seen. Every letter also starts with a weight from 1 to 26, by its frequency in
/// English, which counts only while there are few words.
const WEIGHT_PER_PAIR: u32 = 32;
/// The weight that the end of a word starts with.
const INITIAL_EDGE_WEIGHT: u32 = 16;
/// How many triples must be seen before they count as much as the pairs do.
const TRUST_IN_PAIRS: u32 = 20;
const TRIPLE_COUNT_BITS: usize = 4;
const MAX_TRIPLE_COUNT: u8 = (1 << TRIPLE_COUNT_BITS) - 1;
/// The correction for a triple that is exactly as common as its pairs predict.
const NO_CORRECTION: u32 = 16;
/// Scales weights down, so that their sums fit in 32 bits.
const WEIGHT_DIVISOR: u32 = 256;

/// A probability for each state.
type Distribution = [u16; STATES];

pub(super) struct SpellingModel {
    /// How often each state follows each other: counts while learning, and probabilities afterward.
    pairs: [Distribution; STATES],
    /// How often each state follows each pair, with two counts in each byte.
    triples: [[[u8; TRIPLE_STATES.div_ceil(2)]; TRIPLE_STATES]; TRIPLE_STATES],
    words_learned: u32,
}

fn state_of(byte: u8, alphabet: &Alphabet) -> usize {
    alphabet.letter(byte).map_or(EDGE, Letter::index)
}

/// Returns the state of a letter's base letter, or the edge for the edge.
#[inline(always)] // Called for each letter of a long list.
fn base_state(state: usize, alphabet: &Alphabet) -> usize {
    if (BASIC_LETTER_COUNT..EDGE).contains(&state) {
        Letter::base(alphabet.own_letters()[state - BASIC_LETTER_COUNT]).map_or(EDGE, Letter::index)
    } else {
        state
    }
}

/// Returns the index of a base letter or the edge among the triples.
#[inline(always)] // Called for each letter of a long list.
fn triple_index(base_state: usize) -> usize {
    base_state.min(TRIPLE_STATES - 1)
}

/// Scales weights to add up to about [`ONE`]. A weight that was not zero stays above zero.
fn normalized(weights: [u32; STATES]) -> Distribution {
    let total = weights.iter().sum::<u32>().max(1);
    // Drops enough low bits that multiplying by `ONE` cannot overflow.
    let shift = (total.ilog2() + 1).saturating_sub(u32::BITS - 1 - ONE.ilog2());
    weights.map(|weight| ((weight >> shift) * ONE / (total >> shift)).max(weight.min(1)) as u16)
}

/// Returns each state that is possible, with its probability.
fn possible_states(distribution: &Distribution) -> impl Iterator<Item = (usize, u32)> {
    distribution.iter().copied().map(u32::from).enumerate().filter(|&(_, probability)| probability > 0)
}

/// Returns the distribution for a position that shows `shown`. States that the puzzle rules out get zero.
fn constrained(view: &PuzzleView, untried: Letters, shown: u8, weight_of: &dyn Fn(usize) -> u32) -> Distribution {
    let shown_state = state_of(shown, &view.alphabet);
    let is_possible = |state| if shown == BLANK { untried.contains_index(state) } else { shown_state == state };
    normalized(core::array::from_fn(|state| if is_possible(state) { weight_of(state) } else { 0 }))
}

impl SpellingModel {
    pub(super) const EMPTY: Self = Self { pairs: [[0; STATES]; STATES], triples: [[[0; _]; _]; _], words_learned: 0 };

    pub(super) fn words_learned(&self) -> u32 {
        self.words_learned
    }

    pub(super) fn learn(&mut self, word: &Word, alphabet: &Alphabet) {
        self.words_learned += 1;
        self.count_sequences(&[], word.as_bytes(), alphabet);
        if !alphabet.is_english() {
            return;
        }
        for suffix in &SUFFIXES {
            if self.words_learned.is_multiple_of(suffix.interval) {
                // A final E is dropped before a vowel, as in BAKING.
                let stem = match word.as_bytes().strip_suffix(b"E") {
                    Some(stem) if b"AEI".contains(&suffix.letters[0]) => stem,
                    _ => word.as_bytes(),
                };
                self.count_sequences(stem, suffix.letters, alphabet);
            }
        }
    }

    /// Counts the pairs and triples that end in `letters`, which follow `stem` and end a word.
    fn count_sequences(&mut self, stem: &[u8], letters: &[u8], alphabet: &Alphabet) {
        let state_of = |byte| state_of(byte, alphabet);
        let state_from_end = |offset| stem.iter().copied().nth_back(offset).map_or(EDGE, state_of);
        let mut previous = state_from_end(0);
        let mut first = triple_index(base_state(state_from_end(1), alphabet));
        let mut second = triple_index(base_state(previous, alphabet));
        for state in letters.iter().copied().map(state_of).chain([EDGE]) {
            self.pairs[previous][state] = self.pairs[previous][state].saturating_add(1);
            let third = triple_index(base_state(state, alphabet));
            if self.triple_count(first, second, third) < MAX_TRIPLE_COUNT {
                self.triples[first][second][third / 2] += 1 << (third % 2 * TRIPLE_COUNT_BITS);
            }
            previous = state;
            first = second;
            second = third;
        }
    }

    fn triple_count(&self, first: usize, second: usize, third: usize) -> u8 {
        self.triples[first][second][third / 2] >> (third % 2 * TRIPLE_COUNT_BITS) & MAX_TRIPLE_COUNT
    }

    /// Turns the counts of pairs into probabilities. With few words or none, the letters' usual frequencies decide.
    pub(super) fn finish_learning(&mut self, alphabet: &Alphabet) {
        let letters = alphabet.letters();
        for row in &mut self.pairs {
            let mut weights = row.map(|count| WEIGHT_PER_PAIR * u32::from(count));
            for letter in &letters {
                weights[letter.index()] += (BASIC_LETTER_COUNT as u32 - u32::from(letter.frequency_rank())).max(1);
            }
            weights[EDGE] += INITIAL_EDGE_WEIGHT;
            *row = normalized(weights);
        }
    }

    /// Returns each letter's probability of being somewhere in the word.
    pub(super) fn letter_probabilities(&self, view: &PuzzleView) -> [u32; Letter::MAX_COUNT] {
        // The first and last positions are the word's edges.
        let positions = &mut [[0; STATES]; MAX_WORD_LENGTH + 2][..view.pattern.len() + 2];
        self.estimate_from_pairs(view, positions);
        for start in 0..view.pattern.len() {
            // Three blanks in a row would take long, and tell little.
            if start == 0 || view.pattern.get(start - 1..start + 2) != Some(&[BLANK; 3]) {
                self.correct_by_triples(&mut positions[start..start + 3], &view.alphabet);
            }
        }
        let probability_absent = |letter: usize| {
            positions.iter().fold(ONE, |absent, position| absent * ONE.saturating_sub(position[letter].into()) / ONE)
        };
        core::array::from_fn(|letter| ONE - probability_absent(letter))
    }

    /// Fills `positions` by the forward-backward algorithm.
    fn estimate_from_pairs(&self, view: &PuzzleView, positions: &mut [Distribution]) {
        let mut edge = [0; STATES];
        edge[EDGE] = ONE as u16;
        positions[0] = edge;
        positions[view.pattern.len() + 1] = edge;

        let untried = view.alphabet.letters().into_iter().fold(Letters::default(), Letters::bitor) - view.tried;
        let mut forward = edge;
        for (position, &shown) in positions[1..].iter_mut().zip(&view.pattern) {
            forward = constrained(view, untried, shown, &|to| {
                possible_states(&forward).map(|(from, weight)| weight * u32::from(self.pairs[from][to])).sum()
            });
            *position = forward;
        }

        let mut backward = edge;
        for (position, &shown) in positions[1..].iter_mut().zip(&view.pattern).rev() {
            backward = constrained(view, untried, shown, &|from| {
                possible_states(&backward).map(|(to, weight)| weight * u32::from(self.pairs[from][to])).sum()
            });
            *position =
                normalized(core::array::from_fn(|state| u32::from(position[state]) * u32::from(backward[state])));
        }
    }

    /// Adjusts three neighboring positions, by how much more common each triple is than its pairs predict.
    fn correct_by_triples(&self, positions: &mut [Distribution], alphabet: &Alphabet) {
        let mut weights = [[0; STATES]; 3];
        for (first, first_probability) in possible_states(&positions[0]) {
            let first_index = triple_index(base_state(first, alphabet));
            for (second, second_probability) in possible_states(&positions[1]) {
                let second_base = base_state(second, alphabet);
                let second_index = triple_index(second_base);
                let triples_seen: u32 = self.triples[first_index][second_index]
                    .iter()
                    .map(|&counts| u32::from((counts & MAX_TRIPLE_COUNT) + (counts >> TRIPLE_COUNT_BITS)))
                    .sum();
                let pair_probability = first_probability * second_probability / ONE;
                for (third, third_probability) in possible_states(&positions[2]) {
                    let third_base = base_state(third, alphabet);
                    let count = self.triple_count(first_index, second_index, triple_index(third_base));
                    let evidence = u32::from(count) * ONE / u32::from(self.pairs[second_base][third_base]);
                    let correction =
                        (NO_CORRECTION * (evidence + TRUST_IN_PAIRS) / (triples_seen + TRUST_IN_PAIRS)).min(ONE);
                    let weight = pair_probability * third_probability / WEIGHT_DIVISOR * correction;
                    weights[0][first] += weight;
                    weights[1][second] += weight;
                    weights[2][third] += weight;
                }
            }
        }
        for (position, weights) in positions.iter_mut().zip(weights) {
            *position = normalized(weights);
        }
    }
}
