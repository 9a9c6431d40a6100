//! The layout of one record, and the choice between a file's two.

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{Body, SaveError, SaveFormat, checksum};
use crate::machine::{File, FileError};

/// Seven sectors.
pub const RECORD_SIZE: usize = 3584;
pub const BODY_SIZE: usize = RECORD_SIZE - size_of::<Header>() - size_of::<Ancestors>() - size_of::<U32>();

/// The checksums of the last records that were saved on the way to a value. Zero stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Ancestors {
    pub autosave: U32,
    pub manual_save: U32,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    signature: [u8; 8],
    version: U16,
    /// Later saves have higher numbers.
    number: U32,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct Record {
    header: Header,
    /// The value in postcard's format, padded with zeros.
    pub(super) body: [u8; BODY_SIZE],
    ancestors: Ancestors,
    /// Covers all the bytes before it.
    checksum: U32,
}

/// Where a record is in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    First,
    Second,
}

impl Place {
    pub(super) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub(super) fn offset(self) -> u32 {
        match self {
            Self::First => 0,
            Self::Second => RECORD_SIZE as u32,
        }
    }
}

/// Describes the record that a value was loaded from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadedRecord {
    /// Later saves have higher numbers.
    pub number: u32,
    /// Tells this record from any other.
    pub checksum: u32,
    pub ancestors: Ancestors,
    /// The file's other record is not valid, and it may have been the newer one.
    pub used_fallback: bool,
    /// The drive could not read the other record.
    pub(super) has_bad_sector: bool,
    pub(super) place: Place,
    /// What the other record ends with, whether or not it is valid.
    pub(super) other_checksum: u32,
}

impl LoadedRecord {
    /// Notes that the file's other record had an error.
    fn with_other_error(self, error: SaveError) -> Self {
        Self { used_fallback: true, has_bad_sector: error == SaveError::File(FileError::BadDisk), ..self }
    }
}

impl Record {
    pub(super) fn checksum(&self) -> u32 {
        self.checksum.get()
    }

    fn compute_checksum(&self) -> u32 {
        checksum(&self.as_bytes()[..RECORD_SIZE - size_of::<U32>()])
    }

    /// Fills in everything but the body.
    pub(super) fn seal(&mut self, signature: [u8; 8], version: u16, number: u32, ancestors: Ancestors) {
        self.header = Header { signature, version: version.into(), number: number.into() };
        self.ancestors = ancestors;
        self.checksum = self.compute_checksum().into();
    }

    fn body(&self) -> Body<'_> {
        Body::new(&self.body, self.header.version.get())
    }

    /// Reads a record, and checks everything but its value.
    fn read(&mut self, file: &mut File, place: Place, signature: &[u8; 8], version: u16) -> Result<(), SaveError> {
        self.checksum.set(0);
        file.seek(place.offset())?;
        let length = file.read(self.as_mut_bytes())?;
        let found_signature = &self.header.signature[..length.min(signature.len())];
        if !signature.starts_with(found_signature) {
            Err(SaveError::WrongSignature)
        } else if length < RECORD_SIZE {
            Err(SaveError::Truncated)
        } else if self.checksum() != self.compute_checksum() {
            Err(SaveError::Damaged)
        } else if self.header.version.get() > version {
            Err(SaveError::NewerVersion)
        } else {
            Ok(())
        }
    }

    pub(super) fn describe(&self, place: Place, other_checksum: u32) -> LoadedRecord {
        LoadedRecord {
            number: self.header.number.get(),
            checksum: self.checksum(),
            ancestors: self.ancestors,
            used_fallback: false,
            has_bad_sector: false,
            place,
            other_checksum,
        }
    }

    /// Decodes the newest valid record of a file, using `self` as the buffer.
    pub(super) fn read_newest<T: SaveFormat>(
        &mut self,
        file: &mut File,
        mut decode: impl FnMut(&mut Body) -> Result<(), SaveError>,
    ) -> Result<LoadedRecord, SaveError> {
        let mut read = |record: &mut Self, place| record.read(file, place, &T::SIGNATURE, T::VERSION);

        let first_result = read(self, Place::First).and_then(|()| decode(&mut self.body()));
        if let Err(error) = first_result
            && !affects_one_record(error)
        {
            return Err(error);
        }
        let first = self.describe(Place::First, 0);
        let mut second_result = read(self, Place::Second);
        let second = self.describe(Place::Second, first.checksum);
        if second_result.is_ok() && (first_result.is_err() || second.number > first.number) {
            second_result = decode(&mut self.body());
            if second_result.is_err() && first_result.is_ok() {
                // That overwrote the value from the first record.
                read(self, Place::First)?;
                decode(&mut self.body())?;
            }
        }
        choose([&first, &second], [first_result, second_result])
    }
}

/// Returns which of a file's two records counts, given how reading each went.
fn choose([first, second]: [&LoadedRecord; 2], results: [Result<(), SaveError>; 2]) -> Result<LoadedRecord, SaveError> {
    let first = LoadedRecord { other_checksum: second.checksum, ..*first };
    match results {
        [Ok(()), Ok(())] => Ok(if second.number > first.number { *second } else { first }),
        [Err(error), Ok(())] => Ok(second.with_other_error(error)),
        [Ok(()), Err(error)] if affects_one_record(error) || error == SaveError::Truncated => {
            Ok(first.with_other_error(error))
        }
        // A file of another kind can be of any length.
        [Err(error @ SaveError::WrongSignature), Err(SaveError::Truncated)] => Err(error),
        [Err(error), Err(SaveError::WrongSignature)] | [_, Err(error)] => Err(error),
    }
}

/// Returns whether the file's other record may still be used after this error.
fn affects_one_record(error: SaveError) -> bool {
    matches!(error, SaveError::WrongSignature | SaveError::Damaged | SaveError::File(FileError::BadDisk))
}
