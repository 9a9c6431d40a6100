//! The root directory: finding, making, renaming and deleting files.

use core::ops::Range;

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, transmute_mut};

use super::{BlockDevice, Error, OpenFile, ShortName, Volume};
use crate::machine::DateTime;

pub(super) const ENTRIES_PER_SECTOR: u16 = 16;

/// In a name's first byte: no entry from here on is in use.
const END: u8 = 0x00;
const DELETED: u8 = 0xE5;

/// The bits of [`DirEntry::attributes`].
pub mod attribute {
    pub const READ_ONLY: u8 = 0x01;
    pub const HIDDEN: u8 = 0x02;
    pub const SYSTEM: u8 = 0x04;
    pub const LABEL: u8 = 0x08;
    pub const DIRECTORY: u8 = 0x10;
    pub const ARCHIVE: u8 = 0x20;
    /// Marks a piece of the long name of the entry that follows.
    pub const LONG_NAME: u8 = READ_ONLY | HIDDEN | SYSTEM | LABEL;
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct DirEntry {
    pub(super) name: [u8; 11],
    pub(super) attributes: u8,
    letter_case: u8,
    windows_only: [u8; 9],
    time: U16,
    date: U16,
    pub(super) first_cluster: U16,
    pub(super) size: U32,
}

impl DirEntry {
    /// The entry of an empty file.
    pub fn new(name: ShortName, attributes: u8, now: DateTime) -> Self {
        let mut entry = Self { name: name.0, attributes, ..Self::new_zeroed() };
        entry.stamp(now);
        entry
    }

    pub fn name(&self) -> ShortName {
        ShortName(self.name)
    }

    pub fn attributes(&self) -> u8 {
        self.attributes
    }

    /// The time, the date and the size, as a search reports them.
    pub fn time_date_and_size(&self) -> [u8; 8] {
        zerocopy::transmute!([self.time.get(), self.date.get(), self.size.get() as u16, (self.size.get() >> 16) as u16])
    }

    pub(super) fn stamp(&mut self, now: DateTime) {
        (self.date, self.time) = (now.packed_date().into(), now.packed_time().into());
    }

    fn refuse_if(&self, attributes: u8) -> Result<(), Error> {
        if self.attributes & attributes == 0 { Ok(()) } else { Err(Error::Denied) }
    }
}

struct Found {
    entry: DirEntry,
    index: u16,
    /// The entries just before it that hold its long name.
    long_name: Range<u16>,
}

impl<D: BlockDevice> Volume<D> {
    pub fn open(&mut self, name: ShortName, writable: bool) -> Result<OpenFile, Error> {
        self.mount()?;
        let Found { entry, index, .. } = self.find(name)?.ok_or(Error::NotFound)?;
        entry.refuse_if(attribute::DIRECTORY | if writable { attribute::READ_ONLY } else { 0 })?;
        self.require_chain(&entry)?;
        Ok(OpenFile::new(entry, index, writable))
    }

    /// Makes an empty file, in place of any that has the name.
    pub fn create(&mut self, name: ShortName, attributes: u8, now: DateTime) -> Result<OpenFile, Error> {
        self.mount()?;
        let entry = DirEntry::new(name, attributes, now);
        let index = match self.find(name)? {
            Some(old) => {
                old.entry.refuse_if(attribute::DIRECTORY | attribute::READ_ONLY)?;
                self.store_entry(old.index, entry)?;
                self.free_chain(old.entry.first_cluster.get())?;
                old.index
            }
            None => {
                let index = self.find_free_entry()?;
                // A deleted entry may point into another file, and a torn write must not give that a name.
                let stale = *self.load_entry(index)?;
                if stale.first_cluster != 0 || stale.size != 0 {
                    self.store_entry(index, DirEntry { name: stale.name, ..entry })?;
                }
                self.store_entry(index, entry)?;
                index
            }
        };
        Ok(OpenFile::new(entry, index, true))
    }

    pub fn delete(&mut self, name: ShortName) -> Result<(), Error> {
        self.mount()?;
        let found = self.find(name)?.ok_or(Error::NotFound)?;
        found.entry.refuse_if(attribute::DIRECTORY | attribute::READ_ONLY)?;
        self.delete_entries(found.long_name.start..found.index + 1)?;
        self.free_chain(found.entry.first_cluster.get())
    }

    pub fn rename(&mut self, from: ShortName, to: ShortName) -> Result<(), Error> {
        self.mount()?;
        let found = self.find(from)?.ok_or(Error::NotFound)?;
        if self.find(to)?.is_some() {
            return Err(Error::Denied);
        }
        self.delete_entries(found.long_name)?;
        self.store_entry(found.index, DirEntry { name: to.0, letter_case: 0, ..found.entry })
    }

    /// The first ordinary file that matches, from the entry numbered `from`, and the number to go on from.
    /// A search starts at 0, and the disk must not be changed until it is over.
    pub fn search(&mut self, pattern: ShortName, from: u16) -> Result<Option<(DirEntry, u16)>, Error> {
        const PASSED_OVER: u8 = attribute::HIDDEN | attribute::SYSTEM | attribute::LABEL | attribute::DIRECTORY;
        if from == 0 {
            self.mount()?;
        }
        for index in from..self.layout.root_entries {
            let entry = if index == from { *self.load_entry(index)? } else { self.next_entry(index)? };
            match entry.name[0] {
                END => break,
                DELETED => {}
                _ if entry.attributes & PASSED_OVER == 0 && entry.name().matches(pattern) => {
                    return Ok(Some((entry, index + 1)));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    pub(super) fn store_entry(&mut self, index: u16, entry: DirEntry) -> Result<(), Error> {
        *self.load_entry(index)? = entry;
        self.write_sector(self.sector_of_entry(index))
    }

    fn delete_entries(&mut self, indexes: Range<u16>) -> Result<(), Error> {
        for index in indexes {
            self.load_entry(index)?.name[0] = DELETED;
            self.write_sector(self.sector_of_entry(index))?;
        }
        Ok(())
    }

    fn find(&mut self, name: ShortName) -> Result<Option<Found>, Error> {
        let mut long_name_start = 0;
        for index in 0..self.layout.root_entries {
            let entry = self.next_entry(index)?;
            if entry.name[0] == END {
                break;
            }
            if entry.name == name.0 && entry.attributes & attribute::LABEL == 0 {
                return Ok(Some(Found { entry, index, long_name: long_name_start..index }));
            }
            if entry.attributes != attribute::LONG_NAME || entry.name[0] == DELETED {
                long_name_start = index + 1;
            }
        }
        Ok(None)
    }

    fn find_free_entry(&mut self) -> Result<u16, Error> {
        for index in 0..self.layout.root_entries {
            if matches!(self.next_entry(index)?.name[0], END | DELETED) {
                return Ok(index);
            }
        }
        Err(Error::DirectoryFull)
    }

    /// A step of a scan from the first entry, which reads each sector once.
    fn next_entry(&mut self, index: u16) -> Result<DirEntry, Error> {
        Ok(if index.is_multiple_of(ENTRIES_PER_SECTOR) { *self.load_entry(index)? } else { *self.loaded_entry(index) })
    }

    pub(super) fn load_entry(&mut self, index: u16) -> Result<&mut DirEntry, Error> {
        self.device.read(self.sector_of_entry(index), &mut self.sector)?;
        Ok(self.loaded_entry(index))
    }

    fn loaded_entry(&mut self, index: u16) -> &mut DirEntry {
        let entries: &mut [DirEntry; ENTRIES_PER_SECTOR as usize] = transmute_mut!(&mut self.sector);
        &mut entries[usize::from(index % ENTRIES_PER_SECTOR)]
    }

    fn sector_of_entry(&self, index: u16) -> u32 {
        self.layout.root_start + u32::from(index / ENTRIES_PER_SECTOR)
    }
}
