//! Save files that survive a power cut.
//!
//! A file holds two numbered, checksummed records of a fixed size. Saving
//! overwrites the older in place, so it changes no FAT entry and never touches
//! the newer. Loading takes the newer of those that are sound. docs/formats.md
//! gives the layout.

mod body;
mod in_place_vec;

pub use body::Body;
pub use in_place_vec::InPlaceVec;

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::machine::{Access, File, FileError, Files};
use crate::storage::atomic_file::replace;

pub const RECORD_SIZE: usize = 3584;
pub const BODY_SIZE: usize = RECORD_SIZE - 18;
const TEMPORARY: &str = "SAVING.TMP";
/// With no table, since the disk is slower still and data space is dear.
static CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    CHECKSUM.checksum(bytes)
}

/// Something that is kept in such a file.
pub trait SaveFormat: Serialize + DeserializeOwned + Default {
    const SIGNATURE: [u8; 8];
    const VERSION: u16;

    /// Reads the value in place. Override it only to read earlier versions too.
    fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        body.read_into(self)
    }

    /// Whether the program can safely go on from this.
    fn is_legal(&self) -> bool;
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Record {
    signature: [u8; 8],
    version: U16,
    number: U32,
    body: [u8; BODY_SIZE],
    checksum: U32,
}

/// Why a file cannot be loaded. Such a file is never written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveError {
    File(FileError),
    WrongSignature,
    Truncated,
    Damaged,
    NewerVersion,
    /// It is not as this program left it, so it is another disk's or another player's.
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
        let text = match self {
            Self::File(error) => return error.fmt(f),
            Self::WrongSignature => text!("the file is not one of this game's saves"),
            Self::Truncated => text!("the file is cut short"),
            Self::Damaged => text!("the file is damaged"),
            Self::NewerVersion => text!("the file is from a newer version of Game Night"),
            Self::Changed => text!("the file holds another save, which was not loaded"),
        };
        text.fmt(f)
    }
}

impl core::error::Error for SaveError {}

/// Which record of a file was loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoadedRecord {
    /// Later saves have higher numbers.
    pub number: u32,
    /// The other record is unsound, and may have been the newer.
    pub used_fallback: bool,
    /// It is unsound only in that the drive could not read it.
    has_bad_sector: bool,
    place: usize,
    checksum: u32,
}

impl Record {
    fn sum(&self) -> u32 {
        checksum(&self.as_bytes()[..RECORD_SIZE - 4])
    }

    /// Reads a record, and checks all but its value.
    fn fetch(&mut self, file: &mut File, place: usize, (signature, version): ([u8; 8], u16)) -> Result<(), SaveError> {
        file.seek((place * RECORD_SIZE) as u32)?;
        let length = file.read(self.as_mut_bytes())?;
        match self.signature.iter().zip(signature).take(length).all(|(&found, ours)| found == ours) {
            false => Err(SaveError::WrongSignature),
            _ if length < RECORD_SIZE => Err(SaveError::Truncated),
            _ if self.checksum.get() != self.sum() => Err(SaveError::Damaged),
            _ if self.version.get() > version => Err(SaveError::NewerVersion),
            _ => Ok(()),
        }
    }

    fn decode<T: SaveFormat>(&self, value: &mut T) -> Result<(), SaveError> {
        value.read(&mut Body::new(&self.body, self.version.get()))?;
        if value.is_legal() { Ok(()) } else { Err(SaveError::Damaged) }
    }

    fn fill<T: SaveFormat>(&mut self, number: u32, value: &T) {
        self.zero();
        (self.signature, self.version, self.number) = (T::SIGNATURE, T::VERSION.into(), number.into());
        postcard::to_slice(value, &mut self.body).expect("the largest save fits a record");
        self.checksum = self.sum().into();
    }

    /// Leaves in `value` the newest record that is sound.
    fn read_newest<T: SaveFormat>(&mut self, file: &mut File, value: &mut T) -> Result<LoadedRecord, SaveError> {
        let (mut newest, mut fault) = (None::<LoadedRecord>, None);
        for place in 0..2 {
            let fetched = self.fetch(file, place, (T::SIGNATURE, T::VERSION));
            let source = LoadedRecord {
                number: self.number.get(),
                used_fallback: false,
                has_bad_sector: false,
                place,
                checksum: self.checksum.get(),
            };
            if fetched.is_ok() && newest.is_some_and(|newest| newest.number >= source.number) {
                break;
            }
            match fetched.and_then(|()| self.decode(value)) {
                Ok(()) => newest = Some(source),
                // It has spoiled the value that the first record gave.
                Err(illegal) if fetched.is_ok() && newest.is_some() => {
                    fault = Some(illegal);
                    self.fetch(file, 0, (T::SIGNATURE, T::VERSION)).and_then(|()| self.decode(value))?;
                }
                Err(SaveError::Truncated) if fault == Some(SaveError::WrongSignature) => {}
                Err(SaveError::WrongSignature) => fault = fault.or(Some(SaveError::WrongSignature)),
                Err(own @ (SaveError::Damaged | SaveError::File(FileError::BadDisk))) => fault = Some(own),
                Err(whole_file) => return Err(whole_file),
            }
        }
        newest
            .map(|newest| LoadedRecord {
                used_fallback: fault.is_some(),
                has_bad_sector: fault == Some(FileError::BadDisk.into()),
                ..newest
            })
            .ok_or(fault.unwrap_or(SaveError::Damaged))
    }
}

/// Reads the newest sound record of a file. After a failure, `value` may hold anything.
#[inline(never)] // Or every caller's frame would hold a record.
pub fn load<T: SaveFormat>(files: &mut dyn Files, name: &str, value: &mut T) -> Result<LoadedRecord, SaveError> {
    let mut record = Record::new_zeroed();
    File::with(files, name, Access::Read, |file| Ok(record.read_newest(file, value)))?
}

/// Saves with a number of at least `number`, and gives the one that it used.
pub fn store<T: SaveFormat>(files: &mut dyn Files, name: &str, number: u32, value: &T) -> Result<u32, SaveError> {
    store_over(files, name, number, value, None)
}

/// With `own`, it saves only over a record that has one of those checksums, and brings them up to date.
#[inline(never)] // As for `load`.
fn store_over<T: SaveFormat>(
    files: &mut dyn Files,
    name: &str,
    mut number: u32,
    value: &T,
    mut own: Option<&mut [u32; 2]>,
) -> Result<u32, SaveError> {
    let mut record = Record::new_zeroed();
    let updated = File::with(files, name, Access::Update, |file| {
        let newest = match record.read_newest(file, &mut T::default()) {
            // The record there may be the newest, and may read again another day.
            Ok(newest) if newest.has_bad_sector => return Err(FileError::BadDisk),
            Ok(newest) if own.as_ref().is_none_or(|own| own.contains(&newest.checksum)) => newest,
            refused => return Ok(Err(refused.err().unwrap_or(SaveError::Changed))),
        };
        number = number.max(newest.number.saturating_add(1));
        record.fill(number, value);
        own.iter_mut().for_each(|own| **own = [newest.checksum, record.checksum.get()]);
        file.seek(((1 - newest.place) * RECORD_SIZE) as u32)?;
        file.write(record.as_bytes()).map(Ok)
    });
    match updated {
        // A new file appears whole or not at all.
        Err(FileError::NotFound) => {
            record.fill(number, value);
            own.iter_mut().for_each(|own| own[1] = record.checksum.get());
            replace(files, name, TEMPORARY, |file| (0..2).try_for_each(|_| file.write(record.as_bytes())))?;
        }
        result => result??,
    }
    Ok(number)
}

/// A file that a game keeps up to date by itself. It is saved over only while it
/// is as the game left it, so a changed disk loses nothing.
pub(crate) struct AutosaveFile {
    pub(crate) file: &'static str,
    /// Of the last record that was seen there, and of the last that was sent, which may not have arrived.
    checksums: [u32; 2],
}

impl AutosaveFile {
    pub(crate) const fn new(file: &'static str) -> Self {
        Self { file, checksums: [0; 2] }
    }

    pub(crate) fn load<T: SaveFormat>(
        &mut self,
        files: &mut dyn Files,
        value: &mut T,
    ) -> Result<LoadedRecord, SaveError> {
        let loaded = load(files, self.file, value).inspect(|source| self.checksums = [source.checksum; 2]);
        if !matches!(loaded, Ok(_) | Err(SaveError::File(_))) || !value.is_legal() {
            *value = T::default();
        }
        loaded
    }

    pub(crate) fn store<T: SaveFormat>(&mut self, files: &mut dyn Files, value: &T) -> Result<(), SaveError> {
        store_over(files, self.file, 1, value, Some(&mut self.checksums)).map(drop)
    }
}

/// Gives a file that cannot be loaded a name that is free, such as `MONOPLY.001`.
pub fn set_aside(files: &mut dyn Files, name: &str) -> Result<heapless::String<12>, FileError> {
    let stem = name.split('.').next().unwrap_or(name);
    for number in 1..1000 {
        let aside = crate::text::format(format_args!("{stem}.{number:03}"));
        if !files.exists(&aside)? {
            return files.rename(name, &aside).map(|()| aside);
        }
    }
    Err(FileError::DirectoryFull)
}
