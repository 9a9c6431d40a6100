//! Code page 437, the characters in the PC's font.
//!
//! ```
//! use dos_rt::cp437;
//!
//! assert_eq!(cp437::encode('é'), Some(0x82));
//! assert_eq!(cp437::decode(0xDB), '█');
//! ```

use core::fmt::{self, Display, Write};

include!(concat!(env!("OUT_DIR"), "/cp437_tables.rs"));

/// The control code that the Backspace key types.
pub const BACKSPACE: u8 = 0x08;
/// The control code that the Esc key types.
pub const ESCAPE: u8 = 0x1B;

/// Returns the character that the screen shows for a code.
pub fn decode(code: u8) -> char {
    char::from_u32(CHARACTERS[usize::from(code)].into()).unwrap_or(' ')
}

/// Returns the code for a character, if the font has it.
#[inline]
pub fn encode(character: char) -> Option<u8> {
    if character.is_ascii() { Some(character as u8) } else { search(character) }
}

fn search(character: char) -> Option<u8> {
    let found = SORTED_CHARACTERS.binary_search(&u16::try_from(character).ok()?).ok()?;
    SORTED_CODES.get(found).copied()
}

/// Returns the code for a character, or for `?` if the font lacks it.
pub fn encode_lossy(character: char) -> u8 {
    encode(character).unwrap_or(b'?')
}

/// Displays text that is stored as codes. Code 10 is a line ending, and not a glyph.
pub fn display(codes: &[u8]) -> impl Display {
    fmt::from_fn(move |f| {
        for &code in codes {
            f.write_char(if code == b'\n' { '\n' } else { decode(code) })?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_survives_a_round_trip() {
        for code in 1..=u8::MAX {
            assert_eq!(encode(decode(code)), Some(code));
        }
    }

    #[test]
    fn known_characters_have_their_codes() {
        assert_eq!(['é', '╔', '█', '♪', '€'].map(encode), [Some(0x82), Some(0xC9), Some(0xDB), Some(0x0D), None]);
    }
}
