//! Code page 437, the characters in the PC's font.

/// The control code that the Backspace key types.
pub const BACKSPACE: u8 = 0x08;
/// The control code that the Esc key types.
pub const ESCAPE: u8 = 0x1B;

/// What the screen shows for codes 0 to 31.
#[rustfmt::skip]
const LOW: [char; 32] = [
    ' ', '☺', '☻', '♥', '♦', '♣', '♠', '•', '◘', '○', '◙', '♂', '♀', '♪', '♫', '☼',
    '►', '◄', '↕', '‼', '¶', '§', '▬', '↨', '↑', '↓', '→', '←', '∟', '↔', '▲', '▼',
];

/// Codes 128 to 255.
#[rustfmt::skip]
const HIGH: [char; 128] = [
    'Ç', 'ü', 'é', 'â', 'ä', 'à', 'å', 'ç', 'ê', 'ë', 'è', 'ï', 'î', 'ì', 'Ä', 'Å',
    'É', 'æ', 'Æ', 'ô', 'ö', 'ò', 'û', 'ù', 'ÿ', 'Ö', 'Ü', '¢', '£', '¥', '₧', 'ƒ',
    'á', 'í', 'ó', 'ú', 'ñ', 'Ñ', 'ª', 'º', '¿', '⌐', '¬', '½', '¼', '¡', '«', '»',
    '░', '▒', '▓', '│', '┤', '╡', '╢', '╖', '╕', '╣', '║', '╗', '╝', '╜', '╛', '┐',
    '└', '┴', '┬', '├', '─', '┼', '╞', '╟', '╚', '╔', '╩', '╦', '╠', '═', '╬', '╧',
    '╨', '╤', '╥', '╙', '╘', '╒', '╓', '╫', '╪', '┘', '┌', '█', '▄', '▌', '▐', '▀',
    'α', 'ß', 'Γ', 'π', 'Σ', 'σ', 'µ', 'τ', 'Φ', 'Θ', 'Ω', 'δ', '∞', 'φ', 'ε', '∩',
    '≡', '±', '≥', '≤', '⌠', '⌡', '÷', '≈', '°', '∙', '·', '√', 'ⁿ', '²', '■', '\u{a0}',
];

/// Every character beyond ASCII with its code, sorted for a binary search.
const BY_CHARACTER: [(u16, u8); 160] = {
    let mut table = [(0, 0); 160];
    let mut filled = 0;
    let mut code = 0;
    while code < u8::MAX {
        code += 1;
        let entry = (decode(code) as u16, code);
        if entry.0 < 0x80 {
            continue;
        }
        let mut place = filled;
        while place > 0 && table[place - 1].0 > entry.0 {
            table[place] = table[place - 1];
            place -= 1;
        }
        table[place] = entry;
        filled += 1;
    }
    table
};

/// The character that the screen shows for a code.
pub const fn decode(code: u8) -> char {
    match code {
        0..0x20 => LOW[code as usize],
        0x20..0x7F => code as char,
        0x7F => '⌂',
        0x80.. => HIGH[code as usize - 0x80],
    }
}

/// The code for a character, if the font has it.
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
    let found = BY_CHARACTER.binary_search_by_key(&wanted, |entry| entry.0).ok()?;
    Some(BY_CHARACTER[found].1)
}

/// Shows text that is kept as codes, with 10 as the end of a line.
pub fn display(codes: &[u8]) -> impl core::fmt::Display {
    use core::fmt::Write;
    core::fmt::from_fn(move |f| {
        codes.iter().try_for_each(|&code| f.write_char(if code == b'\n' { '\n' } else { decode(code) }))
    })
}

/// The capital of a letter, for the letters that the font has in both cases.
/// `char::to_uppercase` would bring all of Unicode's tables into 64 KB.
pub fn capital(letter: char) -> char {
    const PAIRS: [(char, char); 8] =
        [('ç', 'Ç'), ('ü', 'Ü'), ('é', 'É'), ('ä', 'Ä'), ('å', 'Å'), ('æ', 'Æ'), ('ö', 'Ö'), ('ñ', 'Ñ')];
    PAIRS.iter().find(|pair| pair.0 == letter).map_or(letter.to_ascii_uppercase(), |pair| pair.1)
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
