//! The data directory as a game's disk, with the help and the word lists built in.
//!
//! A game has no file open while it waits. So a lock that is taken with the first
//! file and let go at the next wait makes each save whole, however many copies run.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use crate::fat::ShortName;
use crate::games::hangman::list;
use crate::machine::{Access, FileError, Files, Handle};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

enum Open {
    BuiltIn(Cursor<&'static [u8]>),
    Stored(File, Access),
}

pub(crate) struct Folder {
    directory: PathBuf,
    /// The games' file names. They are built in, so the menu must find them present.
    programs: Vec<&'static str>,
    lock: Option<File>,
    open: BTreeMap<u16, Open>,
}

fn cause(error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::NotFound => FileError::NotFound,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => FileError::DiskFull,
        ErrorKind::ReadOnlyFilesystem => FileError::WriteProtected,
        ErrorKind::PermissionDenied | ErrorKind::IsADirectory => FileError::Denied,
        _ => FileError::BadDisk,
    }
}

/// What DOS would call a file. A word list with a longer name goes by its first eight letters.
fn dos_name(name: &str) -> Option<String> {
    let name = name.to_ascii_uppercase();
    if name.is_ascii() && ShortName::parse(name.as_bytes()).is_some() {
        return Some(name);
    }
    let (stem, _) =
        name.rsplit_once('.').filter(|&(stem, extension)| extension == list::EXTENSION && !stem.starts_with('.'))?;
    let letters: String = stem.chars().filter(char::is_ascii_alphanumeric).take(8).collect();
    (!letters.is_empty()).then(|| format!("{letters}.{}", list::EXTENSION))
}

impl Folder {
    pub(crate) fn new(directory: PathBuf, programs: Vec<&'static str>) -> Self {
        Self { directory, programs, lock: None, open: BTreeMap::new() }
    }

    pub(crate) fn let_others_in(&mut self) {
        self.lock = None;
    }

    /// Every file, by its DOS name. Where no lock can be made, no save can be either.
    fn stored(&mut self) -> Result<BTreeMap<String, PathBuf>, FileError> {
        if self.lock.is_none() {
            self.lock = File::create(self.directory.join(".lock")).ok().filter(|lock| lock.lock().is_ok());
        }
        let entries = fs::read_dir(&self.directory).map_err(cause)?.flatten();
        Ok(entries.filter_map(|entry| Some((dos_name(entry.file_name().to_str()?)?, entry.path()))).collect())
    }

    fn find(&mut self, name: &str) -> Result<Option<PathBuf>, FileError> {
        Ok(self.stored()?.remove(name))
    }

    fn file(&mut self, handle: Handle) -> &mut Open {
        self.open.get_mut(&handle.0).expect("the file is open")
    }
}

impl Files for Folder {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let open = match (self.find(name)?, ASSETS.get_file(name)) {
            (None, Some(asset)) if access == Access::Read => Open::BuiltIn(Cursor::new(asset.contents())),
            (path, _) => {
                let (path, is_new) = (path.unwrap_or_else(|| self.directory.join(name)), access == Access::Create);
                let file =
                    File::options().read(true).write(access != Access::Read).create(is_new).truncate(is_new).open(path);
                Open::Stored(file.map_err(cause)?, access)
            }
        };
        let handle = self.open.last_key_value().map_or(0, |(last, _)| last + 1);
        self.open.insert(handle, open);
        Ok(Handle(handle))
    }

    fn read(&mut self, file: Handle, mut buffer: &mut [u8]) -> Result<usize, FileError> {
        let source: &mut dyn Read = match self.file(file) {
            Open::BuiltIn(contents) => contents,
            Open::Stored(file, _) => file,
        };
        io::copy(&mut source.take(buffer.len() as u64), &mut buffer).map(|count| count as usize).map_err(cause)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        match self.file(file) {
            Open::BuiltIn(_) => Err(FileError::Denied),
            Open::Stored(file, _) => file.write_all(bytes).map_err(cause),
        }
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        let file: &mut dyn Seek = match self.file(file) {
            Open::BuiltIn(contents) => contents,
            Open::Stored(file, _) => file,
        };
        file.seek(SeekFrom::Start(offset.into())).map(drop).map_err(cause)
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        match self.open.remove(&file.0) {
            Some(Open::Stored(file, Access::Update | Access::Create)) => file.sync_all().map_err(cause),
            _ => Ok(()),
        }
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        if self.find(to)?.is_some() {
            return Err(FileError::Denied);
        }
        fs::rename(self.find(from)?.ok_or(FileError::NotFound)?, self.directory.join(to)).map_err(cause)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        fs::remove_file(self.find(name)?.ok_or(FileError::NotFound)?).map_err(cause)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let mut names = self.stored()?;
        let built_in = ASSETS.files().filter_map(|file| file.path().to_str()).chain(self.programs.iter().copied());
        names.extend(built_in.map(|name| (name.into(), PathBuf::new())));
        names.keys().filter(|name| name.rsplit('.').next() == Some(extension)).for_each(|name| found(name));
        Ok(())
    }
}
