//! Converting text from elsewhere to what the PC's font can show.

use heapless::Vec;

use super::cp437;
use super::fold::remove_accent;

/// Returns the codes of code page 437 that stand for a character that was typed, pasted or read from a file.
///
/// If the font lacks the character, they are the nearest ASCII: `"` for a curly quote, `L` for `Ł`, a space for a tab,
/// and nothing for an invisible mark. Returns `None` if nothing is near, and for a control character other than `\n`.
pub(crate) fn approximate(character: char) -> Option<Vec<u8, 4>> {
    let codes: &[u8] = match character {
        '\n' => b"\n",
        '\t' | '\x0C' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => b" ",
        '\0'..' ' | '\x7F' => return None,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => b"",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => b"-",
        '´' | '\u{2BB}' | '\u{2BC}' | '\u{2018}'..='\u{201B}' | '\u{2032}' => b"'",
        '\u{201C}'..='\u{201F}' | '\u{2033}' => b"\"",
        '•' => b"*",
        '…' => b"...",
        '×' => b"x",
        // The codes below a space have glyphs too, but in a file they are control codes.
        _ => match cp437::encode(character).filter(|&code| code >= b' ') {
            Some(code) => &[code],
            None => &remove_accent(character)?,
        },
    };
    Vec::from_slice(codes).ok()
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
    use crate::text::transliterate;

    fn convert(text: &str) -> String {
        let codes = |character| transliterate(character).or(approximate(character)).unwrap_or(Vec::from_array([b'?']));
        cp437::display(&pasted_characters(text).flat_map(codes).collect::<std::vec::Vec<_>>()).to_string()
    }

    #[test]
    fn names_keep_their_letters_and_their_case() {
        assert_eq!(convert("Łukasz Żółć Şükrü Søren Þór Zoë"), "Lukasz Zólc Sükrü Soren Thór Zoë");
        assert_eq!(convert("Nguyễn Phương Ștefan Lǐ Rene\u{301}"), "Nguyen Phuong Stefan Li Rene");
        assert_eq!(convert("Жанна Илья Єва Ђорђе Σοφία Άρης Θάνος"), "Zhanna Ilya Yeva Djordje Sofia Aris Thanos");
    }

    #[test]
    fn punctuation_and_line_endings_become_plain() {
        assert_eq!(convert("„a“ ‘b’ — c…\r\nd\re\n\tf\u{200B}\x1B猫"), "\"a\" 'b' - c...\nd\ne\n f??");
    }
}
