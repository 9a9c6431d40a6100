//! Code page 437, the characters in the PC's font.

use core::fmt::{self, Display, Write};

/// The control code that the Backspace key types.
pub const BACKSPACE: u8 = 0x08;
/// The control code that the Esc key types.
pub const ESCAPE: u8 = 0x1B;

/// What the screen shows for codes 0 to 31.
#[rustfmt::skip]
static LOW: [u16; 32] = narrow([
    ' ', '☺', '☻', '♥', '♦', '♣', '♠', '•', '◘', '○', '◙', '♂', '♀', '♪', '♫', '☼',
    '►', '◄', '↕', '‼', '¶', '§', '▬', '↨', '↑', '↓', '→', '←', '∟', '↔', '▲', '▼',
]);

/// What the screen shows for codes 128 to 255.
#[rustfmt::skip]
static HIGH: [u16; 128] = narrow([
    'Ç', 'ü', 'é', 'â', 'ä', 'à', 'å', 'ç', 'ê', 'ë', 'è', 'ï', 'î', 'ì', 'Ä', 'Å',
    'É', 'æ', 'Æ', 'ô', 'ö', 'ò', 'û', 'ù', 'ÿ', 'Ö', 'Ü', '¢', '£', '¥', '₧', 'ƒ',
    'á', 'í', 'ó', 'ú', 'ñ', 'Ñ', 'ª', 'º', '¿', '⌐', '¬', '½', '¼', '¡', '«', '»',
    '░', '▒', '▓', '│', '┤', '╡', '╢', '╖', '╕', '╣', '║', '╗', '╝', '╜', '╛', '┐',
    '└', '┴', '┬', '├', '─', '┼', '╞', '╟', '╚', '╔', '╩', '╦', '╠', '═', '╬', '╧',
    '╨', '╤', '╥', '╙', '╘', '╒', '╓', '╫', '╪', '┘', '┌', '█', '▄', '▌', '▐', '▀',
    'α', 'ß', 'Γ', 'π', 'Σ', 'σ', 'µ', 'τ', 'Φ', 'Θ', 'Ω', 'δ', '∞', 'φ', 'ε', '∩',
    '≡', '±', '≥', '≤', '⌠', '⌡', '÷', '≈', '°', '∙', '·', '√', 'ⁿ', '²', '■', '\u{a0}',
]);

/// Halves the size of a table. Every character in the font is below U+10000.
const fn narrow<const N: usize>(characters: [char; N]) -> [u16; N] {
    let mut table = [0; N];
    let mut index = 0;
    while index < N {
        table[index] = characters[index] as u16;
        index += 1;
    }
    table
}

/// Every character beyond ASCII with its code, sorted for a binary search. A `const` block has no `sort`,
/// so this is an insertion sort.
static BY_CHARACTER: [(u16, u8); 160] = {
    let mut table = [(0, 0); 160];
    let mut filled = 0;
    let mut code = 0;
    while code < u8::MAX {
        code += 1;
        let entry = (decode(code) as u16, code);
        if entry.0 < 0x80 {
            continue;
        }
        let mut index = filled;
        while index > 0 && table[index - 1].0 > entry.0 {
            table[index] = table[index - 1];
            index -= 1;
        }
        table[index] = entry;
        filled += 1;
    }
    table
};

/// Returns the character that the screen shows for a code.
pub const fn decode(code: u8) -> char {
    let unit = match code {
        0..0x20 => LOW[code as usize],
        0x20..0x7F => return code as char,
        0x7F => return '⌂',
        0x80.. => HIGH[code as usize - 0x80],
    };
    char::from_u32(unit as u32).expect("the tables hold characters")
}

/// Returns the code for a character, if the font has it.
#[inline]
pub fn encode(character: char) -> Option<u8> {
    if character.is_ascii() { Some(character as u8) } else { search(character) }
}

/// Returns the code for a character, or for `?` if the font lacks it.
pub fn encode_lossy(character: char) -> u8 {
    encode(character).unwrap_or(b'?')
}

fn search(character: char) -> Option<u8> {
    let wanted = u16::try_from(character).ok()?;
    let found = BY_CHARACTER.binary_search_by_key(&wanted, |&(character, _)| character).ok()?;
    Some(BY_CHARACTER[found].1)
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
