//! An entry in a directory.

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use super::device::SECTOR_SIZE;
use super::name::{DELETED_MARK, ShortName};
use crate::machine::DateTime;

pub(super) const ENTRIES_PER_SECTOR: u16 = (SECTOR_SIZE / size_of::<DirEntry>()) as u16;

/// The bits of [`DirEntry::attributes`].
pub mod attribute {
    /// The file may not be written or deleted.
    pub const READ_ONLY: u8 = 0x01;
    /// Searches skip the file.
    pub const HIDDEN: u8 = 0x02;
    /// The file belongs to the operating system. Searches skip it.
    pub const SYSTEM: u8 = 0x04;
    /// The entry is the disk's label, and not a file.
    pub const LABEL: u8 = 0x08;
    /// The entry is a subdirectory.
    pub const DIRECTORY: u8 = 0x10;
    /// The file has changed since it was last backed up. This is the usual attribute for a new file.
    pub const ARCHIVE: u8 = 0x20;
    /// The entry holds part of the long name of a later entry.
    pub(in crate::fat) const LONG_NAME: u8 = READ_ONLY | HIDDEN | SYSTEM | LABEL;
}

/// A file's entry in a directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct DirEntry {
    pub(super) name: [u8; 11],
    pub(super) attributes: u8,
    /// Flags that tell Windows to show the name in lowercase.
    letter_case: u8,
    /// The times of creation and of last access, and a field of FAT32.
    unused: [u8; 9],
    modified_time: U16,
    modified_date: U16,
    /// Zero for an empty file.
    pub(super) first_cluster: U16,
    pub(super) size: U32,
}

impl DirEntry {
    /// Returns the entry of an empty file.
    #[doc(hidden)]
    pub fn new(name: ShortName, attributes: u8, now: DateTime) -> Self {
        let mut entry = Self { name: name.0, attributes, ..Self::new_zeroed() };
        entry.set_modified(now);
        entry
    }

    /// Returns the file's name.
    pub fn name(&self) -> ShortName {
        ShortName(self.name)
    }

    /// Returns the file's [`attribute`] bits.
    pub fn attributes(&self) -> u8 {
        self.attributes
    }

    /// Returns the file's size in bytes.
    pub fn size(&self) -> u32 {
        self.size.get()
    }

    /// Returns those three fields, as a DOS search reports them.
    #[doc(hidden)]
    pub fn time_date_and_size(&self) -> [u8; 8] {
        let mut bytes = [0; 8];
        bytes[..2].copy_from_slice(self.modified_time.as_bytes());
        bytes[2..4].copy_from_slice(self.modified_date.as_bytes());
        bytes[4..].copy_from_slice(self.size.as_bytes());
        bytes
    }

    pub(super) fn set_modified(&mut self, now: DateTime) {
        self.modified_date = now.packed_date().into();
        self.modified_time = now.packed_time().into();
    }

    pub(super) fn differs_only_in_time_of_day(&self, other: &Self) -> bool {
        Self { modified_time: other.modified_time, ..*self }.as_bytes() == other.as_bytes()
    }

    pub(super) fn has_any(&self, attributes: u8) -> bool {
        self.attributes & attributes != 0
    }

    /// Returns whether this entry and all those after it are unused.
    pub(super) fn is_end(&self) -> bool {
        self.name[0] == 0
    }

    pub(super) fn is_deleted(&self) -> bool {
        self.name[0] == DELETED_MARK
    }

    pub(super) fn mark_deleted(&mut self) {
        self.name[0] = DELETED_MARK;
    }

    pub(super) fn with_name(self, name: [u8; 11]) -> Self {
        Self { name, letter_case: 0, ..self }
    }
}
