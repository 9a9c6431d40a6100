//! The scripted machine's disk, which can be made to fail.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use game_night::machine::{Access, FileError, Files, Handle};

use crate::build::{dist, translations};

/// Files in memory. Clones share the same files.
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    files: BTreeMap<String, Vec<u8>>,
    /// Each open file's name and position.
    open: BTreeMap<u16, (String, usize)>,
    fault: Option<FileError>,
    is_floppy: bool,
    /// How many more bytes can be written before the power is cut.
    bytes_until_power_cut: Option<usize>,
}

#[derive(PartialEq, Eq)]
enum Operation {
    Read,
    Write,
}

impl State {
    fn check_fault(&self, operation: Operation) -> Result<(), FileError> {
        if self.bytes_until_power_cut == Some(0) {
            return Err(FileError::NoDisk);
        }
        match self.fault {
            None | Some(FileError::DiskFull) => Ok(()),
            Some(FileError::WriteProtected) if operation == Operation::Read => Ok(()),
            Some(fault) => Err(fault),
        }
    }

    fn file(&mut self, handle: Handle) -> (&mut Vec<u8>, &mut usize) {
        let (name, position) = self.open.get_mut(&handle.0).expect("the file is open");
        (self.files.get_mut(name).expect("an open file exists"), position)
    }
}

impl Disk {
    /// Returns a disk with the help pages, word lists and translations on it.
    pub fn with_assets() -> Self {
        static ASSETS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
            let files = [dist::assets(), translations::files()];
            files.into_iter().flat_map(|files| files.expect("assets/ can be read")).collect()
        });
        let disk = Self::default();
        disk.state().files.extend(ASSETS.iter().cloned());
        disk
    }

    /// Makes the games treat it as a floppy. At first it is like a hard disk.
    pub fn into_floppy(self) -> Self {
        self.state().is_floppy = true;
        self
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.state().files.get(name).cloned()
    }

    pub fn put(&self, name: &str, contents: impl Into<Vec<u8>>) -> &Self {
        self.state().files.insert(name.into(), contents.into());
        self
    }

    pub fn names(&self) -> Vec<String> {
        self.state().files.keys().cloned().collect()
    }

    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        self.state().files.clone()
    }

    /// Returns another disk with the files that this one has now, as a program that is stopped dead would leave them.
    pub fn copy(&self) -> Self {
        let copy = Self::default();
        copy.swap(self.contents());
        copy
    }

    /// Puts another disk in the drive, and returns the one that was there.
    pub fn swap(&self, other: BTreeMap<String, Vec<u8>>) -> BTreeMap<String, Vec<u8>> {
        std::mem::replace(&mut self.state().files, other)
    }

    /// A full disk lets no file grow, a protected one refuses writes, and any other fault refuses everything.
    pub fn set_fault(&self, fault: Option<FileError>) {
        self.state().fault = fault;
    }

    /// Stops all writing after this many more bytes, or with `None` restores the power.
    pub fn cut_power_after(&self, bytes: Option<usize>) {
        self.state().bytes_until_power_cut = bytes;
    }

    pub(super) fn has_open_file(&self) -> bool {
        !self.state().open.is_empty()
    }
}

impl Files for Disk {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let mut state = self.state();
        let name = name.to_uppercase();
        state.check_fault(if access == Access::Create { Operation::Write } else { Operation::Read })?;
        if access == Access::Create {
            state.files.insert(name.clone(), Vec::new());
        }
        if !state.files.contains_key(&name) {
            return Err(FileError::NotFound);
        }
        let handle = state.open.last_key_value().map_or(0, |(handle, _)| handle + 1);
        state.open.insert(handle, (name, 0));
        Ok(Handle(handle))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        let mut state = self.state();
        let (contents, position) = state.file(file);
        let rest = contents.get(*position..).unwrap_or_default();
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        *position += count;
        Ok(count)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        let mut state = self.state();
        state.check_fault(Operation::Write)?;
        let is_full = state.fault == Some(FileError::DiskFull);
        let count = bytes.len().min(state.bytes_until_power_cut.unwrap_or(usize::MAX));
        state.bytes_until_power_cut = state.bytes_until_power_cut.map(|left| left - count);
        let (contents, position) = state.file(file);
        let end = *position + count;
        if is_full && end > contents.len() {
            return Err(FileError::DiskFull);
        }
        contents.resize(contents.len().max(end), 0);
        contents[*position..end].copy_from_slice(&bytes[..count]);
        *position = end;
        state.check_fault(Operation::Write)
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        let mut state = self.state();
        let (_, position) = state.file(file);
        *position = offset as usize;
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        self.state().open.remove(&file.0).expect("the file is open");
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        let mut state = self.state();
        state.check_fault(Operation::Write)?;
        if state.files.contains_key(&to.to_uppercase()) {
            return Err(FileError::Denied);
        }
        let contents = state.files.remove(&from.to_uppercase()).ok_or(FileError::NotFound)?;
        state.files.insert(to.to_uppercase(), contents);
        Ok(())
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        self.state().check_fault(Operation::Read)?;
        // Backwards, so that no game relies on the order.
        let names = self.names().into_iter().rev();
        for name in names.filter(|name| name.ends_with(&format!(".{extension}"))) {
            found(&name);
        }
        Ok(())
    }

    fn is_floppy(&self) -> bool {
        self.state().is_floppy
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        let mut state = self.state();
        state.check_fault(Operation::Write)?;
        state.files.remove(&name.to_uppercase()).ok_or(FileError::NotFound)?;
        Ok(())
    }
}
