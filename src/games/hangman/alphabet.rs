//! The letters that can be guessed in a language. Each language has A to Z, and may have letters of its own.

use core::fmt::{self, Display, Write};
use core::ops::{BitOr, BitOrAssign, Sub};

use heapless::Vec;
use serde::{Deserialize, Serialize};
use zerocopy::{FromBytes, IntoBytes};

use crate::text::{self, Language, cp858};

pub const MAX_OWN_LETTERS: usize = 4;
/// A to Z.
pub(super) const BASIC_LETTER_COUNT: usize = 26;
/// The code of the first accented capital in Latin-1.
pub(super) const FIRST_ACCENTED: u8 = 0xC0;
/// From that code on, the letter that finds each one in an alphabet that lacks it, or a space.
const BASE_LETTERS: &[u8; 32] = b"AAAAAA CEEEEIIII NOOOOO OUUUUY S";
/// From a capital to its small letter, in ASCII and in Latin-1.
pub(super) const TO_SMALL: u8 = 0x20;
const BY_FREQUENCY: &[u8; BASIC_LETTER_COUNT] = b"EARIOTNSLCUDPMHGBFYWKVXZJQ";

/// A letter of an alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    code: u8,
    index: u8,
}

impl Letter {
    /// The most that an alphabet has.
    pub const MAX_COUNT: usize = BASIC_LETTER_COUNT + MAX_OWN_LETTERS;

    /// Returns one of A to Z, for an ASCII letter in either case, or for an accented capital or ß in Latin-1.
    #[inline(always)] // Called for each letter of a long list.
    pub fn base(byte: u8) -> Option<Self> {
        let capital = if byte.is_ascii() {
            byte & !TO_SMALL
        } else {
            *BASE_LETTERS.get(usize::from(byte.wrapping_sub(FIRST_ACCENTED)))?
        };
        if capital.is_ascii_uppercase() { Some(Self { code: capital, index: capital - b'A' }) } else { None }
    }

    /// Returns 0 for the most common letter in English words, up to 25. A language's own letters have 26.
    #[inline(always)] // Called for each letter of a long list.
    pub(super) fn frequency_rank(self) -> u8 {
        static RANKS: [u8; Letter::MAX_COUNT] = {
            let mut ranks = [BASIC_LETTER_COUNT as u8; _];
            let mut rank = 0;
            while rank < BASIC_LETTER_COUNT {
                ranks[(BY_FREQUENCY[rank] - b'A') as usize] = rank as u8;
                rank += 1;
            }
            ranks
        };
        RANKS[self.index()]
    }

    /// Returns the capital, in Latin-1.
    pub fn code(self) -> u8 {
        self.code
    }

    /// Returns 0 for A, up to 25 for Z. A language's own letters follow.
    #[inline(always)] // Called for each letter of a long list.
    pub fn index(self) -> usize {
        self.index.into()
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(self.code.into())
    }
}

/// A language's letters, as its word file gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromBytes, IntoBytes)]
#[repr(C)]
pub struct Alphabet {
    language: [u8; 2],
    /// In Latin-1, and then zeros.
    own_letters: [u8; MAX_OWN_LETTERS],
    /// The one of A to Z that each of those comes after.
    comes_after: [u8; MAX_OWN_LETTERS],
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl Alphabet {
    /// This one needs no file.
    pub const ENGLISH: Self = Self { language: *b"EN", own_letters: [0; _], comes_after: [0; _] };

    pub fn language(&self) -> Language {
        self.named_language().unwrap_or(Language::ENGLISH)
    }

    pub(super) fn is_english(&self) -> bool {
        self.language == Self::ENGLISH.language
    }

    fn named_language(&self) -> Option<Language> {
        Language::parse(str::from_utf8(&self.language).ok()?)
    }

    /// Returns its letters besides A to Z, in Latin-1, and then zeros. The keys 1 to 4 type them too.
    pub(super) fn own_letters(&self) -> [u8; MAX_OWN_LETTERS] {
        self.own_letters
    }

    /// Returns the letter that finds a byte of a word.
    #[inline(always)] // Called for each letter of a long list.
    pub fn letter(&self, byte: u8) -> Option<Letter> {
        if byte.is_ascii() { Letter::base(byte) } else { self.accented_letter(byte) }
    }

    fn accented_letter(&self, code: u8) -> Option<Letter> {
        match self.own_letters.iter().position(|&own| own == code) {
            Some(index) => Some(Letter { code, index: (BASIC_LETTER_COUNT + index) as u8 }),
            None => Letter::base(code),
        }
    }

    /// Returns the letter that a key guesses.
    pub fn typed(&self, character: char) -> Option<Letter> {
        if let Some(index) = character.to_digit(10).and_then(|digit| digit.checked_sub(1)) {
            return self.letter(*self.own_letters.get(index as usize)?);
        }
        let in_latin_1 = u8::try_from(cp858::capital(character)).ok().and_then(|code| self.letter(code));
        in_latin_1.or_else(|| Letter::base(*text::fold(character)?.first()?))
    }

    /// Returns the letters in alphabetical order.
    pub fn letters(&self) -> Vec<Letter, { Letter::MAX_COUNT }> {
        let mut letters = Vec::new();
        for code in b'A'..=b'Z' {
            letters.extend(Letter::base(code));
            for (&own, &previous) in self.own_letters.iter().zip(&self.comes_after) {
                if previous == code {
                    letters.extend(self.letter(own));
                }
            }
        }
        letters
    }

    /// Returns the letters that find a word's bytes.
    pub fn letters_of(&self, text: &[u8]) -> Letters {
        let mut letters = Letters::default();
        for &byte in text {
            if let Some(letter) = self.letter(byte) {
                letters |= letter;
            }
        }
        letters
    }

    /// Whether one that was read from a file names a language, and has a place for each of its letters.
    pub(super) fn is_legal(&self) -> bool {
        let has_place = |(&own, previous): (&u8, &u8)| {
            own == 0 || !own.is_ascii() && Letter::base(own).is_some() && previous.is_ascii_uppercase()
        };
        self.named_language().is_some() && self.own_letters.iter().zip(&self.comes_after).all(has_place)
    }
}

/// A set of letters of one alphabet. `|` adds a letter, and `-` removes the letters of another set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letters(u32);

impl Letters {
    #[inline(always)] // Called for each letter of a long list.
    pub fn contains(self, letter: Letter) -> bool {
        self.contains_index(letter.index())
    }

    #[inline(always)] // Called for each letter of a long list.
    pub(super) fn contains_index(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr<Letter> for Letters {
    type Output = Self;

    #[inline(always)] // Called for each letter of a long list.
    fn bitor(self, letter: Letter) -> Self {
        Self(self.0 | 1 << letter.index())
    }
}

impl BitOrAssign<Letter> for Letters {
    #[inline(always)] // Called for each letter of a long list.
    fn bitor_assign(&mut self, letter: Letter) {
        *self = *self | letter;
    }
}

impl Sub for Letters {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
