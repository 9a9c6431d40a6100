//! Reads a text file a character at a time, so that its size does not matter.
//!
//! A file is UTF-8 unless its first bytes or a person say otherwise. Bytes that do not fit the encoding are reported,
//! and never guessed at. Every kind of line ending becomes `\n`, and Ctrl-Z ends the text.

use super::encoding::{BadByte, Encoding, MAX_CHARACTER_SIZE};
use crate::machine::{File, FileError};

const BYTE_ORDER_MARK: char = '\u{FEFF}';
const CTRL_Z: char = '\u{1A}';
/// One sector, because a smaller read from a floppy takes just as long.
const BLOCK_SIZE: usize = 512;
/// The buffer holds at least this many bytes before a character is decoded.
const LOOKAHEAD: usize = 3 * MAX_CHARACTER_SIZE;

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
    encoding: Encoding,
}

impl Default for TextReader {
    fn default() -> Self {
        Self::new(Encoding::Utf8)
    }
}

impl TextReader {
    /// The encoding is for a file whose first bytes do not show its own.
    pub fn new(encoding: Encoding) -> Self {
        Self { buffer: [0; _], start: 0, end: 0, bytes_read: 0, is_at_file_end: false, encoding }
    }

    /// It is final once a character has been read.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Returns the offset in the file of the next character.
    pub fn offset(&self) -> u32 {
        self.bytes_read - (self.end - self.start) as u32
    }

    /// Returns the next character, or `None` at the end of the text. Reading can go on after a bad byte.
    pub fn read(&mut self, source: &mut dyn Source) -> Result<Option<Result<char, BadByte>>, FileError> {
        loop {
            self.refill(source)?;
            let Some((decoded, size)) = self.peek().filter(|&(decoded, _)| decoded != Ok(CTRL_Z)) else {
                return Ok(None);
            };
            self.start += size;
            match decoded {
                Ok(BYTE_ORDER_MARK) => {}
                Ok('\r') => {
                    if let Some((Ok('\n'), size)) = self.peek() {
                        self.start += size;
                    }
                    return Ok(Some(Ok('\n')));
                }
                _ => return Ok(Some(decoded)),
            }
        }
    }

    /// Like [`read`](Self::read), with code page 437 for a bad byte.
    pub fn next(&mut self, file: &mut File) -> Result<Option<char>, FileError> {
        Ok(self.read(file)?.map(|decoded| decoded.unwrap_or_else(|BadByte(byte)| super::cp437::decode(byte))))
    }

    /// A character that the end of the file cuts short is a bad byte.
    fn peek(&self) -> Option<(Result<char, BadByte>, usize)> {
        let bytes = &self.buffer[self.start..self.end];
        self.encoding.decode(bytes).or_else(|| Some((Err(BadByte(*bytes.first()?)), 1)))
    }

    fn refill(&mut self, source: &mut dyn Source) -> Result<(), FileError> {
        if self.is_at_file_end || self.end - self.start >= LOOKAHEAD {
            return Ok(());
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        let size = source.read_block(&mut self.buffer[self.end..][..BLOCK_SIZE])?;
        if self.bytes_read == 0 {
            self.encoding = Encoding::shown_by(&self.buffer[..size]).unwrap_or(self.encoding);
        }
        self.end += size;
        self.bytes_read += size as u32;
        self.is_at_file_end = size < BLOCK_SIZE;
        Ok(())
    }
}
