//! Letters, and the words that can be played.

use core::fmt::{self, Display, Write};

use heapless::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub const LONGEST: usize = 24;
pub const HYPHEN: u8 = b'-';

/// One of A to Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter(u8);

impl Letter {
    pub const COUNT: usize = 26;

    /// Takes either case.
    pub fn new(code: u8) -> Option<Self> {
        code.is_ascii_alphabetic().then(|| Self(code.to_ascii_uppercase()))
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (b'A'..=b'Z').map(Self)
    }

    /// The commonest in English words first.
    pub fn by_frequency() -> impl DoubleEndedIterator<Item = Self> {
        b"EARIOTNSLCUDPMHGBFYWKVXZJQ".iter().copied().map(Self)
    }

    pub fn code(self) -> u8 {
        self.0
    }

    pub fn index(self) -> usize {
        usize::from(self.0 - b'A')
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(self.0.into())
    }
}

/// A set of letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letters(u32);

impl Letters {
    /// The letters among some codes.
    pub fn of(codes: &[u8]) -> Self {
        codes.iter().filter_map(|&code| Letter::new(code)).fold(Self(0), Self::with)
    }

    pub fn with(self, letter: Letter) -> Self {
        Self(self.0 | 1 << letter.index())
    }

    pub fn except(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn contains(self, letter: Letter) -> bool {
        self.with(letter) == self
    }

    pub fn iter(self) -> impl Iterator<Item = Letter> + Clone {
        Letter::all().filter(move |&letter| self.contains(letter))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// Up to 24 capitals and hyphens, with at least one letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(Vec<u8, LONGEST, u8>);

impl Word {
    pub fn new(codes: &[u8]) -> Option<Self> {
        let mut word = Vec::from_slice(codes).ok()?;
        word.make_ascii_uppercase();
        let is_typable = word.iter().all(|&code| code == HYPHEN || code.is_ascii_uppercase());
        (is_typable && word.iter().any(|&code| code != HYPHEN)).then_some(Self(word))
    }

    pub fn codes(&self) -> &[u8] {
        &self.0
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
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
fn scramble(codes: &mut [u8]) {
    codes.iter_mut().zip(1_u8..).for_each(|(code, place)| *code ^= 0x80 | place.wrapping_mul(37));
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut codes = self.0.clone();
        scramble(&mut codes);
        codes.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut codes = Vec::<u8, LONGEST, u8>::deserialize(from)?;
        scramble(&mut codes);
        Self::new(&codes).ok_or_else(|| de::Error::custom("not a word"))
    }
}
