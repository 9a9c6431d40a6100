//! The words that come with the game: categories with clues at three levels, and the computer's vocabulary.
//!
//! The build compiles them into a compressed file for each language. It has an index, so that choosing a word reads
//! only a few sectors.

use heapless::Vec;
use serde::{Deserialize, Serialize};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, FromZeros, IntoBytes};

use super::alphabet::Alphabet;
use super::candidates::Familiarity;
use super::word::Word;
use crate::dos::far::Text;
use crate::machine::{Access, File, FileError, FileName, Files};
use crate::text::{self, Language};

/// The name and contents of each language's word file, as the build made them.
#[cfg(not(feature = "pc"))]
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/word_files.rs"));

const SIGNATURE: [u8; 8] = *b"GN-BANK2";
const MAX_CATEGORIES: usize = 28;
const CODE_COUNT: usize = 256;
/// A byte up to this one ends a line, and says how many of its bytes the next line starts with.
const MAX_SHARED_LENGTH: u8 = 8;
const MAX_LINE_LENGTH: usize = 160;

/// Returns the name of a language's word file.
pub fn file_name(language: Language) -> FileName {
    if language == Language::ENGLISH {
        text::format(english!("HANGMAN2.DAT"))
    } else {
        text::format(english!("WORDS.{language}"))
    }
}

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
    alphabet: Alphabet,
    first_pair_code: u8,
    /// A code below `first_pair_code` stands for the first of its two bytes. Any other stands for two lower codes.
    codes: [[u8; 2]; CODE_COUNT],
    /// The words that people think of most often, without clues.
    common_words: Section,
    /// All the other words, without clues.
    other_words: Section,
    categories: [Category; MAX_CATEGORIES],
}

#[derive(FromBytes, IntoBytes)]
#[repr(C)]
pub struct Category {
    /// In Latin-1, padded with spaces. It is all zeros if this entry is unused.
    name: [u8; 12],
    levels: [Section; Level::COUNT],
}

/// A run of compressed lines. Each has a word in Latin-1, and perhaps a tab and a clue in UTF-8.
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
        self.name.trim_ascii_end().iter().map(|&code| char::from(code)).collect()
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
    pub fn load(&mut self, files: &mut dyn Files, language: Language) -> Result<(), FileError> {
        let result = File::with(files, &file_name(language), Access::Read, |file| {
            let is_whole = file.read(self.as_mut_bytes())? == size_of::<Self>();
            let is_of_lower_codes = |code: u8| self.codes[usize::from(code)].iter().all(|&half| half < code);
            let is_valid = is_whole
                && self.signature == SIGNATURE
                && self.alphabet.is_legal()
                && self.alphabet.language() == language
                && (self.first_pair_code..=u8::MAX).all(is_of_lower_codes);
            if is_valid { Ok(()) } else { Err(FileError::BadDisk) }
        });
        if result.is_err() {
            self.zero();
        }
        result
    }

    /// It has no meaning in a bank with no words.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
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
        let name = name.strip_suffix(".LST").unwrap_or(name);
        self.categories().iter().find(|category| category.name() == name)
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
        File::with(files, &file_name(self.alphabet.language()), Access::Read, |file| {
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
        let mut pending = [0; CODE_COUNT];
        let mut pending_count = 0;
        for mut code in codes.iter().copied() {
            loop {
                while code >= self.first_pair_code {
                    [code, pending[pending_count]] = self.codes[usize::from(code)];
                    pending_count += 1;
                }
                let [byte, _] = self.codes[usize::from(code)];
                if byte <= MAX_SHARED_LENGTH {
                    let (word, clue) = line.split_at(line.iter().position(|&code| code == b'\t').unwrap_or(line.len()));
                    on_entry(&Word::new(word)?, clue.get(1..).unwrap_or_default());
                    line.truncate(byte.into());
                } else {
                    line.push(byte).ok()?;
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
