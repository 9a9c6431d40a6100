//! Reads a text file a character at a time, so that its size does not matter.
//!
//! A file is UTF-8 unless its first bytes or a person say otherwise. Bytes that do not fit the encoding are reported,
//! and never guessed at. Every kind of line ending becomes `\n`, and Ctrl-Z ends the text.

use heapless::Vec;

use super::encoding::{BYTE_ORDER_MARK, BadByte, Encoding};
use super::writer::Format;
use crate::machine::{File, FileError};

const CTRL_Z: char = '\u{1A}';
/// One sector, because a smaller read from a floppy takes just as long.
const BLOCK_SIZE: usize = 512;
/// The buffer is refilled when it holds fewer bytes than this, which is enough for a line with one word.
const LOOKAHEAD: usize = 32;

/// A word as it is in a file that is not Unicode, for a person to tell the code page by.
pub type RawWord = Vec<u8, 24, u8>;

/// Where a reader's bytes come from.
pub trait Source {
    /// Fills the buffer, unless the bytes end first. Returns how many it read.
    fn read_block(&mut self, buffer: &mut [u8]) -> Result<usize, FileError>;
}

impl Source for File<'_> {
    fn read_block(&mut self, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.read(buffer)
    }
}

/// Decodes one file. Each call takes the file, so that it can be closed and opened again between calls.
pub struct TextReader {
    buffer: [u8; LOOKAHEAD + BLOCK_SIZE],
    /// The bytes from `start` to `end` have been read, but not yet decoded.
    start: usize,
    end: usize,
    bytes_read: u32,
    is_at_file_end: bool,
    /// Whether the file's first bytes showed its encoding.
    is_encoding_known: bool,
    /// The line ending is the first that was read.
    format: Format,
    has_line_ending: bool,
}

impl Default for TextReader {
    fn default() -> Self {
        Self::new(Encoding::Utf8)
    }
}

impl TextReader {
    /// The encoding is for a file whose first bytes do not show its own.
    pub fn new(encoding: Encoding) -> Self {
        Self {
            buffer: [0; _],
            start: 0,
            end: 0,
            bytes_read: 0,
            is_at_file_end: false,
            is_encoding_known: false,
            format: Format { encoding, ..Format::UTF8 },
            has_line_ending: false,
        }
    }

    /// Returns how to write a text so that it is like the one that has been read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Returns where the file must be positioned for the next call.
    pub fn bytes_read(&self) -> u32 {
        self.bytes_read
    }

    /// Returns the offset in the file of the next character.
    pub fn offset(&self) -> u32 {
        self.bytes_read - (self.end - self.start) as u32
    }

    /// Returns the next character, or `None` at the end of the text. Reading can go on after a bad byte.
    pub fn read(&mut self, source: &mut dyn Source) -> Result<Option<Result<char, BadByte>>, FileError> {
        loop {
            self.refill(source)?;
            if let [byte @ b' '..0x80, ..] = self.buffer[self.start..self.end]
                && !self.format.encoding.is_utf16()
            {
                self.start += 1;
                return Ok(Some(Ok(byte.into())));
            }
            let Some((decoded, size)) = self.peek().filter(|&(decoded, _)| decoded != Ok(CTRL_Z)) else {
                return Ok(None);
            };
            self.start += size;
            let ending = match decoded {
                Ok(BYTE_ORDER_MARK) => {
                    self.format.has_byte_order_mark |= self.offset() == size as u32;
                    continue;
                }
                Ok('\n') => "\n",
                Ok('\r') => match self.peek() {
                    Some((Ok('\n'), size)) => {
                        self.start += size;
                        "\r\n"
                    }
                    _ => "\r",
                },
                _ => return Ok(Some(decoded)),
            };
            if !core::mem::replace(&mut self.has_line_ending, true) {
                self.format.line_ending = ending;
            }
            return Ok(Some(Ok('\n')));
        }
    }

    /// Takes the next line if it is 1 to `max_count` ASCII letters, much faster than [`read`](Self::read) would.
    /// It takes none that has yet to be read from the file.
    #[inline(always)] // Called for each line of a long list.
    pub fn take_line_of_letters(&mut self, max_count: usize) -> Option<&[u8]> {
        let bytes = &self.buffer[self.start..self.end];
        let mut count = 0;
        while count < bytes.len() && (bytes[count] | 0x20).wrapping_sub(b'a') < 26 {
            count += 1;
        }
        if count == 0 || count > max_count || self.format.encoding.is_utf16() {
            return None;
        }
        self.start += match bytes[count..] {
            [b'\n', ..] => count + 1,
            [b'\r', b'\n', ..] => count + 2,
            _ => return None,
        };
        Some(&bytes[..count])
    }

    /// Returns whether this text comes next. It may have up to three characters.
    pub fn is_at(&self, text: &str) -> bool {
        let wanted = text.chars().filter_map(|character| self.format.encoding.encode(character)).flatten();
        wanted.enumerate().all(|(index, byte)| self.buffer[self.start..self.end].get(index) == Some(&byte))
    }

    /// Returns the word around the bad byte that was just read, unless the file cannot be text in a code page.
    pub fn bad_word(&self) -> Option<RawWord> {
        let bytes = &self.buffer[..self.end];
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let before = bytes[..self.start].iter().rev().take(12).take_while(is_in_word).count();
        let word = bytes[self.start - before..].iter().take(24).take_while(is_in_word).copied().collect();
        (!self.is_encoding_known && !bytes.contains(&0)).then_some(word)
    }

    /// A character that the end of the file cuts short is a bad byte.
    fn peek(&self) -> Option<(Result<char, BadByte>, usize)> {
        let bytes = &self.buffer[self.start..self.end];
        self.format.encoding.decode(bytes).or_else(|| Some((Err(BadByte(*bytes.first()?)), 1)))
    }

    /// Reads more of the file, if the buffer is nearly empty.
    pub fn refill(&mut self, source: &mut dyn Source) -> Result<(), FileError> {
        if self.is_at_file_end || self.end - self.start >= LOOKAHEAD {
            return Ok(());
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let size = source.read_block(&mut self.buffer[self.end..][..BLOCK_SIZE])?;
        if self.bytes_read == 0 {
            let shown = Encoding::shown_by(&self.buffer[..size]);
            self.is_encoding_known = shown.is_some();
            self.format.encoding = shown.unwrap_or(self.format.encoding);
        }
        self.end += size;
        self.bytes_read += size as u32;
        self.is_at_file_end = size < BLOCK_SIZE;
        Ok(())
    }
}
