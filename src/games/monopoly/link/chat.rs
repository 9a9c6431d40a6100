//! A line of chat. It holds only characters that the PC's screen shows as text.

use core::fmt;

use heapless::String;

use crate::games::monopoly::session::game::MAX_NAME_LENGTH;
use crate::text::{self, cp858};

/// In characters.
pub const MAX_CHAT_LENGTH: usize = 48;
const MAX_LINE_LENGTH: usize = MAX_NAME_LENGTH + ": ".len() + MAX_CHAT_LENGTH;
/// The most that a character of the PC's font takes in UTF-8.
const MAX_CHARACTER_SIZE: usize = 3;

/// A name and what was said, as in `Ann: Hello`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChatLine {
    codes: [u8; MAX_LINE_LENGTH],
    length: u8,
}

impl ChatLine {
    /// Returns `None` if the words are empty or too long, or are not plain text.
    pub(super) fn said_by(name: &str, words: &str) -> Option<Self> {
        if words.is_empty() || words.chars().count() > MAX_CHAT_LENGTH {
            return None;
        }
        Self::of(&mut name.chars().chain(": ".chars()).chain(words.chars()))
    }

    /// Returns `None` if the line is too long, or is not plain text.
    pub(super) fn of(characters: &mut dyn Iterator<Item = char>) -> Option<Self> {
        let mut line = Self { codes: [0; _], length: 0 };
        for character in characters {
            let code = cp858::encode_nearest(character).filter(|_| !character.is_control())?;
            *line.codes.get_mut(usize::from(line.length))? = code;
            line.length += 1;
        }
        Some(line)
    }

    pub(super) fn text(&self) -> String<{ MAX_CHARACTER_SIZE * MAX_LINE_LENGTH }> {
        text::format(self)
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        cp858::display(&self.codes[..self.length.into()]).fmt(f)
    }
}
