//! The value in a record, read whole or a field at a time.

use postcard::de_flavors::Slice;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{SaveError, SaveFormat};

/// The part of a record's value that has not been read yet.
pub struct Body<'a> {
    deserializer: postcard::Deserializer<'a, Slice<'a>>,
    /// The version of the format that the value was saved in.
    pub version: u16,
}

impl<'a> Body<'a> {
    pub(crate) fn new(bytes: &'a [u8], version: u16) -> Self {
        Self { deserializer: postcard::Deserializer::from_bytes(bytes), version }
    }

    /// Reads the next value.
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T, SaveError> {
        T::deserialize(&mut self.deserializer).map_err(|_| SaveError::Damaged)
    }

    /// Reads a record's main value in place, and checks it.
    pub(crate) fn read_checked(&mut self, value: &mut impl SaveFormat) -> Result<(), SaveError> {
        value.read(self)?;
        if value.is_legal() { Ok(()) } else { Err(SaveError::Damaged) }
    }

    /// Returns the bytes that have not been read.
    pub(crate) fn rest(self) -> &'a [u8] {
        self.deserializer.finalize().unwrap_or_default()
    }

    /// Reads the next value in place. After a failure, `target` may be partly overwritten.
    pub fn read_into<T: DeserializeOwned>(&mut self, target: &mut T) -> Result<(), SaveError> {
        T::deserialize_in_place(&mut self.deserializer, target).map_err(|_| SaveError::Damaged)
    }
}
