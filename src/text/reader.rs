//! Reads a text file as characters, whatever saved it.
//!
//! It takes UTF-8 with or without a byte order mark, UTF-16 in either order,
//! and code page 437. Every kind of line end comes out as `\n`, and Ctrl-Z ends
//! the text. The file is streamed, so its size does not matter.

use super::cp437;
use crate::machine::{File, FileError};

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const CTRL_Z: char = '\u{1A}';
const LONGEST_CHARACTER: usize = 4;

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// UTF-8 where the bytes are valid as that, and code page 437 elsewhere.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    pub(crate) fn of(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Bytes,
        }
    }
}

pub struct TextReader {
    buffer: [u8; 256],
    start: usize,
    end: usize,
    file_ended: bool,
    encoding: Option<Encoding>,
    after_return: bool,
    gave_code: bool,
}

impl Default for TextReader {
    fn default() -> Self {
        Self {
            buffer: [0; 256],
            start: 0,
            end: 0,
            file_ended: false,
            encoding: None,
            after_return: false,
            gave_code: false,
        }
    }
}

impl TextReader {
    pub fn next(&mut self, file: &mut File) -> Result<Option<char>, FileError> {
        loop {
            self.refill(file)?;
            let Some(character) = self.decode() else { return Ok(None) };
            let after_return = core::mem::replace(&mut self.after_return, character == '\r');
            match character {
                CTRL_Z => (self.start, self.file_ended) = (self.end, true),
                BYTE_ORDER_MARK => {}
                '\n' if after_return => {}
                '\r' => return Ok(Some('\n')),
                _ => return Ok(Some(character)),
            }
        }
    }

    /// Whether the last character was a code page's, which may not have been page 437.
    pub fn gave_code(&self) -> bool {
        self.gave_code
    }

    /// Reads as much of the next line as fits, and skips the rest.
    /// Gives `None` at the end of the file, or else whether it all fitted.
    pub fn line<const N: usize>(
        &mut self,
        file: &mut File,
        line: &mut heapless::String<N>,
    ) -> Result<Option<bool>, FileError> {
        line.clear();
        let mut whole = true;
        while let Some(character) = self.next(file)? {
            if character == '\n' {
                return Ok(Some(whole));
            }
            whole = whole && line.push(character).is_ok();
        }
        Ok((!line.is_empty()).then_some(whole))
    }

    fn refill(&mut self, file: &mut File) -> Result<(), FileError> {
        if self.file_ended || self.end - self.start >= LONGEST_CHARACTER {
            return Ok(());
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.end += file.read(&mut self.buffer[self.end..])?;
        self.file_ended = self.end < self.buffer.len();
        Ok(())
    }

    fn decode(&mut self) -> Option<char> {
        let bytes = &self.buffer[self.start..self.end];
        let encoding = *self.encoding.get_or_insert_with(|| Encoding::of(bytes));
        let (character, length) = match encoding {
            Encoding::Bytes => decode_bytes(bytes)?,
            Encoding::Utf16(unit) => {
                let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
                let character = char::decode_utf16(units).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
                (character, 2 * character.len_utf16())
            }
        };
        self.start += length;
        self.gave_code = length == 1 && !character.is_ascii();
        Some(character)
    }
}

fn decode_bytes(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let utf8 = bytes[..bytes.len().min(LONGEST_CHARACTER)].utf8_chunks().next()?.valid().chars().next();
    Some(utf8.map_or((cp437::decode(first), 1), |character| (character, character.len_utf8())))
}
