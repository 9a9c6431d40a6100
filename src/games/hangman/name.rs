//! The players' names.

use core::fmt::{self, Display};

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::text::{self, cp858};

/// This includes the person who sets the words.
pub const MAX_PLAYERS: usize = 15;

pub type Names = Vec<Name, MAX_PLAYERS>;

/// Stored in code page 437, one byte a character, so that thirty names fit in a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(Vec<u8, { Name::MAX_LENGTH }, u8>);

impl Name {
    pub const MAX_LENGTH: usize = 20;
    /// A character of code page 437 takes up to three bytes in UTF-8.
    pub(super) const MAX_UTF8_LENGTH: usize = 3 * Self::MAX_LENGTH;

    /// Cuts off a long name, and writes `?` for a character that the screen cannot show.
    pub fn new(name: impl Display) -> Self {
        let name = text::format::<{ Self::MAX_UTF8_LENGTH }>(name);
        let encode = |character| cp858::encode(character).filter(|&code| code >= b' ').unwrap_or(b'?');
        Self(name.chars().take(Self::MAX_LENGTH).map(encode).collect())
    }

    /// Returns the name of a guesser who did not give one.
    pub(super) fn numbered(number: usize) -> Self {
        Self::new(text!("Player {number}"))
    }

    /// Returns it in code page 437.
    pub(super) fn codes(&self) -> &[u8] {
        &self.0
    }

    /// In screen columns.
    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    pub(super) fn eq_ignore_case(&self, other: &Self) -> bool {
        let capital = |&code: &u8| cp858::capital(cp858::decode(code));
        self.0.iter().map(capital).eq(other.0.iter().map(capital))
    }

    /// Whether it is free of control codes, which only a damaged save could contain.
    pub(super) fn is_legal(&self) -> bool {
        self.0.iter().all(|&code| code >= b' ')
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        cp858::display(&self.0).fmt(f)
    }
}
