//! The words that can be played.

use core::fmt::{self, Display, Write};

use heapless::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::alphabet::{Alphabet, FIRST_ACCENTED, Letter, TO_SMALL};
use crate::text::{self, cp858};

pub const MAX_WORD_LENGTH: usize = 24;
/// What a phrase may have besides letters, in Latin-1. These show from the start.
const PUNCTUATION: &[u8] = b" -'.,!?&:;/()\"\xA1\xBF";
/// From [`FIRST_ACCENTED`] on, each letter's accent, or a space.
const ACCENTS: &[u8; 30] = b"`'^~:o ,`'^:`'^: ~`'^~: /`'^:'";
/// ß in Latin-1. It has no capital there, so a word keeps it.
pub(super) const SHARP_S: u8 = 0xDF;

/// Why a text cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadWord {
    NoLetters,
    TooLong,
    /// It has this character, which is not a Latin letter or punctuation.
    Character(char),
}

/// A word or a phrase: up to 24 capitals, spaces and punctuation marks in Latin-1, with at least one letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(Vec<u8, MAX_WORD_LENGTH, u8>);

impl Word {
    /// Accepts ASCII letters in either case. Returns `None` unless the bytes are a word just as they are.
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = Vec::<u8, MAX_WORD_LENGTH, u8>::from_slice(text).ok()?;
        let mut has_letter = false;
        let mut previous = b' ';
        for byte in bytes.as_mut_slice() {
            if Letter::base(*byte).is_some() {
                has_letter = true;
                // An accented capital has this bit clear already.
                *byte &= !TO_SMALL;
            } else if !PUNCTUATION.contains(byte) || *byte == b' ' && previous == b' ' {
                return None;
            }
            previous = *byte;
        }
        (has_letter && previous != b' ').then_some(Self(bytes))
    }

    /// A faster [`new`](Self::new), for a text that is known to have only ASCII letters.
    #[inline(always)] // Called for each line of a long list.
    pub(super) fn from_letters(letters: &[u8]) -> Option<Self> {
        let mut bytes = Vec::<u8, MAX_WORD_LENGTH, u8>::from_slice(letters).ok()?;
        for byte in bytes.as_mut_slice() {
            *byte &= !TO_SMALL;
        }
        (!letters.is_empty()).then_some(Self(bytes))
    }

    /// Reads a word as a person wrote it. A letter keeps its accent if Latin-1 has it, and is otherwise spelled in A to Z.
    pub fn parse(text: core::str::Chars) -> Result<Self, BadWord> {
        let mut bytes = Vec::<u8, MAX_WORD_LENGTH, u8>::new();
        let mut needs_space = false;
        for character in text::composed(text) {
            for code in codes_for(character).ok_or(BadWord::Character(character))? {
                if code == b' ' {
                    needs_space = !bytes.is_empty();
                    continue;
                }
                let codes = [b' ', code];
                let codes = if core::mem::take(&mut needs_space) { &codes[..] } else { &codes[1..] };
                bytes.extend_from_slice(codes).map_err(|_| BadWord::TooLong)?;
            }
        }
        Self::new(&bytes).ok_or(BadWord::NoLetters)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Whether two words have the same letters of an alphabet. Spaces, punctuation and other accents do not matter.
    pub fn is_spelled_like(&self, other: &Self, alphabet: &Alphabet) -> bool {
        self.spelling(alphabet) == other.spelling(alphabet)
    }

    fn spelling(&self, alphabet: &Alphabet) -> Vec<u8, { 2 * MAX_WORD_LENGTH }> {
        let mut codes = Vec::new();
        for &code in &self.0 {
            if let Some(letter) = alphabet.letter(code) {
                let is_double_s = code == SHARP_S && letter.code() == b'S';
                codes.extend(core::iter::repeat_n(letter.code(), 1 + usize::from(is_double_s)));
            }
        }
        codes
    }

    /// Returns how many of its characters are letters.
    pub fn letter_count(&self) -> usize {
        self.0.iter().filter(|&&code| Letter::base(code).is_some()).count()
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&code| f.write_char(code.into()))
    }
}

/// Returns the screen's code for a byte of a word.
pub(super) fn glyph(code: u8) -> u8 {
    cp858::encode(code.into()).unwrap_or(b'?')
}

/// Returns the accent on a byte of a word, as one of the characters in [`ACCENTS`].
pub(super) fn accent(code: u8) -> Option<u8> {
    ACCENTS.get(usize::from(code.checked_sub(FIRST_ACCENTED)?)).copied().filter(|&accent| accent != b' ')
}

/// Returns the Latin-1 capital for an accented letter in either case, if there is one, or ß.
fn accented_capital(character: char) -> Option<u8> {
    if matches!(character, 'ß' | 'ẞ') {
        return Some(SHARP_S);
    }
    let capital = u8::try_from(character).ok()? & !TO_SMALL;
    accent(capital).map(|_| capital)
}

/// Returns the bytes that stand for a character in a word, or `None` if no word can have it.
pub(super) fn codes_for(character: char) -> Option<Vec<u8, 4>> {
    let punctuation = u8::try_from(character).ok().filter(|code| PUNCTUATION.contains(code));
    if let Some(code) = accented_capital(character).or(punctuation) {
        return Vec::from_slice(&[code]).ok();
    }
    match (text::fold(character), character) {
        (Some(letters), _) => Vec::from_slice(&letters).ok(),
        (None, '`') => Vec::from_slice(b"'").ok(),
        (None, '\n') => Vec::from_slice(b" ").ok(),
        _ => text::approximate(character)
            .filter(|codes| codes.iter().all(|code| code.is_ascii() && PUNCTUATION.contains(code))),
    }
}

/// Whether a word spells a character as one plain letter, though it has an accent.
pub(super) fn loses_accent(character: char) -> bool {
    !character.is_ascii()
        && accented_capital(character).is_none()
        && text::fold(character).is_some_and(|codes| codes.len() == 1 && codes[0] != b'-')
}

/// Keeps a saved word from being read with `TYPE`. Doing it twice undoes it.
fn scramble(bytes: &mut [u8]) {
    const HIGH_BIT: u8 = 0x80;
    const KEY_STEP: u8 = 37;
    for (byte, position) in bytes.iter_mut().zip(1_u8..) {
        *byte ^= HIGH_BIT | position.wrapping_mul(KEY_STEP);
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = self.0.clone();
        scramble(&mut bytes);
        bytes.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bytes = Vec::<u8, MAX_WORD_LENGTH, u8>::deserialize(deserializer)?;
        scramble(&mut bytes);
        Self::new(&bytes).ok_or_else(|| de::Error::custom(english!("not a word")))
    }
}
