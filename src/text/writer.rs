//! Writes text as DOS reads it: in code page 437, with CR LF at the end of each line.

use core::fmt::{self, Display, Write};

use heapless::Vec;

use super::cp437;
use crate::machine::{File, FileError};

struct Writer<'w, 'f> {
    file: &'w mut File<'f>,
    /// A sector, as a smaller write to a floppy takes no less time.
    buffer: Vec<u8, 512>,
    written: Result<(), FileError>,
}

impl Writer<'_, '_> {
    fn flush(&mut self) {
        self.written = self.written.and_then(|()| self.file.write(&self.buffer));
        self.buffer.clear();
    }

    fn push(&mut self, code: u8) {
        if self.buffer.is_full() {
            self.flush();
        }
        self.buffer.extend([code]);
    }
}

impl Write for Writer<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if character == '\n' {
                self.push(b'\r');
            }
            self.push(cp437::encode(character).unwrap_or(b'?'));
        }
        Ok(())
    }
}

pub fn write(file: &mut File, text: &dyn Display) -> Result<(), FileError> {
    let mut writer = Writer { file, buffer: Vec::new(), written: Ok(()) };
    // The writer keeps its own error, which says more.
    let _ = write!(writer, "{text}");
    writer.flush();
    writer.written
}
