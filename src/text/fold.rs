//! Removing accents, so that a letter can be typed on any keyboard.

use heapless::Vec;

/// The unaccented capital for each of U+00C0 to U+017F, or a space if it is not a single letter.
const PLAIN: &[u8; 192] = b"\
    AAAAAA CEEEEIIIIDNOOOOO OUUUUY  AAAAAA CEEEEIIIIDNOOOOO OUUUUY Y\
    AAAAAACCCCCCCCDDDDEEEEEEEEEEGGGGGGGGHHHHIIIIIIIIII  JJKKKLLLLLLL\
    LLLNNNNNNNNNOOOOOO  RRRRRRSSSSSSSSTTTTTTUUUUUUUUUUUUWWYYYZZZZZZS";

/// Returns a letter as unaccented ASCII capitals, a dash as `-`, and a combining accent as an empty list.
/// Returns `None` for any other character.
pub fn fold(character: char) -> Option<Vec<u8, 2>> {
    let codes: &[u8] = match character {
        'A'..='Z' | 'a'..='z' => &[character.to_ascii_uppercase() as u8],
        '-' | '\u{2010}'..='\u{2013}' => b"-",
        'Æ' | 'æ' => b"AE",
        'Œ' | 'œ' => b"OE",
        'Ĳ' | 'ĳ' => b"IJ",
        'Þ' | 'þ' => b"TH",
        'ß' | 'ẞ' => b"SS",
        'Ș' | 'ș' => b"S",
        'Ț' | 'ț' => b"T",
        '\u{C0}'..='\u{17F}' => match &PLAIN[character as usize - 0xC0] {
            b' ' => return None,
            letter => core::slice::from_ref(letter),
        },
        '\u{300}'..='\u{36F}' => b"",
        _ => return None,
    };
    Vec::from_slice(codes).ok()
}
