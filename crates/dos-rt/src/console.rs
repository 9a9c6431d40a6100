//! Standard output and standard error.

use core::fmt::{self, Display, Write};

use crate::cp437;
use crate::cpu::{self, Registers};
use crate::numbers::{STANDARD_ERROR, STANDARD_OUTPUT, function, interrupt};

/// Prints to standard output, which the user may have redirected to a file.
///
/// The text is converted to code page 437, with `?` for a character that it lacks, and CR LF for each `\n`.
/// A failure to write is ignored.
///
/// ```no_run
/// dos_rt::print("Counting:\n");
/// dos_rt::print(format_args!("{} and {}\n", 1, 2));
/// ```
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
            if character == '\n' {
                self.write_byte(b'\r');
            }
            self.write_byte(cp437::encode_lossy(character));
        }
        Ok(())
    }
}

impl Stream {
    fn write_byte(&self, byte: u8) {
        let request = Registers { bx: self.0, cx: 1, dx: cpu::offset_of(&byte), ..Registers::call(function::WRITE, 0) };
        // SAFETY: DOS only reads the byte.
        unsafe { cpu::interrupt::<{ interrupt::DOS }>(request) };
    }
}
