//! Reads a list a line at a time. It can go on after the file has been closed and opened again.

use heapless::String;

use super::ListError;
use super::markup::{RULES, is_separator};
use crate::machine::{Access, File, FileError, Files};
use crate::text::{CodePage, Encoding, Source, TextReader};

/// In bytes. This is also the longest row of a table.
pub(super) const MAX_LINE_SIZE: usize = 2048;
/// A longer line of words comes in pieces, each of which ends with a separator.
const PIECE_SIZE: usize = MAX_LINE_SIZE - 128;

pub(super) struct Lines {
    pub(super) reader: TextReader,
    /// The line that was read last, with its `\n`, or a piece of a long one.
    pub(super) text: String<MAX_LINE_SIZE>,
    pub(super) starts_line: bool,
    /// Counted from 1.
    pub(super) number: u32,
    /// A hash of the bytes that have been read.
    pub(super) fingerprint: u32,
}

impl Lines {
    /// With no code page, the file must be Unicode.
    #[inline(never)] // Its parts are built on the stack.
    pub(super) fn new(code_page: Option<CodePage>) -> Self {
        let encoding = code_page.map_or(Encoding::Utf8, |code_page| Encoding::CodePage(code_page.decoder()));
        Self { reader: TextReader::new(encoding), text: String::new(), starts_line: true, number: 0, fingerprint: 0 }
    }

    /// Opens the file, and reads its next lines for as long as `on_line` returns `true`. Returns whether any are left.
    pub(super) fn read(
        &mut self,
        files: &mut dyn Files,
        name: &str,
        mut on_line: impl FnMut(&mut Self, &mut File) -> Result<bool, ListError>,
    ) -> Result<bool, ListError> {
        let mut read = |file: &mut File| {
            file.seek(self.reader.bytes_read())?;
            while self.advance(file)? {
                if !on_line(self, file)? {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        File::with(files, name, Access::Read, |file| Ok(read(file)))?
    }

    /// Reads the next line, and returns whether there was one.
    fn advance(&mut self, file: &mut File) -> Result<bool, ListError> {
        self.starts_line = self.text.is_empty() || self.text.ends_with('\n');
        self.number += u32::from(self.starts_line);
        self.text.clear();
        loop {
            let character = match self.reader.read(&mut HashedFile { file, fingerprint: &mut self.fingerprint })? {
                None if self.text.is_empty() && self.starts_line => return Ok(false),
                // Word processors end a line with a vertical tab, and a page with a form feed.
                None | Some(Ok('\n' | '\x0B' | '\x0C')) => '\n',
                Some(Ok('\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}')) => ' ',
                // These have no width.
                Some(Ok('\u{200B}'..='\u{200F}')) => continue,
                Some(Ok(character @ ('\t' | ' '..))) => character,
                Some(Ok(_)) => return Err(ListError::Binary(self.number)),
                Some(Err(_)) => return Err(ListError::NotUnicode { line: self.number, word: self.reader.bad_word() }),
            };
            self.text.push(character).map_err(|_| ListError::LongRow(self.number))?;
            if character == '\n' || self.text.len() > PIECE_SIZE && is_separator(character) {
                return Ok(true);
            }
        }
    }

    pub(super) fn refill(&mut self, file: &mut File) -> Result<(), FileError> {
        self.reader.refill(&mut HashedFile { file, fingerprint: &mut self.fingerprint })
    }

    pub(super) fn is_underlined(&self) -> bool {
        RULES.iter().any(|rule| self.reader.is_at(rule))
    }
}

struct HashedFile<'a, 'f> {
    file: &'a mut File<'f>,
    fingerprint: &'a mut u32,
}

impl Source for HashedFile<'_, '_> {
    fn read_block(&mut self, buffer: &mut [u8]) -> Result<usize, FileError> {
        let size = self.file.read(buffer)?;
        *self.fingerprint = add_to_fingerprint(*self.fingerprint, &buffer[..size]);
        Ok(size)
    }
}

/// Hashes four bytes at a time, which is several times as fast as a CRC. Stored fingerprints depend on it.
pub(super) fn add_to_fingerprint(mut hash: u32, bytes: &[u8]) -> u32 {
    /// From the FNV hash.
    const PRIME: u32 = 0x0100_0193;
    let (groups, rest) = bytes.as_chunks();
    for &group in groups {
        hash = (hash ^ u32::from_le_bytes(group)).wrapping_mul(PRIME).rotate_left(13);
    }
    for &byte in rest {
        hash = (hash ^ u32::from(byte)).wrapping_mul(PRIME).rotate_left(13);
    }
    hash
}
