//! Keyboard layouts, for a boot disk, which has no `KEYB`. The BIOS treats every keyboard as a US one.

use crate::machine::Layout;
use crate::text::{self, cp858};

/// The keys that a layout changes. Each string has one character for each scan code.
struct KeyTable {
    scan_codes: &'static [u8],
    plain: &'static str,
    shifted: &'static str,
    /// The BIOS reports AltGr as Alt, which gives the top row scan codes from 120.
    alt_gr_scan_codes: &'static [u8],
    alt_gr: &'static str,
}

/// What the main keys type on a US keyboard, indexed by scan code. A space stands for a key that types nothing.
const US_PLAIN: &[u8] = br"  1234567890-=  qwertyuiop[]  asdfghjkl;'` \zxcvbnm,./";
const US_SHIFTED: &[u8] = br#"  !@#$%^&*()_+  QWERTYUIOP{}  ASDFGHJKL:"~ |ZXCVBNM<>?"#;

static UK: KeyTable = KeyTable {
    scan_codes: &[3, 4, 40, 41, 43],
    plain: "23'`#",
    shifted: "\"£@¬~",
    alt_gr_scan_codes: &[123],
    alt_gr: "€",
};

static GERMAN: KeyTable = KeyTable {
    scan_codes: &[3, 4, 7, 8, 9, 10, 11, 12, 13, 21, 26, 27, 39, 40, 41, 43, 44, 51, 52, 53, 83, 86],
    plain: "2367890ß´zü+öä^#y,.-,<",
    shifted: "\"§&/()=?`ZÜ*ÖÄ°'Y;:_,>",
    alt_gr_scan_codes: &[16, 18, 50, 121, 122, 126, 127, 128, 129, 130],
    alt_gr: "@€µ²³{[]}\\",
};

static FRENCH: KeyTable = KeyTable {
    scan_codes: &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 17, 26, 27, 30, 39, 40, 41, 43, 44, 50, 51, 52, 53, 86],
    plain: "&é\"'(-è_çà)az^$qmù²*w,;:!<",
    shifted: "1234567890°AZ¨£QM%²µW?./§>",
    alt_gr_scan_codes: &[18, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131],
    alt_gr: "€~#{[|`\\^@]}",
};

static SPANISH: KeyTable = KeyTable {
    scan_codes: &[3, 4, 7, 8, 9, 10, 11, 12, 13, 26, 27, 39, 40, 41, 43, 51, 52, 53, 86],
    plain: "2367890'¡`+ñ´ºç,.-<",
    shifted: "\"·&/()=?¿^*Ñ¨ªÇ;:_>",
    alt_gr_scan_codes: &[18, 26, 27, 40, 41, 43, 120, 121, 122, 123, 124, 125],
    alt_gr: "€[]{\\}|@#~€¬",
};

/// An accent that types nothing itself, and changes the next letter.
struct DeadKey {
    accent: char,
    combining_accent: char,
}

impl DeadKey {
    fn of(accent: char) -> Option<Self> {
        let combining_accent = match accent {
            '`' => '\u{300}',
            '´' => '\u{301}',
            '^' => '\u{302}',
            '~' => '\u{303}',
            '¨' => '\u{308}',
            _ => return None,
        };
        Some(Self { accent, combining_accent })
    }

    /// Returns what `next` types after this accent. A space types the accent itself.
    fn combine(&self, next: char) -> char {
        if next == ' ' { self.accent } else { text::compose(next, self.combining_accent).unwrap_or(next) }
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

    /// Returns whether it is a main key that typed something else than it does in the US.
    fn is_already_translated(self) -> bool {
        let index = usize::from(self.scan_code);
        let (Some(&plain), Some(&shifted)) = (US_PLAIN.get(index), US_SHIFTED.get(index)) else { return false };
        plain != b' ' && self.is_printable() && ![plain, shifted].contains(&self.us_character)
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
    pending_accent: Option<DeadKey>,
    /// DOSBox can apply a layout without announcing a `KEYB`. That shows only in what the keys type.
    has_seen_other_layout: bool,
}

impl KeyTranslator {
    pub fn translate(&mut self, press: KeyPress) -> Translation {
        self.has_seen_other_layout |= press.is_already_translated();
        if self.has_seen_other_layout {
            return Translation::Unchanged;
        }
        let translated = self.look_up(press);
        if let Some(dead_key) = self.pending_accent.take() {
            return match translated {
                Some(character) => Translation::Character(dead_key.combine(character)),
                None if press.is_printable() => Translation::Character(dead_key.combine(press.us_character.into())),
                None => Translation::Unchanged,
            };
        }
        let Some(character) = translated else { return Translation::Unchanged };
        // A French keyboard has a second `^`, with AltGr, which is an ordinary key.
        if self.layout != Layout::Uk && !(press.has_alt() && character == '^') {
            self.pending_accent = DeadKey::of(character);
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
            Layout::Spanish => &SPANISH,
        };
        let find = |scan_codes: &[u8], characters: &str| {
            scan_codes.iter().zip(characters.chars()).find(|&(&code, _)| code == press.scan_code).map(|(_, key)| key)
        };
        if press.has_alt() {
            return find(table.alt_gr_scan_codes, table.alt_gr);
        }
        if !press.is_printable() {
            return None;
        }
        let plain = find(table.scan_codes, table.plain)?;
        let shifted = find(table.scan_codes, table.shifted)?;
        let capital = cp858::capital(plain);
        Some(match (press.has_shift(), press.caps_lock) {
            (false, false) => plain,
            // This is the only way to type a French É, since Shift and é is a digit.
            (false, true) => capital,
            (true, true) if shifted == capital => plain,
            (true, _) => shifted,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(layout: Layout, caps_lock: bool, presses: &[(u8, u8)]) -> String {
        let mut translator = KeyTranslator { layout, ..KeyTranslator::default() };
        let mut text = String::new();
        for &(scan_code, us_character) in presses {
            match translator.translate(KeyPress { scan_code, us_character, caps_lock }) {
                Translation::Character(character) => text.push(character),
                Translation::Unchanged => text.push(cp858::decode(us_character)),
                Translation::DeadKey => {}
            }
        }
        text
    }

    #[test]
    fn each_table_has_a_character_for_each_key() {
        for table in [&UK, &GERMAN, &FRENCH, &SPANISH] {
            assert_eq!(table.plain.chars().count(), table.scan_codes.len());
            assert_eq!(table.shifted.chars().count(), table.scan_codes.len());
            assert_eq!(table.alt_gr.chars().count(), table.alt_gr_scan_codes.len());
        }
    }

    #[test]
    fn the_keypad_types_what_is_on_its_keys_in_every_layout() {
        let scan_codes = [0xE0, 55, 74, 78, 82, 79, 80, 81, 75, 76, 77, 71, 72, 73, 83];
        let presses: Vec<(u8, u8)> = scan_codes.into_iter().zip(*b"/*-+0123456789.").collect();
        for layout in Layout::ALL {
            let decimal_mark = if layout == Layout::German { ',' } else { '.' };
            for caps_lock in [false, true] {
                assert_eq!(typed(layout, caps_lock, &presses), format!("/*-+0123456789{decimal_mark}"));
            }
        }
    }

    #[test]
    fn keys_that_another_layout_has_translated_are_left_alone() {
        assert_eq!(typed(Layout::German, false, &[(21, b'z'), (39, 0x94), (53, b'_'), (8, b'/')]), "zö_/");
        assert_eq!(typed(Layout::French, false, &[(16, b'a'), (4, b'3'), (4, b'"')]), "a3\"");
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

    #[test]
    fn a_spanish_keyboard_types_all_of_spanish() {
        let acute = (40, b'\'');
        let presses = [(13, b'+'), acute, (30, b'A'), (39, b';'), (39, b':'), acute, (23, b'i'), (12, b'_')];
        assert_eq!(typed(Layout::Spanish, false, &presses), "¿ÁñÑí?");
        let presses = [(13, b'='), (40, b'"'), (22, b'u'), (43, b'\\'), (18, 0), (121, 0), (53, b'/'), (52, b'>')];
        assert_eq!(typed(Layout::Spanish, false, &presses), "¡üç€@-:");
        assert_eq!(typed(Layout::Spanish, true, &[(39, b';'), (39, b':'), acute, (24, b'O')]), "ÑñÓ");
    }

    #[test]
    fn german_and_french_keyboards_type_the_euro_and_accented_capitals() {
        assert_eq!(typed(Layout::German, false, &[(18, 0), (13, b'='), (30, b'A'), (13, b'+'), (18, b'E')]), "€ÁÈ");
        let presses = [(18, 0), (126, 0), (16, b'Q'), (26, b'['), (18, b'E'), (121, 0), (49, b'n'), (128, 0)];
        assert_eq!(typed(Layout::French, false, &presses), "€ÀÊñ^");
        assert_eq!(typed(Layout::French, true, &[(3, b'2'), (10, b'9'), (3, b'@')]), "ÉÇ2");
    }
}
