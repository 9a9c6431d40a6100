//! The page's files as a game's disk, with the help and the words built in.
//!
//! A write changes only the page's memory, so it never fails. The browser stores the files before each wait, and when a
//! game is about to say "Saved". If it will not, the page says so and keeps trying.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::LazyLock;

use game_night::games::manifest::GAMES;
use game_night::machine::{Access, FileError, Files, Handle};
use game_night::platform::BUILT_IN_FILES;
use game_night::platform::file_names::{self, Entry};

use crate::page;

pub(crate) fn built_in(name: &str) -> Option<&'static [u8]> {
    BUILT_IN_FILES.iter().find(|(own_name, _)| *own_name == name).map(|&(_, contents)| contents)
}

/// Returns the player's files.
pub(crate) fn entries() -> Vec<Entry> {
    let paths = page::file_names().into_iter().map(PathBuf::from).collect();
    file_names::name_files(paths, &|name| built_in(name).is_some(), romanize)
}

fn romanize(character: char) -> Option<&'static str> {
    static LINES: LazyLock<Vec<&str>> =
        LazyLock::new(|| include_str!(concat!(env!("OUT_DIR"), "/romanized.txt")).split('\n').collect());
    LINES.get(character as usize).copied()
}

pub(crate) fn real_name(entry: &Entry) -> String {
    entry.path.to_string_lossy().into()
}

struct OpenFile {
    real_name: String,
    contents: Cursor<Vec<u8>>,
    access: Access,
}

#[derive(Default)]
pub(crate) struct PageFiles {
    /// The files, if they have been listed since the last change or wait.
    entries: Option<Vec<Entry>>,
    /// The real names of the files that were deleted since the last wait, so that one that is replaced keeps its name.
    removed: BTreeMap<String, String>,
    open: BTreeMap<u16, OpenFile>,
    has_changes: bool,
}

impl PageFiles {
    /// Stores any changes, before a wait. Meanwhile the player may add files and delete them.
    pub(crate) fn finish(&mut self) {
        if self.has_changes {
            let _ = self.sync();
        }
        self.entries = None;
        self.removed.clear();
    }

    fn note_change(&mut self) {
        self.has_changes = true;
        self.entries = None;
    }

    fn entries(&mut self) -> &[Entry] {
        self.entries.get_or_insert_with(entries)
    }

    fn find(&mut self, name: &str) -> Option<String> {
        file_names::find(self.entries(), name).map(real_name)
    }

    fn new_name(&mut self, name: &str) -> String {
        self.removed.remove(name).unwrap_or_else(|| name.into())
    }

    fn file(&mut self, handle: Handle) -> &mut OpenFile {
        self.open.get_mut(&handle.0).expect("the file is open")
    }
}

impl Files for PageFiles {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let found = self.find(name);
        let contents = match (access, &found) {
            (Access::Create, _) => Some(Vec::new()),
            (_, Some(real_name)) => page::read_file(real_name),
            (Access::Read, None) => built_in(name).map(Vec::from),
            (Access::Update, None) => None,
        };
        let contents = Cursor::new(contents.ok_or(FileError::NotFound)?);
        let real_name =
            found.unwrap_or_else(|| if access == Access::Create { self.new_name(name) } else { name.into() });
        let handle = self.open.last_key_value().map_or(0, |(last, _)| last + 1);
        self.open.insert(handle, OpenFile { real_name, contents, access });
        Ok(Handle(handle))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.file(file).contents.read(buffer).map_err(|_| FileError::Other)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        let file = self.file(file);
        if file.access == Access::Read {
            return Err(FileError::Denied);
        }
        file.contents.write_all(bytes).map_err(|_| FileError::Other)
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        self.file(file).contents.set_position(offset.into());
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        let Some(file) = self.open.remove(&file.0).filter(|file| file.access != Access::Read) else { return Ok(()) };
        page::write_file(&file.real_name, file.contents.get_ref());
        self.note_change();
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        if self.find(to).is_some() {
            return Err(FileError::Denied);
        }
        let contents = self.find(from).and_then(|from| page::read_file(&from)).ok_or(FileError::NotFound)?;
        self.delete(from)?;
        page::write_file(&self.new_name(to), &contents);
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        let real_name = self.find(name).ok_or(FileError::NotFound)?;
        page::delete_file(&real_name);
        self.removed.insert(name.into(), real_name);
        self.note_change();
        Ok(())
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let stored = self.entries().iter().map(|entry| (entry.sort_key(), entry.short_name.clone()));
        let mut names: BTreeSet<(String, String)> = stored.collect();
        // The games are built in, but the menu looks for their programs.
        let built_in = BUILT_IN_FILES.iter().map(|&(name, _)| name).chain(GAMES.iter().map(|game| game.program.file));
        names.extend(built_in.map(|name| (name.into(), name.into())));
        for (_, name) in names {
            if name.rsplit('.').next() == Some(extension) {
                found(&name);
            }
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<(), FileError> {
        self.has_changes = false;
        if page::commit() { Ok(()) } else { Err(FileError::NotKept) }
    }

    fn has_long_names(&self) -> bool {
        true
    }

    fn long_name(&mut self, name: &str) -> Option<&str> {
        file_names::find(self.entries(), name)?.long_name.as_deref()
    }
}
