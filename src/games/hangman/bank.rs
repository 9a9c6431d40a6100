//! The words that come with the game: categories with clues at three levels, and the computer's vocabulary.
//!
//! The build compiles them into one compressed file with an index, so that choosing a word reads only a few sectors.

use heapless::Vec;
use serde::{Deserialize, Serialize};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, FromZeros, IntoBytes};

use super::candidates::Familiarity;
use super::word::Word;
use crate::dos::far::Text;
use crate::machine::{Access, File, FileError, FileName, Files};

pub const FILE: &str = "HANGMAN2.DAT";
/// The file as the build made it.
#[cfg(not(feature = "pc"))]
pub static CONTENTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/HANGMAN2.DAT"));

const SIGNATURE: [u8; 8] = *b"GN-BANK1";
const MAX_CATEGORIES: usize = 28;
/// Each code from here up stands for a pair of lower codes.
const FIRST_PAIR_CODE: u8 = 128;
const PAIR_COUNT: usize = 256 - FIRST_PAIR_CODE as usize;
const MAX_LINE_LENGTH: usize = 160;

/// Who knows a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Age6,
    Age10,
    Adult,
}

impl Level {
    pub const COUNT: usize = 3;
    pub const ALL: [Self; Self::COUNT] = [Self::Age6, Self::Age10, Self::Adult];

    /// Returns this level, then the others in the order in which they stand in for it.
    pub(super) fn nearest_first(self) -> [Self; Self::COUNT] {
        match self {
            Self::Age6 => Self::ALL,
            Self::Age10 => [Self::Age10, Self::Age6, Self::Adult],
            Self::Adult => [Self::Adult, Self::Age10, Self::Age6],
        }
    }

    pub(super) fn name(self) -> Text {
        match self {
            Self::Age6 => text!("Age 6"),
            Self::Age10 => text!("Age 10"),
            Self::Adult => text!("Adult"),
        }
    }
}

/// The file's index.
#[derive(FromBytes, IntoBytes)]
#[repr(C)]
pub struct Bank {
    signature: [u8; 8],
    pairs: [[u8; 2]; PAIR_COUNT],
    /// The words that people think of most often, without clues.
    common_words: Section,
    /// All the other words, without clues.
    other_words: Section,
    categories: [Category; MAX_CATEGORIES],
}

#[derive(FromBytes, IntoBytes)]
#[repr(C)]
pub struct Category {
    /// Padded with spaces. It is all zeros if this entry is unused.
    name: [u8; 12],
    levels: [Section; Level::COUNT],
}

/// A run of compressed lines. Each has a word, and perhaps a tab and a clue.
#[derive(Clone, Copy, FromBytes, IntoBytes)]
#[repr(C)]
pub struct Section {
    start: U32,
    size: U16,
    word_count: U16,
}

impl Category {
    /// Returns a name such as `ANIMALS`. It has no extension, which tells it from a list's.
    pub fn name(&self) -> FileName {
        self.name.trim_ascii_end().iter().map(|&code| char::from(code & 0x7F)).collect()
    }

    pub fn words(&self, level: Level) -> Section {
        self.levels[level as usize]
    }
}

impl Section {
    pub fn word_count(self) -> u32 {
        self.word_count.get().into()
    }
}

/// Whether a category is one of the bank's, and not a list.
pub(super) fn is_built_in(category: &str) -> bool {
    !category.as_bytes().contains(&b'.')
}

impl Default for Bank {
    /// Returns a bank with no words.
    fn default() -> Self {
        Self::new_zeroed()
    }
}

impl Bank {
    /// Reads the index. After a failure the bank has no words.
    pub fn load(&mut self, files: &mut dyn Files) -> Result<(), FileError> {
        let result = File::with(files, FILE, Access::Read, |file| {
            let is_whole = file.read(self.as_mut_bytes())? == size_of::<Self>();
            let pairs_are_of_lower_codes =
                self.pairs.iter().zip(FIRST_PAIR_CODE..=u8::MAX).all(|(pair, code)| pair[0].max(pair[1]) < code);
            let is_valid = is_whole && self.signature == SIGNATURE && pairs_are_of_lower_codes;
            if is_valid { Ok(()) } else { Err(FileError::BadDisk) }
        });
        if result.is_err() {
            self.zero();
        }
        result
    }

    /// Returns the sections that have every word that the computer knows, without clues.
    pub fn vocabulary(&self) -> [(Section, Familiarity); 2] {
        [(self.common_words, Familiarity::Common), (self.other_words, Familiarity::Listed)]
    }

    pub fn categories(&self) -> &[Category] {
        &self.categories[..self.categories.iter().take_while(|category| category.name[0] != 0).count()]
    }

    /// Finds a category by its name. `ANIMALS.LST`, as the first release called it, finds `ANIMALS` too.
    pub fn category(&self, name: &str) -> Option<&Category> {
        let name = name.as_bytes();
        let name = name.strip_suffix(b".LST").unwrap_or(name);
        self.categories().iter().find(|category| category.name.trim_ascii_end() == name)
    }

    /// Calls `on_entry` with each word of a section and its clue, which may be empty.
    #[inline(never)] // Holds a sector.
    pub fn read(
        &self,
        files: &mut dyn Files,
        section: Section,
        on_entry: &mut dyn FnMut(&Word, &[u8]),
    ) -> Result<(), FileError> {
        let mut bytes_left = usize::from(section.size.get());
        if bytes_left == 0 {
            return Ok(());
        }
        File::with(files, FILE, Access::Read, |file| {
            file.seek(section.start.get())?;
            let mut buffer = [0; 512];
            let mut line = Vec::new();
            while bytes_left > 0 {
                let wanted = bytes_left.min(buffer.len());
                let codes = &mut buffer[..wanted];
                if file.read(codes)? < wanted {
                    return Err(FileError::BadDisk);
                }
                self.expand(codes, &mut line, on_entry).ok_or(FileError::BadDisk)?;
                bytes_left -= wanted;
            }
            Ok(())
        })
    }

    /// Adds the text for `codes` to `line`, and reports each line that it ends. Returns `None` if the file is damaged.
    fn expand(
        &self,
        codes: &[u8],
        line: &mut Vec<u8, MAX_LINE_LENGTH>,
        on_entry: &mut dyn FnMut(&Word, &[u8]),
    ) -> Option<()> {
        // The second halves of the pairs that are being expanded.
        let mut pending = [0; PAIR_COUNT];
        let mut pending_count = 0;
        for mut code in codes.iter().copied() {
            loop {
                while let Some(index) = code.checked_sub(FIRST_PAIR_CODE) {
                    [code, pending[pending_count]] = self.pairs[usize::from(index)];
                    pending_count += 1;
                }
                if code == b'\n' {
                    let (word, clue) = line.split_at(line.iter().position(|&code| code == b'\t').unwrap_or(line.len()));
                    on_entry(&Word::new(word)?, clue.get(1..).unwrap_or_default());
                    line.clear();
                } else {
                    line.push(code).ok()?;
                }
                if pending_count == 0 {
                    break;
                }
                pending_count -= 1;
                code = pending[pending_count];
            }
        }
        Some(())
    }
}
