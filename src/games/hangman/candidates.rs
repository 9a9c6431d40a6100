//! The listed words that a hidden word could still be.

use heapless::{LinearMap, Vec};

use super::puzzle::PuzzleView;
use super::word::{Letter, Word};

const CAPACITY_BYTES: usize = 3000;
/// How many different placements of one letter Sly compares.
const MAX_PLACEMENTS: usize = 32;

/// The words that fit a puzzle. If there are too many to store, it holds an evenly spaced sample.
#[derive(Default)]
pub struct Candidates {
    /// Words of one length, end to end.
    bytes: Vec<u8, CAPACITY_BYTES>,
    word_length: usize,
    /// How many fitting words have been seen, stored or not.
    seen: u32,
    /// How many times every second word has been dropped to make room.
    halvings: u32,
}

impl Candidates {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.seen = 0;
        self.halvings = 0;
    }

    pub fn add_if_fits(&mut self, word: &Word, view: &PuzzleView) {
        if !view.fits(word.as_bytes()) {
            return;
        }
        self.word_length = word.as_bytes().len();
        if self.bytes.len() + self.word_length > self.bytes.capacity() {
            self.retain(|index, _| index.is_multiple_of(2));
            self.halvings += 1;
        }
        let belongs_in_sample = self.seen.trailing_zeros() >= self.halvings;
        if belongs_in_sample {
            self.bytes.extend_from_slice(word.as_bytes()).expect("room was made");
        }
        self.seen += 1;
    }

    /// Whether words were left out, so that the lists are worth reading again after a guess.
    pub fn is_sample(&self) -> bool {
        self.halvings > 0
    }

    /// Removes the words that no longer fit.
    pub fn narrow(&mut self, view: &PuzzleView) {
        self.retain(|_, word| view.fits(word));
    }

    fn retain(&mut self, should_keep: impl Fn(usize, &[u8]) -> bool) {
        let mut end = 0;
        let count = self.iter().len();
        for index in 0..count {
            let range = index * self.word_length..(index + 1) * self.word_length;
            if should_keep(index, &self.bytes[range.clone()]) {
                self.bytes.copy_within(range, end);
                end += self.word_length;
            }
        }
        self.bytes.truncate(end);
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.bytes.chunks(self.word_length.max(1))
    }

    /// Returns the word that Sly should change to when `letter` is guessed, or `None` if `current` is as good.
    ///
    /// A word without the letter is best. Otherwise it takes the placement of
    /// the letter that most words share, which leaves the most choices for later.
    pub fn harder_word(&self, current: &Word, letter: Letter) -> Option<Word> {
        const ABSENT: u32 = 0;
        let current_placement = placement(current.as_bytes(), letter);
        if current_placement == ABSENT {
            return None;
        }
        let mut counts = LinearMap::<u32, u16, MAX_PLACEMENTS>::new();
        for word in self.iter() {
            let key = placement(word, letter);
            // A placement that first appears after the map is full is a rare one, and can be ignored.
            let _ = counts.insert(key, counts.get(&key).map_or(1, |count| count + 1));
        }
        let (&best, _) =
            counts.iter().max_by_key(|&(&key, &count)| (key == ABSENT, count, key == current_placement))?;
        if best == current_placement {
            return None;
        }
        Word::new(self.iter().find(|word| placement(word, letter) == best)?)
    }
}

/// Returns one bit for each position of the word, set where it has this letter.
fn placement(word: &[u8], letter: Letter) -> u32 {
    word.iter().fold(0, |bits, &byte| bits << 1 | u32::from(byte == letter.to_ascii()))
}
