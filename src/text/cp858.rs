//! Code page 858, the characters on the games' screen: the letters of Western Europe, and the euro.
//!
//! It is the PC's own code page 437 with 47 codes changed. Only the changes are kept here, to spare the data segment.

use core::fmt::{self, Display, Write};
use core::sync::atomic::{AtomicBool, Ordering};

use crate::dos::cp437;
pub use crate::dos::cp437::{BACKSPACE, ESCAPE};

/// A code that has another character than in code page 437.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct Change {
    pub(crate) code: u8,
    character: u16,
    /// The code in code page 437 that is most like the new character.
    pub(crate) nearest_in_437: u8,
    /// The code in this code page that is most like the old character.
    nearest_to_old: u8,
}

const fn change(code: u8, character: char, nearest_in_437: u8, nearest_to_old: u8) -> Change {
    Change { code, character: character as u16, nearest_in_437, nearest_to_old }
}

/// Each comment is the old character.
pub(crate) static CHANGES: [Change; 47] = [
    change(0x9B, 'ø', b'o', 0xBD),      // ¢
    change(0x9D, 'Ø', b'O', 0xBE),      // ¥
    change(0x9E, '×', b'x', b'P'),      // ₧
    change(0xA9, '®', b'R', 0xAA),      // ⌐
    change(0xB5, 'Á', b'A', 0xB4),      // ╡
    change(0xB6, 'Â', b'A', 0xB9),      // ╢
    change(0xB7, 'À', b'A', 0xBF),      // ╖
    change(0xB8, '©', b'C', 0xBF),      // ╕
    change(0xBD, '¢', 0x9B, 0xD9),      // ╜
    change(0xBE, '¥', 0x9D, 0xD9),      // ╛
    change(0xC6, 'ã', b'a', 0xC3),      // ╞
    change(0xC7, 'Ã', b'A', 0xCC),      // ╟
    change(0xCF, '¤', b'*', 0xC1),      // ╧
    change(0xD0, 'ð', b'd', 0xC1),      // ╨
    change(0xD1, 'Ð', b'D', 0xC2),      // ╤
    change(0xD2, 'Ê', b'E', 0xC2),      // ╥
    change(0xD3, 'Ë', b'E', 0xC0),      // ╙
    change(0xD4, 'È', b'E', 0xC0),      // ╘
    change(0xD5, '€', b'E', 0xDA),      // ╒
    change(0xD6, 'Í', b'I', 0xDA),      // ╓
    change(0xD7, 'Î', b'I', 0xC5),      // ╫
    change(0xD8, 'Ï', b'I', 0xC5),      // ╪
    change(0xDD, '¦', b'|', 0xDB),      // ▌
    change(0xDE, 'Ì', b'I', 0xDB),      // ▐
    change(0xE0, 'Ó', b'O', b'a'),      // α
    change(0xE2, 'Ô', b'O', b'G'),      // Γ
    change(0xE3, 'Ò', b'O', b'p'),      // π
    change(0xE4, 'õ', b'o', b'S'),      // Σ
    change(0xE5, 'Õ', b'O', b's'),      // σ
    change(0xE7, 'þ', b't', b't'),      // τ
    change(0xE8, 'Þ', b'T', b'F'),      // Φ
    change(0xE9, 'Ú', b'U', b'T'),      // Θ
    change(0xEA, 'Û', b'U', b'O'),      // Ω
    change(0xEB, 'Ù', b'U', b'd'),      // δ
    change(0xEC, 'ý', b'y', b'8'),      // ∞
    change(0xED, 'Ý', b'Y', b'f'),      // φ
    change(0xEE, '¯', b'-', b'e'),      // ε
    change(0xEF, '´', b'\'', b'n'),     // ∩
    change(0xF0, '\u{AD}', b'-', b'='), // ≡
    change(0xF2, '‗', b'_', b'>'),      // ≥
    change(0xF3, '¾', b'?', b'<'),      // ≤
    change(0xF4, '¶', 0x14, 0xB3),      // ⌠
    change(0xF5, '§', 0x15, 0xB3),      // ⌡
    change(0xF7, '¸', b',', b'~'),      // ≈
    change(0xF9, '¨', b'"', 0xFA),      // ∙
    change(0xFB, '¹', b'1', b'v'),      // √
    change(0xFC, '³', b'3', b'n'),      // ⁿ
];

/// A bit for each code in [`CHANGES`], so that drawing needs no search for the others.
static CHANGED_CODES: [u8; 32] = {
    let mut bits = [0; _];
    let mut index = 0;
    while index < CHANGES.len() {
        let code = CHANGES[index].code;
        bits[code as usize / 8] |= 1 << (code % 8);
        index += 1;
    }
    bits
};

#[inline(always)]
fn is_changed(code: u8) -> bool {
    CHANGED_CODES[usize::from(code / 8)] & 1 << (code % 8) != 0
}

#[inline(always)]
fn change_at(code: u8) -> Option<&'static Change> {
    if is_changed(code) { CHANGES.iter().find(|change| change.code == code) } else { None }
}

/// Returns the character that the screen shows for a code.
pub fn decode(code: u8) -> char {
    change_at(code).and_then(|change| char::from_u32(change.character.into())).unwrap_or_else(|| cp437::decode(code))
}

/// Returns the code for a character, if the screen has it.
#[inline]
pub fn encode(character: char) -> Option<u8> {
    if character.is_ascii() { Some(character as u8) } else { search(character) }
}

fn search(character: char) -> Option<u8> {
    match cp437::encode(character) {
        // These two are also among the control codes, which a text cannot hold.
        Some(code) if !is_changed(code) && !matches!(character, '¶' | '§') => Some(code),
        _ => {
            CHANGES.iter().find(|change| u32::from(change.character) == u32::from(character)).map(|change| change.code)
        }
    }
}

/// Like [`encode`], but it also takes every character of code page 437, which a file's name or an old save may have.
pub fn encode_nearest(character: char) -> Option<u8> {
    encode(character).or_else(|| cp437::encode(character).map(from_dos))
}

/// Returns the [nearest](encode_nearest) code for a character, or else the code for `?`.
#[inline]
pub fn encode_lossy(character: char) -> u8 {
    match character {
        '\0'..='\x7F' => character as u8,
        // Every screen has many of these, so they skip the search.
        '│' => 0xB3,
        '║' => 0xBA,
        '─' => 0xC4,
        '═' => 0xCD,
        '█' => 0xDB,
        '▄' => 0xDC,
        '▀' => 0xDF,
        '■' => 0xFE,
        _ => encode_nearest(character).unwrap_or(b'?'),
    }
}

/// Displays text that is stored as codes. Code 10 is a line ending, and not a glyph.
pub fn display(codes: &[u8]) -> impl Display {
    fmt::from_fn(move |f| {
        codes.iter().try_for_each(|&code| f.write_char(if code == b'\n' { '\n' } else { decode(code) }))
    })
}

const TO_SMALL: u8 = 0x20;

/// Returns a letter in uppercase, if the screen has it in both cases.
/// `char::to_uppercase` would put Unicode's tables in the 64 KB data segment.
pub fn capital(letter: char) -> char {
    match letter {
        'a'..='z' | 'à'..='ö' | 'ø'..='þ' => (letter as u8 - TO_SMALL).into(),
        _ => letter,
    }
}

/// The opposite of [`capital`].
pub fn small(letter: char) -> char {
    match letter {
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' => (letter as u8 + TO_SMALL).into(),
        _ => letter,
    }
}

/// Returns the code that is most like the character which a code has in code page 437.
pub fn from_437(code: u8) -> u8 {
    change_at(code).map_or(code, |change| change.nearest_to_old)
}

/// Returns the code in code page 437 that is most like a code's character.
#[inline]
pub fn to_437(code: u8) -> u8 {
    change_at(code).map_or(code, |change| change.nearest_in_437)
}

static IS_USED_BY_DOS: AtomicBool = AtomicBool::new(false);

/// Says which code page DOS uses for keys, names and texts. Any but 850 and 858, which differ only in the euro, is
/// taken for 437.
pub fn set_dos_code_page(number: u16) {
    IS_USED_BY_DOS.store(matches!(number, 850 | 858), Ordering::Relaxed);
}

/// Returns the character for a byte in [DOS's code page](set_dos_code_page).
pub fn decode_dos(byte: u8) -> char {
    if IS_USED_BY_DOS.load(Ordering::Relaxed) { decode(byte) } else { cp437::decode(byte) }
}

/// Returns the code that is most like a byte in [DOS's code page](set_dos_code_page).
pub fn from_dos(byte: u8) -> u8 {
    if IS_USED_BY_DOS.load(Ordering::Relaxed) { byte } else { from_437(byte) }
}

#[cfg(test)]
mod tests {
    use yore::code_pages::CP850;

    use super::*;

    #[test]
    fn it_is_code_page_850_with_the_euro() {
        for code in 0x80..=u8::MAX {
            let character = if code == 0xD5 { '€' } else { CP850.decode_byte(code) };
            assert_eq!((decode(code), encode(character), encode_lossy(character)), (character, Some(code), code));
        }
        assert_eq!(['♪', '╡', 'π', 'ı'].map(encode), [Some(0x0D), None, None, None]);
    }

    #[test]
    fn every_pair_of_letters_has_its_capital() {
        for letter in (1..=u8::MAX).map(decode) {
            let upper: Vec<char> = letter.to_uppercase().collect();
            let expected = if upper.len() == 1 && encode(upper[0]).is_some() { upper[0] } else { letter };
            assert_eq!(capital(letter), expected);
        }
    }

    #[test]
    fn a_character_that_both_code_pages_have_survives_either_way() {
        for code in b' '..=u8::MAX {
            if encode(cp437::decode(code)).is_some() {
                assert_eq!(decode(from_437(code)), cp437::decode(code));
            }
            if cp437::encode(decode(code)).is_some() {
                assert_eq!(cp437::decode(to_437(code)), decode(code));
            }
        }
    }

    #[test]
    fn the_others_become_what_is_most_like_them() {
        assert_eq!(display(&['₧', 'Σ', '≥', '╒', '猫'].map(encode_lossy)).to_string(), "PS>┌?");
        assert_eq!(cp437::display(&['Á', 'ø', '€', 'ã'].map(encode_lossy).map(to_437)).to_string(), "AoEa");
    }
}
