//! ANSI escape sequences, for a terminal on a serial line: drawing cells as UTF-8, and decoding keys.

use core::fmt::{self, Write};

use heapless::Vec;

use crate::machine::{Cell, Key};
use crate::text::Encoding;
use crate::text::cp858::{self, BACKSPACE, ESCAPE};

/// Turns off line wrapping, or the last cell would scroll the screen. Then resets the colors and clears the screen.
pub const BEGIN: &str = "\x1B[?7l\x1B[0m\x1B[2J";
/// Resets the colors, clears the screen, turns line wrapping on, and shows the cursor at the top left.
pub const END: &str = "\x1B[0m\x1B[2J\x1B[H\x1B[?7h\x1B[?25h";

/// What most terminals send for the Backspace key.
const DELETE: u8 = 0x7F;

/// Sends the cells of a row that differ from those that the terminal shows.
pub fn paint_row(out: &mut dyn Write, row: usize, cells: &[Cell], shown: &[Cell]) -> fmt::Result {
    /// A background's code is this much more than the foreground's of the same color.
    const BACKGROUND_OFFSET: u8 = 10;
    let mut cursor_column = None;
    let mut attribute = None;
    for (column, (cell, shown_cell)) in cells.iter().zip(shown).enumerate() {
        if cell == shown_cell {
            continue;
        }
        if cursor_column != Some(column) {
            write!(out, "\x1B[{};{}H", row + 1, column + 1)?;
        }
        if attribute != Some(cell.attribute) {
            let foreground = foreground_code(cell.foreground());
            let background = foreground_code(cell.background()) + BACKGROUND_OFFSET;
            write!(out, "\x1B[{foreground};{background}m")?;
        }
        out.write_char(cp858::decode(cell.glyph))?;
        cursor_column = Some(column + 1);
        attribute = Some(cell.attribute);
    }
    Ok(())
}

/// Returns the ANSI code for one of the PC's 16 colors. The two systems number red and blue the opposite way.
fn foreground_code(color: u8) -> u8 {
    const CODES: [u8; 16] = [30, 34, 32, 36, 31, 35, 33, 37, 90, 94, 92, 96, 91, 95, 93, 97];
    CODES[usize::from(color)]
}

/// Shows the cursor at a column and row, or hides it.
pub fn place_cursor(out: &mut dyn Write, cursor: Option<(u8, u8)>) -> fmt::Result {
    match cursor {
        Some((column, row)) => write!(out, "\x1B[{};{}H\x1B[?25h", row + 1, column + 1),
        None => out.write_str("\x1B[?25l"),
    }
}

/// Turns the bytes from a terminal into keys.
#[derive(Default)]
pub struct KeyDecoder {
    bytes: Vec<u8, 32>,
    last_was_return: bool,
}

impl KeyDecoder {
    /// Adds a byte. If the buffer is full the byte is lost, as a key is when the BIOS's buffer is full.
    pub fn push(&mut self, byte: u8) {
        // Some terminals send Enter as CR LF, or as CR NUL.
        let is_rest_of_enter = self.last_was_return && matches!(byte, b'\n' | 0);
        self.last_was_return = byte == b'\r';
        if !is_rest_of_enter {
            let _ = self.bytes.push(byte);
        }
    }

    /// Removes and returns the next key. Only the silence after it tells Esc from the start of another key, so an
    /// incomplete sequence is kept until `is_line_quiet`.
    pub fn take(&mut self, is_line_quiet: bool) -> Option<Key> {
        if self.bytes.is_empty() {
            return None;
        }
        let (key, length) = match decode(&self.bytes) {
            Some(decoded) => decoded,
            None if !is_line_quiet => return None,
            None if self.bytes == [ESCAPE] => (Key::Escape, 1),
            None => (Key::Other, self.bytes.len()),
        };
        self.bytes.drain(..length);
        Some(key)
    }
}

/// Returns the first key and its length in bytes, or `None` if it is incomplete.
fn decode(bytes: &[u8]) -> Option<(Key, usize)> {
    match *bytes {
        [ESCAPE] | [ESCAPE, b'[', b'['] => None,
        // The Linux console sends A to E here for F1 to F5.
        [ESCAPE, b'[', b'[', letter, ..] => Some((Key::Function(letter.wrapping_sub(b'A').wrapping_add(1)), 4)),
        [ESCAPE, b'[' | b'O', ref rest @ ..] => {
            // Any parameters are digits and punctuation, which come before `@`.
            let length = rest.iter().position(|&byte| byte >= b'@')? + 1;
            Some((special_key(&rest[..length]), 2 + length))
        }
        [ESCAPE, ..] => Some((Key::Escape, 1)),
        [b'\r' | b'\n', ..] => Some((Key::Enter, 1)),
        [BACKSPACE | DELETE, ..] => Some((Key::Backspace, 1)),
        [b'\t', ..] => Some((Key::Tab, 1)),
        [0..b' ', ..] => Some((Key::Other, 1)),
        _ => Encoding::Utf8.decode(bytes).map(|(decoded, length)| (decoded.map_or(Key::Other, Key::Char), length)),
    }
}

/// Returns the key for what follows `ESC [` or `ESC O`.
fn special_key(sequence: &[u8]) -> Key {
    match *sequence {
        [b'A'] => Key::Up,
        [b'B'] => Key::Down,
        [b'C'] => Key::Right,
        [b'D'] => Key::Left,
        [b'H'] | [b'1' | b'7', b'~'] => Key::Home,
        [b'F'] | [b'4' | b'8', b'~'] => Key::End,
        [b'3', b'~'] => Key::Delete,
        [b'5', b'~'] => Key::PageUp,
        [b'6', b'~'] => Key::PageDown,
        [letter @ b'P'..=b'S'] => Key::Function(letter - b'P' + 1),
        [b'1', digit @ b'1'..=b'5', b'~'] => Key::Function(digit - b'1' + 1),
        [b'1', digit @ b'7'..=b'9', b'~'] => Key::Function(digit - b'7' + 6),
        [b'2', digit @ b'0'..=b'1', b'~'] => Key::Function(digit - b'0' + 9),
        _ => Key::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_however_their_bytes_are_spaced() {
        let mut decoder = KeyDecoder::default();
        let mut found = std::vec::Vec::new();
        for byte in "é\r\n\x1B[A\x1BOP\x1B[19~\x1B[21~\x1B[1;5C\x7F\x1Bq\x1B".bytes() {
            decoder.push(byte);
            found.extend(std::iter::from_fn(|| decoder.take(false)));
        }
        found.extend(decoder.take(true));
        let functions = [1, 8, 10].map(Key::Function);
        let rest = [Key::Other, Key::Backspace, Key::Escape, Key::Char('q'), Key::Escape];
        assert_eq!(found, [&[Key::Char('é'), Key::Enter, Key::Up][..], &functions, &rest].concat());
    }
}
