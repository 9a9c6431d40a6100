//! Standard output and standard error.

use core::fmt::{self, Display, Write};

use crate::cp437;
use crate::files;
use crate::numbers::{STANDARD_ERROR, STANDARD_OUTPUT};

/// Prints to standard output, which the user may have redirected to a file.
///
/// The text is converted to code page 437, with `?` for a character that it lacks, and CR LF for each `\n`.
/// A failure to write is ignored.
pub fn print(text: impl Display) {
    let _ = write!(Stream(STANDARD_OUTPUT), "{text}");
}

/// Prints to standard error, in the same way as [`print`](print()).
pub fn print_error(text: impl Display) {
    let _ = write!(Stream(STANDARD_ERROR), "{text}");
}

struct Stream(u16);

impl Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let bytes: &[u8] = if character == '\n' { b"\r\n" } else { &[cp437::encode_lossy(character)] };
            files::write(self.0, bytes).map_err(|_| fmt::Error)?;
        }
        Ok(())
    }
}
