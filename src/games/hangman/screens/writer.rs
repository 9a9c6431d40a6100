//! Hangman's work under every page: it writes its two files when that is due.
//!
//! The screens own what is saved, so this keeps a copy of each in a record's format, in far memory.

use crate::dos::far::FarCell;
use crate::games::hangman::save::{self, Save};
use crate::games::hangman::setter::{self, Setter};
use crate::games::shared::saving::Autosaver;
use crate::machine::{FileName, Files, Limit, Ticks};
use crate::storage::records::{Ancestors, BODY_SIZE, LoadedRecord, SaveError, SaveFile, SaveFormat};
use crate::text;
use crate::ui::{Console, Work};

pub(super) struct Writer {
    pub(super) saver: Autosaver,
    pub(super) save: PendingFile,
    pub(super) used_words: PendingFile,
    pub(super) are_used_words_outdated: bool,
}

/// A file, and what is waiting to be written to it.
pub(super) struct PendingFile {
    pub(super) name: FileName,
    known: SaveFile,
    /// Why the file could not be loaded, if it is there.
    load_error: Option<SaveError>,
    body: FarCell<[u8; BODY_SIZE]>,
    pub(super) is_unwritten: bool,
}

impl PendingFile {
    fn new(name: &str, body: FarCell<[u8; BODY_SIZE]>) -> Self {
        Self { name: text::format(name), known: SaveFile::NEW, load_error: None, body, is_unwritten: false }
    }

    /// Call this with the result of loading the file.
    pub(super) fn set_loaded(&mut self, loaded: Result<LoadedRecord, SaveError>) {
        self.known = loaded.map_or(SaveFile::NEW, SaveFile::of);
        // After an error of the disk, the file may well be another window's, or another disk's.
        self.load_error = loaded.err().filter(|error| !matches!(error, SaveError::File(_)));
        self.is_unwritten = false;
    }

    pub(super) fn set_body(&mut self, body: &[u8; BODY_SIZE]) {
        self.body.store(body);
        self.is_unwritten = true;
    }

    fn write<T: SaveFormat>(&mut self, files: &mut dyn Files) -> Result<(), SaveError> {
        while self.is_unwritten {
            let was_there = self.known.newest().is_some();
            let encode = |body: &mut [u8]| {
                self.body.load_into(body.first_chunk_mut().expect("that is a body's size"));
            };
            match self.known.store::<T>(files, &self.name, 1, Ancestors::default(), encode) {
                Ok(()) => {
                    self.is_unwritten = false;
                    self.load_error = None;
                }
                Err(SaveError::NOT_FOUND) if was_there => {}
                Err(SaveError::Changed) => return Err(self.load_error.unwrap_or(SaveError::Changed)),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl Writer {
    pub(super) fn new() -> Self {
        Self {
            saver: Autosaver::default(),
            save: PendingFile::new(save::FILE, far_cell!([u8; BODY_SIZE])),
            used_words: PendingFile::new(setter::FILE, far_cell!([u8; BODY_SIZE])),
            are_used_words_outdated: false,
        }
    }

    /// Returns the file that a failure is about.
    pub(super) fn unwritten_file(&self) -> FileName {
        if self.save.is_unwritten { &self.save } else { &self.used_words }.name.clone()
    }

    #[inline(never)] // Keeps its frame out of every wait's.
    pub(super) fn write(&mut self, console: &mut Console) {
        Autosaver::begin(console);
        let files = console.machine().files();
        let result = self.write_save(files).and_then(|()| self.write_used_words(files));
        self.saver.finish(console, result);
    }

    /// If another window or another disk has its own game in the file, this one moves to a spare file.
    fn write_save(&mut self, files: &mut dyn Files) -> Result<(), SaveError> {
        let mut result = self.save.write::<Save>(files);
        for name in save::spare_files() {
            if result == Err(SaveError::Changed) {
                self.save.name = name;
                self.save.known = SaveFile::NEW;
                result = self.save.write::<Save>(files);
            }
        }
        result
    }

    /// If another window has changed the file, the screens must merge the two records. The stack has no room for that here.
    fn write_used_words(&mut self, files: &mut dyn Files) -> Result<(), SaveError> {
        let result = self.used_words.write::<Setter>(files);
        self.are_used_words_outdated = result == Err(SaveError::Changed);
        if self.are_used_words_outdated {
            return Ok(());
        }
        result
    }
}

impl Work for Writer {
    fn prepare(&mut self, console: &mut Console, limit: Limit) -> Option<Ticks> {
        let time_left = self.saver.time_until_save(console, limit)?;
        if time_left == 0 {
            self.write(console);
            return None;
        }
        Some(time_left)
    }
}
