//! The computer as the one who sets the words. It repeats none until a list is used up.
//!
//! Each difficulty of a list is walked with a stride that shares no factor with
//! its length. That visits every word once, and needs no memory of which were set.

use heapless::Vec;
use rand_core::Rng;
use serde::{Deserialize, Serialize};

use super::game::{MAX_WORDS, Words};
use super::list::{self, Fault, MAX_LISTS, Skipped};
use super::word::{Letter, Word};
use crate::games::random;
use crate::machine::{FileName, Files};
use crate::storage::records::{self, Body, SaveError, SaveFormat};

pub(super) const FILE: &str = "HANGMAN2.USE";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// Goes by the misses that it takes to find two thirds of a word's letters, trying the commonest first.
    pub fn of(word: &Word) -> Self {
        let letters = word.letters();
        let wanted = (2 * letters.count()).div_ceil(3);
        let hits = Letter::by_frequency().enumerate().filter(|&(_, letter)| letters.contains(letter));
        match hits.take(wanted).last().map_or(0, |(tries, _)| tries + 1 - wanted) {
            0..=3 => Self::Easy,
            4..=6 => Self::Medium,
            _ => Self::Hard,
        }
    }

    fn nearest_first(self) -> [Self; 3] {
        match self {
            Self::Easy => [Self::Easy, Self::Medium, Self::Hard],
            Self::Medium => [Self::Medium, Self::Easy, Self::Hard],
            Self::Hard => [Self::Hard, Self::Medium, Self::Easy],
        }
    }
}

/// How far each list has been used, the latest last.
#[derive(Default, Serialize, Deserialize)]
pub struct Setter(Vec<Progress, MAX_LISTS>);

#[derive(Serialize, Deserialize)]
struct Progress {
    /// The checksum of the list's name.
    list: u32,
    shuffle: u32,
    /// For each difficulty.
    counts: [u32; 3],
    left: [u32; 3],
}

/// A word's difficulty, and its place among the list's words of that difficulty.
type Place = (Difficulty, u32);

impl Progress {
    fn next(&mut self, wanted: Difficulty, generator: &mut impl Rng) -> Place {
        if self.left == [0; 3] {
            (self.left, self.shuffle) = (self.counts, generator.next_u32());
        }
        let difficulty =
            wanted.nearest_first().into_iter().find(|&near| self.left[near as usize] > 0).unwrap_or(wanted);
        let (count, left) = (self.counts[difficulty as usize], &mut self.left[difficulty as usize]);
        *left -= 1;
        let stride = (self.shuffle % count..).find(|&stride| greatest_common_factor(stride, count) == 1).unwrap_or(1);
        let place = (u64::from(stride) * u64::from(*left) + u64::from(self.shuffle / count)) % u64::from(count);
        (difficulty, place as u32)
    }
}

fn greatest_common_factor(mut one: u32, mut other: u32) -> u32 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

impl Setter {
    /// Adds up to `count` words of a list to `words`, but none that is there already.
    pub fn draw(
        &mut self,
        files: &mut dyn Files,
        name: &str,
        (wanted, count): (Difficulty, usize),
        generator: &mut impl Rng,
        words: &mut Words,
    ) -> Result<Option<Skipped>, Fault> {
        let mut counts = [0; 3];
        let skipped = list::read(files, name, |word| counts[Difficulty::of(word) as usize] += 1)?;
        let progress = self.progress(name, counts);
        let mut places = Vec::<Place, MAX_WORDS>::new();
        while places.len() < count.min(counts.iter().sum::<u32>() as usize) {
            let place = progress.next(wanted, generator);
            places.extend((!places.contains(&place)).then_some(place));
        }
        let (mut seen, first) = ([0; 3], words.len());
        list::read(files, name, |word| {
            let difficulty = Difficulty::of(word);
            if places.contains(&(difficulty, seen[difficulty as usize])) && !words.contains(word) {
                // Anywhere among the new words, or they would come in the list's order.
                let _ = words.insert(first + random::below(generator, words.len() - first + 1), word.clone());
            }
            seen[difficulty as usize] += 1;
        })?;
        Ok(skipped)
    }

    /// A list that has been edited starts afresh.
    fn progress(&mut self, name: &str, counts: [u32; 3]) -> &mut Progress {
        let list = records::checksum(name.as_bytes());
        let known = self.0.iter().position(|progress| progress.list == list).map(|place| self.0.remove(place));
        if self.0.is_full() {
            self.0.remove(0);
        }
        let fresh = Progress { list, shuffle: 0, counts, left: [0; 3] };
        self.0.extend([known.filter(|known| known.counts == counts).unwrap_or(fresh)]);
        self.0.last_mut().expect("one was just added")
    }

    /// Picks among the lists that have unused words of a difficulty, or else of the nearest.
    pub fn pick_list(&mut self, lists: &[FileName], wanted: Difficulty, generator: &mut impl Rng) -> usize {
        for difficulty in wanted.nearest_first() {
            let has_more = |&place: &usize| {
                let list = records::checksum(lists[place].as_bytes());
                self.0.iter().all(|progress| progress.list != list || progress.left[difficulty as usize] > 0)
            };
            let mut open = (0..lists.len()).filter(has_more);
            if let Some(place) = open.nth(random::below(generator, open.clone().count())) {
                return place;
            }
        }
        self.0.clear();
        random::below(generator, lists.len())
    }
}

impl SaveFormat for Setter {
    const SIGNATURE: [u8; 8] = *b"GN-WORDS";
    const VERSION: u16 = 1;

    fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        body.list(&mut self.0)
    }

    fn is_legal(&self) -> bool {
        self.0.iter().all(|progress| progress.left.iter().zip(&progress.counts).all(|(left, count)| left <= count))
    }
}
