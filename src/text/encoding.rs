//! How the bytes of a text file stand for characters. Every reader of text decodes through [`Encoding::decode`].

use heapless::Vec;
use serde::{Deserialize, Serialize};
use yore::code_pages::CP1252;

use super::cp858;

pub(super) const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// The most bytes that a character takes, in any encoding.
pub const MAX_CHARACTER_SIZE: usize = 4;

/// Returns the character for a byte above 127. A program contains only the tables whose functions it names.
pub type ByteDecoder = fn(u8) -> char;

#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    CodePage(ByteDecoder),
}

/// The first of some bytes that are not a character in their encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadByte(pub u8);

impl Encoding {
    /// Returns the encoding that a file's first bytes prove: by a byte order mark, or by the zeros of UTF-16.
    pub fn shown_by(start: &[u8]) -> Option<Self> {
        match start {
            [0xEF, 0xBB, 0xBF, ..] => Some(Self::Utf8),
            [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(Self::Utf16Le),
            [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(Self::Utf16Be),
            _ => None,
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16Le | Self::Utf16Be)
    }

    /// Returns the first character and its size in bytes, or `None` if the bytes end before it does.
    pub fn decode(self, bytes: &[u8]) -> Option<(Result<char, BadByte>, usize)> {
        let first = *bytes.first()?;
        let bytes = &bytes[..bytes.len().min(MAX_CHARACTER_SIZE)];
        let join = match self {
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
            _ if first.is_ascii() => return Some((Ok(first.into()), 1)),
            Self::CodePage(decode) => return Some((Ok(decode(first)), 1)),
            Self::Utf8 => {
                return match str::from_utf8(&bytes[..bytes.len().min(first.leading_ones() as usize)]) {
                    Ok(text) => Some((Ok(text.chars().next()?), text.len())),
                    Err(error) => error.error_len().map(|_| (Err(BadByte(first)), 1)),
                };
            }
        };
        match char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| join(pair))).next()? {
            Ok(character) => Some((Ok(character), 2 * character.len_utf16())),
            Err(_) => (bytes.len() == MAX_CHARACTER_SIZE).then_some((Err(BadByte(first)), 2)),
        }
    }

    /// Returns a character's bytes, or `None` if a code page lacks it.
    pub fn encode(self, character: char) -> Option<Vec<u8, MAX_CHARACTER_SIZE>> {
        let split = match self {
            Self::Utf16Le => u16::to_le_bytes,
            Self::Utf16Be => u16::to_be_bytes,
            Self::CodePage(decode) if !character.is_ascii() => {
                return (0x80..=u8::MAX).find(|&byte| decode(byte) == character).map(|byte| [byte].into());
            }
            _ => return Vec::from_slice(character.encode_utf8(&mut [0; MAX_CHARACTER_SIZE]).as_bytes()).ok(),
        };
        Some(character.encode_utf16(&mut [0; 2]).iter().flat_map(|&unit| split(unit)).collect())
    }
}

/// Where a file that is not Unicode came from. Nothing in the file says so, and only a person can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CodePage {
    /// Code page 858. It has each Latin letter of code page 437 at the same code.
    Dos,
    /// Code page 1252.
    Windows,
}

impl CodePage {
    #[inline(always)] // So that a program that names one of them contains only its table.
    pub fn decoder(self) -> ByteDecoder {
        match self {
            Self::Dos => cp858::decode,
            Self::Windows => |byte| CP1252.decode_byte(byte),
        }
    }
}
