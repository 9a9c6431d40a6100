//! The screen as ANSI text in UTF-8, and keys from it, for a terminal on a serial line.

use core::fmt::{self, Write};

use heapless::Vec;

use crate::machine::{Cell, Key};
use crate::text::cp437;

/// The PC's colors count blue first, and ANSI's red.
const ANSI_COLORS: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
/// A line that is full must not wrap, or the last would scroll the screen.
pub const BEGIN: &str = "\x1B[?7l\x1B[0m\x1B[2J";
pub const END: &str = "\x1B[0m\x1B[2J\x1B[H\x1B[?7h\x1B[?25h";

/// Sends the cells of a row that differ from those that the terminal shows.
pub fn paint_row(out: &mut dyn Write, row: usize, cells: &[Cell], shown: &[Cell]) -> fmt::Result {
    let (mut attribute, mut next_column) = (None, None);
    for (column, (cell, _)) in cells.iter().zip(shown).enumerate().filter(|(_, (cell, shown))| cell != shown) {
        if next_column.replace(column + 1) != Some(column) {
            write!(out, "\x1B[{};{}H", row + 1, column + 1)?;
        }
        if attribute.replace(cell.attribute) != Some(cell.attribute) {
            let code = |color: u8| ANSI_COLORS[usize::from(color & 7)] + if color & 8 == 0 { 30 } else { 90 };
            write!(out, "\x1B[{};{}m", code(cell.attribute), code(cell.attribute >> 4) + 10)?;
        }
        out.write_char(cp437::decode(cell.glyph))?;
    }
    Ok(())
}

pub fn place_cursor(out: &mut dyn Write, cursor: Option<(u8, u8)>) -> fmt::Result {
    match cursor {
        Some((column, row)) => write!(out, "\x1B[{};{}H\x1B[?25h", row + 1, column + 1),
        None => out.write_str("\x1B[?25l"),
    }
}

/// Bytes that have come from a terminal, and have yet to be taken as keys.
#[derive(Default)]
pub struct Keys {
    bytes: Vec<u8, 32>,
    after_return: bool,
}

impl Keys {
    /// When it is full, a byte is lost, as a key is from the BIOS's own buffer.
    pub fn push(&mut self, byte: u8) {
        let is_second_half = core::mem::replace(&mut self.after_return, byte == b'\r') && matches!(byte, b'\n' | 0);
        if !is_second_half {
            let _ = self.bytes.push(byte);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Esc is known from the start of another key only by the silence after it.
    pub fn take(&mut self, is_line_quiet: bool) -> Option<Key> {
        let unfinished = || {
            is_line_quiet
                .then_some((if self.bytes[..] == *b"\x1B" { Key::Escape } else { Key::Other }, self.bytes.len()))
        };
        let (key, length) = match self.bytes[..] {
            [] => return None,
            [0x1B] => unfinished()?,
            [0x1B, b'[', b'[', last, ..] => (Key::Function(last.wrapping_sub(b'@')), 4),
            [0x1B, b'[', b'['] => unfinished()?,
            [0x1B, b'[' | b'O', ref rest @ ..] => match rest.iter().position(|&byte| byte >= b'@') {
                Some(end) => (special(&rest[..=end]), end + 3),
                None => unfinished()?,
            },
            [0x1B, ..] => (Key::Escape, 1),
            [b'\r' | b'\n', ..] => (Key::Enter, 1),
            [0x08 | 0x7F, ..] => (Key::Backspace, 1),
            [b'\t', ..] => (Key::Tab, 1),
            [..b' ', ..] => (Key::Other, 1),
            _ => match self.bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
                Some(character) => (Key::Char(character), character.len_utf8()),
                None => unfinished()?,
            },
        };
        self.bytes.drain(..length);
        Some(key)
    }
}

fn special(sequence: &[u8]) -> Key {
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
        [letter @ b'P'..=b'S'] => Key::Function(letter - b'O'),
        [b'1', digit @ b'1'..=b'5', b'~'] => Key::Function(digit - b'0'),
        [b'1', digit @ b'7'..=b'9', b'~'] => Key::Function(digit - b'1'),
        [b'2', digit @ b'0'..=b'1', b'~'] => Key::Function(digit - b'0' + 9),
        _ => Key::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_however_their_bytes_are_spaced() {
        let (mut keys, mut found) = (Keys::default(), std::vec::Vec::new());
        for byte in "é\r\n\x1B[A\x1BOP\x1B[19~\x1B[21~\x1B[1;5C\x7F\x1Bq\x1B".bytes() {
            keys.push(byte);
            found.extend(std::iter::from_fn(|| keys.take(false)));
        }
        found.extend(keys.take(true));
        let functions = [1, 8, 10].map(Key::Function);
        let rest = [Key::Other, Key::Backspace, Key::Escape, Key::Char('q'), Key::Escape];
        assert_eq!(found, [&[Key::Char('é'), Key::Enter, Key::Up][..], &functions, &rest].concat());
    }
}
