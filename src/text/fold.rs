//! Spelling letters in ASCII, for a keyboard or a font that lacks them.

use heapless::Vec;

/// The unaccented letter for each of U+00C0 to U+017F, or a space if it is not a single letter.
static LATIN: [u8; 192] = *b"\
    AAAAAA CEEEEIIIIDNOOOOO OUUUUY  aaaaaa ceeeeiiiidnooooo ouuuuy y\
    AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIi  JjKkkLlLlLlL\
    lLlNnNnNnnNnOoOoOo  RrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

/// The unaccented capital for each pair of a capital and a small letter from U+1E00 on, or a space.
/// Most of Vietnamese is here.
static LATIN_PAIRS: [u8; 125] = *b"\
    ABBBCDDDDDEEEEEFGHHHHHIIKKKLLLLMMMNNNNOOOOPPRRRRSSSSSTTTTUUUUUVV\
    WWWWWXXYZZZ     AAAAAAAAAAAAEEEEEEEEIIOOOOOOOOOOOOUUUUUUUYYYY";

/// The spellings of U+0430 to U+045F, separated by commas.
const CYRILLIC: &str = "a,b,v,g,d,e,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya,\
    e,yo,dj,gj,ye,dz,i,yi,j,lj,nj,c,kj,i,u,dz";

/// The spellings of U+03AC to U+03CE, separated by commas.
const GREEK: &str = "a,e,i,i,y,a,v,g,d,e,z,i,th,i,k,l,m,n,x,o,p,r,s,s,t,y,f,ch,ps,o,i,y,o,y,o";

/// Returns a Latin letter as unaccented ASCII in the same case, and a combining accent as an empty list.
pub(super) fn remove_accent(character: char) -> Option<Vec<u8, 2>> {
    let codes: &[u8] = match character {
        'A'..='Z' | 'a'..='z' => &[character as u8],
        'Æ' => b"Ae",
        'æ' => b"ae",
        'Œ' => b"Oe",
        'œ' => b"oe",
        'Ĳ' => b"IJ",
        'ĳ' => b"ij",
        'Þ' => b"Th",
        'þ' => b"th",
        'ẞ' => b"SS",
        'ß' => b"ss",
        'Ș' => b"S",
        'ș' => b"s",
        'Ț' => b"T",
        'ț' => b"t",
        'Ơ' => b"O",
        'ơ' => b"o",
        'Ư' => b"U",
        'ư' => b"u",
        'Ə' => b"E",
        'ə' => b"e",
        '\u{C0}'..='\u{17F}' => &[LATIN[character as usize - 0xC0]],
        '\u{1CD}'..='\u{1DC}' => &[b"AaIiOoUuUuUuUuUu"[character as usize - 0x1CD]],
        '\u{300}'..='\u{36F}' => b"",
        '\u{1E00}'..='\u{1EF9}' => {
            let offset = character as usize - 0x1E00;
            let capital = LATIN_PAIRS[offset / 2];
            &[if offset.is_multiple_of(2) { capital } else { capital.to_ascii_lowercase() }]
        }
        _ => return None,
    };
    if codes == b" " { None } else { Vec::from_slice(codes).ok() }
}

/// Returns a Latin letter as unaccented ASCII capitals, a dash as `-`, and a combining accent as an empty list.
/// Returns `None` for any other character.
pub fn fold(character: char) -> Option<Vec<u8, 2>> {
    if matches!(character, '-' | '\u{2010}'..='\u{2013}') {
        return Some(Vec::from_array([b'-']));
    }
    let mut codes = remove_accent(character)?;
    codes.make_ascii_uppercase();
    Some(codes)
}

/// Returns a Greek or Cyrillic letter in Latin letters, in the same case.
pub(super) fn transliterate(character: char) -> Option<Vec<u8, 4>> {
    /// From a capital to its small letter, in the main part of both alphabets.
    const TO_SMALL: u32 = 0x20;
    let code = u32::from(character);
    let small = match character {
        'Α'..='Ϋ' | 'А'..='Я' => code + TO_SMALL,
        'Ѐ'..='Џ' => code - u32::from('Ѐ') + u32::from('ѐ'),
        'Ά' => 'ά'.into(),
        'Έ' => 'έ'.into(),
        'Ή' | 'Ί' => 'ί'.into(),
        'Ό' | 'Ώ' => 'ό'.into(),
        'Ύ' => 'ύ'.into(),
        _ => code,
    };
    let (spellings, first) = match char::from_u32(small)? {
        'ά'..='ώ' => (GREEK, 'ά'),
        'а'..='џ' => (CYRILLIC, 'а'),
        _ => return None,
    };
    let spelling = spellings.as_bytes().split(|&byte| byte == b',').nth((small - u32::from(first)) as usize)?;
    let mut codes = Vec::from_slice(spelling).ok()?;
    if small != code
        && let Some(initial) = codes.first_mut()
    {
        initial.make_ascii_uppercase();
    }
    Some(codes)
}
