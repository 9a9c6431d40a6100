//! Writing a save, only if its file is still as the program knows it.
//!
//! A game saves under any page, where the PC's stack is deepest. So this holds one record, and decodes none.

use zerocopy::{FromZeros, IntoBytes};

use super::record::{Place, Record};
use super::{Ancestors, LoadedRecord, RECORD_SIZE, SaveError, SaveFormat};
use crate::machine::{Access, File, FileError, Files};
use crate::storage::atomic_file::replace;

/// A new file is written under this name, and then renamed.
const TEMPORARY_FILE: &str = "SAVING.TMP";

/// The checksums that a file's records end with. They tell it from another of the same name, even if neither loads.
#[derive(PartialEq, Eq)]
pub(crate) struct Fingerprint([u32; 2]);

impl Fingerprint {
    pub(crate) fn read(files: &mut dyn Files, name: &str) -> Result<Self, FileError> {
        File::with(files, name, Access::Read, Self::of)
    }

    fn of(file: &mut File) -> Result<Self, FileError> {
        let mut checksums = [[0; size_of::<u32>()]; 2];
        for (index, checksum) in checksums.iter_mut().enumerate() {
            file.seek(((index + 1) * RECORD_SIZE - checksum.len()) as u32)?;
            file.read(checksum)?;
        }
        Ok(Self(checksums.map(u32::from_le_bytes)))
    }

    fn at(&self, place: Place) -> u32 {
        self.0[place as usize]
    }
}

/// What a program knows of a save file, from when it last read or wrote it.
#[derive(Clone, Copy)]
pub(crate) struct SaveFile {
    /// It is `None` if there was no file that could be loaded.
    newest: Option<LoadedRecord>,
    /// The checksum of a record whose write failed, and which may be in the file all the same.
    attempted: Option<u32>,
}

impl SaveFile {
    /// A file that has yet to be created.
    pub(crate) const NEW: Self = Self { newest: None, attempted: None };

    pub(crate) fn of(newest: LoadedRecord) -> Self {
        Self { newest: Some(newest), attempted: None }
    }

    /// Accepts the file as it is now, and reads any value that it has. It fails if there is one that cannot be loaded.
    pub(crate) fn load(files: &mut dyn Files, name: &str, value: &mut impl SaveFormat) -> Result<Self, SaveError> {
        match super::load(files, name, value) {
            Err(SaveError::NOT_FOUND) => Ok(Self::NEW),
            loaded => loaded.map(Self::of),
        }
    }

    pub(crate) fn newest(&self) -> Option<&LoadedRecord> {
        self.newest.as_ref()
    }

    /// Saves what `encode` puts in a body of zeros, with a number of at least `min_number`.
    ///
    /// # Errors
    /// [`SaveError::Changed`] if the file is another. [`SaveError::NOT_FOUND`] if it has gone, and then the next save
    /// creates it.
    #[inline(never)] // Holds a record.
    pub(crate) fn store<T: SaveFormat>(
        &mut self,
        files: &mut dyn Files,
        name: &str,
        min_number: u32,
        ancestors: Ancestors,
        encode: impl FnOnce(&mut [u8]),
    ) -> Result<(), SaveError> {
        let mut record = Record::new_zeroed();
        encode(&mut record.body);
        let number = self.newest.map_or(0, |newest| newest.number.saturating_add(1)).max(min_number);
        record.seal(T::SIGNATURE, T::VERSION, number, ancestors);
        self.write(files, name, &record)
    }

    fn write(&mut self, files: &mut dyn Files, name: &str, record: &Record) -> Result<(), SaveError> {
        let Some(newest) = &mut self.newest else {
            create(files, name, record)?;
            *self = Self::of(record.describe(Place::First, record.checksum()));
            return Ok(());
        };
        let place = newest.place.other();
        // The file is checked and written while it is open, so no change of disks comes between the two.
        let result = File::with(files, name, Access::Update, |file| {
            let found = Fingerprint::of(file)?;
            if found.at(newest.place) != newest.checksum {
                return Ok(Err(SaveError::Changed));
            }
            // The unreadable record may be the newer one, and may be readable another day.
            if newest.has_bad_sector {
                return Err(FileError::BadDisk);
            }
            let older = found.at(place);
            if older != newest.other_checksum && Some(older) != self.attempted {
                return Ok(Err(SaveError::Changed));
            }
            newest.other_checksum = older;
            self.attempted = Some(record.checksum());
            file.seek(place.offset())?;
            file.write(record.as_bytes()).map(Ok)
        });
        match result {
            Ok(Ok(())) => *self = Self::of(record.describe(place, newest.checksum)),
            Err(FileError::NotFound) => *self = Self::NEW,
            _ => {}
        }
        result?
    }
}

/// Writes a new file that has the same record twice. It appears whole or not at all.
fn create(files: &mut dyn Files, name: &str, record: &Record) -> Result<(), SaveError> {
    if files.exists(name)? {
        return Err(SaveError::Changed);
    }
    replace(files, name, TEMPORARY_FILE, |file| {
        file.write(record.as_bytes())?;
        file.write(record.as_bytes())
    })?;
    Ok(())
}
