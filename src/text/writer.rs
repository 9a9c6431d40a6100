//! Writes text as DOS reads it: in code page 437, with CR LF at the end of each line.

use core::fmt::{self, Display, Write};

use heapless::Vec;

use super::cp437;
use crate::machine::{File, FileError};

/// One sector, because a smaller write to a floppy takes just as long.
const BUFFER_SIZE: usize = 512;

struct Writer<'w, 'f> {
    file: &'w mut File<'f>,
    buffer: Vec<u8, BUFFER_SIZE>,
    /// The first failure, which `fmt::Error` has no room for.
    error: Option<FileError>,
}

impl Writer<'_, '_> {
    fn push(&mut self, code: u8) -> fmt::Result {
        while self.buffer.push(code).is_err() {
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
                self.push(b'\r')?;
            }
            self.push(cp437::encode_lossy(character))?;
        }
        Ok(())
    }
}

/// Writes text to a file, with `?` for any character that code page 437 lacks.
pub fn write(file: &mut File, text: &dyn Display) -> Result<(), FileError> {
    let mut writer = Writer { file, buffer: Vec::new(), error: None };
    // Any failure is in `writer.error`.
    let _ = write!(writer, "{text}");
    match writer.error {
        Some(error) => Err(error),
        None => writer.file.write(&writer.buffer),
    }
}
