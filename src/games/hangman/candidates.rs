//! The known words that a hidden word could be.

use heapless::{LinearMap, Vec};

use super::alphabet::{Alphabet, Letter};
use super::puzzle::PuzzleView;
use super::word::{MAX_WORD_LENGTH, Word};
use crate::dos::far::FarDeque;

/// A word of over this many letters takes two slots.
const LETTERS_PER_SLOT: usize = MAX_WORD_LENGTH / 2;
const SLOT_COUNT: usize = 2600;
/// How many different placements of one letter Sly compares.
const MAX_PLACEMENTS: usize = 32;

/// How well the computer knows a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Familiarity {
    Listed,
    /// People often think of it.
    Common,
    /// It has beaten the computer before.
    Learned,
}

#[derive(Clone, Copy)]
struct Slot {
    letters: [u8; LETTERS_PER_SLOT],
    familiarity: Familiarity,
}

/// The words that fit a puzzle, in far memory. If there are too many to store, it holds an evenly spaced sample.
pub struct Candidates {
    slots: FarDeque<Slot, SLOT_COUNT>,
    word_length: usize,
    /// How many fitting words have been seen, stored or not.
    seen: u32,
    /// How many times every second word has been dropped to make room.
    halvings: u32,
}

impl Default for Candidates {
    /// On the PC, only one can exist at a time.
    #[inline(never)]
    fn default() -> Self {
        Self { slots: far_deque![Slot; SLOT_COUNT], word_length: 1, seen: 0, halvings: 0 }
    }
}

impl Candidates {
    pub fn clear(&mut self) {
        self.slots.truncate(0);
        self.seen = 0;
        self.halvings = 0;
    }

    fn slots_per_word(&self) -> usize {
        self.word_length.div_ceil(LETTERS_PER_SLOT)
    }

    pub fn add_if_fits(&mut self, word: &Word, familiarity: Familiarity, view: &PuzzleView) {
        let bytes = word.as_bytes();
        if bytes.len() != view.pattern.len() || !view.fits(bytes) {
            return;
        }
        self.word_length = bytes.len();
        if self.slots.len() + self.slots_per_word() > SLOT_COUNT {
            self.drop_every_second_word();
        }
        let belongs_in_sample = self.seen.trailing_zeros() >= self.halvings;
        if belongs_in_sample {
            for part in bytes.chunks(LETTERS_PER_SLOT) {
                let mut slot = Slot { letters: [0; LETTERS_PER_SLOT], familiarity };
                slot.letters[..part.len()].copy_from_slice(part);
                self.slots.push_back_overwriting(slot);
            }
        }
        self.seen += 1;
    }

    fn drop_every_second_word(&mut self) {
        self.retain(|index, _| index.is_multiple_of(2));
        self.halvings += 1;
    }

    /// Drops every word that has the same letters as this one.
    pub fn remove(&mut self, unwanted: &Word, alphabet: &Alphabet) {
        let length = self.word_length;
        self.retain(|_, slots| {
            let letters: Vec<u8, MAX_WORD_LENGTH> = slots.iter().flat_map(|slot| slot.letters).take(length).collect();
            !Word::new(&letters).is_some_and(|word| word.is_spelled_like(unwanted, alphabet))
        });
    }

    /// Keeps the words that `keep` accepts, in order. It is given each word's index and slots.
    fn retain(&mut self, keep: impl Fn(usize, &[Slot]) -> bool) {
        let slots_per_word = self.slots_per_word();
        for index in 0..self.slots.len() / slots_per_word {
            let slots: Vec<Slot, 2> = (0..slots_per_word).filter_map(|_| self.slots.pop_front()).collect();
            if keep(index, &slots) {
                for slot in slots {
                    self.slots.push_back_overwriting(slot);
                }
            }
        }
    }

    /// Whether words were left out.
    pub fn is_sample(&self) -> bool {
        self.halvings > 0
    }

    /// Calls `visit` with each word that still fits.
    pub fn for_each(&self, view: &PuzzleView, visit: &mut dyn FnMut(&[u8], Familiarity)) {
        let mut letters = [[0; LETTERS_PER_SLOT]; 2];
        let slots_per_word = self.slots_per_word();
        for (index, slot) in self.slots.iter().enumerate() {
            let part = index % slots_per_word;
            letters[part] = slot.letters;
            let word = &letters.as_flattened()[..self.word_length];
            if part + 1 == slots_per_word && view.fits(word) {
                visit(word, slot.familiarity);
            }
        }
    }

    /// Returns the word that Sly should change to when `letter` is guessed, or `None` if `current` is as good.
    ///
    /// A word without the letter is best. Otherwise it takes the placement of
    /// the letter that most words share, which leaves the most choices for later.
    pub fn harder_word(&self, view: &PuzzleView, current: &Word, letter: Letter) -> Option<Word> {
        const ABSENT: u32 = 0;
        let placement = |word: &[u8]| placement(word, letter, &view.alphabet);
        let current_placement = placement(current.as_bytes());
        if current_placement == ABSENT {
            return None;
        }
        let mut counts = LinearMap::<u32, u16, MAX_PLACEMENTS>::new();
        self.for_each(view, &mut |word, _| {
            if !view.has_same_accents(word) {
                return;
            }
            let key = placement(word);
            // A placement that first appears after the map is full is a rare one, and can be ignored.
            let _ = counts.insert(key, counts.get(&key).map_or(1, |count| count + 1));
        });
        let (&best, _) =
            counts.iter().max_by_key(|&(&key, &count)| (key == ABSENT, count, key == current_placement))?;
        if best == current_placement {
            return None;
        }
        self.find(view, &|word| placement(word) == best)
    }

    /// Returns the first word that Sly can change to, and that `is_wanted` accepts.
    pub fn find(&self, view: &PuzzleView, is_wanted: &dyn Fn(&[u8]) -> bool) -> Option<Word> {
        let mut found = None;
        self.for_each(view, &mut |word, _| {
            if found.is_none() && view.has_same_accents(word) && is_wanted(word) {
                found = Word::new(word);
            }
        });
        found
    }
}

/// Returns one bit for each position of the word, set where it has this letter.
fn placement(word: &[u8], letter: Letter, alphabet: &Alphabet) -> u32 {
    word.iter().fold(0, |bits, &byte| bits << 1 | u32::from(alphabet.letter(byte) == Some(letter)))
}
