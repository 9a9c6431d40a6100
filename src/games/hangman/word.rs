//! Letters, and the words that can be played.

use core::fmt::{self, Display, Write};
use core::ops::{BitOr, BitOrAssign, Sub};

use heapless::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::text::{self, cp858};

pub const MAX_WORD_LENGTH: usize = 24;
/// What a phrase may have besides letters, in Latin-1. These show from the start.
const PUNCTUATION: &[u8] = b" -'.,!?&:;/()\"\xA1\xBF";
/// The code of the first accented capital in Latin-1.
const FIRST_ACCENTED: u8 = 0xC0;
/// From that code on, the letter that each is guessed with, or a space.
const BASE_LETTERS: &[u8; 30] = b"AAAAAA CEEEEIIII NOOOOO OUUUUY";
/// From that code on, each letter's accent, or a space.
const ACCENTS: &[u8; 30] = b"`'^~:o ,`'^:`'^: ~`'^~: /`'^:'";
/// From a capital to its small letter, in ASCII and in Latin-1.
const TO_SMALL: u8 = 0x20;
const BY_FREQUENCY: &[u8; Letter::COUNT] = b"EARIOTNSLCUDPMHGBFYWKVXZJQ";

/// One of A to Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter(u8);

impl Letter {
    pub const COUNT: usize = 26;

    /// Accepts an ASCII letter in either case, or an accented capital in Latin-1.
    #[inline(always)] // Called for each letter of a long list.
    pub fn new(byte: u8) -> Option<Self> {
        let capital = if byte.is_ascii() {
            byte & !TO_SMALL
        } else {
            *BASE_LETTERS.get(usize::from(byte.wrapping_sub(FIRST_ACCENTED)))?
        };
        if capital.is_ascii_uppercase() { Some(Self(capital)) } else { None }
    }

    /// Returns the letter that a key guesses.
    pub fn typed(character: char) -> Option<Self> {
        Self::new(*text::fold(character)?.first()?)
    }

    /// Returns the letters in alphabetical order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (b'A'..=b'Z').map(Self)
    }

    /// Returns the letters with the most common in English words first.
    pub fn by_frequency() -> impl DoubleEndedIterator<Item = Self> {
        BY_FREQUENCY.iter().copied().map(Self)
    }

    /// Returns its index in [`by_frequency`](Self::by_frequency).
    #[inline(always)] // Called for each letter of a long list.
    pub(super) fn frequency_rank(self) -> u8 {
        static RANKS: [u8; Letter::COUNT] = {
            let mut ranks = [0; _];
            let mut rank = 0;
            while rank < Letter::COUNT {
                ranks[(BY_FREQUENCY[rank] - b'A') as usize] = rank as u8;
                rank += 1;
            }
            ranks
        };
        RANKS[self.index()]
    }

    /// Returns the capital.
    pub fn to_ascii(self) -> u8 {
        self.0
    }

    /// Returns 0 for A, up to 25 for Z.
    #[inline(always)] // Called for each letter of a long list.
    pub fn index(self) -> usize {
        usize::from(self.0 - b'A')
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(self.0.into())
    }
}

/// A set of letters. `|` adds a letter, and `-` removes the letters of another set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letters(u32);

impl Letters {
    /// Returns the letters that appear in a word's bytes.
    pub fn of(text: &[u8]) -> Self {
        let mut bits = 0;
        for &byte in text {
            if let Some(letter) = Letter::new(byte) {
                bits |= 1 << letter.index();
            }
        }
        Self(bits)
    }

    #[inline(always)] // Called for each letter of a long list.
    pub fn contains(self, letter: Letter) -> bool {
        self.0 >> letter.index() & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Letter> + Clone {
        Letter::all().filter(move |&letter| self.contains(letter))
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

    fn bitor(self, letter: Letter) -> Self {
        Self(self.0 | 1 << letter.index())
    }
}

impl BitOrAssign<Letter> for Letters {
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
            if Letter::new(*byte).is_some() {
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

    /// Displays it in capitals, for a file. The word's own `Display` is for the screen, which lacks some of them.
    pub fn in_capitals(&self) -> impl Display {
        fmt::from_fn(|f| self.0.iter().try_for_each(|&code| f.write_char(code.into())))
    }

    pub fn letters(&self) -> Letters {
        Letters::of(&self.0)
    }

    /// Whether two words differ only in accents, spaces and punctuation.
    pub fn is_spelled_like(&self, other: &Self) -> bool {
        let letter = |&code: &u8| Letter::new(code);
        self.0.iter().filter_map(letter).eq(other.0.iter().filter_map(letter))
    }

    /// Returns how many of its characters are letters.
    pub fn letter_count(&self) -> usize {
        self.0.iter().filter(|&&code| Letter::new(code).is_some()).count()
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&code| f.write_char(cp858::decode(glyph(code))))
    }
}

/// Returns the code in the PC's font for a byte of a word. An accented capital that it lacks becomes a small letter.
pub(super) fn glyph(code: u8) -> u8 {
    let small = || cp858::encode((code | TO_SMALL).into());
    cp858::encode(code.into()).or_else(small).or(Letter::new(code).map(Letter::to_ascii)).unwrap_or(b'?')
}

/// Returns the accent on a byte of a word, as one of the characters in [`ACCENTS`].
pub(super) fn accent(code: u8) -> Option<u8> {
    ACCENTS.get(usize::from(code.checked_sub(FIRST_ACCENTED)?)).copied().filter(|&accent| accent != b' ')
}

/// Returns the Latin-1 capital for an accented letter in either case, if there is one.
fn accented_capital(character: char) -> Option<u8> {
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
        Self::new(&bytes).ok_or_else(|| de::Error::custom(text!("not a word")))
    }
}
