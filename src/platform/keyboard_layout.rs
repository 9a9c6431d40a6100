//! Keyboard layouts, for a boot disk, which has no `KEYB`. The BIOS treats every keyboard as a US one.

use crate::machine::Layout;

/// The keys that a layout changes. Each string has one character for each scan code.
struct KeyTable {
    scan_codes: &'static [u8],
    plain: &'static str,
    shifted: &'static str,
    /// The BIOS reports AltGr as Alt, which gives the top row scan codes from 120.
    alt_gr_scan_codes: &'static [u8],
    alt_gr: &'static str,
}

static UK: KeyTable =
    KeyTable {
        scan_codes: &[3, 4, 40, 41, 43], plain: "23'`#", shifted: "\"£@¬~", alt_gr_scan_codes: &[], alt_gr: ""
    };

static GERMAN: KeyTable = KeyTable {
    scan_codes: &[3, 4, 7, 8, 9, 10, 11, 12, 13, 21, 26, 27, 39, 40, 41, 43, 44, 51, 52, 53, 86],
    plain: "2367890ß´zü+öä^#y,.-<",
    shifted: "\"§&/()=?`ZÜ*ÖÄ°'Y;:_>",
    alt_gr_scan_codes: &[16, 50, 121, 126, 127, 128, 129, 130],
    alt_gr: "@µ²{[]}\\",
};

static FRENCH: KeyTable = KeyTable {
    scan_codes: &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 17, 26, 27, 30, 39, 40, 41, 43, 44, 50, 51, 52, 53, 86],
    plain: "&é\"'(-è_çà)az^$qmù²*w,;:!<",
    shifted: "1234567890°AZ¨£QM%²µW?./§>",
    alt_gr_scan_codes: &[121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131],
    alt_gr: "~#{[|`\\^@]}",
};

/// An accent that types nothing itself, and changes the next letter.
struct DeadKey {
    accent: char,
    letters: &'static str,
    accented_letters: &'static str,
}

static DEAD_KEYS: [DeadKey; 4] = [
    DeadKey { accent: '´', letters: "aeiouE", accented_letters: "áéíóúÉ" },
    DeadKey { accent: '`', letters: "aeiou", accented_letters: "àèìòù" },
    DeadKey { accent: '^', letters: "aeiou", accented_letters: "âêîôû" },
    DeadKey { accent: '¨', letters: "aeiouyAOU", accented_letters: "äëïöüÿÄÖÜ" },
];

impl DeadKey {
    /// Returns what `next` types after this accent. A space types the accent itself.
    fn combine(&self, next: char) -> char {
        if next == ' ' {
            return self.accent;
        }
        self.letters.find(next).and_then(|index| self.accented_letters.chars().nth(index)).unwrap_or(next)
    }
}

/// A key press, as the BIOS reports it.
#[derive(Clone, Copy)]
pub struct KeyPress {
    pub scan_code: u8,
    /// What it types on a US keyboard. It is zero with Alt.
    pub us_character: u8,
    pub caps_lock: bool,
}

impl KeyPress {
    fn has_alt(self) -> bool {
        self.us_character == 0
    }

    fn is_printable(self) -> bool {
        self.us_character >= b' '
    }

    fn has_shift(self) -> bool {
        if self.us_character.is_ascii_alphabetic() {
            // The BIOS has already applied Caps Lock to the keys that are letters in the US.
            self.us_character.is_ascii_uppercase() != self.caps_lock
        } else {
            b"~!@#$%^&*()_+{}|:\"<>?".contains(&self.us_character)
        }
    }
}

/// What a key press means in the chosen layout.
#[derive(Debug, PartialEq, Eq)]
pub enum Translation {
    Character(char),
    /// It is an accent, and types nothing until the next key.
    DeadKey,
    /// It means what the BIOS reported.
    Unchanged,
}

/// Translates key presses from the US layout to another.
#[derive(Default)]
pub struct KeyTranslator {
    pub layout: Layout,
    pending_accent: Option<&'static DeadKey>,
}

impl KeyTranslator {
    pub fn translate(&mut self, press: KeyPress) -> Translation {
        let translated = self.look_up(press);
        if let Some(dead_key) = self.pending_accent.take() {
            return match translated {
                Some(character) => Translation::Character(dead_key.combine(character)),
                None if press.is_printable() => Translation::Character(dead_key.combine(press.us_character.into())),
                None => Translation::Unchanged,
            };
        }
        let Some(character) = translated else { return Translation::Unchanged };
        if self.layout != Layout::Uk && !press.has_alt() {
            self.pending_accent = DEAD_KEYS.iter().find(|dead_key| dead_key.accent == character);
        }
        if self.pending_accent.is_some() { Translation::DeadKey } else { Translation::Character(character) }
    }

    /// Returns the character on the key, if the layout changes that key.
    fn look_up(&self, press: KeyPress) -> Option<char> {
        let table = match self.layout {
            Layout::Us => return None,
            Layout::Uk => &UK,
            Layout::German => &GERMAN,
            Layout::French => &FRENCH,
        };
        let find = |scan_codes: &[u8], characters: &str| {
            let index = scan_codes.iter().position(|&scan_code| scan_code == press.scan_code)?;
            characters.chars().nth(index)
        };
        if press.has_alt() {
            return find(table.alt_gr_scan_codes, table.alt_gr);
        }
        if !press.is_printable() {
            return None;
        }
        let plain = find(table.scan_codes, table.plain)?;
        let is_letter = plain.is_ascii_alphabetic() || matches!(plain, 'ä' | 'ö' | 'ü');
        let is_shifted = press.has_shift() != (press.caps_lock && is_letter);
        if is_shifted { find(table.scan_codes, table.shifted) } else { Some(plain) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(layout: Layout, caps_lock: bool, presses: &[(u8, u8)]) -> String {
        let mut translator = KeyTranslator { layout, pending_accent: None };
        let mut text = String::new();
        for &(scan_code, us_character) in presses {
            match translator.translate(KeyPress { scan_code, us_character, caps_lock }) {
                Translation::Character(character) => text.push(character),
                Translation::Unchanged => text.push(us_character.into()),
                Translation::DeadKey => {}
            }
        }
        text
    }

    #[test]
    fn each_table_has_a_character_for_each_key() {
        for table in [&UK, &GERMAN, &FRENCH] {
            assert_eq!(table.plain.chars().count(), table.scan_codes.len());
            assert_eq!(table.shifted.chars().count(), table.scan_codes.len());
            assert_eq!(table.alt_gr.chars().count(), table.alt_gr_scan_codes.len());
        }
    }

    #[test]
    fn letters_accents_caps_lock_and_alt_come_out_as_on_the_keys() {
        assert_eq!(typed(Layout::Uk, false, &[(4, b'#'), (40, b'"'), (41, b'`'), (30, b'a')]), "£@`a");
        assert_eq!(typed(Layout::German, false, &[(21, b'Y'), (39, b';'), (13, b'='), (18, b'e'), (16, 0)]), "Zöé@");
        assert_eq!(typed(Layout::German, true, &[(39, b';'), (44, b'Z'), (53, b'/')]), "ÖY-");
        assert_eq!(
            typed(
                Layout::French,
                false,
                &[(17, b'W'), (24, b'o'), (26, b'{'), (18, b'e'), (3, b'@'), (26, b'['), (57, b' ')]
            ),
            "Zoë2^"
        );
        assert_eq!(typed(Layout::French, true, &[(50, b'M'), (39, b';'), (80, b'2')]), ",M2");
    }
}
