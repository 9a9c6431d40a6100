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
pub use record::{Ancestors, BODY_SIZE, LoadedRecord, RECORD_SIZE};

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zerocopy::{FromZeros, IntoBytes};

use crate::machine::{Access, File, FileError, FileName, Files};
use crate::storage::atomic_file::replace;
use record::Record;

/// A new file is written under this name, and then renamed.
const TEMPORARY_FILE: &str = "SAVING.TMP";

/// Returns the CRC-32 that saves and links use.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    // A table would take 1 KB of each program's data segment.
    const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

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

/// Adds a value in a record's format to the first `length` bytes of a buffer.
///
/// # Panics
/// If it does not fit.
pub(crate) fn append(buffer: &mut [u8], length: &mut usize, value: &impl Serialize) {
    *length += postcard::to_slice(value, &mut buffer[*length..]).expect("the buffer is large enough").len();
}

/// Reads the newest valid record of a file. After a failure, `value` may be partly overwritten.
#[inline(never)] // Holds a record.
pub fn load<T: SaveFormat>(files: &mut dyn Files, name: &str, value: &mut T) -> Result<LoadedRecord, SaveError> {
    let mut record = Record::new_zeroed();
    File::with(files, name, Access::Read, |file| Ok(record.read_newest(file, value)))?
}

/// Saves a value with a number of at least `min_number`, and returns the number that it used.
pub fn store<T: SaveFormat>(files: &mut dyn Files, name: &str, min_number: u32, value: &T) -> Result<u32, SaveError> {
    let stored = store_if(files, name, min_number, Ancestors::default(), value, &mut |_| true)?;
    Ok(stored.number)
}

/// Describes a record that has been written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct StoredRecord {
    pub(crate) number: u32,
    pub(crate) checksum: u32,
}

/// The checksums of a record that is about to be written, and of the one that it supersedes.
#[derive(Clone, Copy)]
pub(crate) struct Replacement {
    /// `None` if there is no such file yet.
    pub(crate) old_checksum: Option<u32>,
    new_checksum: u32,
}

/// Like [`store`], but fails with [`SaveError::Changed`] unless `is_allowed` accepts what the file holds.
///
/// The file is checked and written while it is open, so no prompt, and no change of disks, comes between the two.
pub(crate) fn store_if<T: SaveFormat>(
    files: &mut dyn Files,
    name: &str,
    min_number: u32,
    ancestors: Ancestors,
    value: &T,
    is_allowed: &mut dyn FnMut(Replacement) -> bool,
) -> Result<StoredRecord, SaveError> {
    if let Some(stored) = update_file(files, name, min_number, ancestors, value, is_allowed)? {
        return Ok(stored);
    }
    create_file(files, name, min_number, ancestors, value, is_allowed)
}

/// Overwrites a file's older record. Returns `None` if there is no such file.
#[inline(never)] // Holds a record and a second value.
fn update_file<T: SaveFormat>(
    files: &mut dyn Files,
    name: &str,
    min_number: u32,
    ancestors: Ancestors,
    value: &T,
    is_allowed: &mut dyn FnMut(Replacement) -> bool,
) -> Result<Option<StoredRecord>, SaveError> {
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
        record.encode(number, ancestors, value);
        if !is_allowed(Replacement { old_checksum: Some(newest.checksum), new_checksum: record.checksum() }) {
            return Ok(Err(SaveError::Changed));
        }
        file.seek(newest.place.other().offset())?;
        file.write(record.as_bytes())?;
        Ok(Ok(StoredRecord { number, checksum: record.checksum() }))
    });
    match updated {
        Err(FileError::NotFound) => Ok(None),
        updated => updated?.map(Some),
    }
}

/// Writes a new file that has the same record twice. It appears whole or not at all.
///
/// Both records go in one write, because each write that lengthens a file also updates both FATs.
#[inline(never)] // Holds two records, in the stack that `update_file` has just used.
fn create_file<T: SaveFormat>(
    files: &mut dyn Files,
    name: &str,
    number: u32,
    ancestors: Ancestors,
    value: &T,
    is_allowed: &mut dyn FnMut(Replacement) -> bool,
) -> Result<StoredRecord, SaveError> {
    let mut records = <[Record; 2]>::new_zeroed();
    let [first, second] = &mut records;
    first.encode(number, ancestors, value);
    second.as_mut_bytes().copy_from_slice(first.as_bytes());
    let stored = StoredRecord { number, checksum: first.checksum() };
    if !is_allowed(Replacement { old_checksum: None, new_checksum: stored.checksum }) {
        return Err(SaveError::Changed);
    }
    replace(files, name, TEMPORARY_FILE, |file| file.write(records.as_bytes()))?;
    Ok(stored)
}

/// Tells a save file from another of the same name, even if neither can be loaded.
#[derive(PartialEq, Eq)]
pub(crate) struct Fingerprint([[u8; size_of::<u32>()]; 2]);

impl Fingerprint {
    /// Reads the checksum that each record ends with.
    pub(crate) fn read(files: &mut dyn Files, name: &str) -> Result<Self, FileError> {
        let mut fingerprint = Self(Default::default());
        File::with(files, name, Access::Read, |file| {
            for (index, checksum) in fingerprint.0.iter_mut().enumerate() {
                file.seek(((index + 1) * RECORD_SIZE - checksum.len()) as u32)?;
                file.read(checksum)?;
            }
            Ok(())
        })?;
        Ok(fingerprint)
    }
}

/// The checksums by which a program recognizes the file that it has been using.
#[derive(Clone, Copy)]
struct OwnChecksums {
    last_read: u32,
    /// The write may have failed, so the file can have either checksum.
    last_written: u32,
}

impl OwnChecksums {
    /// Returns whether the file is missing or is the program's own. If so, it remembers the new record.
    fn accept(&mut self, replacement: Replacement) -> bool {
        if let Some(old_checksum) = replacement.old_checksum {
            if old_checksum != self.last_read && old_checksum != self.last_written {
                return false;
            }
            self.last_read = old_checksum;
        }
        self.last_written = replacement.new_checksum;
        true
    }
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
        store_if(files, self.file, 1, Ancestors::default(), value, &mut |replacement| self.own.accept(replacement))?;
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
