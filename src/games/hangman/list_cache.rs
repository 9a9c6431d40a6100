//! The words of the lists that have been read, kept in far memory so that each list is read from the disk once.

use core::ops::Range;

use heapless::Vec;

use super::list::{self, Excerpt, ListError, SkippedEntries};
use super::word::{MAX_WORD_LENGTH, Word};
use crate::dos::far::FarDeque;
use crate::machine::Files;
use crate::storage::records;

/// Half as much again as the shipped lists need.
const CAPACITY_BYTES: usize = 32 * 1024;
const MAX_LISTS: usize = 100;

/// A list that does not fit is read from the disk each time. On the PC, only one cache can exist at a time.
pub struct ListCache {
    /// Strings, each after a byte that holds its length.
    bytes: FarDeque<u8, CAPACITY_BYTES>,
    lists: FarDeque<KnownList, MAX_LISTS>,
}

#[derive(Clone, Copy)]
struct KnownList {
    name_checksum: u32,
    /// `None` if the list did not fit.
    stored: Option<StoredList>,
}

#[derive(Clone, Copy)]
struct StoredList {
    /// The words are from `start` to `end`. If any entry was skipped, the first one follows them.
    start: usize,
    end: usize,
    skipped_count: u32,
    first_skipped_line: u32,
}

impl Default for ListCache {
    fn default() -> Self {
        Self { bytes: far_deque![u8; CAPACITY_BYTES], lists: far_deque![KnownList; MAX_LISTS] }
    }
}

impl ListCache {
    /// Forgets every list, for when they may have been edited or the disk changed.
    pub fn clear(&mut self) {
        self.bytes.truncate(0);
        self.lists.truncate(0);
    }

    /// Whether [`read`](Self::read) will do without the disk.
    pub fn contains(&self, name: &str) -> bool {
        self.find(name).is_some_and(|list| list.stored.is_some())
    }

    /// Whether a list has been read, even if it did not fit.
    pub fn has_read(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Like [`list::read`]. A list that fails is not remembered.
    pub fn read(
        &mut self,
        files: &mut dyn Files,
        name: &str,
        on_word: &mut dyn FnMut(&Word),
    ) -> Result<Option<SkippedEntries>, ListError> {
        match self.find(name).map(|list| list.stored) {
            Some(Some(stored)) => Ok(self.read_stored(stored, on_word)),
            None if self.lists.len() < MAX_LISTS => self.read_and_store(files, name, on_word),
            _ => list::read(files, name, on_word),
        }
    }

    fn find(&self, name: &str) -> Option<KnownList> {
        let name_checksum = records::checksum(name.as_bytes());
        self.lists.iter().find(|list| list.name_checksum == name_checksum)
    }

    fn read_and_store(
        &mut self,
        files: &mut dyn Files,
        name: &str,
        on_word: &mut dyn FnMut(&Word),
    ) -> Result<Option<SkippedEntries>, ListError> {
        let start = self.bytes.len();
        let mut fits = true;
        let result = list::read(files, name, |word| {
            fits = fits && self.try_push(word.as_bytes());
            on_word(word);
        });
        let skipped = result.inspect_err(|_| self.bytes.truncate(start))?;

        let mut stored = StoredList { start, end: self.bytes.len(), skipped_count: 0, first_skipped_line: 0 };
        if let Some(skipped) = &skipped {
            stored.skipped_count = skipped.count;
            stored.first_skipped_line = skipped.line;
            fits = fits && self.try_push(skipped.first.as_bytes());
        }
        if !fits {
            self.bytes.truncate(start);
        }
        let name_checksum = records::checksum(name.as_bytes());
        self.lists.push_back_overwriting(KnownList { name_checksum, stored: fits.then_some(stored) });
        Ok(skipped)
    }

    fn read_stored(&self, list: StoredList, on_word: &mut dyn FnMut(&Word)) -> Option<SkippedEntries> {
        let mut offset = list.start;
        while offset < list.end {
            let range = self.string_at(offset);
            offset = range.end;
            let letters: Vec<u8, MAX_WORD_LENGTH> = self.copy(range);
            on_word(&Word::new(&letters).expect("a word was stored"));
        }
        (list.skipped_count > 0).then(|| SkippedEntries {
            count: list.skipped_count,
            first: Excerpt::from_utf8(self.copy(self.string_at(list.end))).expect("a string was stored"),
            line: list.first_skipped_line,
        })
    }

    /// Adds a short string, if there is room. Returns whether there was.
    fn try_push(&mut self, string: &[u8]) -> bool {
        if self.bytes.len() + 1 + string.len() > CAPACITY_BYTES {
            return false;
        }
        self.bytes.push_back_overwriting(string.len() as u8);
        for &byte in string {
            self.bytes.push_back_overwriting(byte);
        }
        true
    }

    /// Returns the place of the string whose length is at `offset`.
    fn string_at(&self, offset: usize) -> Range<usize> {
        let length = self.bytes.get(offset).expect("a string starts here");
        offset + 1..offset + 1 + usize::from(length)
    }

    fn copy<const N: usize>(&self, range: Range<usize>) -> Vec<u8, N> {
        range.filter_map(|offset| self.bytes.get(offset)).collect()
    }
}
