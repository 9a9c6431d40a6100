//! The root directory: finding, creating, renaming and deleting files.

use core::ops::Range;

use zerocopy::transmute_mut;

use super::Volume;
use super::device::{BlockDevice, DeviceError};
use super::entry::{DirEntry, ENTRIES_PER_SECTOR, attribute};
use super::error::Error;
use super::file::{OpenFile, StoredEntry};
use super::name::ShortName;
use crate::machine::DateTime;

/// An entry with any of these attributes may not be written, replaced or deleted.
const PROTECTED: u8 = attribute::DIRECTORY | attribute::READ_ONLY;

struct FoundEntry {
    entry: DirEntry,
    index: u16,
    /// The entries just before it that hold its long name.
    long_name: Range<u16>,
}

impl<D: BlockDevice> Volume<D> {
    /// Opens a file, positioned at its start. Only a `writable` one can be written.
    pub fn open(&mut self, name: ShortName, writable: bool) -> Result<OpenFile, Error> {
        self.mount()?;
        let FoundEntry { entry, index, .. } = self.find(name)?.ok_or(Error::NotFound)?;
        if entry.has_any(if writable { PROTECTED } else { attribute::DIRECTORY }) {
            return Err(Error::Denied);
        }
        self.walk_chain(entry.first_cluster.get(), |_| {})?;
        Ok(OpenFile::new(entry, index, writable, self.table.losses))
    }

    /// Creates an empty file with these [`attribute`] bits, and opens it for writing. It replaces any file of that name.
    pub fn create(&mut self, name: ShortName, attributes: u8, now: DateTime) -> Result<OpenFile, Error> {
        self.mount()?;
        let entry = DirEntry::new(name, attributes, now);
        let index = match self.find(name)? {
            Some(old) if old.entry.has_any(PROTECTED) => return Err(Error::Denied),
            Some(old) => {
                self.store_entry(old.index, entry)?;
                self.free_chain(old.entry.first_cluster.get())?;
                old.index
            }
            None => {
                let index = self.find_free_entry()?;
                // A deleted entry may point into another file. Clear that first, or a torn write could give it a name.
                let stale = *self.load_entry(index)?;
                if stale.first_cluster != 0 || stale.size != 0 {
                    self.store_entry(index, entry.with_name(stale.name))?;
                }
                self.store_entry(index, entry)?;
                index
            }
        };
        Ok(OpenFile::new(entry, index, true, self.table.losses))
    }

    /// Deletes a file.
    pub fn delete(&mut self, name: ShortName) -> Result<(), Error> {
        self.mount()?;
        let found = self.find(name)?.ok_or(Error::NotFound)?;
        if found.entry.has_any(PROTECTED) {
            return Err(Error::Denied);
        }
        self.delete_entries(found.long_name.start..found.index + 1)?;
        self.free_chain(found.entry.first_cluster.get())
    }

    /// Renames a file. Fails with [`Error::Denied`] if `to` exists.
    pub fn rename(&mut self, from: ShortName, to: ShortName) -> Result<(), Error> {
        self.mount()?;
        let found = self.find(from)?.ok_or(Error::NotFound)?;
        if self.find(to)?.is_some() {
            return Err(Error::Denied);
        }
        self.delete_entries(found.long_name)?;
        self.store_entry(found.index, found.entry.with_name(to.0))
    }

    /// Returns the next file that matches a [pattern](ShortName::pattern), and the `from` for the call after.
    ///
    /// A search starts with `from` at 0, and the disk must not be swapped until it is over. It skips directories, and
    /// hidden and system files.
    pub fn search(&mut self, pattern: ShortName, from: u16) -> Result<Option<(DirEntry, u16)>, Error> {
        const SKIPPED: u8 = attribute::HIDDEN | attribute::SYSTEM | attribute::LABEL | attribute::DIRECTORY;
        if from == 0 {
            self.mount()?;
        }
        for index in from..self.layout.root_entries {
            let entry = if index == from { *self.load_entry(index)? } else { self.next_entry(index)? };
            if entry.is_end() {
                break;
            }
            if !entry.is_deleted() && !entry.has_any(SKIPPED) && entry.name().matches(pattern) {
                return Ok(Some((entry, index + 1)));
            }
        }
        Ok(None)
    }

    /// Fails unless the disk has the same layout as before, and still has the file's entry.
    pub(super) fn check_same_disk(&mut self, file: &OpenFile) -> Result<(), Error> {
        if !self.table.has_changes_for(file.stored) {
            self.reset_table();
        }
        self.check_entry(file.stored)
    }

    /// Makes that check, and after a failure drops the table's window, so that it never reaches another disk.
    pub(super) fn check_entry(&mut self, expected: StoredEntry) -> Result<(), Error> {
        let layout = self.layout;
        let mounted = self.read_layout();
        // Open files still depend on the old layout, whatever disk this is.
        let new_layout = core::mem::replace(&mut self.layout, layout);
        let is_same =
            mounted.and_then(|()| Ok(new_layout == layout && *self.load_entry(expected.index)? == expected.entry));
        if is_same != Ok(true) {
            self.table.discard();
        }
        match is_same {
            Ok(true) => Ok(()),
            Ok(false) | Err(Error::NotFat | Error::Device(DeviceError::NotFormatted)) => {
                Err(DeviceError::Changed.into())
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn store_entry(&mut self, index: u16, entry: DirEntry) -> Result<(), Error> {
        *self.load_entry(index)? = entry;
        self.write_sector(self.sector_of_entry(index))
    }

    fn delete_entries(&mut self, indexes: Range<u16>) -> Result<(), Error> {
        for index in indexes {
            self.load_entry(index)?.mark_deleted();
            self.write_sector(self.sector_of_entry(index))?;
        }
        Ok(())
    }

    fn find(&mut self, name: ShortName) -> Result<Option<FoundEntry>, Error> {
        let mut long_name_start = 0;
        for index in 0..self.layout.root_entries {
            let entry = self.next_entry(index)?;
            if entry.is_end() {
                break;
            }
            if entry.name() == name && !entry.has_any(attribute::LABEL) {
                return Ok(Some(FoundEntry { entry, index, long_name: long_name_start..index }));
            }
            if entry.attributes != attribute::LONG_NAME || entry.is_deleted() {
                long_name_start = index + 1;
            }
        }
        Ok(None)
    }

    fn find_free_entry(&mut self) -> Result<u16, Error> {
        for index in 0..self.layout.root_entries {
            let entry = self.next_entry(index)?;
            if entry.is_end() || entry.is_deleted() {
                return Ok(index);
            }
        }
        Err(Error::DirectoryFull)
    }

    /// Returns an entry during a scan in order. It reads the disk only at the start of each sector.
    fn next_entry(&mut self, index: u16) -> Result<DirEntry, Error> {
        if index.is_multiple_of(ENTRIES_PER_SECTOR) {
            self.load_entry(index)?;
        }
        Ok(*self.entry_in_buffer(index))
    }

    /// Reads an entry's sector into the buffer, and returns the entry there.
    fn load_entry(&mut self, index: u16) -> Result<&mut DirEntry, Error> {
        self.device.read(self.sector_of_entry(index), &mut self.sector)?;
        Ok(self.entry_in_buffer(index))
    }

    pub(super) fn entry_in_buffer(&mut self, index: u16) -> &mut DirEntry {
        let entries: &mut [DirEntry; ENTRIES_PER_SECTOR as usize] = transmute_mut!(&mut self.sector);
        &mut entries[usize::from(index % ENTRIES_PER_SECTOR)]
    }

    fn sector_of_entry(&self, index: u16) -> u32 {
        self.layout.root_start + u32::from(index / ENTRIES_PER_SECTOR)
    }
}
