//! Translating text of any length in a fixed amount of memory.

use heapless::Vec;

use super::leet::{self, Direction, LONGEST_RUN, LONGEST_SPELLING};
use crate::text::Encoding;

/// Takes ASCII, and stops at anything else.
pub struct Translator {
    direction: Direction,
    /// What has come since the last space.
    pending: Vec<u8, { 2 * LONGEST_RUN }>,
    /// The mark that was written last.
    before: u8,
}

impl Translator {
    pub fn new(direction: Direction) -> Self {
        Self { direction, pending: Vec::new(), before: b' ' }
    }

    /// For an encoding that agrees with ASCII. Any other byte passes through.
    pub fn push(&mut self, code: u8, out: &mut dyn FnMut(u8)) {
        if !code.is_ascii_graphic() {
            self.flush(out);
            return out(code);
        }
        if self.pending.is_full() {
            self.translate(LONGEST_RUN + LONGEST_SPELLING, out);
        }
        self.pending.extend([code]);
    }

    /// Ends a word, and writes all that was held back.
    pub fn flush(&mut self, out: &mut dyn FnMut(u8)) {
        if leet::is_address(&self.pending) {
            self.pending.drain(..).for_each(&mut *out);
        }
        self.translate(0, out);
        self.before = b' ';
    }

    fn translate(&mut self, kept: usize, out: &mut dyn FnMut(u8)) {
        let mut rest = &self.pending[..];
        while rest.len() > kept {
            let length = leet::run_length(rest);
            match self.direction {
                _ if length == 0 => out(rest[0]),
                Direction::Encode(level) => leet::encode(&rest[..length], self.before, level, out),
                Direction::Decode => leet::decode(&rest[..length], out),
            }
            self.before = if length == 0 { rest[0] } else { b' ' };
            rest = &rest[length.max(1)..];
        }
        self.pending.drain(..self.pending.len() - rest.len());
    }
}

/// Translates the bytes of a file, and keeps its encoding and its line ends.
pub struct Filter {
    translator: Translator,
    encoding: Encoding,
    /// The first byte of a UTF-16 unit.
    half: Option<u8>,
}

impl Filter {
    /// `start` is the file's first few bytes, which must be fed to it as well.
    pub fn new(direction: Direction, start: &[u8]) -> Self {
        Self { translator: Translator::new(direction), encoding: Encoding::of(start), half: None }
    }

    pub fn feed(&mut self, bytes: &[u8], out: &mut dyn FnMut(u8)) {
        for &byte in bytes {
            let Encoding::Utf16(unit) = self.encoding else {
                self.translator.push(byte, out);
                continue;
            };
            let Some(first) = self.half.take() else {
                self.half = Some(byte);
                continue;
            };
            if let Ok(code) = u8::try_from(unit([first, byte])) {
                self.translator.push(code, &mut |code| widen(code, self.encoding, out));
            } else {
                self.finish(out);
                [first, byte].into_iter().for_each(&mut *out);
            }
        }
    }

    pub fn finish(&mut self, out: &mut dyn FnMut(u8)) {
        self.translator.flush(&mut |code| widen(code, self.encoding, out));
        self.half.take().into_iter().for_each(out);
    }
}

fn widen(code: u8, encoding: Encoding, out: &mut dyn FnMut(u8)) {
    match encoding {
        Encoding::Bytes => out(code),
        Encoding::Utf16(unit) => if unit([1, 0]) == 1 { [code, 0] } else { [0, code] }.into_iter().for_each(out),
    }
}
