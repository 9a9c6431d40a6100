//! Translates text of any length in a fixed amount of memory.

use heapless::Vec;

use super::leet::{self, Direction, MAX_SPELLING_LENGTH, MAX_WORD_LENGTH};
use crate::text::Encoding;

/// Translates text a byte at a time, in any encoding that agrees with ASCII.
pub struct Translator {
    direction: Direction,
    /// The text since the last space, which has not been written yet.
    pending: Vec<u8, { 2 * MAX_WORD_LENGTH }>,
    /// The punctuation that was just written, or else a space.
    previous: u8,
}

impl Translator {
    pub fn new(direction: Direction) -> Self {
        Self { direction, pending: Vec::new(), previous: b' ' }
    }

    /// A byte that is not a visible ASCII character ends the word, and passes through.
    pub fn push(&mut self, byte: u8, out: &mut dyn FnMut(u8)) {
        if !byte.is_ascii_graphic() {
            self.flush(out);
            out(byte);
            return;
        }
        if self.pending.is_full() {
            // The last word may not be complete yet.
            self.translate_pending(MAX_WORD_LENGTH + MAX_SPELLING_LENGTH, out);
        }
        self.pending.push(byte).expect("room was made");
    }

    /// Ends the word, and writes all pending text.
    pub fn flush(&mut self, out: &mut dyn FnMut(u8)) {
        if leet::is_address(&self.pending) {
            leet::write_all(&self.pending, out);
            self.pending.clear();
        } else {
            self.translate_pending(0, out);
        }
        self.previous = b' ';
    }

    /// Translates and writes the pending text, until at most `max_left` bytes are left.
    fn translate_pending(&mut self, max_left: usize, out: &mut dyn FnMut(u8)) {
        let mut rest = &self.pending[..];
        while rest.len() > max_left {
            let (word, after_word) = rest.split_at(leet::word_length(rest));
            if word.is_empty() {
                out(rest[0]);
                self.previous = rest[0];
                rest = &rest[1..];
                continue;
            }
            match self.direction {
                Direction::Encode(level) => leet::encode(word, self.previous, level, out),
                Direction::Decode => leet::decode(word, out),
            }
            self.previous = b' ';
            rest = after_word;
        }
        self.pending.drain(..self.pending.len() - rest.len());
    }
}

/// Translates the bytes of a file, and keeps its encoding and its line endings.
pub struct Filter {
    translator: Translator,
    encoding: Encoding,
    /// The first byte of a UTF-16 unit, until the second arrives.
    first_byte: Option<u8>,
}

impl Filter {
    /// `start` is the file's first few bytes, which must also be passed to [`feed`](Self::feed).
    pub fn new(direction: Direction, start: &[u8]) -> Self {
        Self { translator: Translator::new(direction), encoding: Encoding::of(start), first_byte: None }
    }

    /// Translates the next part of the file.
    pub fn feed(&mut self, bytes: &[u8], out: &mut dyn FnMut(u8)) {
        for &byte in bytes {
            let Encoding::Utf16(to_unit) = self.encoding else {
                self.translator.push(byte, out);
                continue;
            };
            let Some(first) = self.first_byte.take() else {
                self.first_byte = Some(byte);
                continue;
            };
            if let Ok(character) = u8::try_from(to_unit([first, byte])) {
                self.translator.push(character, &mut |character| write_encoded(character, self.encoding, out));
            } else {
                self.finish(out);
                out(first);
                out(byte);
            }
        }
    }

    /// Writes whatever is still pending at the end of the file.
    pub fn finish(&mut self, out: &mut dyn FnMut(u8)) {
        self.translator.flush(&mut |character| write_encoded(character, self.encoding, out));
        if let Some(byte) = self.first_byte.take() {
            out(byte);
        }
    }
}

fn write_encoded(character: u8, encoding: Encoding, out: &mut dyn FnMut(u8)) {
    match encoding {
        Encoding::Bytes => out(character),
        Encoding::Utf16(to_unit) => {
            let is_little_endian = to_unit([1, 0]) == 1;
            let unit = if is_little_endian { [character, 0] } else { [0, character] };
            leet::write_all(&unit, out);
        }
    }
}
