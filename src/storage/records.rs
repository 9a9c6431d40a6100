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
mod record;
mod save_file;

pub use body::Body;
pub use record::{Ancestors, BODY_SIZE, LoadedRecord, RECORD_SIZE};
pub(crate) use save_file::{Fingerprint, SaveFile};

use core::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zerocopy::FromZeros;

use crate::machine::{Access, File, FileError, FileName, Files};
use record::Record;

/// Returns the CRC-32 that saves and links use, which is that of zip files.
///
/// It takes four bits at a time. The `crc` crate needs either 1 KB of a PC's data segment, or five times as long.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    /// What each value of the low four bits adds, as it is shifted out.
    static STEPS: [u32; 16] = [
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C, 0xEDB88320,
        0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
    ];
    let step = |crc: u32| crc >> 4 ^ STEPS[crc as usize % STEPS.len()];
    !bytes.iter().fold(u32::MAX, |crc, &byte| step(step(crc ^ u32::from(byte))))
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
    /// The file is not as this program left it, so another window has saved in it, or the disk was changed.
    Changed,
    /// Every file that it could go in holds another game.
    NoRoom,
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
            // Translators: this and the next texts are reasons that follow a colon. Each has at most 56 columns.
            Self::WrongSignature => write_text!(f, "the file is not one of this game's saves"),
            Self::Truncated => write_text!(f, "the file is cut short"),
            Self::Damaged => write_text!(f, "the file is damaged"),
            Self::NewerVersion => write_text!(f, "the file is from a newer version of Game Night"),
            Self::Changed => write_text!(f, "the file holds another save now"),
            Self::NoRoom => write_text!(f, "every autosave holds another game"),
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
pub fn load<T: SaveFormat>(files: &mut dyn Files, name: &str, value: &mut T) -> Result<LoadedRecord, SaveError> {
    load_with::<T>(files, name, |body| body.read_checked(value))
}

/// Like [`load`], for a record that has more after its value. `decode` may be called for each record.
#[inline(never)] // Holds a record.
pub(crate) fn load_with<T: SaveFormat>(
    files: &mut dyn Files,
    name: &str,
    decode: impl FnMut(&mut Body) -> Result<(), SaveError>,
) -> Result<LoadedRecord, SaveError> {
    let mut record = Record::new_zeroed();
    File::with(files, name, Access::Read, |file| Ok(record.read_newest::<T>(file, decode)))?
}

/// Saves a value over whatever the file holds, unless that cannot be loaded. Its number is at least `min_number`.
pub fn store<T: SaveFormat>(files: &mut dyn Files, name: &str, min_number: u32, value: &T) -> Result<(), SaveError> {
    let mut file = SaveFile::load(files, name, &mut T::default())?;
    file.store::<T>(files, name, min_number, Ancestors::default(), |body| append(body, &mut 0, value))
}

/// Renames a file that cannot be loaded to a free name, such as `MONOPLY.001`, and returns that name.
pub fn set_aside(files: &mut dyn Files, name: &str) -> Result<FileName, FileError> {
    let stem = name.split_once('.').map_or(name, |(stem, _)| stem);
    for number in 1..=999 {
        let new_name: FileName = crate::text::format(english!("{stem}.{number:03}"));
        if !files.exists(&new_name)? {
            files.rename(name, &new_name)?;
            return Ok(new_name);
        }
    }
    Err(FileError::DirectoryFull)
}
