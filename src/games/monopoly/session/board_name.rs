//! Which board file a game uses.

use serde::{Deserialize, Serialize};

use crate::dos::cp437;
use crate::machine::FileName;
use crate::text;

const MAX_LENGTH: usize = 8;

/// A board file's name without its extension, in code page 437, padded with zeros.
///
/// All zeros is the standard board, so that is what a record from before there were boards reads as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BoardName([u8; MAX_LENGTH]);

impl BoardName {
    pub const EXTENSION: &str = "BRD";

    /// Takes an 8.3 name, such as `LONDON.BRD`.
    pub fn of_file(file: &str) -> Self {
        let mut codes = [0; MAX_LENGTH];
        for (code, character) in codes.iter_mut().zip(file.chars().take_while(|&character| character != '.')) {
            *code = cp437::encode_lossy(character);
        }
        Self(codes)
    }

    /// Returns `None` for the standard board.
    pub fn file(&self) -> Option<FileName> {
        let stem = self.0.split(|&code| code == 0).next().filter(|stem| !stem.is_empty())?;
        Some(text::format(english!("{}.{}", cp437::display(stem), Self::EXTENSION)))
    }

    /// Returns whether it can only be a file beside the program.
    pub fn is_valid(&self) -> bool {
        self.0.iter().all(|code| !matches!(code, 1..b' ' | b'.' | b'/' | b'\\' | b':'))
    }
}
