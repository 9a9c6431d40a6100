//! Splits a list into lines of UTF-8, whatever its encoding. It works on blocks of bytes, because a list may have
//! tens of thousands of lines, and it can go on after the file has been closed and opened again.

use crate::machine::{File, FileError};
use crate::text::{CodePage, Encoding};

/// A longer line comes in pieces.
pub(super) const MAX_LINE_SIZE: usize = 400;
/// Enough to see a line's end, and the start of an underline after it.
const LOOKAHEAD: usize = 8;
const BLOCK_SIZE: usize = 512;
/// A byte of a code page takes up to three in UTF-8.
const BUFFER_SIZE: usize = MAX_LINE_SIZE + LOOKAHEAD + 3 * BLOCK_SIZE;
const CTRL_Z: u8 = 0x1A;
const VERTICAL_TAB: u8 = 0x0B;
const FORM_FEED: u8 = 0x0C;

pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'\t')
}

/// A line without its ending, or a piece of a long one.
pub(super) struct Line<'a> {
    /// Not yet checked to be valid UTF-8.
    pub(super) bytes: &'a [u8],
    /// Counted from 1.
    pub(super) number: u32,
    pub(super) is_only_letters: bool,
    pub(super) is_first_piece: bool,
    /// If not, the piece ends with a separator if it has one.
    pub(super) is_last_piece: bool,
    /// The start of the text after it.
    pub(super) following: &'a [u8],
}

impl Line<'_> {
    /// Whether the next line is empty, or has only empty cells.
    pub(super) fn is_before_blank(&self) -> bool {
        self.following
            .iter()
            .find(|&&byte| !is_separator(byte) && !b" \"".contains(&byte))
            .is_some_and(|&byte| byte < b' ')
    }

    pub(super) fn is_underlined(&self) -> bool {
        matches!(self.following, [first @ (b'=' | b'-' | b'~' | b'_' | b'*'), second, third, ..]
            if first == second && first == third)
    }
}

/// The line with this number has a control code that no text has.
pub(super) struct NotText(pub(super) u32);

pub(super) struct Lines {
    buffer: [u8; BUFFER_SIZE],
    /// The bytes from `start` to `end` have been read, but not yet returned.
    start: usize,
    end: usize,
    /// How much of the file has been read.
    pub(super) offset: u32,
    is_at_file_end: bool,
    encoding: Encoding,
    next_number: u32,
    is_at_line_start: bool,
    /// A hash of the bytes that have been read.
    pub(super) fingerprint: u32,
}

impl Lines {
    /// With no code page, the file must be Unicode.
    pub(super) fn new(code_page: Option<CodePage>) -> Self {
        Self {
            buffer: [0; BUFFER_SIZE],
            start: 0,
            end: 0,
            offset: 0,
            is_at_file_end: false,
            encoding: code_page.map_or(Encoding::Utf8, |code_page| Encoding::CodePage(code_page.decoder())),
            next_number: 1,
            is_at_line_start: true,
            fingerprint: 0,
        }
    }

    /// Whether [`read_block`](Self::read_block) must be called before the next line is taken.
    #[inline(always)] // Called for each line.
    pub(super) fn needs_block(&self) -> bool {
        !self.is_at_file_end && self.end - self.start < MAX_LINE_SIZE + LOOKAHEAD
    }

    /// The file must be positioned at [`offset`](Self::offset).
    #[inline(never)] // Holds a block.
    pub(super) fn read_block(&mut self, file: &mut File) -> Result<(), FileError> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;

        let mut block = [0; BLOCK_SIZE];
        let size = file.read(&mut block)?;
        if self.offset == 0 {
            self.encoding = Encoding::shown_by(&block[..size]).unwrap_or(self.encoding);
        }
        self.offset += size as u32;
        self.is_at_file_end = size < BLOCK_SIZE;
        self.fingerprint = add_to_fingerprint(self.fingerprint, &block[..size]);

        let mut bytes = &block[..size];
        if matches!(self.encoding, Encoding::Utf8) {
            self.buffer[self.end..][..size].copy_from_slice(bytes);
            self.end += size;
            return Ok(());
        }
        while let Some((decoded, size)) = self.encoding.decode(bytes) {
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            self.end += character.encode_utf8(&mut self.buffer[self.end..]).len();
            bytes = &bytes[size..];
        }
        Ok(())
    }

    /// Returns `None` at the end of the text.
    #[inline(always)] // Called for each line.
    pub(super) fn next(&mut self) -> Result<Option<Line<'_>>, NotText> {
        let rest = &self.buffer[self.start..self.end];
        if rest.is_empty() {
            return Ok(None);
        }
        let visible = &rest[..rest.len().min(MAX_LINE_SIZE)];
        let mut size = 0;
        while size < visible.len() && (visible[size] | 0x20).wrapping_sub(b'a') < 26 {
            size += 1;
        }
        let letter_count = size;
        while size < visible.len() && (visible[size] >= b' ' || visible[size] == b'\t') {
            size += 1;
        }

        let number = self.next_number;
        let is_first_piece = core::mem::replace(&mut self.is_at_line_start, true);
        let ending_size = match rest[size..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n' | VERTICAL_TAB | FORM_FEED, ..] => 1,
            [CTRL_Z, ..] => {
                self.is_at_file_end = true;
                rest.len() - size
            }
            [b'\t' | b' '.., ..] => {
                self.is_at_line_start = false;
                size = piece_size(visible);
                0
            }
            _ => return Err(NotText(number)),
        };
        self.next_number += u32::from(self.is_at_line_start);
        self.start += size + ending_size;
        Ok(Some(Line {
            bytes: &rest[..size],
            number,
            is_only_letters: size == letter_count,
            is_first_piece,
            is_last_piece: self.is_at_line_start,
            following: &rest[size + ending_size..],
        }))
    }
}

/// Returns how much of a long line to take: up to its last separator, or else up to the start of its last character.
fn piece_size(bytes: &[u8]) -> usize {
    let after_separator = bytes.iter().rposition(|&byte| is_separator(byte)).map(|index| index + 1);
    let last_character = || bytes.iter().rposition(|byte| !(0x80..0xC0).contains(byte)).filter(|&index| index > 0);
    after_separator.or_else(last_character).unwrap_or(bytes.len())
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
