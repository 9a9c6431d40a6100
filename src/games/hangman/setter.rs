//! The computer as the one who sets the words. It repeats none until a list is used up.
//!
//! It steps through the words of each difficulty with a stride that shares no factor
//! with their number. That visits every word once, and needs no record of each word.

use heapless::Vec;
use rand_core::Rng;
use serde::{Deserialize, Serialize};

use super::game::{MAX_WORDS, Words};
use super::list::{ListError, SkippedEntries};
use super::list_cache::ListCache;
use super::word::{Letter, Word};
use crate::games::random;
use crate::machine::{FileName, Files};
use crate::storage::records::{self, InPlaceVec, SaveFormat};

pub(super) const FILE: &str = "HANGMAN2.USE";
/// How many lists the file keeps track of.
const MAX_TRACKED_LISTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    const COUNT: usize = 3;

    /// Rates a word by the misses that it takes to find two thirds of its letters, trying the most common first.
    pub fn of(word: &Word) -> Self {
        let letters = word.letters();
        let hits_needed = (2 * letters.len()).div_ceil(3);
        let hits = Letter::by_frequency().enumerate().filter(|&(_, letter)| letters.contains(letter));
        let misses = hits.take(hits_needed).last().map_or(0, |(index, _)| index + 1 - hits_needed);
        match misses {
            0..=3 => Self::Easy,
            4..=6 => Self::Medium,
            _ => Self::Hard,
        }
    }

    /// Returns this difficulty, then the others in the order in which they stand in for it.
    fn nearest_first(self) -> [Self; Self::COUNT] {
        match self {
            Self::Easy => [Self::Easy, Self::Medium, Self::Hard],
            Self::Medium => [Self::Medium, Self::Easy, Self::Hard],
            Self::Hard => [Self::Hard, Self::Medium, Self::Easy],
        }
    }
}

/// A number of words for each difficulty.
type WordCounts = [u32; Difficulty::COUNT];

/// The words to choose from one list.
#[derive(Clone, Copy)]
pub struct WordRequest<'a> {
    pub list: &'a str,
    pub difficulty: Difficulty,
    pub count: usize,
}

/// Chooses words, and remembers how much of each list has been used.
#[derive(Default, Serialize, Deserialize)]
pub struct Setter {
    /// The most recently used list is last.
    lists: InPlaceVec<ListUsage, MAX_TRACKED_LISTS>,
}

#[derive(Debug, Serialize, Deserialize)]
struct ListUsage {
    name_checksum: u32,
    /// Decides the stride and the first word, for this pass through the list.
    shuffle_seed: u32,
    total: WordCounts,
    unused: WordCounts,
}

/// Identifies a word in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct WordId {
    difficulty: Difficulty,
    /// Among the list's words of that difficulty.
    index: u32,
}

impl ListUsage {
    /// Marks the next word as used, and returns it.
    fn take_next(&mut self, wanted: Difficulty, generator: &mut impl Rng) -> WordId {
        if self.unused == WordCounts::default() {
            self.unused = self.total;
            self.shuffle_seed = generator.next_u32();
        }
        let difficulty =
            wanted.nearest_first().into_iter().find(|&near| self.unused[near as usize] > 0).unwrap_or(wanted);
        self.unused[difficulty as usize] -= 1;
        let steps = self.unused[difficulty as usize];
        let total = self.total[difficulty as usize];
        let stride =
            (self.shuffle_seed % total..).find(|&stride| greatest_common_factor(stride, total) == 1).unwrap_or(1);
        let start = self.shuffle_seed / total;
        let index = (u64::from(start) + u64::from(stride) * u64::from(steps)) % u64::from(total);
        WordId { difficulty, index: index as u32 }
    }
}

fn greatest_common_factor(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}

impl Setter {
    /// Adds the requested words to `words`, except any that it already has. Returns the list's skipped entries.
    pub fn choose_words(
        &mut self,
        files: &mut dyn Files,
        cache: &mut ListCache,
        request: WordRequest,
        generator: &mut impl Rng,
        words: &mut Words,
    ) -> Result<Option<SkippedEntries>, ListError> {
        let mut total = WordCounts::default();
        let skipped = cache.read(files, request.list, &mut |word| total[Difficulty::of(word) as usize] += 1)?;

        let usage = self.usage_of(request.list, total);
        let count = request.count.min(total.iter().sum::<u32>() as usize);
        let mut chosen = Vec::<WordId, MAX_WORDS>::new();
        while chosen.len() < count {
            let id = usage.take_next(request.difficulty, generator);
            if !chosen.contains(&id) {
                chosen.push(id).expect("no more words are requested than a game holds");
            }
        }

        let mut seen = WordCounts::default();
        let first_new = words.len();
        cache.read(files, request.list, &mut |word| {
            let difficulty = Difficulty::of(word);
            if chosen.contains(&WordId { difficulty, index: seen[difficulty as usize] }) && !words.contains(word) {
                // Anywhere among the new words, or they would come in the list's order.
                let index = first_new + random::below(generator, words.len() - first_new + 1);
                // A game that is already full does without the word.
                let _ = words.insert(index, word.clone());
            }
            seen[difficulty as usize] += 1;
        })?;
        Ok(skipped)
    }

    /// Returns a list's record, and marks it as the most recent. A list that has been edited starts over.
    fn usage_of(&mut self, name: &str, total: WordCounts) -> &mut ListUsage {
        let name_checksum = records::checksum(name.as_bytes());
        let index = self.lists.iter().position(|usage| usage.name_checksum == name_checksum);
        let usage = match index.map(|index| self.lists.remove(index)) {
            Some(usage) if usage.total == total => usage,
            _ => ListUsage { name_checksum, shuffle_seed: 0, total, unused: WordCounts::default() },
        };
        if self.lists.is_full() {
            self.lists.remove(0);
        }
        self.lists.push(usage).expect("room was made");
        self.lists.last_mut().expect("one was just added")
    }

    /// Picks a list that has unused words of a difficulty, or else of the nearest. If all are used up, all start over.
    /// Returns `None` if there are no lists.
    pub fn pick_list(
        &mut self,
        mut lists: impl Iterator<Item = FileName> + Clone,
        wanted: Difficulty,
        generator: &mut impl Rng,
    ) -> Option<FileName> {
        for difficulty in wanted.nearest_first() {
            let mut usable = lists.clone().filter(|name| self.has_unused_words(name, difficulty));
            let index = random::below(generator, usable.clone().count());
            if let Some(name) = usable.nth(index) {
                return Some(name);
            }
        }
        self.lists.clear();
        let index = random::below(generator, lists.clone().count());
        lists.nth(index)
    }

    /// A list that has never been read is assumed to have some.
    fn has_unused_words(&self, name: &str, difficulty: Difficulty) -> bool {
        let name_checksum = records::checksum(name.as_bytes());
        self.lists.iter().all(|usage| usage.name_checksum != name_checksum || usage.unused[difficulty as usize] > 0)
    }
}

impl SaveFormat for Setter {
    const SIGNATURE: [u8; 8] = *b"GN-WORDS";
    const VERSION: u16 = 1;

    fn is_legal(&self) -> bool {
        self.lists.iter().all(|usage| usage.unused.iter().zip(&usage.total).all(|(unused, total)| unused <= total))
    }
}
