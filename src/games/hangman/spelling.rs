//! How words tend to be spelled, and so which letters a blank is likely to hide.
//!
//! Letter pairs give each blank's chances exactly, by the forward-backward
//! algorithm. The same for triples would need more memory than the PC has, so
//! they only correct those chances, three places at a time. All is in fixed point.

use super::puzzle::{BLANK, Clue};
use super::word::{LONGEST, Letter, Word};

/// The letters, and then the edge of a word.
const STATES: usize = Letter::COUNT + 1;
const EDGE: usize = Letter::COUNT;
/// Certainty.
pub(super) const ONE: u32 = 1 << 12;
/// Lists hold bare words, and people also set these. Each is counted after one word in so many.
const ENDINGS: [(&[u8], u32); 7] =
    [(b"S", 2), (b"ED", 5), (b"ING", 5), (b"ER", 11), (b"LY", 13), (b"ERS", 17), (b"ATION", 19)];
/// How many triples the evidence of pairs is worth.
const TRUST_IN_PAIRS: u32 = 20;
const MAX_TRIPLE_COUNT: u8 = 15;

type Chances = [u16; STATES];

pub(super) struct Spelling {
    /// How often each state follows each. Once learning is over, out of [`ONE`].
    pairs: [Chances; STATES],
    /// How often each state follows each pair, four bits to a count.
    triples: [[[u8; STATES.div_ceil(2)]; STATES]; STATES],
    words: u32,
}

fn state(code: u8) -> usize {
    Letter::new(code).map_or(EDGE, Letter::index)
}

/// Scales weights to add up to about [`ONE`], leaving none that was possible at zero.
fn normalized(weights: [u32; STATES]) -> Chances {
    let total = weights.iter().sum::<u32>().max(1);
    let shift = (total.ilog2() + 1).saturating_sub(u32::BITS - 1 - ONE.ilog2());
    weights.map(|weight| ((weight >> shift) * ONE / (total >> shift)).max(weight.min(1)) as u16)
}

fn possible(chances: &Chances) -> impl Iterator<Item = (usize, u32)> {
    chances.iter().copied().map(u32::from).enumerate().filter(|&(_, chance)| chance > 0)
}

impl Spelling {
    pub(super) const UNKNOWN: Self =
        Self { pairs: [[0; STATES]; STATES], triples: [[[0; STATES.div_ceil(2)]; STATES]; STATES], words: 0 };

    pub(super) fn learn(&mut self, word: &Word) {
        self.words += 1;
        self.count(&[], word.codes());
        for (ending, rarity) in ENDINGS {
            if self.words.is_multiple_of(rarity) {
                let stem = word.codes().strip_suffix(b"E").filter(|_| b"AEI".contains(&ending[0]));
                self.count(stem.unwrap_or(word.codes()), ending);
            }
        }
    }

    fn count(&mut self, stem: &[u8], codes: &[u8]) {
        let back = |places| stem.iter().copied().nth_back(places).map_or(EDGE, state);
        let (mut first, mut second) = (back(1), back(0));
        for third in codes.iter().copied().map(state).chain([EDGE]) {
            self.pairs[second][third] = self.pairs[second][third].saturating_add(1);
            if self.triple(first, second, third) < MAX_TRIPLE_COUNT {
                self.triples[first][second][third / 2] += 1 << (third % 2 * 4);
            }
            (first, second) = (second, third);
        }
    }

    fn triple(&self, first: usize, second: usize, third: usize) -> u8 {
        self.triples[first][second][third / 2] >> (third % 2 * 4) & MAX_TRIPLE_COUNT
    }

    /// With few words or none, the letters' usual frequencies fill in.
    pub(super) fn finish_learning(&mut self) {
        for row in &mut self.pairs {
            let mut weights = row.map(|count| 32 * u32::from(count));
            Letter::by_frequency().rev().zip(1..).for_each(|(letter, rank)| weights[letter.index()] += rank);
            weights[EDGE] += 16;
            *row = normalized(weights);
        }
    }

    /// Each letter's chance of being somewhere in the word.
    pub(super) fn chances(&self, clue: &Clue) -> [u32; Letter::COUNT] {
        let places = &mut [[0; STATES]; LONGEST + 2][..clue.pattern.len() + 2];
        self.weigh_by_pairs(clue, places);
        for start in 0..clue.pattern.len() {
            // Three blanks together would take long, and tell little.
            if start == 0 || clue.pattern.get(start - 1..start + 2) != Some(&[BLANK; 3]) {
                self.correct_by_triples(&mut places[start..start + 3]);
            }
        }
        let absent = |letter: usize| {
            places.iter().fold(ONE, |absent, place| absent * ONE.saturating_sub(place[letter].into()) / ONE)
        };
        core::array::from_fn(|letter| ONE - absent(letter))
    }

    /// The first and last of `places` are the word's edges.
    fn weigh_by_pairs(&self, clue: &Clue, places: &mut [Chances]) {
        let allowed = |shown: u8, weight: &dyn Fn(usize) -> u32| {
            let is_untried =
                |state: usize| Letter::new(b'A' + state as u8).is_some_and(|letter| !clue.tried.contains(letter));
            let may_be = |wanted| if shown == BLANK { is_untried(wanted) } else { state(shown) == wanted };
            normalized(core::array::from_fn(|state| if may_be(state) { weight(state) } else { 0 }))
        };
        places[0][EDGE] = ONE as u16;
        let (mut before, mut after) = (places[0], places[0]);
        places[clue.pattern.len() + 1] = after;
        for (place, &shown) in places[1..].iter_mut().zip(&clue.pattern) {
            before = allowed(shown, &|to| {
                possible(&before).map(|(from, chance)| chance * u32::from(self.pairs[from][to])).sum()
            });
            *place = before;
        }
        for (place, &shown) in places[1..].iter_mut().zip(&clue.pattern).rev() {
            after = allowed(shown, &|from| {
                possible(&after).map(|(to, chance)| chance * u32::from(self.pairs[from][to])).sum()
            });
            *place = normalized(core::array::from_fn(|state| u32::from(place[state]) * u32::from(after[state])));
        }
    }

    fn correct_by_triples(&self, places: &mut [Chances]) {
        let mut weights = [[0; STATES]; 3];
        for (first, first_chance) in possible(&places[0]) {
            for (second, second_chance) in possible(&places[1]) {
                let seen: u32 = self.triples[first][second]
                    .iter()
                    .map(|&two| u32::from((two & MAX_TRIPLE_COUNT) + (two >> 4)))
                    .sum();
                for (third, third_chance) in possible(&places[2]) {
                    // In sixteenths, how much likelier the triple is than its pair alone would make it.
                    let evidence =
                        u32::from(self.triple(first, second, third)) * ONE / u32::from(self.pairs[second][third]);
                    let surprise = (16 * (evidence + TRUST_IN_PAIRS) / (seen + TRUST_IN_PAIRS)).min(ONE);
                    let weight = first_chance * second_chance / ONE * third_chance / 256 * surprise;
                    weights
                        .iter_mut()
                        .zip([first, second, third])
                        .for_each(|(weights, state)| weights[state] += weight);
                }
            }
        }
        places.iter_mut().zip(weights).for_each(|(place, weights)| *place = normalized(weights));
    }
}
