//! The name of a language, and which one is in use.

use core::fmt::{self, Display, Write};
#[cfg(not(feature = "std"))]
use core::sync::atomic::{AtomicU16, Ordering};

/// A language's two letters in ISO 639-1, as capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Language([u8; 2]);

#[cfg(feature = "std")]
thread_local!(static CURRENT: core::cell::Cell<Language> = const { core::cell::Cell::new(Language::ENGLISH) });
#[cfg(not(feature = "std"))]
static CURRENT: AtomicU16 = AtomicU16::new(u16::from_ne_bytes(Language::ENGLISH.0));

impl Language {
    /// It needs no file.
    pub const ENGLISH: Self = Self(*b"EN");

    /// Takes two letters, in either case.
    pub fn parse(code: &str) -> Option<Self> {
        let letters: [u8; 2] = code.as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_alphabetic).then(|| Self(letters.map(|letter| letter.to_ascii_uppercase())))
    }

    /// Returns the language that texts are shown in. Where there are threads, each has its own.
    pub fn current() -> Self {
        #[cfg(feature = "std")]
        return CURRENT.get();
        #[cfg(not(feature = "std"))]
        Self(CURRENT.load(Ordering::Relaxed).to_ne_bytes())
    }

    /// Notes that its catalog is in use.
    pub fn make_current(self) {
        #[cfg(feature = "std")]
        CURRENT.set(self);
        #[cfg(not(feature = "std"))]
        CURRENT.store(u16::from_ne_bytes(self.0), Ordering::Relaxed);
    }
}

impl Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&letter| f.write_char(letter.into()))
    }
}
