//! The data directory as a game's disk, with the help and the words built in.
//!
//! Several copies of the program may share the directory. Each takes a lock when it first uses a file, and releases
//! it when it next waits for a key. A game has no file open while it waits, so two saves never mix.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use deunicode::deunicode_char;

use crate::machine::{Access, FileError, FileName, Files, Handle};
use crate::platform::BUILT_IN_FILES;
use crate::platform::file_names::{self, Entry};

/// `ERROR_CRC` and `ERROR_IO_DEVICE`, or `EIO`. No `ErrorKind` stands for them.
const DRIVE_FAULTS: &[i32] = if cfg!(windows) { &[23, 1117] } else { &[5] };

enum OpenFile {
    BuiltIn(Cursor<&'static [u8]>),
    Stored(File, Access),
}

pub(crate) struct DataDirectory {
    directory: PathBuf,
    /// The games' file names. The games are built in, but the menu looks for these.
    programs: Vec<&'static str>,
    /// By name.
    built_in: BTreeMap<&'static str, &'static [u8]>,
    /// A file from elsewhere, which counts as one of the directory's.
    outside: Option<Entry>,
    lock: Option<File>,
    /// The file that has been [claimed](Files::claim), and its path. The system drops its lock when the process ends.
    claim: Option<(File, PathBuf)>,
    /// The files, if they have been listed since the last change or wait.
    entries: Option<Vec<Entry>>,
    /// The files that were removed since the last wait, so that one that is being replaced keeps its real name.
    removed: BTreeMap<String, PathBuf>,
    open: BTreeMap<u16, OpenFile>,
}

fn to_file_error(error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::NotFound => FileError::NotFound,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => FileError::DiskFull,
        ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied | ErrorKind::IsADirectory => FileError::Denied,
        _ if error.raw_os_error().is_some_and(|code| DRIVE_FAULTS.contains(&code)) => FileError::BadDisk,
        _ => FileError::Other,
    }
}

impl DataDirectory {
    pub(crate) fn new(directory: PathBuf, programs: Vec<&'static str>) -> Self {
        Self {
            directory,
            programs,
            built_in: BUILT_IN_FILES.iter().copied().collect(),
            outside: None,
            lock: None,
            claim: None,
            entries: None,
            removed: BTreeMap::new(),
            open: BTreeMap::new(),
        }
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.directory.clone()
    }

    /// Makes a file from anywhere one of the directory's. Returns its short name, which has the given extension.
    pub(crate) fn add_outside_file(&mut self, path: PathBuf, extension: &str) -> FileName {
        let entry = self.outside.insert(file_names::name_outside_file(path, extension, deunicode_char));
        FileName::try_from(entry.short_name.as_str()).expect("a short name fits")
    }

    pub(super) fn release_lock(&mut self) {
        self.lock = None;
        self.removed.clear();
        self.entries = None;
    }

    /// Takes the lock, and returns the files in the directory.
    fn entries(&mut self) -> Result<&[Entry], FileError> {
        if self.lock.is_none() {
            // If the lock cannot be created, nothing can be saved either, and reading needs no lock.
            self.lock = File::create(self.directory.join(".lock")).ok().filter(|lock| lock.lock().is_ok());
        }
        let entries = match self.entries.take() {
            Some(entries) => entries,
            None => {
                let listing = fs::read_dir(&self.directory).map_err(to_file_error)?;
                let paths = listing.flatten().map(|entry| entry.path()).collect();
                let named = file_names::name_files(paths, &|name| self.built_in.contains_key(name), deunicode_char);
                self.outside.iter().cloned().chain(named).collect()
            }
        };
        Ok(self.entries.insert(entries))
    }

    fn find(&mut self, name: &str) -> Result<Option<PathBuf>, FileError> {
        Ok(file_names::find(self.entries()?, name).map(|entry| entry.path.clone()))
    }

    /// Returns the path of a file that is about to be deleted or renamed.
    fn old_path(&mut self, name: &str) -> Result<PathBuf, FileError> {
        let path = self.find(name)?.ok_or(FileError::NotFound)?;
        // Windows keeps the name of a file that is open.
        self.claim.take_if(|(_, claimed)| *claimed == path);
        self.removed.insert(name.into(), path.clone());
        self.entries = None;
        Ok(path)
    }

    /// Returns the path for a file that is about to be created.
    fn new_path(&mut self, name: &str) -> PathBuf {
        self.entries = None;
        self.removed.remove(name).unwrap_or_else(|| self.directory.join(name))
    }

    fn file(&mut self, handle: Handle) -> &mut OpenFile {
        self.open.get_mut(&handle.0).expect("the file is open")
    }
}

impl Files for DataDirectory {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let built_in = self.built_in.get(name).copied();
        let open = match (self.find(name)?, built_in) {
            (None, Some(contents)) if access == Access::Read => OpenFile::BuiltIn(Cursor::new(contents)),
            (path, _) => {
                let path = path.unwrap_or_else(|| self.new_path(name));
                let is_new = access == Access::Create;
                let file =
                    File::options().read(true).write(access != Access::Read).create(is_new).truncate(is_new).open(path);
                OpenFile::Stored(file.map_err(to_file_error)?, access)
            }
        };
        let handle = self.open.last_key_value().map_or(0, |(last, _)| last + 1);
        self.open.insert(handle, open);
        Ok(Handle(handle))
    }

    fn read(&mut self, file: Handle, mut buffer: &mut [u8]) -> Result<usize, FileError> {
        let source: &mut dyn Read = match self.file(file) {
            OpenFile::BuiltIn(contents) => contents,
            OpenFile::Stored(file, _) => file,
        };
        io::copy(&mut source.take(buffer.len() as u64), &mut buffer).map(|count| count as usize).map_err(to_file_error)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        match self.file(file) {
            OpenFile::BuiltIn(_) => Err(FileError::Denied),
            OpenFile::Stored(file, _) => file.write_all(bytes).map_err(to_file_error),
        }
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        let file: &mut dyn Seek = match self.file(file) {
            OpenFile::BuiltIn(contents) => contents,
            OpenFile::Stored(file, _) => file,
        };
        file.seek(SeekFrom::Start(offset.into())).map_err(to_file_error)?;
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        match self.open.remove(&file.0) {
            Some(OpenFile::Stored(file, Access::Update | Access::Create)) => file.sync_all().map_err(to_file_error),
            _ => Ok(()),
        }
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        if self.find(to)?.is_some() {
            return Err(FileError::Denied);
        }
        fs::rename(self.old_path(from)?, self.new_path(to)).map_err(to_file_error)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        fs::remove_file(self.old_path(name)?).map_err(to_file_error)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let stored = self.entries()?.iter().map(|entry| (entry.sort_key(), entry.short_name.clone()));
        let mut names: BTreeSet<(String, String)> = stored.collect();
        let built_in = self.built_in.keys().chain(&self.programs).copied();
        names.extend(built_in.map(|name| (name.into(), name.into())));
        for (_, name) in names {
            if name.rsplit('.').next() == Some(extension) {
                found(&name);
            }
        }
        Ok(())
    }

    fn claim(&mut self, name: &str) -> bool {
        self.claim = None;
        let Ok(Some(path)) = self.find(name) else { return true };
        let Ok(file) = File::open(&path) else { return true };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return false;
        }
        // On Windows, an exclusive lock would keep even this process from reading the file.
        self.claim =
            file.unlock().and_then(|()| file.try_lock_shared().map_err(Into::into)).ok().map(|()| (file, path));
        true
    }

    fn has_long_names(&self) -> bool {
        true
    }

    fn long_name(&mut self, name: &str) -> Option<&str> {
        file_names::find(self.entries().ok()?, name)?.long_name.as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_or_failing_drive_is_blamed_on_the_disk() {
        use ErrorKind::{InvalidFilename, NotADirectory, NotFound, PermissionDenied, ReadOnlyFilesystem, TimedOut};
        for kind in [NotFound, PermissionDenied, ReadOnlyFilesystem, NotADirectory, InvalidFilename, TimedOut] {
            let message = to_file_error(kind.into()).to_string();
            assert!(!message.contains("disk"), "{kind}: {message}");
        }
        assert_eq!(to_file_error(io::Error::from_raw_os_error(DRIVE_FAULTS[0])), FileError::BadDisk);
    }
}
