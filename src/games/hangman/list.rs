//! Word lists. A list is streamed, so its length costs no memory.

use core::error::Error;
use core::fmt::{self, Display};

use heapless::{String, Vec};

use super::word::{MAX_WORD_LENGTH, Word};
use crate::machine::{Access, File, FileError, FileName, Files, ShownName, shown_name};
use crate::text::{self, TextReader, cp437};

pub const EXTENSION: &str = "LST";
/// The characters in the longest DOS name, such as `DESCRIBE.LST`.
const MAX_NAME_LENGTH: usize = 12;
const FORM_FEED: char = '\x0C';

/// The start of an entry as it was written, to quote in a message.
pub type Excerpt = String<{ MAX_WORD_LENGTH + 8 }>;

/// Why a list has no words to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListError {
    File(FileError),
    Binary,
    Empty,
    Unplayable(SkippedEntries),
}

/// The entries of a list that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedEntries {
    pub count: u32,
    pub first: Excerpt,
    /// The line of the first one, counting from 1.
    pub line: u32,
}

impl From<FileError> for ListError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Display for ListError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Binary => write_text!(f, "it is a binary file, not text"),
            Self::Empty => write_text!(f, "it is empty"),
            Self::Unplayable(skipped) => write_text!(f, "it has no word to play. {skipped}"),
        }
    }
}

impl Error for ListError {}

impl Display for SkippedEntries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { count, first, line } = self;
        if *count == 1 {
            write_text!(f, "1 entry cannot be played:")?;
        } else {
            write_text!(f, "{count} entries cannot be played. The first is")?;
        }
        write_text!(f, " \"{first}\", on line {line}. A word is up to {MAX_WORD_LENGTH} letters and hyphens")
    }
}

/// Returns the name of a list's category: `ANIMALS.LST` is Animals.
pub fn title(files: &mut dyn Files, file: &FileName) -> ShownName {
    let name = shown_name(files, file);
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let in_title_case =
        |(index, letter): (usize, char)| if index == 0 { cp437::capital(letter) } else { letter.to_ascii_lowercase() };
    stem.chars().enumerate().map(in_title_case).collect()
}

/// Whether a name from a save is short enough to be a list's.
pub(super) fn has_legal_name(file: &FileName) -> bool {
    file.chars().count() <= MAX_NAME_LENGTH
}

/// Calls `on_word` with each word of a list. Returns the entries that it skipped, if any.
pub fn read(
    files: &mut dyn Files,
    name: &str,
    mut on_word: impl FnMut(&Word),
) -> Result<Option<SkippedEntries>, ListError> {
    File::with(files, name, Access::Read, |file| Ok(read_entries(file, &mut on_word)))?
}

fn read_entries(file: &mut File, on_word: &mut dyn FnMut(&Word)) -> Result<Option<SkippedEntries>, ListError> {
    let mut reader = TextReader::default();
    let mut parser = EntryParser::default();
    let mut line = 1;
    let mut has_word = false;
    let mut skipped = None;
    loop {
        let character = reader.next(file)?;
        match character {
            None | Some('\n' | ',' | ';' | '\t' | FORM_FEED) => match core::mem::take(&mut parser).finish() {
                Entry::Blank => {}
                Entry::Word(word) => {
                    has_word = true;
                    on_word(&word);
                }
                Entry::Unplayable(first) => skipped.get_or_insert(SkippedEntries { count: 0, first, line }).count += 1,
            },
            Some('\0'..' ') => return Err(ListError::Binary),
            Some(character) if reader.last_was_from_code_page() => parser.push(as_in_code_page_850(character)),
            Some(character) => parser.push(character),
        }
        match character {
            Some('\n') => line += 1,
            Some(_) => {}
            None if has_word => return Ok(skipped),
            None => return Err(skipped.map_or(ListError::Empty, ListError::Unplayable)),
        }
    }
}

/// What is between two separators.
enum Entry {
    Blank,
    Word(Word),
    Unplayable(Excerpt),
}

/// Collects the characters of one entry.
#[derive(Default)]
struct EntryParser {
    /// In capitals, without accents.
    letters: Vec<u8, MAX_WORD_LENGTH>,
    excerpt: Excerpt,
    /// A space or a quote has followed the word, so no more letters may come.
    has_ended: bool,
    is_unplayable: bool,
}

impl EntryParser {
    fn push(&mut self, character: char) {
        let is_space_or_quote =
            matches!(character, ' ' | '"' | '\'' | '`' | '\u{A0}' | '«' | '»' | '\u{2018}'..='\u{201F}');
        if is_space_or_quote && self.excerpt.is_empty() {
            return;
        }
        // The start of a long entry is enough to recognize it.
        let _ = self.excerpt.push(character);
        if is_space_or_quote {
            self.has_ended = true;
            return;
        }
        match text::fold(character) {
            Some(letters) if !self.has_ended => self.is_unplayable |= self.letters.extend_from_slice(&letters).is_err(),
            _ => self.is_unplayable = true,
        }
    }

    fn finish(mut self) -> Entry {
        if self.excerpt.is_empty() {
            return Entry::Blank;
        }
        if !self.is_unplayable
            && let Some(word) = Word::new(&self.letters)
        {
            return Entry::Word(word);
        }
        while self.excerpt.ends_with([' ', '"']) {
            self.excerpt.pop();
        }
        Entry::Unplayable(self.excerpt)
    }
}

/// Code page 850, for Western Europe, has letters at codes where code page 437 has lines and symbols.
fn as_in_code_page_850(character: char) -> char {
    const CODES: &[u8; 24] =
        b"\x9B\x9D\xB5\xB6\xB7\xC6\xC7\xD2\xD3\xD4\xD6\xD7\xD8\xDE\xE0\xE2\xE3\xE4\xE5\xE9\xEA\xEB\xEC\xED";
    const LETTERS: &str = "øØÁÂÀãÃÊËÈÍÎÏÌÓÔÒõÕÚÛÙýÝ";
    let index = CODES.iter().position(|&code| cp437::decode(code) == character);
    index.and_then(|index| LETTERS.chars().nth(index)).unwrap_or(character)
}
