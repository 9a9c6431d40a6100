//! One file or directory, on its way between disk images and the host's folders.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use chrono::{Datelike, Local, NaiveDate, NaiveDateTime, Timelike};
use game_night::fat::{DateTime, ShortName, attribute};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use super::names;

pub(super) const SLOT_SIZE: usize = size_of::<RawEntry>();
/// The first byte of a slot whose file has been deleted.
pub(super) const DELETED: u8 = 0xE5;
/// The last year that a directory can store.
const LAST_YEAR: i32 = 2107;

/// A directory's slot for a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(super) struct RawEntry {
    pub(super) name: [u8; 11],
    pub(super) attributes: u8,
    /// Flags that show the short name's stem or extension in lowercase.
    pub(super) letter_case: u8,
    /// The times of creation and of last access, which are optional, and a field of FAT32.
    pub(super) other_times: [u8; 9],
    pub(super) modified_time: U16,
    pub(super) modified_date: U16,
    pub(super) first_cluster: U16,
    pub(super) size: U32,
}

impl RawEntry {
    /// No short name has been chosen yet.
    pub(super) const NO_NAME: [u8; 11] = [0; _];

    pub(super) fn short_name(&self) -> ShortName {
        ShortName(self.name)
    }

    /// Returns the name that the file has if it has no long one.
    pub(super) fn displayed_short_name(&self) -> String {
        const LOWERCASE_STEM: u8 = 0x08;
        const LOWERCASE_EXTENSION: u8 = 0x10;
        let name = self.short_name().to_string();
        let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
        let in_case = |part: &str, flag| if self.letter_case & flag == 0 { part.into() } else { part.to_lowercase() };
        in_case(stem, LOWERCASE_STEM) + &in_case(extension, LOWERCASE_EXTENSION)
    }

    pub(super) fn is_directory(&self) -> bool {
        self.attributes & attribute::DIRECTORY != 0
    }

    /// Returns the entry of a plain directory with the same date.
    pub(super) fn for_parent(&self) -> Self {
        let Self { modified_time, modified_date, .. } = *self;
        Self { attributes: attribute::DIRECTORY, modified_time, modified_date, ..Self::new_zeroed() }
    }

    /// Returns `None` if the date or the time is invalid.
    pub(super) fn modified(&self) -> Option<NaiveDateTime> {
        let date = u32::from(self.modified_date);
        let time = u32::from(self.modified_time);
        let year = i32::from(DateTime::EPOCH.year) + (date >> 9) as i32;
        let day = NaiveDate::from_ymd_opt(year, date >> 5 & 0x0F, date & 0x1F)?;
        day.and_hms_opt(time >> 11, time >> 5 & 0x3F, (time & 0x1F) * 2)
    }

    pub(super) fn set_modified(&mut self, modified: DateTime) {
        self.modified_date = modified.packed_date().into();
        self.modified_time = modified.packed_time().into();
    }
}

/// A file or a directory, with all that a FAT disk records about it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Long names, separated by `/`.
    pub path: String,
    pub contents: Vec<u8>,
    pub(super) raw: RawEntry,
}

impl Entry {
    /// Returns an ordinary file.
    pub fn file(path: &str, contents: &[u8], modified: DateTime) -> Self {
        let mut raw = RawEntry { attributes: attribute::ARCHIVE, ..RawEntry::new_zeroed() };
        raw.set_modified(modified);
        Self { path: path.into(), contents: contents.into(), raw }
    }

    /// Reads a file or a directory of the host's. It is hidden if its name starts with a dot.
    pub fn from_host(source: &Path, path: &str) -> Result<Self> {
        let unreadable = || format!("{source:?} cannot be read");
        let metadata = fs::metadata(source).with_context(unreadable)?;
        let mut entry = Self::file(path, &[], to_dos_time(metadata.modified()?));
        if metadata.is_dir() {
            entry.raw.attributes = attribute::DIRECTORY;
        } else {
            entry.contents = fs::read(source).with_context(unreadable)?;
        }
        if entry.name().starts_with('.') {
            entry.raw.attributes |= attribute::HIDDEN;
        }
        Ok(entry)
    }

    /// Writes the file on the host, with its date.
    pub fn write_to_host(&self, target: &Path) -> Result<()> {
        let write = || {
            let mut file = File::create(target)?;
            file.write_all(&self.contents)?;
            match self.raw.modified().and_then(|time| time.and_local_timezone(Local).earliest()) {
                Some(time) => file.set_modified(time.into()),
                None => Ok(()),
            }
        };
        write().with_context(|| format!("{target:?} was not written"))
    }

    /// Returns the last part of the path.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_directory(&self) -> bool {
        self.raw.is_directory()
    }

    /// Returns whether any part of the path starts with a dot, as in the files that macOS leaves on every disk.
    pub fn is_dot_file(&self) -> bool {
        self.path.split('/').any(|part| part.starts_with('.'))
    }

    /// Returns whether `path` leads to this entry, by its long name or its short one.
    pub fn is_at(&self, path: &str) -> bool {
        let directory = &self.path[..self.path.len() - self.name().len()];
        let short_path = format!("{directory}{}", self.raw.short_name());
        names::is_same_name(&self.path, path) || names::is_same_name(&short_path, path)
    }

    /// Changes a name that DOS can store as it is to capitals, so that it needs no long name.
    pub fn capitalize_short_name(&mut self) {
        if let Some(name) = names::exact_short_name(&self.path) {
            self.path = name.to_string();
        }
    }

    /// Takes back from `original` what a copy on the host has lost: the short name, the attributes and other dates.
    pub fn restore_from(&mut self, original: &Self) {
        if self.is_directory() && original.is_directory() {
            self.raw = original.raw;
        } else if self.is_directory() == original.is_directory() {
            let RawEntry { modified_time, modified_date, .. } = self.raw;
            self.raw = RawEntry { modified_time, modified_date, ..original.raw };
        }
    }
}

/// Converts to local time. A time that DOS cannot store becomes the start of 1980.
fn to_dos_time(time: SystemTime) -> DateTime {
    let local = chrono::DateTime::<Local>::from(time);
    if !(DateTime::EPOCH.year.into()..=LAST_YEAR).contains(&local.year()) {
        return DateTime::EPOCH;
    }
    DateTime {
        year: local.year() as u16,
        month: local.month() as u8,
        day: local.day() as u8,
        hour: local.hour() as u8,
        minute: local.minute() as u8,
        second: local.second() as u8,
    }
}
