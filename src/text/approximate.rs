//! Converting text from elsewhere to what the screen can show.

use heapless::Vec;

use super::cp858;
use super::fold::{remove_accent, transliterate};
use crate::dos::cp437;

/// Returns the codes of code page 858 that stand for a character that was typed, pasted or read from a file.
///
/// If the screen lacks the character, they are the nearest ASCII: `"` for a curly quote, `L` for `Ł`, a space for a tab,
/// and nothing for an invisible mark. Returns `None` if nothing is near, and for a control character other than `\n`.
pub(crate) fn approximate(character: char) -> Option<Vec<u8, 4>> {
    let from_437 = || cp437::encode(character).map(cp858::from_437);
    let codes: &[u8] = match character {
        '\n' => b"\n",
        '\t' | '\x0C' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => b" ",
        '\0'..' ' | '\x7F' => return None,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => b"",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => b"-",
        '´' | '\u{2BB}' | '\u{2BC}' | '\u{2018}'..='\u{201B}' | '\u{2032}' => b"'",
        '\u{201C}'..='\u{201F}' | '\u{2033}' => b"\"",
        '•' => b"*",
        '…' => b"...",
        'π' => b"pi",
        // The codes below a space have glyphs too, but in a file they are control codes.
        _ => match cp858::encode(character).or_else(from_437).filter(|&code| code >= b' ') {
            Some(code) => &[code],
            None => &remove_accent(character)?,
        },
    };
    Vec::from_slice(codes).ok()
}

/// Like [`approximate`] for a name, in which Greek and Cyrillic are spelled in Latin letters.
pub(crate) fn for_screen(character: char) -> Option<Vec<u8, 4>> {
    transliterate(character).or_else(|| approximate(character))
}

/// Returns the one character for a letter that is followed by a combining accent, if Latin-1 has it.
pub(crate) fn compose(letter: char, accent: char) -> Option<char> {
    /// From a capital to its small letter, in ASCII and in Latin-1.
    const TO_SMALL: u8 = 0x20;
    let (plain, accented) = match accent {
        '\u{308}' if letter == 'y' => return Some('ÿ'),
        '\u{300}' => ("AEIOU", "ÀÈÌÒÙ"),
        '\u{301}' => ("AEIOUY", "ÁÉÍÓÚÝ"),
        '\u{302}' => ("AEIOU", "ÂÊÎÔÛ"),
        '\u{303}' => ("ANO", "ÃÑÕ"),
        '\u{308}' => ("AEIOU", "ÄËÏÖÜ"),
        '\u{30A}' => ("A", "Å"),
        '\u{327}' => ("C", "Ç"),
        _ => return None,
    };
    let (_, capital) = plain.chars().zip(accented.chars()).find(|(plain, _)| plain.eq_ignore_ascii_case(&letter))?;
    Some(if letter.is_ascii_lowercase() { (capital as u8 | TO_SMALL).into() } else { capital })
}

/// Returns the characters with each letter and combining accent [composed](compose), as a Mac may have left them apart.
pub(crate) fn composed(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let mut characters = characters.peekable();
    core::iter::from_fn(move || {
        let letter = characters.next()?;
        let both = characters.peek().and_then(|&accent| compose(letter, accent));
        if both.is_some() {
            characters.next();
        }
        both.or(Some(letter))
    })
}

/// Returns the characters of pasted text, with `\n` for every kind of line ending.
pub(crate) fn pasted_characters(text: &str) -> impl Iterator<Item = char> {
    let mut last_was_return = false;
    text.chars().filter_map(move |character| {
        let follows_return = core::mem::replace(&mut last_was_return, character == '\r');
        match character {
            '\n' if follows_return => None,
            '\r' => Some('\n'),
            _ => Some(character),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(text: &str) -> String {
        let codes = |character| for_screen(character).unwrap_or(Vec::from_array([b'?']));
        cp858::display(&composed(pasted_characters(text)).flat_map(codes).collect::<std::vec::Vec<_>>()).to_string()
    }

    #[test]
    fn names_keep_their_letters_and_their_case() {
        assert_eq!(convert("Łukasz Żółć Şükrü Søren Þór Zoë"), "Lukasz Zólc Sükrü Søren Þór Zoë");
        assert_eq!(convert("Nguyễn Phương Ștefan Lǐ Rene\u{301}"), "Nguyen Phuong Stefan Li René");
        assert_eq!(convert("Жанна Илья Єва Ђорђе Σοφία Άρης Θάνος"), "Zhanna Ilya Yeva Djordje Sofia Aris Thanos");
    }

    #[test]
    fn no_character_of_code_page_437_is_refused() {
        assert!((0x80..=u8::MAX).map(cp437::decode).all(|character| approximate(character).is_some()));
        assert_eq!(convert("5¢ ¥ ₧ ≥ ½ § €"), "5¢ ¥ P > ½ § €");
    }

    #[test]
    fn punctuation_and_line_endings_become_plain() {
        assert_eq!(convert("„a“ ‘b’ — c…\r\nd\re\n\tf\u{200B}\x1B猫"), "\"a\" 'b' - c...\nd\ne\n f??");
    }
}
