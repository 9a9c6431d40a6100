//! Formatted text, converted to the characters of the PC's font.

use core::fmt::{self, Display, Write};

use crate::machine::COLUMNS;
use crate::text::overflow::check_fit;
use crate::text::{self, cp858};

/// [`text::overflow::MARK`] in the PC's font.
pub(super) const CUT_MARK: u8 = 0xAF;

/// Text in code page 858, where each character is one byte and one column.
pub(super) struct Glyphs<const N: usize> {
    codes: [u8; N],
    length: usize,
}

impl<const N: usize> Default for Glyphs<N> {
    fn default() -> Self {
        Self { codes: [0; N], length: 0 }
    }
}

impl<const N: usize> Glyphs<N> {
    /// Replaces the text. What does not fit is an [overflow](text::overflow).
    pub(super) fn set(&mut self, text: &dyn Display) {
        self.length = 0;
        if write!(self, "{text}").is_err() {
            check_fit!(false, text, "is longer than {N} characters");
            self.length = self.length.min(N - 1) + 1;
            self.codes[self.length - 1] = CUT_MARK;
        }
    }

    pub(super) fn codes(&self) -> &[u8] {
        &self.codes[..self.length]
    }
}

impl<const N: usize> Write for Glyphs<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if !text.is_ascii() {
            return text.chars().try_for_each(|character| self.write_char(character));
        }
        let end = self.length + text.len();
        self.codes.get_mut(self.length..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }

    fn write_char(&mut self, character: char) -> fmt::Result {
        *self.codes.get_mut(self.length).ok_or(fmt::Error)? = cp858::encode_lossy(character);
        self.length += 1;
        Ok(())
    }
}

pub(super) type Line = Glyphs<COLUMNS>;
pub(super) type Paragraph = Glyphs<400>;

impl Paragraph {
    pub(super) fn lines(&self, width: usize) -> impl Iterator<Item = &[u8]> {
        text::wrap(self.codes(), width)
    }
}
