//! Reads a text file as characters, in any of the encodings that editors use.
//!
//! It takes UTF-8 with or without a byte order mark, UTF-16 in either byte order,
//! and code page 437. Every kind of line ending becomes `\n`, and Ctrl-Z ends
//! the text. The file is streamed, so its size does not matter.

use super::cp437;
use crate::machine::{File, FileError};

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const CTRL_Z: char = '\u{1A}';
const MAX_CHARACTER_BYTES: usize = 4;
const BUFFER_SIZE: usize = 256;

/// How a file's bytes stand for characters.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// UTF-8 where the bytes are valid as that, and code page 437 elsewhere.
    Bytes,
    /// The function joins two bytes in the file's byte order.
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// Detects the encoding from a file's first bytes: a byte order mark, or ASCII padded with zeros.
    pub(crate) fn of(start: &[u8]) -> Self {
        match start {
            [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Bytes,
        }
    }
}

/// Decodes one file. Each call takes the file, so that another can be written between calls.
pub struct TextReader {
    buffer: [u8; BUFFER_SIZE],
    /// The bytes from `start` to `end` have been read, but not yet decoded.
    start: usize,
    end: usize,
    is_at_file_end: bool,
    /// Detected at the first character.
    encoding: Option<Encoding>,
    last_was_return: bool,
    last_was_from_code_page: bool,
}

impl Default for TextReader {
    fn default() -> Self {
        Self {
            buffer: [0; BUFFER_SIZE],
            start: 0,
            end: 0,
            is_at_file_end: false,
            encoding: None,
            last_was_return: false,
            last_was_from_code_page: false,
        }
    }
}

impl TextReader {
    /// Returns the next character, or `None` at the end of the text.
    pub fn next(&mut self, file: &mut File) -> Result<Option<char>, FileError> {
        loop {
            self.refill(file)?;
            let Some(character) = self.decode() else { return Ok(None) };
            let follows_return = core::mem::replace(&mut self.last_was_return, character == '\r');
            match character {
                CTRL_Z => {
                    self.start = self.end;
                    self.is_at_file_end = true;
                }
                BYTE_ORDER_MARK => {}
                '\n' if follows_return => {}
                '\r' => return Ok(Some('\n')),
                _ => return Ok(Some(character)),
            }
        }
    }

    /// Returns whether the last character was one byte above 127. Its code page was assumed to be 437.
    pub fn last_was_from_code_page(&self) -> bool {
        self.last_was_from_code_page
    }

    /// Reads as much of the next line as fits in `line`, and skips the rest. Returns `None` at the end of the text.
    pub fn read_line<'a, const N: usize>(
        &mut self,
        file: &mut File,
        line: &'a mut heapless::String<N>,
    ) -> Result<Option<&'a str>, FileError> {
        line.clear();
        let mut is_full = false;
        while let Some(character) = self.next(file)? {
            if character == '\n' {
                return Ok(Some(line));
            }
            if !is_full {
                is_full = line.push(character).is_err();
            }
        }
        Ok(if line.is_empty() { None } else { Some(line) })
    }

    /// Reads more of the file, unless the buffer is sure to hold a whole character.
    fn refill(&mut self, file: &mut File) -> Result<(), FileError> {
        if self.is_at_file_end || self.end - self.start >= MAX_CHARACTER_BYTES {
            return Ok(());
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        self.end += file.read(&mut self.buffer[self.end..])?;
        self.is_at_file_end = self.end < BUFFER_SIZE;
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
        self.last_was_from_code_page = length == 1 && !character.is_ascii();
        Some(character)
    }
}

/// Returns the first character, and its length in bytes.
fn decode_bytes(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let utf8 = bytes[..bytes.len().min(MAX_CHARACTER_BYTES)].utf8_chunks().next()?.valid().chars().next();
    Some(utf8.map_or((cp437::decode(first), 1), |character| (character, character.len_utf8())))
}
