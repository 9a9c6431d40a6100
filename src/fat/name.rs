//! File names of eight characters and three.

/// A name as a directory stores it: in capitals, padded with spaces, with no dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortName(pub [u8; 11]);

impl ShortName {
    /// Reads a name such as `monoply.gam`, in either case.
    pub fn parse(name: &[u8]) -> Option<Self> {
        Self::pattern(name).filter(|_| !name.iter().any(|byte| b"*?".contains(byte)))
    }

    /// Reads a name that may have wildcards. `?` then stands for any character.
    pub fn pattern(name: &[u8]) -> Option<Self> {
        let dot = name.iter().position(|&byte| byte == b'.');
        let (stem, extension) = dot.map_or((name, &[][..]), |dot| (&name[..dot], &name[dot + 1..]));
        let allowed = |byte: &u8| *byte > b' ' && !br#""+,./:;<=>[\]|"#.contains(byte);
        if !(1..=8).contains(&stem.len()) || extension.len() > 3 || !stem.iter().chain(extension).all(allowed) {
            return None;
        }
        let mut padded = [b' '; 11];
        padded[..stem.len()].copy_from_slice(stem);
        padded[8..8 + extension.len()].copy_from_slice(extension);
        padded.make_ascii_uppercase();
        for part in padded.chunks_mut(8) {
            part.iter_mut().skip_while(|byte| **byte != b'*').for_each(|byte| *byte = b'?');
        }
        // On disk a leading E5h means "deleted", so 05h stands in for it.
        if padded[0] == 0xE5 {
            padded[0] = 0x05;
        }
        Some(Self(padded))
    }

    pub fn matches(self, pattern: Self) -> bool {
        self.0.iter().zip(pattern.0).all(|(&own, wanted)| wanted == b'?' || own == wanted)
    }

    /// The name as people write it.
    pub fn spelled(&self) -> impl Iterator<Item = u8> {
        let (stem, extension) = (self.0[..8].trim_ascii_end(), self.0[8..].trim_ascii_end());
        let dot = (!extension.is_empty()).then_some(&b'.');
        stem.iter().chain(dot).chain(extension).map(|&byte| if byte == 0x05 { 0xE5 } else { byte })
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
