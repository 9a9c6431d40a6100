//! The players' names.

use core::fmt::{self, Display};

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::text::{self, cp858};

/// This includes the person who sets the words.
pub const MAX_PLAYERS: usize = 15;

pub type Names = Vec<Name, MAX_PLAYERS>;

/// In code page 858, one byte a character, so that thirty names fit in a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredName", into = "StoredName")]
pub struct Name(Vec<u8, { Name::MAX_LENGTH }, u8>);

/// A name's codes and then [`IS_858`]. Without that mark it is from an earlier release, and in DOS's code page.
#[derive(Serialize, Deserialize)]
struct StoredName(Vec<u8, { Name::MAX_LENGTH + 1 }, u8>);

const IS_858: u8 = 1;

impl From<Name> for StoredName {
    fn from(name: Name) -> Self {
        Self(name.0.iter().copied().chain([IS_858]).collect())
    }
}

impl From<StoredName> for Name {
    fn from(StoredName(mut codes): StoredName) -> Self {
        if codes.last() == Some(&IS_858) {
            codes.pop();
        } else {
            for code in &mut codes {
                *code = cp858::from_dos(*code);
            }
        }
        Self(codes.iter().copied().take(Self::MAX_LENGTH).collect())
    }
}

impl Name {
    pub const MAX_LENGTH: usize = 20;
    /// A character of code page 858 takes up to three bytes in UTF-8.
    pub(super) const MAX_UTF8_LENGTH: usize = 3 * Self::MAX_LENGTH;

    /// Cuts off a long name, and writes `?` for a character that the screen cannot show.
    pub fn new(name: impl Display) -> Self {
        let name = text::format::<{ Self::MAX_UTF8_LENGTH }>(name);
        let encode = |character| cp858::encode(character).filter(|&code| code >= b' ').unwrap_or(b'?');
        Self(name.chars().take(Self::MAX_LENGTH).map(encode).collect())
    }

    /// Returns the name of a guesser who did not give one.
    pub(super) fn numbered(number: usize) -> Self {
        // Translators: a name, of at most 20 columns.
        Self::new(text!("Player {number}"))
    }

    /// Returns it in code page 858.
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
