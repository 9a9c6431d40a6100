//! The files of a browser's guest. Of the host's, it can read only the help, the translations and a board that it knows
//! by name.
//!
//! What it writes, such as its hall of fame, stays in memory.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use crate::machine::{Access, File, FileError, Files, Handle};
use crate::platform::terminal::DataDirectory;

const SHARED_EXTENSIONS: [&str; 3] = [".HLP", ".PO", ".BRD"];
const MAX_SHARED_SIZE: usize = 4 << 20;

struct OpenFile {
    contents: Cursor<Vec<u8>>,
    /// `None` if it is only being read.
    written_name: Option<String>,
}

pub(super) struct GuestFiles {
    hosts_directory: PathBuf,
    own: BTreeMap<String, Vec<u8>>,
    open: BTreeMap<u16, OpenFile>,
}

impl GuestFiles {
    pub(super) fn new(hosts_directory: PathBuf) -> Self {
        Self { hosts_directory, own: BTreeMap::new(), open: BTreeMap::new() }
    }

    /// It holds the directory's lock until it is dropped.
    fn hosts_files(&self) -> DataDirectory {
        DataDirectory::new(self.hosts_directory.clone(), Vec::new())
    }

    fn read_shared(&self, name: &str) -> Result<Vec<u8>, FileError> {
        if !SHARED_EXTENSIONS.iter().any(|extension| name.ends_with(extension)) || name.contains(['/', '\\', ':']) {
            return Err(FileError::NotFound);
        }
        let mut contents = vec![0; MAX_SHARED_SIZE + 1];
        match File::with(&mut self.hosts_files(), name, Access::Read, |file| file.read(&mut contents))? {
            length @ ..=MAX_SHARED_SIZE => Ok(contents[..length].into()),
            _ => Err(FileError::OutOfMemory),
        }
    }

    fn contents(&mut self, file: Handle) -> &mut Cursor<Vec<u8>> {
        &mut self.open.get_mut(&file.0).expect("the file is open").contents
    }
}

impl Files for GuestFiles {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let contents = match (access, self.own.get(name)) {
            (Access::Create, _) => Vec::new(),
            (_, Some(own)) => own.clone(),
            (Access::Read, None) => self.read_shared(name)?,
            (Access::Update, None) => return Err(FileError::NotFound),
        };
        let written_name = (access != Access::Read).then(|| name.into());
        let handle = self.open.last_key_value().map_or(0, |(last, _)| last + 1);
        self.open.insert(handle, OpenFile { contents: Cursor::new(contents), written_name });
        Ok(Handle(handle))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.contents(file).read(buffer).map_err(|_| FileError::Other)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        self.contents(file).write_all(bytes).map_err(|_| FileError::Other)
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        self.contents(file).set_position(offset.into());
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        if let Some(OpenFile { contents, written_name: Some(name) }) = self.open.remove(&file.0) {
            self.own.insert(name, contents.into_inner());
        }
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        if self.own.contains_key(to) {
            return Err(FileError::Denied);
        }
        let contents = self.own.remove(from).ok_or(FileError::NotFound)?;
        self.own.insert(to.into(), contents);
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.own.remove(name).map(drop).ok_or(FileError::NotFound)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        if extension == "PO" {
            return self.hosts_files().list(extension, found);
        }
        for name in self.own.keys().filter(|name| name.rsplit('.').next() == Some(extension)) {
            found(name);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_guest_reads_the_help_a_translation_and_a_board_and_touches_nothing_else() -> anyhow::Result<()> {
        let outer = tempfile::tempdir()?;
        let data = outer.path().join("data");
        fs::create_dir(&data)?;
        for name in ["MONOPLY.GAM", "GAMES.CFG", "TOWN.BRD", "../OTHER.BRD"] {
            fs::write(data.join(name), "the host's")?;
        }
        let files = &mut GuestFiles::new(data.clone());
        assert!(files.exists("MONOPOLY.HLP")? && files.exists("LONDON.BRD")? && files.exists("TOWN.BRD")?);
        assert!(!files.exists("MONOPLY.GAM")? && !files.exists("GAMES.CFG")? && !files.exists("../OTHER.BRD")?);
        assert!(files.exists("ES.PO")?);
        files.list("BRD", &mut |name| panic!("{name} is listed"))?;
        assert_eq!(files.delete("TOWN.BRD"), Err(FileError::NotFound));

        for name in ["MONOPLY.GAM", "TOWN.BRD"] {
            File::with(files, name, Access::Create, |file| file.write(b"mine"))?;
            assert_eq!(File::with(files, name, Access::Read, |file| file.read(&mut [0; 20]))?, 4);
            assert_eq!(fs::read_to_string(data.join(name))?, "the host's");
        }
        Ok(())
    }
}
