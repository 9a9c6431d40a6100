//! Accented letters as the plain ones that any keyboard has.

use heapless::Vec;

/// The capitals for U+00C0 to U+017F. A space marks what is not one letter.
const PLAIN: &[u8; 192] = b"\
    AAAAAA CEEEEIIIIDNOOOOO OUUUUY  AAAAAA CEEEEIIIIDNOOOOO OUUUUY Y\
    AAAAAACCCCCCCCDDDDEEEEEEEEEEGGGGGGGGHHHHIIIIIIIIII  JJKKKLLLLLLL\
    LLLNNNNNNNNNOOOOOO  RRRRRRSSSSSSSSTTTTTTUUUUUUUUUUUUWWYYYZZZZZZS";

/// The capitals or the hyphen that a character stands for. An accent on its own stands for nothing.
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
        '\u{C0}'..='\u{17F}' => &[Some(PLAIN[character as usize - 0xC0]).filter(|&code| code != b' ')?],
        '\u{300}'..='\u{36F}' => b"",
        _ => return None,
    };
    Vec::from_slice(codes).ok()
}
