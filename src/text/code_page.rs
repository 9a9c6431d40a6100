//! The code pages of text files from before Unicode.

use serde::{Deserialize, Serialize};
use yore::code_pages::{CP850, CP1252};

/// Nothing in a file says which of these it uses, so only a person can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CodePage {
    /// Code page 850. It has each Latin letter of code page 437 at the same code.
    Dos,
    /// Code page 1252.
    Windows,
}

impl CodePage {
    pub fn decode(self, byte: u8) -> char {
        match self {
            Self::Dos => CP850.decode_byte(byte),
            Self::Windows => CP1252.decode_byte(byte),
        }
    }
}
