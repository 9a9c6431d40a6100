//! Save files that survive a power cut.
//!
//! A file holds two numbered, checksummed records of a fixed size. Saving
//! overwrites the older in place, so it changes no FAT entry and never touches
//! the newer. Loading takes the newer of those that are sound. docs/formats.md
//! gives the layout.

use core::fmt;

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use crate::machine::{Access, File, FileError, Files, replace};

pub const RECORD_SIZE: usize = 3584;
const TEMPORARY: &str = "SAVING.TMP";
static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Something that is kept in such a file.
pub trait Saved: Serialize + DeserializeOwned {
    const SIGNATURE: [u8; 8];
    const VERSION: u16;

    /// Whether the program can safely go on from this.
    fn is_legal(&self) -> bool;
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Record {
    signature: [u8; 8],
    version: U16,
    number: U32,
    body: [u8; RECORD_SIZE - 18],
    checksum: U32,
}

/// Why a file cannot be loaded. Such a file is never written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    File(FileError),
    Foreign,
    CutShort,
    Damaged,
    NewerVersion,
    /// It is not as this program left it, so it is another disk's or another player's.
    Changed,
}

impl Fault {
    pub const MISSING: Self = Self::File(FileError::NotFound);
}

impl From<FileError> for Fault {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::File(error) => return error.fmt(f),
            Self::Foreign => "the file is not one of this game's saves",
            Self::CutShort => "the file is cut short",
            Self::Damaged => "the file is damaged",
            Self::NewerVersion => "the file is from a newer version of Game Night",
            Self::Changed => "the file holds another save, which was not loaded",
        })
    }
}

/// Which record of a file was loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// Later saves have higher numbers.
    pub number: u32,
    /// The other record is unsound, and may have been the newer.
    pub fell_back: bool,
    place: usize,
    checksum: u32,
}

impl Record {
    fn sum(&self) -> u32 {
        CHECKSUM.checksum(&self.as_bytes()[..RECORD_SIZE - 4])
    }

    fn read<T: Saved>(&mut self, file: &mut File, place: usize) -> Result<T, Fault> {
        file.seek((place * RECORD_SIZE) as u32)?;
        let length = file.read(self.as_mut_bytes())?;
        let signed = self.signature.iter().zip(T::SIGNATURE).take(length).all(|(&found, ours)| found == ours);
        match self.version.get() {
            _ if !signed => Err(Fault::Foreign),
            _ if length < RECORD_SIZE => Err(Fault::CutShort),
            _ if self.checksum.get() != self.sum() => Err(Fault::Damaged),
            version if version > T::VERSION => Err(Fault::NewerVersion),
            _ => postcard::from_bytes(&self.body).ok().filter(T::is_legal).ok_or(Fault::Damaged),
        }
    }

    fn fill<T: Saved>(&mut self, number: u32, value: &T) {
        self.zero();
        (self.signature, self.version, self.number) = (T::SIGNATURE, T::VERSION.into(), number.into());
        postcard::to_slice(value, &mut self.body).expect("the largest save fits a record");
        self.checksum = self.sum().into();
    }

    /// Gives `take` each sound record that is newer than any before it.
    fn survey<T: Saved>(&mut self, file: &mut File, mut take: impl FnMut(T)) -> Result<Source, Fault> {
        let (mut newest, mut fault) = (None::<Source>, None);
        for place in 0..2 {
            match self.read(file, place) {
                Ok(value) if newest.is_none_or(|newest| self.number.get() > newest.number) => {
                    newest = Some(Source {
                        number: self.number.get(),
                        fell_back: false,
                        place,
                        checksum: self.checksum.get(),
                    });
                    take(value);
                }
                Ok(_) => {}
                Err(Fault::CutShort) if fault == Some(Fault::Foreign) => {}
                Err(Fault::Foreign) => fault = fault.or(Some(Fault::Foreign)),
                Err(own @ (Fault::Damaged | Fault::File(FileError::BadDisk))) => fault = Some(own),
                Err(whole_file) => return Err(whole_file),
            }
        }
        newest.map(|newest| Source { fell_back: fault.is_some(), ..newest }).ok_or(fault.unwrap_or(Fault::Damaged))
    }
}

/// Reads the newest sound record of a file. `take` may be given an older one first.
#[inline(never)] // Or every caller's frame would hold a record.
pub fn load<T: Saved>(files: &mut dyn Files, name: &str, take: impl FnMut(T)) -> Result<Source, Fault> {
    let mut record = Record::new_zeroed();
    File::with(files, name, Access::Read, |file| Ok(record.survey(file, take)))?
}

/// Saves with a number of at least `number`, and gives the one that it used.
pub fn store<T: Saved>(files: &mut dyn Files, name: &str, number: u32, value: &T) -> Result<u32, Fault> {
    store_over(files, name, number, value, None)
}

/// With `own`, it saves only over a record that has one of those checksums, and brings them up to date.
#[inline(never)] // As for `load`.
fn store_over<T: Saved>(
    files: &mut dyn Files,
    name: &str,
    mut number: u32,
    value: &T,
    mut own: Option<&mut [u32; 2]>,
) -> Result<u32, Fault> {
    let mut record = Record::new_zeroed();
    let updated = File::with(files, name, Access::Update, |file| {
        let newest = match record.survey::<T>(file, drop) {
            Ok(newest) if own.as_ref().is_none_or(|own| own.contains(&newest.checksum)) => newest,
            refused => return Ok(Err(refused.err().unwrap_or(Fault::Changed))),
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
pub(crate) struct Kept {
    pub(crate) file: &'static str,
    /// Of the last record that was seen there, and of the last that was sent, which may not have arrived.
    checksums: [u32; 2],
}

impl Kept {
    pub(crate) const fn new(file: &'static str) -> Self {
        Self { file, checksums: [0; 2] }
    }

    pub(crate) fn load<T: Saved>(&mut self, files: &mut dyn Files, value: &mut T) -> Result<Source, Fault> {
        load(files, self.file, |loaded| *value = loaded).inspect(|source| self.checksums = [source.checksum; 2])
    }

    pub(crate) fn store<T: Saved>(&mut self, files: &mut dyn Files, value: &T) -> Result<(), Fault> {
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
