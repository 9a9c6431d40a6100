//! Word lists. A list is streamed, so its length costs no memory.

use core::fmt::{self, Display};

use heapless::{String, Vec};

use super::word::{LONGEST, Word};
use crate::machine::{Access, File, FileError, FileName, Files};
use crate::text::{self, TextReader, cp437};

pub const EXTENSION: &str = "LST";
pub const MAX_LISTS: usize = 100;

pub type Lists = Vec<FileName, MAX_LISTS>;

/// Why a list gives no words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    File(FileError),
    Binary,
    Empty,
    Unplayable(Skipped),
}

/// The entries that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub count: u32,
    pub first: String<{ LONGEST + 8 }>,
    pub line: u32,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::Binary => f.write_str("it is a binary file, not text"),
            Self::Empty => f.write_str("it is empty"),
            Self::Unplayable(skipped) => write!(f, "it has no word to play. {skipped}"),
        }
    }
}

impl Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => f.write_str("1 entry cannot be played:")?,
            count => write!(f, "{count} entries cannot be played. The first is")?,
        }
        write!(f, " \"{}\", on line {}. A word is up to {LONGEST} letters and hyphens", self.first, self.line)
    }
}

/// A file's name as a category's: `ANIMALS.LST` is Animals.
pub fn title(file: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let mut stem = file.chars().take_while(|&character| character != '.').enumerate();
        stem.try_for_each(|(place, letter)| if place == 0 { letter } else { letter.to_ascii_lowercase() }.fmt(f))
    })
}

/// Gives `take` each word of a list, and says what it had to skip.
pub fn read(files: &mut dyn Files, name: &str, mut take: impl FnMut(&Word)) -> Result<Option<Skipped>, Fault> {
    File::with(files, name, Access::Read, |file| Ok(read_open(file, &mut take))).map_err(Fault::File)?
}

fn read_open(file: &mut File, take: &mut dyn FnMut(&Word)) -> Result<Option<Skipped>, Fault> {
    let (mut reader, mut entry) = (TextReader::default(), Entry::default());
    let (mut line, mut has_word, mut skipped) = (1, false, None);
    loop {
        let character = reader.next(file).map_err(Fault::File)?;
        match character {
            None | Some('\n' | ',' | ';' | '\t' | '\x0C') => match core::mem::take(&mut entry).finish() {
                Ok(word) => word.iter().for_each(|word| {
                    has_word = true;
                    take(word);
                }),
                Err(first) => skipped.get_or_insert(Skipped { count: 0, first, line }).count += 1,
            },
            Some('\0'..' ') => return Err(Fault::Binary),
            Some(character) if reader.last_was_from_code_page() => entry.push(as_in_code_page_850(character)),
            Some(character) => entry.push(character),
        }
        match character {
            Some('\n') => line += 1,
            Some(_) => {}
            None if has_word => return Ok(skipped),
            None => return Err(skipped.map_or(Fault::Empty, Fault::Unplayable)),
        }
    }
}

/// What lies between two separators.
#[derive(Default)]
struct Entry {
    folded: Vec<u8, LONGEST>,
    /// Its start as it was written, for a message.
    written: String<{ LONGEST + 8 }>,
    /// A space or a quote has followed it, so it must be over.
    is_closed: bool,
    is_spoiled: bool,
}

impl Entry {
    fn push(&mut self, character: char) {
        let is_padding = matches!(character, ' ' | '"' | '\'' | '`' | '\u{A0}' | '«' | '»' | '\u{2018}'..='\u{201F}');
        if is_padding && self.written.is_empty() {
            return;
        }
        // A long entry is known well enough by its start.
        let _ = self.written.push(character);
        match text::fold(character) {
            _ if is_padding => self.is_closed = true,
            Some(codes) if !self.is_closed => self.is_spoiled |= self.folded.extend_from_slice(&codes).is_err(),
            _ => self.is_spoiled = true,
        }
    }

    /// Gives no word for a blank entry, and its text for one that cannot be played.
    fn finish(mut self) -> Result<Option<Word>, String<{ LONGEST + 8 }>> {
        match Word::new(&self.folded) {
            _ if self.written.is_empty() => Ok(None),
            Some(word) if !self.is_spoiled => Ok(Some(word)),
            _ => {
                while self.written.ends_with([' ', '"']) {
                    self.written.pop();
                }
                Err(self.written)
            }
        }
    }
}

/// Western Europe's DOS has letters at codes where the PC's own font has lines and symbols.
fn as_in_code_page_850(character: char) -> char {
    const CODES: &[u8; 24] =
        b"\x9B\x9D\xB5\xB6\xB7\xC6\xC7\xD2\xD3\xD4\xD6\xD7\xD8\xDE\xE0\xE2\xE3\xE4\xE5\xE9\xEA\xEB\xEC\xED";
    let place = CODES.iter().position(|&code| cp437::decode(code) == character);
    place.and_then(|place| "øØÁÂÀãÃÊËÈÍÎÏÌÓÔÒõÕÚÛÙýÝ".chars().nth(place)).unwrap_or(character)
}
