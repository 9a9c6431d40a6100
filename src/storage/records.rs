//! Save files that survive a power cut.
//!
//! A file holds two records of a fixed size, each with a number and a checksum.
//! Saving overwrites the older record in place, so it changes no FAT entry and
//! never touches the newer one. Loading takes the newest valid record.
//! docs/formats.md has the layout.
//!
//! To save a type, derive `Serialize`, `Deserialize` and `Default` for it, and
//! implement [`SaveFormat`].

mod body;
mod in_place_vec;
mod record;

pub use body::Body;
pub use in_place_vec::InPlaceVec;
pub(crate) use record::checksum;
pub use record::{BODY_SIZE, LoadedRecord, RECORD_SIZE};

use core::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zerocopy::{FromZeros, IntoBytes};

use crate::machine::{Access, File, FileError, FileName, Files};
use crate::storage::atomic_file::replace;
use record::Record;

/// A new file is written under this name, and then renamed.
const TEMPORARY_FILE: &str = "SAVING.TMP";

/// A type that is kept in a save file. Its fields are stored in the order that they are declared.
pub trait SaveFormat: Serialize + DeserializeOwned + Default {
    const SIGNATURE: [u8; 8];
    /// Raise this for any change to the fields, and override [`read`](Self::read).
    const VERSION: u16;

    /// Reads the value in place. Override it only to read earlier versions too.
    fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        body.read_into(self)
    }

    /// Returns whether the program can safely use a value that has been read.
    fn is_legal(&self) -> bool;
}

/// Why a file cannot be loaded or saved. A file that cannot be loaded is never written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveError {
    File(FileError),
    WrongSignature,
    Truncated,
    Damaged,
    NewerVersion,
    /// The file is not as this program left it, so the disk was probably changed.
    Changed,
}

impl SaveError {
    pub const NOT_FOUND: Self = Self::File(FileError::NotFound);
}

impl From<FileError> for SaveError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(error) => error.fmt(f),
            Self::WrongSignature => write_text!(f, "the file is not one of this game's saves"),
            Self::Truncated => write_text!(f, "the file is cut short"),
            Self::Damaged => write_text!(f, "the file is damaged"),
            Self::NewerVersion => write_text!(f, "the file is from a newer version of Game Night"),
            Self::Changed => write_text!(f, "the file holds another save, which was not loaded"),
        }
    }
}

impl core::error::Error for SaveError {}

/// Reads the newest valid record of a file. After a failure, `value` may be partly overwritten.
#[inline(never)] // Holds a record.
pub fn load<T: SaveFormat>(files: &mut dyn Files, name: &str, value: &mut T) -> Result<LoadedRecord, SaveError> {
    let mut record = Record::new_zeroed();
    File::with(files, name, Access::Read, |file| Ok(record.read_newest(file, value)))?
}

/// Saves a value with a number of at least `min_number`, and returns the number that it used.
pub fn store<T: SaveFormat>(files: &mut dyn Files, name: &str, min_number: u32, value: &T) -> Result<u32, SaveError> {
    store_if_own(files, name, min_number, value, None)
}

/// The checksums by which a program recognizes the file that it has been using.
#[derive(Clone, Copy)]
struct OwnChecksums {
    last_read: u32,
    /// The write may have failed, so the file can have either checksum.
    last_written: u32,
}

/// Like [`store`]. If `own` is given, it refuses a file that has neither checksum, and updates them.
#[inline(never)] // Holds a record and a second value.
fn store_if_own<T: SaveFormat>(
    files: &mut dyn Files,
    name: &str,
    min_number: u32,
    value: &T,
    mut own: Option<&mut OwnChecksums>,
) -> Result<u32, SaveError> {
    let mut record = Record::new_zeroed();
    let updated = File::with(files, name, Access::Update, |file| {
        let newest = match record.read_newest(file, &mut T::default()) {
            Ok(newest) => newest,
            Err(error) => return Ok(Err(error)),
        };
        // The unreadable record may be the newer one, and may be readable another day.
        if newest.has_bad_sector {
            return Err(FileError::BadDisk);
        }
        let number = min_number.max(newest.number.saturating_add(1));
        record.encode(number, value);
        if let Some(own) = &mut own {
            if newest.checksum != own.last_read && newest.checksum != own.last_written {
                return Ok(Err(SaveError::Changed));
            }
            **own = OwnChecksums { last_read: newest.checksum, last_written: record.checksum() };
        }
        file.seek(newest.place.other().offset())?;
        file.write(record.as_bytes())?;
        Ok(Ok(number))
    });
    if updated != Err(FileError::NotFound) {
        return updated?;
    }

    // A new file appears whole or not at all, with the same record twice.
    record.encode(min_number, value);
    if let Some(own) = own {
        own.last_written = record.checksum();
    }
    replace(files, name, TEMPORARY_FILE, |file| {
        file.write(record.as_bytes())?;
        file.write(record.as_bytes())
    })?;
    Ok(min_number)
}

/// A file that a game keeps up to date by itself. It is overwritten only while it
/// is as the game left it, so changing the disk loses nothing.
pub(crate) struct AutosaveFile {
    pub(crate) file: &'static str,
    own: OwnChecksums,
}

impl AutosaveFile {
    pub(crate) const fn new(file: &'static str) -> Self {
        Self { file, own: OwnChecksums { last_read: 0, last_written: 0 } }
    }

    /// Loads the file. After a failure `value` is legal: a disk error keeps it if it can, and any other resets it.
    pub(crate) fn load<T: SaveFormat>(
        &mut self,
        files: &mut dyn Files,
        value: &mut T,
    ) -> Result<LoadedRecord, SaveError> {
        let result = load(files, self.file, value);
        match result {
            Ok(loaded) => self.own = OwnChecksums { last_read: loaded.checksum, last_written: loaded.checksum },
            Err(SaveError::File(_)) if value.is_legal() => {}
            Err(_) => *value = T::default(),
        }
        result
    }

    pub(crate) fn store<T: SaveFormat>(&mut self, files: &mut dyn Files, value: &T) -> Result<(), SaveError> {
        store_if_own(files, self.file, 1, value, Some(&mut self.own))?;
        Ok(())
    }
}

/// Renames a file that cannot be loaded to a free name, such as `MONOPLY.001`, and returns that name.
pub fn set_aside(files: &mut dyn Files, name: &str) -> Result<FileName, FileError> {
    let stem = name.split_once('.').map_or(name, |(stem, _)| stem);
    for number in 1..=999 {
        let new_name: FileName = crate::text::format(text!("{stem}.{number:03}"));
        if !files.exists(&new_name)? {
            files.rename(name, &new_name)?;
            return Ok(new_name);
        }
    }
    Err(FileError::DirectoryFull)
}
