//! Writes a text file.

use core::fmt::{self, Display, Write};

use heapless::Vec;

use super::cp858;
use super::encoding::{BYTE_ORDER_MARK, Encoding};
use crate::machine::{File, FileError};

/// One sector, because a smaller write to a floppy takes just as long.
const BUFFER_SIZE: usize = 512;

/// How a text is stored in a file.
#[derive(Clone, Copy)]
pub struct Format {
    pub encoding: Encoding,
    pub has_byte_order_mark: bool,
    pub line_ending: &'static str,
}

impl Format {
    pub const UTF8: Self = Self { encoding: Encoding::Utf8, has_byte_order_mark: false, line_ending: "\r\n" };
    pub const DOS: Self = Self { encoding: Encoding::CodePage(cp858::decode_dos), ..Self::UTF8 };
    /// For a new file.
    pub const NATIVE: Self = if cfg!(feature = "pc") { Self::DOS } else { Self::UTF8 };

    /// Whether its encoding has every character of a text.
    pub fn can_store(self, text: impl Display) -> bool {
        write!(Checker(self.encoding), "{text}").is_ok()
    }

    /// Returns this format, but in UTF-8 if its encoding lacks a character of the text.
    pub fn for_text(self, text: impl Display) -> Self {
        if self.can_store(text) { self } else { Self { encoding: Encoding::Utf8, ..self } }
    }
}

/// Fails at a character that an encoding lacks.
struct Checker(Encoding);

impl Write for Checker {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.chars().all(|character| self.0.encode(character).is_some()) { Ok(()) } else { Err(fmt::Error) }
    }
}

struct Writer<'w, 'f> {
    file: &'w mut File<'f>,
    format: Format,
    buffer: Vec<u8, BUFFER_SIZE>,
    /// The first failure, which `fmt::Error` has no room for.
    error: Option<FileError>,
}

impl Writer<'_, '_> {
    fn push(&mut self, character: char) -> fmt::Result {
        let bytes = self.format.encoding.encode(character).unwrap_or([b'?'].into());
        while self.buffer.extend_from_slice(&bytes).is_err() {
            if let Err(error) = self.file.write(&self.buffer) {
                self.error = Some(error);
                return Err(fmt::Error);
            }
            self.buffer.clear();
        }
        Ok(())
    }
}

impl Write for Writer<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if character == '\n' {
                self.format.line_ending.chars().try_for_each(|character| self.push(character))?;
            } else {
                self.push(character)?;
            }
        }
        Ok(())
    }
}

/// Writes text to a file, with `?` for any character that its encoding lacks.
pub fn write(file: &mut File, format: Format, text: &dyn Display) -> Result<(), FileError> {
    let mut writer = Writer { file, format, buffer: Vec::new(), error: None };
    // Any failure is in `writer.error`.
    if format.has_byte_order_mark {
        let _ = writer.push(BYTE_ORDER_MARK);
    }
    let _ = write!(writer, "{text}");
    match writer.error {
        Some(error) => Err(error),
        None => writer.file.write(&writer.buffer),
    }
}
