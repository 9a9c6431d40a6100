//! What a person is told about the lines of a list that are not played, or not played in full.

use core::fmt::{self, Display, Write};

use crate::games::hangman::word::{BadWord, MAX_WORD_LENGTH};
use crate::text::{self, cp858};

/// In characters.
pub const MAX_CLUE_LENGTH: usize = 120;

/// A remark about one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note<'a> {
    /// Counted from 1.
    pub line: u32,
    /// The line or the cell as it was written, in UTF-8.
    pub text: &'a [u8],
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Title,
    Heading,
    Comment,
    Unplayable(BadWord),
    OtherScript,
    ClueWithoutWord,
    /// The word is played, as for all the reasons below.
    LetterSimplified,
    MayHaveClue,
    ClueNotShown,
    ClueTooLong,
    ExtraCell,
    /// It holds the number of the row's last line.
    SeveralLines(u32),
}

impl Reason {
    /// Whether something that was meant as a word is not played.
    pub fn is_skipped_entry(self) -> bool {
        matches!(self, Self::Unplayable(_) | Self::OtherScript | Self::ClueWithoutWord)
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            // Translators: these remarks stand beside a line of a word list, and "it" is that line.
            Self::Title => write_text!(f, "Not played: it is the title"),
            Self::Heading => write_text!(f, "Not played: it is a heading"),
            Self::Comment => write_text!(f, "Not played: it is a comment"),
            Self::Unplayable(BadWord::NoLetters) => write_text!(f, "Skipped: it has no letters"),
            Self::Unplayable(BadWord::TooLong) => write_text!(f, "Skipped: it has over {MAX_WORD_LENGTH} characters"),
            Self::Unplayable(BadWord::Character('0'..='9')) => write_text!(f, "Skipped: it has a digit"),
            Self::Unplayable(BadWord::Character(sign @ '!'..='~')) => write_text!(f, "Skipped: it has the sign {sign}"),
            Self::Unplayable(BadWord::Character(symbol)) => {
                write_text!(f, "Skipped: it has the symbol {}", english!("U+{:04X}", u32::from(symbol)))
            }
            Self::OtherScript => write_text!(f, "Skipped: the screen cannot show its alphabet"),
            Self::ClueWithoutWord => write_text!(f, "Skipped: the word's cell is empty"),
            Self::LetterSimplified => write_text!(f, "Played, but the screen lacks one of its accents"),
            Self::MayHaveClue => write_text!(f, "Played whole, but it may be a word and its clue"),
            Self::ClueNotShown => write_text!(f, "Played, but the screen cannot show all of its clue"),
            Self::ClueTooLong => write_text!(f, "Played, but the clue is cut at {MAX_CLUE_LENGTH} characters"),
            Self::ExtraCell => write_text!(f, "Not used: a row has one word and one clue"),
            Self::SeveralLines(last) => write_text!(f, "Played, but a quote makes one row of the lines up to {last}"),
        }
    }
}

/// Whether a text has letters that are not Latin. Unicode's own tables would not fit in a DOS program's data.
pub(super) fn has_other_script(text: &str) -> bool {
    text.contains(|letter| {
        matches!(u32::from(letter), 0x370..=0x1CFF | 0x1F00..=0x1FFF | 0x3040..=0xD7AF | 0xFB50..=0xFDFF)
            && text::approximate(letter).is_none()
    })
}

/// A text from a list, on one line and in the screen's characters. It leaves out any that the screen lacks.
#[derive(Clone, Default)]
pub struct ShownText(heapless::Vec<u8, MAX_CLUE_LENGTH, u8>);

impl ShownText {
    /// A text that is longer than `max_length` ends in dots. One in another script is empty.
    pub fn new(text: &[u8], max_length: usize) -> Self {
        let mut codes = heapless::Vec::new();
        let text = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if !has_other_script(text) {
            for code in text::composed(text.chars()).filter_map(text::approximate).flatten() {
                if codes.len() == max_length || codes.push(code.max(b' ')).is_err() {
                    let length = codes.len();
                    codes[length - 3..].fill(b'.');
                    break;
                }
            }
        }
        Self(codes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns it in code page 858.
    pub fn codes(&self) -> &[u8] {
        &self.0
    }
}

impl Display for ShownText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&code| f.write_char(cp858::decode(code)))
    }
}
