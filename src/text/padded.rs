//! A short text of plain bytes, for far memory and for files with a fixed layout.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// UTF-8, padded with zeros.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct PaddedText<const N: usize>([u8; N]);

impl<const N: usize> PaddedText<N> {
    pub(crate) fn get(&self) -> &str {
        str::from_utf8(self.0.split(|&byte| byte == 0).next().unwrap_or_default()).unwrap_or_default()
    }

    /// A text that is too long is left out.
    pub(crate) fn new(text: &str) -> Self {
        let mut bytes = [0; N];
        if let Some(start) = bytes.get_mut(..text.len()) {
            start.copy_from_slice(text.as_bytes());
        }
        Self(bytes)
    }
}
