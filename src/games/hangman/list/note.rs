//! What a person is told about the lines of a list that are not played, or not played in full.

use core::fmt::{self, Display, Write};

use super::script::script_name;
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
    ColumnHeadings,
    Comment,
    Unplayable(BadWord),
    ClueWithoutWord,
    UnclosedQuote,
    /// The word is played, as for all the reasons below.
    LetterSimplified(char),
    MayBeTitle,
    MayHaveClue,
    ClueInOtherScript(char),
    ClueHasSymbol(char),
    ClueTooLong,
    ExtraCell,
    /// It holds the number of the row's last line.
    SeveralLines(u32),
}

impl Reason {
    /// Whether something that was meant as a word is not played.
    pub fn is_skipped_entry(self) -> bool {
        matches!(self, Self::Unplayable(_) | Self::ClueWithoutWord | Self::UnclosedQuote)
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Title => write_text!(f, "Not played: it is the title"),
            Self::Heading => write_text!(f, "Not played: it is a heading"),
            Self::ColumnHeadings => write_text!(f, "Not played: it names the columns"),
            Self::Comment => write_text!(f, "Not played: it is a comment"),
            Self::Unplayable(BadWord::NoLetters) => write_text!(f, "Skipped: it has no letters"),
            Self::Unplayable(BadWord::TooLong) => write_text!(f, "Skipped: it has over {MAX_WORD_LENGTH} characters"),
            Self::Unplayable(BadWord::Character('0'..='9')) => write_text!(f, "Skipped: it has a digit"),
            Self::Unplayable(BadWord::Character(character)) => {
                write_text!(f, "Skipped: it has {}", describe(character))
            }
            Self::ClueWithoutWord => write_text!(f, "Skipped: the word's cell is empty"),
            Self::UnclosedQuote => write_text!(f, "Skipped to the end of the file: a quote is never closed"),
            Self::LetterSimplified(_) => write_text!(f, "Played, but the screen lacks one of its accents"),
            Self::ClueInOtherScript(character) => write_text!(f, "No clue: it has {}", describe(character)),
            Self::ClueHasSymbol(character) => write_text!(f, "Clue loses {}", describe(character)),
            Self::MayBeTitle => write_text!(f, "Played, but it may be a title"),
            Self::MayHaveClue => write_text!(f, "Played whole, but it may be a word and its clue"),
            Self::ClueTooLong => write_text!(f, "Played, but the clue is cut at {MAX_CLUE_LENGTH} characters"),
            Self::ExtraCell => write_text!(f, "Not used: a row has one word and one clue"),
            Self::SeveralLines(last) => write_text!(f, "Played, but a quote makes one row of the lines up to {last}"),
        }
    }
}

fn describe(character: char) -> impl Display {
    fmt::from_fn(move |f| match script_name(character) {
        Some(script) => write_text!(f, "{script} script, which the screen cannot show"),
        None if character.is_ascii_graphic() => write_text!(f, "the sign {character}"),
        None => write_text!(f, "the symbol U+{:04X}", u32::from(character)),
    })
}

/// Returns the first character of another script that the screen cannot show.
pub(super) fn foreign_letter(text: &str) -> Option<char> {
    text.chars().find(|&character| script_name(character).is_some() && text::approximate(character).is_none())
}

/// A text from a list, on one line and in the screen's characters. It leaves out any that the screen lacks.
#[derive(Clone, Default)]
pub struct ShownText(heapless::Vec<u8, MAX_CLUE_LENGTH, u8>);

impl ShownText {
    /// A text that is longer than `max_length` ends in dots. One in another script is empty.
    pub fn new(text: &[u8], max_length: usize) -> Self {
        let mut codes = heapless::Vec::new();
        let text = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if foreign_letter(text).is_none() {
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
