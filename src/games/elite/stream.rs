//! Translates text of any length in a fixed amount of memory.

use heapless::Vec;

use super::any_leet;
use super::ascii::{control_sequence_length, visible_ascii};
use super::capitals::{Case, CaseDetector};
use super::leet::{self, Direction, MAX_SPELLING_LENGTH, MAX_WORD_LENGTH};

/// A longer line is translated in pieces.
const MAX_LINE_SIZE: usize = 512;
/// A letter, and a combining accent in UTF-8.
const MAX_ACCENTED_LETTER_SIZE: usize = 3;

/// Translates text a line at a time. It may be in UTF-8 or in any code page.
pub struct Translator {
    /// The part of the line that has not been written yet.
    pending: Vec<u8, MAX_LINE_SIZE>,
    /// What the line so far shows of its case. `None` until its first piece is translated.
    case: Option<CaseDetector>,
    words: WordTranslator,
}

impl Translator {
    pub fn new(direction: Direction) -> Self {
        Self { pending: Vec::new(), case: None, words: WordTranslator::new(direction, Case::Mixed) }
    }

    /// A byte that is not a visible ASCII character ends the word, and passes through.
    pub fn push(&mut self, byte: u8, out: &mut dyn FnMut(u8)) {
        if self.pending.is_full() {
            self.translate_pending(Piece::Unfinished, out);
        }
        self.pending.push(byte).expect("room was made");
        if byte == b'\n' || byte == b'\r' {
            self.flush(out);
        }
    }

    /// Ends the line, and writes all pending text.
    pub fn flush(&mut self, out: &mut dyn FnMut(u8)) {
        self.translate_pending(Piece::EndOfLine, out);
        self.case = None;
        self.words.previous = b' ';
    }

    fn translate_pending(&mut self, piece: Piece, out: &mut dyn FnMut(u8)) {
        let is_first_piece = self.case.is_none();
        let detector = self.case.get_or_insert_default();
        detector.read(&self.pending);
        self.words.case = detector.case();
        if is_first_piece {
            self.words.must_show_case = self.words.case == Case::Capitals && self.encoding_would_hide_capitals(piece);
        }
        let length = self.words.translate_piece(&self.pending, piece, out);
        self.pending.drain(..length);
    }

    /// Returns whether a decoder would fail to see that the pending line is in capitals.
    #[inline(never)] // The trial is large.
    fn encoding_would_hide_capitals(&self, piece: Piece) -> bool {
        if !matches!(self.words.direction, Direction::Encode(_)) {
            return false;
        }
        let mut first_piece = Vec::<u8, MAX_LINE_SIZE>::new();
        WordTranslator::new(self.words.direction, Case::Capitals).translate_piece(&self.pending, piece, &mut |byte| {
            // The decoder starts writing when it has this much.
            let _ = first_piece.push(byte);
        });
        let mut detector = CaseDetector::default();
        detector.read(&first_piece);
        detector.case() != Case::Capitals
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    EndOfLine,
    /// The line goes on, so its last word may not be complete.
    Unfinished,
}

/// Splits a piece of a line into words, and translates each.
struct WordTranslator {
    direction: Direction,
    case: Case,
    /// Whether the encoder has yet to keep a capital plain in this line.
    must_show_case: bool,
    /// The punctuation that was just written, or else a space.
    previous: u8,
    any_leet: any_leet::Decoder,
}

impl WordTranslator {
    fn new(direction: Direction, case: Case) -> Self {
        Self { direction, case, must_show_case: false, previous: b' ', any_leet: any_leet::Decoder::default() }
    }

    /// Returns how many bytes it translated, which is all of them at the end of a line.
    fn translate_piece(&mut self, bytes: &[u8], piece: Piece, out: &mut dyn FnMut(u8)) -> usize {
        let mut token = Vec::<u8, MAX_LINE_SIZE>::new();
        let mut start = 0;
        while start < bytes.len() {
            token.clear();
            token.extend((start..bytes.len()).map_while(|index| visible_ascii(&bytes[index..])));
            if piece == Piece::Unfinished && start + token.len() + MAX_ACCENTED_LETTER_SIZE > bytes.len() {
                if start == 0 {
                    return self.translate_token(&token, MAX_WORD_LENGTH + MAX_SPELLING_LENGTH, out);
                }
                break;
            }
            if token.is_empty() {
                let length = control_sequence_length(&bytes[start..]).max(1);
                leet::write_all(&bytes[start..start + length], out);
                start += length;
            } else if leet::is_address(&token) {
                leet::write_all(&token, out);
                start += token.len();
            } else {
                start += self.translate_token(&token, 0, out);
            }
            self.previous = b' ';
        }
        start
    }

    /// Translates text that has no spaces, until at most `max_left` bytes are left. Returns how many it translated.
    fn translate_token(&mut self, token: &[u8], max_left: usize, out: &mut dyn FnMut(u8)) -> usize {
        let mut rest = token;
        while rest.len() > max_left {
            let length = match self.direction {
                Direction::DecodeAll => any_leet::word_length(rest),
                Direction::Encode(_) | Direction::Decode => leet::word_length(rest),
            };
            if self.direction == Direction::Decode
                && let Some(name) = name_in_braces(rest)
            {
                leet::write_all(name, out);
                rest = &rest[name.len() + "{}".len()..];
            } else if length == 0 {
                out(rest[0]);
                self.previous = rest[0];
                rest = &rest[1..];
            } else {
                let is_in_braces = self.previous == b'{' && rest.get(length) == Some(&b'}');
                self.translate_word(&rest[..length], is_in_braces, out);
                self.previous = b' ';
                rest = &rest[length..];
            }
        }
        token.len() - rest.len()
    }

    fn translate_word(&mut self, word: &[u8], is_in_braces: bool, out: &mut dyn FnMut(u8)) {
        match self.direction {
            Direction::Encode(_) if leet::needs_braces(word) => {
                out(b'{');
                leet::write_all(word, out);
                out(b'}');
            }
            // In leet, it would be taken for a name.
            Direction::Encode(_) if is_in_braces => leet::write_all(word, out),
            Direction::Encode(level)
                if self.must_show_case && word.len() > 1 && word.iter().all(u8::is_ascii_uppercase) =>
            {
                leet::encode_showing_case(word, self.previous, level, out);
                self.must_show_case = false;
            }
            Direction::Encode(level) => leet::encode(word, self.previous, level, out),
            Direction::Decode => leet::decode(word, self.case, out),
            Direction::DecodeAll => self.any_leet.decode(word, self.case, out),
        }
    }
}

/// Returns the name that a text starts with, if the encoder has put it in braces.
fn name_in_braces(text: &[u8]) -> Option<&[u8]> {
    let inside = text.strip_prefix(b"{")?;
    let (name, after) = inside.split_at(leet::word_length(inside));
    (after.starts_with(b"}") && leet::needs_braces(name)).then_some(name)
}
