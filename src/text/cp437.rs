//! Code page 437, the characters in the PC's font.

pub use dos_rt::cp437::{BACKSPACE, ESCAPE, decode, display, encode, encode_lossy};

/// Returns the code for a letter that is followed by a combining accent, if the font has the two as one character.
pub fn with_accent(letter: u8, accent: char) -> Option<u8> {
    let (plain, accented) = match accent {
        '\u{300}' => ("aeiou", "àèìòù"),
        '\u{301}' => ("aeiouE", "áéíóúÉ"),
        '\u{302}' => ("aeiou", "âêîôû"),
        '\u{303}' => ("nN", "ñÑ"),
        '\u{308}' => ("aeiouyAOU", "äëïöüÿÄÖÜ"),
        '\u{30A}' => ("aA", "åÅ"),
        '\u{327}' => ("cC", "çÇ"),
        _ => return None,
    };
    plain.bytes().zip(accented.chars()).find(|&(code, _)| code == letter).and_then(|(_, both)| encode(both))
}

/// Returns a letter in uppercase, if the font has it in both cases.
/// `char::to_uppercase` would put Unicode's tables in the 64 KB data segment.
pub fn capital(letter: char) -> char {
    const PAIRS: [(char, char); 8] =
        [('ç', 'Ç'), ('ü', 'Ü'), ('é', 'É'), ('ä', 'Ä'), ('å', 'Å'), ('æ', 'Æ'), ('ö', 'Ö'), ('ñ', 'Ñ')];
    PAIRS.iter().find(|&&(lower, _)| lower == letter).map_or(letter.to_ascii_uppercase(), |&(_, upper)| upper)
}
