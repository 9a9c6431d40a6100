//! Letters, and the words that can be played.

use core::fmt::{self, Display, Write};
use core::ops::{BitOr, BitOrAssign, Sub};

use heapless::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub const MAX_WORD_LENGTH: usize = 24;
const HYPHEN: u8 = b'-';

/// One of A to Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter(u8);

impl Letter {
    pub const COUNT: usize = 26;

    /// Accepts an ASCII letter in either case.
    pub fn new(byte: u8) -> Option<Self> {
        byte.is_ascii_alphabetic().then(|| Self(byte.to_ascii_uppercase()))
    }

    /// Returns the letters in alphabetical order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (b'A'..=b'Z').map(Self)
    }

    /// Returns the letters with the most common in English words first.
    pub fn by_frequency() -> impl DoubleEndedIterator<Item = Self> {
        b"EARIOTNSLCUDPMHGBFYWKVXZJQ".iter().copied().map(Self)
    }

    /// Returns the capital.
    pub fn to_ascii(self) -> u8 {
        self.0
    }

    /// Returns 0 for A, up to 25 for Z.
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
    /// Returns the letters that appear in some ASCII text.
    pub fn of(text: &[u8]) -> Self {
        text.iter().filter_map(|&byte| Letter::new(byte)).fold(Self::default(), BitOr::bitor)
    }

    pub fn contains(self, letter: Letter) -> bool {
        self | letter == self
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

/// Up to 24 capitals and hyphens, with at least one letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(Vec<u8, MAX_WORD_LENGTH, u8>);

impl Word {
    /// Accepts either case. Returns `None` if the text is not a word that can be played.
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = Vec::from_slice(text).ok()?;
        bytes.make_ascii_uppercase();
        let is_playable = bytes.iter().all(|&byte| byte == HYPHEN || byte.is_ascii_uppercase())
            && bytes.iter().any(|&byte| byte != HYPHEN);
        is_playable.then_some(Self(bytes))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a word is ASCII")
    }

    pub fn letters(&self) -> Letters {
        Letters::of(&self.0)
    }
}

impl Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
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
