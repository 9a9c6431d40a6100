//! Code page 437, the characters in the PC's font.

pub use dos_rt::cp437::{BACKSPACE, ESCAPE, decode, display, encode, encode_lossy};

/// Returns a letter in uppercase, if the font has it in both cases.
/// `char::to_uppercase` would put Unicode's tables in the 64 KB data segment.
pub fn capital(letter: char) -> char {
    const PAIRS: [(char, char); 8] =
        [('ç', 'Ç'), ('ü', 'Ü'), ('é', 'É'), ('ä', 'Ä'), ('å', 'Å'), ('æ', 'Æ'), ('ö', 'Ö'), ('ñ', 'Ñ')];
    PAIRS.iter().find(|&&(lower, _)| lower == letter).map_or(letter.to_ascii_uppercase(), |&(_, upper)| upper)
}
