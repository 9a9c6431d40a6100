//! The computer as the one who sets the words. It repeats none until they are used up.
//!
//! It steps through each group of words with a stride that shares no factor with
//! their number. That visits every word once, and needs no record of each word.
//!
//! A list has three groups, by how common its words' letters are, because it does not say who knows its words.
//! Each level of a built-in category is a list with one group.

mod merge;

pub use merge::Changes;

use heapless::Vec;
use rand_core::Rng;
use serde::{Deserialize, Serialize};

use super::alphabet::Letter;
use super::bank::Level;
use super::game::{MAX_WORDS, Words};
use super::list::Answers;
use super::word::Word;
use crate::games::random;
use crate::storage::records::{self, Body, SaveError, SaveFormat};
use crate::text::{self, Language};

pub(super) const FILE: &str = "HANGMAN2.USE";
/// How many lists the file keeps track of.
const MAX_TRACKED_LISTS: usize = 100;
const MAX_PREVIEWS: usize = 48;

/// Returns the group that a word of a list is in: the fewer misses it takes to find two thirds of its letters, trying
/// the most common first, the lower the level. It is the same in every language, because the groups' sizes are stored.
pub fn group_of(word: &Word) -> Level {
    // A bit for each letter of the word, in the order that they are tried.
    let mut hits = 0_u32;
    for &code in word.as_bytes() {
        if let Some(letter) = Letter::base(code) {
            hits |= 1 << letter.frequency_rank();
        }
    }
    let earlier_hits = (2 * hits.count_ones()).div_ceil(3) - 1;
    for _ in 0..earlier_hits {
        hits &= hits - 1;
    }
    let misses = hits.trailing_zeros() - earlier_hits;
    match misses {
        0..=3 => Level::Age6,
        4..=6 => Level::Age10,
        _ => Level::Adult,
    }
}

/// A number of words for each group.
pub type WordCounts = [u32; Level::COUNT];

/// Identifies a list, or one level of a built-in category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListId(u32);

impl ListId {
    pub fn of_list(name: &str) -> Self {
        Self(records::checksum(name.as_bytes()))
    }

    pub fn of_category(name: &str, level: Level, language: Language) -> Self {
        // Two languages may have a category of the same name.
        let category = if language == Language::ENGLISH {
            Self::of_list(name)
        } else {
            Self::of_list(&text::format::<32>(english!("{language}:{name}")))
        };
        Self(category.0.wrapping_add(level as u32))
    }
}

/// What is remembered from a list's preview.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    pub list: ListId,
    /// Of the file that was shown.
    pub fingerprint: u32,
    pub answers: Answers,
}

/// Remembers how much of each list has been used, and what was said about it.
#[derive(Default, Serialize, Deserialize)]
pub struct Setter {
    /// The most recently used list is last.
    lists: Vec<ListUsage, MAX_TRACKED_LISTS>,
    /// The most recent is last.
    previews: Vec<Preview, MAX_PREVIEWS>,
}

#[derive(Debug, Serialize, Deserialize)]
struct ListUsage {
    list: ListId,
    /// Decides the stride and the first word, for this pass through the list. It is zero before the first pass.
    shuffle_seed: u32,
    total: WordCounts,
    unused: WordCounts,
}

/// Identifies a word in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct WordId {
    group: Level,
    /// Among the words of that group.
    index: u32,
}

/// Words that have been chosen by their places in a list, and are collected as the list is read.
pub struct Selection {
    chosen: Vec<WordId, MAX_WORDS>,
    seen: WordCounts,
    taken: usize,
}

impl Selection {
    /// Takes the list's next word. If it was chosen and is not in `words` yet, this adds it and returns `true`.
    pub fn offer(&mut self, word: &Word, group: Level, generator: &mut impl Rng, words: &mut Words) -> bool {
        let id = WordId { group, index: self.seen[group as usize] };
        self.seen[group as usize] += 1;
        if !self.chosen.contains(&id) || words.contains(word) {
            return false;
        }
        // Anywhere among the new words, or they would come in the list's order.
        let index = words.len() - self.taken + random::below(generator, self.taken + 1);
        let is_added = words.insert(index, word.clone()).is_ok();
        self.taken += usize::from(is_added);
        is_added
    }
}

impl ListUsage {
    /// Marks the next word as used, and returns it.
    fn take_next(&mut self, wanted: Level, generator: &mut impl Rng) -> WordId {
        if self.unused == WordCounts::default() {
            self.unused = self.total;
            self.shuffle_seed = generator.next_u32();
        }
        let group = wanted.nearest_first().into_iter().find(|&near| self.unused[near as usize] > 0).unwrap_or(wanted);
        self.unused[group as usize] -= 1;
        let steps = self.unused[group as usize];
        let total = self.total[group as usize];
        let stride =
            (self.shuffle_seed % total..).find(|&stride| greatest_common_factor(stride, total) == 1).unwrap_or(1);
        let start = self.shuffle_seed / total;
        let index = (u64::from(start) + u64::from(stride) * u64::from(steps)) % u64::from(total);
        WordId { group, index: index as u32 }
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
    /// Chooses up to `count` words from a list whose groups have these sizes, and marks them as used.
    pub fn select(
        &mut self,
        list: ListId,
        total: WordCounts,
        wanted: Level,
        count: usize,
        generator: &mut impl Rng,
    ) -> Selection {
        let usage = self.usage_of(list, total);
        let count = count.min(total.iter().sum::<u32>() as usize);
        let mut chosen = Vec::new();
        while chosen.len() < count {
            let id = usage.take_next(wanted, generator);
            if !chosen.contains(&id) {
                chosen.push(id).expect("no more words are requested than a game holds");
            }
        }
        Selection { chosen, seen: WordCounts::default(), taken: 0 }
    }

    /// Returns a list's record, and marks it as the most recent. A list that has been edited starts over.
    fn usage_of(&mut self, list: ListId, total: WordCounts) -> &mut ListUsage {
        let index = self.lists.iter().position(|usage| usage.list == list);
        let usage = match index.map(|index| self.lists.remove(index)) {
            Some(usage) if usage.total == total => usage,
            _ => ListUsage { list, shuffle_seed: 0, total, unused: WordCounts::default() },
        };
        if self.lists.is_full() {
            self.lists.remove(0);
        }
        self.lists.push(usage).expect("room was made");
        self.lists.last_mut().expect("one was just added")
    }

    /// Returns the sizes that a list's groups had when it was last read.
    pub fn totals(&self, list: ListId) -> Option<WordCounts> {
        self.lists.iter().find(|usage| usage.list == list).map(|usage| usage.total)
    }

    /// A list that no word has been chosen from is assumed to have some.
    pub fn has_unused_words(&self, list: ListId, group: Level) -> bool {
        let has_some = |usage: &ListUsage| usage.shuffle_seed == 0 || usage.unused[group as usize] > 0;
        self.lists.iter().all(|usage| usage.list != list || has_some(usage))
    }

    /// Lets all of a list's words be chosen again.
    pub fn start_over(&mut self, list: ListId) {
        self.lists.retain(|usage| usage.list != list);
    }

    pub fn preview(&self, list: ListId) -> Option<Preview> {
        self.previews.iter().copied().find(|preview| preview.list == list)
    }

    /// Remembers a preview, and the sizes of the list's groups.
    pub fn remember(&mut self, preview: Preview, total: WordCounts) {
        self.usage_of(preview.list, total);
        let old = self.previews.iter().position(|old| old.list == preview.list);
        if let Some(index) = old.or(self.previews.is_full().then_some(0)) {
            self.previews.remove(index);
        }
        self.previews.push(preview).expect("room was made");
    }
}

impl SaveFormat for Setter {
    const SIGNATURE: [u8; 8] = *b"GN-WORDS";
    const VERSION: u16 = 2;

    /// Version 1 has answers to other questions about the layout. Its lists are previewed once more, without those.
    fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        body.read_into(&mut self.lists)?;
        if body.version > 1 {
            return body.read_into(&mut self.previews);
        }
        self.previews.clear();
        for _ in 0..body.take::<usize>()? {
            let (list, _fingerprint, code_page, _layout): (_, u32, _, (Option<u8>, bool)) = body.take()?;
            let preview = Preview { list, fingerprint: 0, answers: Answers { code_page, ..Answers::default() } };
            self.previews.push(preview).map_err(|_| SaveError::Damaged)?;
        }
        Ok(())
    }

    fn is_legal(&self) -> bool {
        self.lists.iter().all(|usage| usage.unused.iter().zip(&usage.total).all(|(unused, total)| unused <= total))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::hangman::list::{Columns, Separator};
    use crate::text::CodePage;

    #[test]
    fn the_longest_record_fits_a_save() {
        let mut setter = Setter::default();
        let answers = Answers {
            code_page: Some(CodePage::Windows),
            separator: Some(Separator::Tab),
            columns: Some(Columns::Chosen { word: 1, clue: Some(2) }),
            heading_rows: Some(1),
        };
        for number in 0..200 {
            let list = ListId(u32::MAX - number);
            // More words than a floppy holds.
            let total = [if number < 160 { 16_000 } else { 2_000_000 }; Level::COUNT];
            let usage = setter.usage_of(list, total);
            usage.unused = total;
            usage.shuffle_seed = u32::MAX;
            setter.remember(Preview { list, fingerprint: u32::MAX, answers }, total);
        }
        assert!(postcard::to_slice(&setter, &mut [0; records::BODY_SIZE]).is_ok());
    }
}
