//! Reads a list a line at a time. It can go on after the file has been closed and opened again.

use heapless::String;

use super::ListError;
use super::markup::{self, is_separator};
use crate::machine::{File, FileError};
use crate::text::{CodePage, Encoding, Source, TextReader};

/// A line that is longer than this comes in pieces, each of which ends with a separator.
const PIECE_SIZE: usize = 256;
/// The rest of a longer cell is dropped. This is more than the longest clue takes.
pub(super) const MAX_CELL_SIZE: usize = 384;
/// The room that is kept for the quotes and the separator after a cell that was cut.
const SPARE_SIZE: usize = 16;

/// A line without its ending, or a piece of a long one.
#[derive(Default)]
pub(super) struct Line {
    pub(super) text: String<{ PIECE_SIZE + MAX_CELL_SIZE + SPARE_SIZE }>,
    /// Counted from 1.
    pub(super) number: u32,
    pub(super) continues_last: bool,
    pub(super) is_continued: bool,
}

impl Line {
    /// Whether it begins a line that is not blank or a comment.
    pub(super) fn starts_row(&self) -> bool {
        let text = markup::trim(&self.text);
        !self.continues_last && !markup::is_blank(text) && !markup::is_comment(text)
    }
}

pub(super) struct Lines {
    pub(super) reader: TextReader,
    /// The one that was read last.
    pub(super) line: Line,
    /// A hash of the bytes that have been read.
    pub(super) fingerprint: u32,
}

impl Lines {
    /// With no code page, the file must be Unicode.
    pub(super) fn new(code_page: Option<CodePage>) -> Self {
        let encoding = code_page.map_or(Encoding::Utf8, |code_page| Encoding::CodePage(code_page.decoder()));
        Self { reader: TextReader::new(encoding), line: Line::default(), fingerprint: 0 }
    }

    /// Reads the next line, and returns whether there was one.
    pub(super) fn advance(&mut self, file: &mut File) -> Result<bool, ListError> {
        let Self { reader, line, fingerprint } = self;
        let source = &mut HashedFile { file, fingerprint };
        line.text.clear();
        line.continues_last = core::mem::take(&mut line.is_continued);
        line.number += u32::from(!line.continues_last);
        loop {
            let character = match reader.read(source)? {
                None => return Ok(!line.text.is_empty() || line.continues_last),
                // Word processors end a line with a vertical tab, and a page with a form feed.
                Some(Ok('\n' | '\x0B' | '\x0C')) => return Ok(true),
                Some(Ok(character @ ('\t' | ' '..))) => character,
                Some(Ok(_)) => return Err(ListError::Binary(line.number)),
                Some(Err(_)) => return Err(ListError::NotUnicode { line: line.number, word: reader.bad_word() }),
            };
            if line.text.len() < PIECE_SIZE + MAX_CELL_SIZE || character == '"' || is_separator(character) {
                let _ = line.text.push(character);
            }
            if line.text.len() > PIECE_SIZE && is_separator(character) {
                line.is_continued = true;
                return Ok(true);
            }
        }
    }

    pub(super) fn refill(&mut self, file: &mut File) -> Result<(), FileError> {
        self.reader.refill(&mut HashedFile { file, fingerprint: &mut self.fingerprint })
    }

    /// Whether the next line is a rule such as `=====`.
    pub(super) fn is_underlined(&self) -> bool {
        ["===", "---", "~~~", "___", "***"].iter().any(|rule| self.reader.is_at(rule))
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
