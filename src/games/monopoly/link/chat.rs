//! A line of chat. It holds only characters that the PC's screen shows as text.

use core::fmt;

use heapless::String;
use serde::{Deserialize, Serialize};

use crate::games::monopoly::session::game::MAX_NAME_LENGTH;
use crate::text::{self, cp858};

/// In characters.
pub const MAX_CHAT_LENGTH: usize = 48;
const MAX_LINE_LENGTH: usize = MAX_NAME_LENGTH + ": ".len() + MAX_CHAT_LENGTH;
/// The most that a character of the PC's font takes in UTF-8.
const MAX_CHARACTER_SIZE: usize = 3;

/// Who said a line. One with no name is sent as such, so that each machine calls them in its own language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    /// The line starts with the name.
    Named,
    Host,
    Guest,
}

/// A name and what was said, as in `Ann: Hello`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChatLine {
    pub(super) speaker: Speaker,
    codes: [u8; MAX_LINE_LENGTH],
    length: u8,
}

impl ChatLine {
    /// Returns `None` if the words are empty or too long, or are not plain text.
    pub(super) fn said_by(name: Option<&str>, if_unnamed: Speaker, words: &str) -> Option<Self> {
        if words.is_empty() || words.chars().count() > MAX_CHAT_LENGTH {
            return None;
        }
        match name {
            Some(name) => Self::of(Speaker::Named, &mut name.chars().chain(": ".chars()).chain(words.chars())),
            None => Self::of(if_unnamed, &mut words.chars()),
        }
    }

    /// Returns `None` if the line is too long, or is not plain text.
    pub(super) fn of(speaker: Speaker, characters: &mut dyn Iterator<Item = char>) -> Option<Self> {
        let mut line = Self { speaker, codes: [0; _], length: 0 };
        for character in characters {
            let code = cp858::encode_nearest(character).filter(|_| !character.is_control())?;
            *line.codes.get_mut(usize::from(line.length))? = code;
            line.length += 1;
        }
        Some(line)
    }

    /// Returns what is sent with the speaker.
    pub(super) fn text(&self) -> String<{ MAX_CHARACTER_SIZE * MAX_LINE_LENGTH }> {
        text::format(self.characters())
    }

    fn characters(&self) -> impl fmt::Display {
        cp858::display(&self.codes[..self.length.into()])
    }
}

impl fmt::Display for ChatLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = self.characters();
        match self.speaker {
            Speaker::Named => words.fmt(f),
            Speaker::Host => write_text!(f, "Host: {words}"),
            Speaker::Guest => write_text!(f, "A guest: {words}"),
        }
    }
}
