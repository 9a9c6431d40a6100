//! File names of up to eight characters, with an extension of up to three.

use core::fmt::{self, Write};

use crate::dos::cp437;

const STEM_LENGTH: usize = 8;
const EXTENSION_LENGTH: usize = 3;
const FORBIDDEN: &[u8] = br#""+,./:;<=>[\]|"#;
/// The first byte of a deleted file's name.
pub(super) const DELETED_MARK: u8 = 0xE5;
/// What is stored when a name really starts with that byte.
const ESCAPED_DELETED_MARK: u8 = 0x05;

/// An 8.3 file name, or a pattern of such names.
///
/// ```
/// use game_night::fat::ShortName;
///
/// let name = ShortName::parse(b"readme.txt").unwrap();
/// assert_eq!(name.to_string(), "README.TXT");
/// assert!(name.matches(ShortName::pattern(b"READ*.T?T").unwrap()));
/// assert_eq!(ShortName::parse(b"much too long.txt"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortName(
    /// As a directory stores it: in uppercase, padded with spaces, with no dot.
    #[doc(hidden)]
    pub [u8; STEM_LENGTH + EXTENSION_LENGTH],
);

impl ShortName {
    /// Parses a name in code page 437, making ASCII letters uppercase. Returns `None` if DOS could not store it.
    pub fn parse(name: &[u8]) -> Option<Self> {
        let has_wildcard = name.iter().any(|byte| matches!(byte, b'*' | b'?'));
        if has_wildcard { None } else { Self::pattern(name) }
    }

    /// Parses a name that may have wildcards. `?` matches any character, and `*` the rest of the stem or extension.
    pub fn pattern(name: &[u8]) -> Option<Self> {
        let mut parts = name.splitn(2, |&byte| byte == b'.');
        let stem = parts.next()?;
        let extension = parts.next().unwrap_or_default();
        let is_allowed = |byte: &u8| *byte > b' ' && !FORBIDDEN.contains(byte);
        let fits = (1..=STEM_LENGTH).contains(&stem.len()) && extension.len() <= EXTENSION_LENGTH;
        if !fits || !stem.iter().chain(extension).all(is_allowed) {
            return None;
        }
        let mut padded = [b' '; STEM_LENGTH + EXTENSION_LENGTH];
        padded[..stem.len()].copy_from_slice(stem);
        padded[STEM_LENGTH..][..extension.len()].copy_from_slice(extension);
        padded.make_ascii_uppercase();
        for part in padded.chunks_mut(STEM_LENGTH) {
            if let Some(star) = part.iter().position(|&byte| byte == b'*') {
                part[star..].fill(b'?');
            }
        }
        if padded[0] == DELETED_MARK {
            padded[0] = ESCAPED_DELETED_MARK;
        }
        Some(Self(padded))
    }

    /// Returns whether this name matches a [pattern](Self::pattern).
    pub fn matches(self, pattern: Self) -> bool {
        self.0.iter().zip(pattern.0).all(|(&own, wanted)| wanted == b'?' || own == wanted)
    }

    /// Returns the name as it is displayed, in code page 437.
    #[doc(hidden)]
    pub fn spelled(&self) -> impl Iterator<Item = u8> {
        let stem = self.0[..STEM_LENGTH].trim_ascii_end();
        let extension = self.0[STEM_LENGTH..].trim_ascii_end();
        let dot = (!extension.is_empty()).then_some(&b'.');
        let bytes = stem.iter().chain(dot).chain(extension);
        bytes.map(|&byte| if byte == ESCAPED_DELETED_MARK { DELETED_MARK } else { byte })
    }
}

impl fmt::Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for code in self.spelled() {
            f.write_char(cp437::decode(code))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_padded_and_capitalized() {
        assert_eq!(ShortName::parse(b"monoply.gam"), Some(ShortName(*b"MONOPLY GAM")));
        assert_eq!(ShortName::parse(b"A"), Some(ShortName(*b"A          ")));
    }

    #[test]
    fn names_that_dos_cannot_store_are_refused() {
        for name in ["", ".GAM", "NINELONGS.A", "A.LONG", "A.B.C", "A B", "A*", "DIR\\A"] {
            assert_eq!(ShortName::parse(name.as_bytes()), None, "{name}");
        }
    }
}
