//! Keyboard layouts, for a boot disk that has no `KEYB`. The BIOS takes every keyboard for an American one.

use crate::machine::Layout;

/// The keys that a layout changes, by scan code, with what each types plainly and with Shift.
type Changes = (&'static [u8], &'static str, &'static str);

const UK: Changes = (&[3, 4, 40, 41, 43], "23'`#", "\"£@¬~");
const GERMAN: Changes = (
    &[3, 4, 7, 8, 9, 10, 11, 12, 13, 21, 26, 27, 39, 40, 41, 43, 44, 51, 52, 53, 86],
    "2367890ß´zü+öä^#y,.-<",
    "\"§&/()=?`ZÜ*ÖÄ°'Y;:_>",
);
#[rustfmt::skip]
const FRENCH: Changes = (
    &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 17, 26, 27, 30, 39, 40, 41, 43, 44, 50, 51, 52, 53, 86],
    "&é\"'(-è_çà)az^$qmù²*w,;:!<",
    "1234567890°AZ¨£QM%²µW?./§>",
);
/// What AltGr types. The BIOS reports it as Alt, which gives the top row codes from 120.
const GERMAN_ALT: (&[u8], &str) = (&[16, 50, 121, 126, 127, 128, 129, 130], "@µ²{[]}\\");
const FRENCH_ALT: (&[u8], &str) = (&[121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131], "~#{[|`\\^@]}");
/// Each accent that waits for a letter, with the letters that take it.
const ACCENTS: [(char, &str, &str); 4] =
    [('´', "aeiouE", "áéíóúÉ"), ('`', "aeiou", "àèìòù"), ('^', "aeiou", "âêîôû"), ('¨', "aeiouyAOU", "äëïöüÿÄÖÜ")];

/// A key as the BIOS reports it.
#[derive(Clone, Copy)]
pub struct Press {
    pub scan: u8,
    /// Zero with Alt.
    pub american: u8,
    pub caps_lock: bool,
}

#[derive(Default)]
pub struct KeyTranslator {
    pub layout: Layout,
    accent: Option<char>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    Character(char),
    /// An accent, which waits for its letter.
    Nothing,
    /// The layout has no say in this key.
    AsReported,
}

impl KeyTranslator {
    pub fn press(&mut self, press: Press) -> Typed {
        let (changed, accent) = (self.changed(press), self.accent.take());
        let character = changed.or((press.american >= b' ').then_some(press.american.into()));
        match (accent, character) {
            (Some(accent), Some(letter)) => {
                let (_, plain, accented) = ACCENTS.into_iter().find(|known| known.0 == accent).unwrap_or_default();
                let combined = plain.find(letter).and_then(|place| accented.chars().nth(place));
                Typed::Character(combined.unwrap_or(if letter == ' ' { accent } else { letter }))
            }
            (None, Some(accent))
                if changed.is_some()
                    && press.american != 0
                    && self.layout != Layout::Uk
                    && ACCENTS.iter().any(|known| known.0 == accent) =>
            {
                self.accent = Some(accent);
                Typed::Nothing
            }
            _ => changed.map_or(Typed::AsReported, Typed::Character),
        }
    }

    fn changed(&self, Press { scan, american, caps_lock }: Press) -> Option<char> {
        let ((scans, plain, shifted), alt) = match self.layout {
            Layout::Us => return None,
            Layout::Uk => (UK, Default::default()),
            Layout::German => (GERMAN, GERMAN_ALT),
            Layout::French => (FRENCH, FRENCH_ALT),
        };
        let find =
            |scans: &[u8], characters: &str| characters.chars().nth(scans.iter().position(|&known| known == scan)?);
        if american < b' ' {
            return find(alt.0, alt.1).filter(|_| american == 0);
        }
        // The BIOS has applied Caps Lock to the keys that are letters in America.
        let has_shift = if american.is_ascii_alphabetic() {
            american.is_ascii_uppercase() != caps_lock
        } else {
            b"~!@#$%^&*()_+{}|:\"<>?".contains(&american)
        };
        let is_letter = find(scans, plain).is_some_and(|plain| plain.is_ascii_alphabetic() || "üöä".contains(plain));
        find(scans, if has_shift != (caps_lock && is_letter) { shifted } else { plain })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(layout: Layout, caps_lock: bool, presses: &[(u8, u8)]) -> String {
        let mut translator = KeyTranslator { layout, accent: None };
        let character = |&(scan, american)| match translator.press(Press { scan, american, caps_lock }) {
            Typed::Character(character) => Some(character),
            Typed::AsReported => Some(american.into()),
            Typed::Nothing => None,
        };
        presses.iter().filter_map(character).collect()
    }

    #[test]
    fn each_table_has_a_character_for_each_key() {
        for (scans, plain, shifted) in
            [UK, GERMAN, FRENCH, (GERMAN_ALT.0, GERMAN_ALT.1, GERMAN_ALT.1), (FRENCH_ALT.0, FRENCH_ALT.1, FRENCH_ALT.1)]
        {
            assert_eq!([plain.chars().count(), shifted.chars().count()], [scans.len(); 2]);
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
