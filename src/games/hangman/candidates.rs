//! The listed words that a hidden word could still be.

use heapless::{LinearMap, Vec};

use super::puzzle::Clue;
use super::word::{Letter, Word};

/// If more words fit the clue than there is room for, it holds an even sample of them.
#[derive(Default)]
pub struct Candidates {
    /// Words of one length, end to end.
    codes: Vec<u8, 3000>,
    length: usize,
    offered: u32,
    /// How many times the sample has been halved.
    halvings: u32,
}

impl Candidates {
    pub fn clear(&mut self) {
        self.codes.clear();
        (self.offered, self.halvings) = (0, 0);
    }

    pub fn offer(&mut self, word: &Word, clue: &Clue) {
        if !clue.fits(word.codes()) {
            return;
        }
        self.length = word.codes().len();
        if self.codes.len() + self.length > self.codes.capacity() {
            self.retain(|place, _| place.is_multiple_of(2));
            self.halvings += 1;
        }
        if self.offered.trailing_zeros() >= self.halvings {
            self.codes.extend(word.codes().iter().copied());
        }
        self.offered += 1;
    }

    /// Whether words were left out, so that the lists are worth reading again after a guess.
    pub fn is_sample(&self) -> bool {
        self.halvings > 0
    }

    pub fn narrow(&mut self, clue: &Clue) {
        self.retain(|_, word| clue.fits(word));
    }

    fn retain(&mut self, keep: impl Fn(usize, &[u8]) -> bool) {
        let mut end = 0;
        let count = self.iter().len();
        for place in 0..count {
            let word = place * self.length..(place + 1) * self.length;
            if keep(place, &self.codes[word.clone()]) {
                self.codes.copy_within(word, end);
                end += self.length;
            }
        }
        self.codes.truncate(end);
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.codes.chunks(self.length.max(1))
    }

    /// Sly's move: a word without the letter if there is one, or else one that leaves the most
    /// room to dodge later. Gives `None` if the present word does as well.
    pub fn dodge(&self, present: &Word, letter: Letter) -> Option<Word> {
        let places = |word: &[u8]| word.iter().fold(0, |places, &code| places << 1 | u32::from(code == letter.code()));
        let mut families = LinearMap::<u32, u16, 32>::new();
        for family in self.iter().map(places) {
            // Those that find no room are rare ones.
            let _ = families.insert(family, families.get(&family).map_or(1, |size| size + 1));
        }
        let own = places(present.codes());
        let best = families.iter().max_by_key(|&(&family, &size)| (family == 0, size, family == own))?.0;
        (own != 0 && own != *best).then(|| Word::new(self.iter().find(|word| places(word) == *best)?))?
    }
}
