//! The data directory as a game's disk, with the help and the word lists built in.
//!
//! Several copies of the program may share the directory. Each takes a lock when it first uses a file, and releases
//! it when it next waits for a key. A game has no file open while it waits, so two saves never mix.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use crate::fat::ShortName;
use crate::machine::{Access, FileError, Files, Handle};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

enum OpenFile {
    BuiltIn(Cursor<&'static [u8]>),
    Stored(File, Access),
}

pub(crate) struct DataDirectory {
    directory: PathBuf,
    /// The games' file names. The games are built in, but the menu looks for these.
    programs: Vec<&'static str>,
    /// A file with this extension is found even if its name is too long for DOS.
    long_name_extension: &'static str,
    lock: Option<File>,
    open: BTreeMap<u16, OpenFile>,
}

fn to_file_error(error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::NotFound => FileError::NotFound,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => FileError::DiskFull,
        ErrorKind::ReadOnlyFilesystem => FileError::WriteProtected,
        ErrorKind::PermissionDenied | ErrorKind::IsADirectory => FileError::Denied,
        _ => FileError::BadDisk,
    }
}

impl DataDirectory {
    pub(crate) fn new(directory: PathBuf, programs: Vec<&'static str>, long_name_extension: &'static str) -> Self {
        Self { directory, programs, long_name_extension, lock: None, open: BTreeMap::new() }
    }

    /// Returns the name that games know a file by, if any. A long name is cut to its first eight letters and digits.
    fn dos_name(&self, name: &str) -> Option<String> {
        let name = name.to_ascii_uppercase();
        if name.is_ascii() && ShortName::parse(name.as_bytes()).is_some() {
            return Some(name);
        }
        let (stem, extension) = name.rsplit_once('.')?;
        if extension != self.long_name_extension || stem.starts_with('.') {
            return None;
        }
        let letters: String = stem.chars().filter(char::is_ascii_alphanumeric).take(8).collect();
        (!letters.is_empty()).then(|| format!("{letters}.{extension}"))
    }

    pub(super) fn release_lock(&mut self) {
        self.lock = None;
    }

    /// Takes the lock, and returns the path of every file by its DOS name.
    fn stored_files(&mut self) -> Result<BTreeMap<String, PathBuf>, FileError> {
        if self.lock.is_none() {
            // If the lock cannot be created, nothing can be saved either, and reading needs no lock.
            self.lock = File::create(self.directory.join(".lock")).ok().filter(|lock| lock.lock().is_ok());
        }
        let mut paths = BTreeMap::new();
        for entry in fs::read_dir(&self.directory).map_err(to_file_error)?.flatten() {
            if let Some(name) = entry.file_name().to_str().and_then(|name| self.dos_name(name)) {
                paths.insert(name, entry.path());
            }
        }
        Ok(paths)
    }

    fn find(&mut self, name: &str) -> Result<Option<PathBuf>, FileError> {
        Ok(self.stored_files()?.remove(name))
    }

    fn file(&mut self, handle: Handle) -> &mut OpenFile {
        self.open.get_mut(&handle.0).expect("the file is open")
    }
}

impl Files for DataDirectory {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let open = match (self.find(name)?, ASSETS.get_file(name)) {
            (None, Some(asset)) if access == Access::Read => OpenFile::BuiltIn(Cursor::new(asset.contents())),
            (path, _) => {
                let path = path.unwrap_or_else(|| self.directory.join(name));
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
        fs::rename(self.find(from)?.ok_or(FileError::NotFound)?, self.directory.join(to)).map_err(to_file_error)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        fs::remove_file(self.find(name)?.ok_or(FileError::NotFound)?).map_err(to_file_error)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let stored = self.stored_files()?;
        let mut names: BTreeSet<&str> = stored.keys().map(String::as_str).collect();
        names.extend(ASSETS.files().filter_map(|file| file.path().to_str()));
        names.extend(&self.programs);
        for name in names {
            if name.rsplit('.').next() == Some(extension) {
                found(name);
            }
        }
        Ok(())
    }
}
