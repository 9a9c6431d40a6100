//! Copies a text file with one line changed. Nothing is decoded, so every other byte stays as it was.

use heapless::Vec;

use crate::machine::{FileError, FilePair};
use crate::text::Encoding;

/// One sector, because a smaller read or write on a floppy takes just as long.
const BUFFER_SIZE: usize = 512;
const CARRIAGE_RETURN: u16 = 0x0D;
const LINE_FEED: u16 = 0x0A;
const CTRL_Z: u16 = 0x1A;

/// Copies the source to the target, with the ASCII text `new_line` in place of the line that has this number.
/// With no number, it is added after the last line. Lines are counted as `TextReader` counts them.
pub(super) fn copy_with_line(files: &mut FilePair, line_number: Option<u32>, new_line: &str) -> Result<(), FileError> {
    let mut copier = Copier::new(files);
    copier.copy_byte_order_mark()?;
    let mut number = 1;
    let mut is_last_line_open = false;
    while copier.peek()?.is_some() {
        if line_number == Some(number) {
            copier.skip_to_line_end()?;
            copier.write_ascii(new_line)?;
        } else {
            copier.copy_to_line_end()?;
        }
        is_last_line_open = copier.peek()?.is_none();
        copier.copy_line_end()?;
        number += 1;
    }
    if line_number.is_none() {
        if is_last_line_open {
            copier.write_ascii("\r\n")?;
        }
        copier.write_ascii(new_line)?;
        copier.write_ascii("\r\n")?;
    }
    copier.finish()
}

/// Moves through the source a code unit at a time: two bytes in UTF-16, and otherwise one.
struct Copier<'p, 'f> {
    files: &'p mut FilePair<'f>,
    encoding: Encoding,
    input: [u8; BUFFER_SIZE],
    /// The bytes from `start` to `end` have been read, but not yet copied or skipped.
    start: usize,
    end: usize,
    output: Vec<u8, BUFFER_SIZE>,
}

impl<'p, 'f> Copier<'p, 'f> {
    fn new(files: &'p mut FilePair<'f>) -> Self {
        Self { files, encoding: Encoding::Bytes, input: [0; BUFFER_SIZE], start: 0, end: 0, output: Vec::new() }
    }

    /// Returns the bytes that are next. The buffer's size is even, so no code unit is split.
    fn unread(&mut self) -> Result<&[u8], FileError> {
        if self.start == self.end {
            self.start = 0;
            self.end = self.files.source().read(&mut self.input)?;
        }
        Ok(&self.input[self.start..self.end])
    }

    /// Also detects the encoding.
    fn copy_byte_order_mark(&mut self) -> Result<(), FileError> {
        let start = self.unread()?;
        let length = match start {
            [0xEF, 0xBB, 0xBF, ..] => 3,
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => 2,
            _ => 0,
        };
        self.encoding = Encoding::of(start);
        self.copy_bytes(length)
    }

    fn unit_size(&self) -> usize {
        match self.encoding {
            Encoding::Bytes => 1,
            Encoding::Utf16(_) => 2,
        }
    }

    /// Returns the next code unit, or `None` at the end of the text.
    fn peek(&mut self) -> Result<Option<u16>, FileError> {
        let unit = match (self.encoding, self.unread()?) {
            (Encoding::Bytes, &[byte, ..]) => byte.into(),
            (Encoding::Utf16(join), &[first, second, ..]) => join([first, second]),
            _ => return Ok(None),
        };
        Ok((unit != CTRL_Z).then_some(unit))
    }

    fn is_at_line_end(&mut self) -> Result<bool, FileError> {
        Ok(matches!(self.peek()?, None | Some(CARRIAGE_RETURN | LINE_FEED)))
    }

    fn skip_to_line_end(&mut self) -> Result<(), FileError> {
        while !self.is_at_line_end()? {
            self.start += self.unit_size();
        }
        Ok(())
    }

    fn copy_to_line_end(&mut self) -> Result<(), FileError> {
        while !self.is_at_line_end()? {
            self.copy_bytes(self.unit_size())?;
        }
        Ok(())
    }

    fn copy_line_end(&mut self) -> Result<(), FileError> {
        for unit in [CARRIAGE_RETURN, LINE_FEED] {
            if self.peek()? == Some(unit) {
                self.copy_bytes(self.unit_size())?;
            }
        }
        Ok(())
    }

    /// Copies bytes that are already in the buffer.
    fn copy_bytes(&mut self, count: usize) -> Result<(), FileError> {
        for _ in 0..count {
            self.write_byte(self.input[self.start])?;
            self.start += 1;
        }
        Ok(())
    }

    fn write_ascii(&mut self, text: &str) -> Result<(), FileError> {
        for code in text.bytes() {
            let unit: &[u8] = match self.encoding {
                Encoding::Bytes => &[code],
                Encoding::Utf16(join) if join([code, 0]) == code.into() => &[code, 0],
                Encoding::Utf16(_) => &[0, code],
            };
            for &byte in unit {
                self.write_byte(byte)?;
            }
        }
        Ok(())
    }

    fn write_byte(&mut self, byte: u8) -> Result<(), FileError> {
        while self.output.push(byte).is_err() {
            self.files.target().write(&self.output)?;
            self.output.clear();
        }
        Ok(())
    }

    /// Copies whatever follows the end of the text, such as a Ctrl-Z, and writes out the buffer.
    fn finish(&mut self) -> Result<(), FileError> {
        while !self.unread()?.is_empty() {
            self.copy_bytes(1)?;
        }
        self.files.target().write(&self.output)
    }
}
