//! Files as DOS offers them, and safe ways to use them.

use dos_rt::files::{Access, FileError};

/// Identifies an open file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub u16);

/// A directory of files with 8.3 names. Games use it through [`File`].
///
/// Where files can have long names, each has an 8.3 name as well, which is what is listed and what a save stores.
pub trait Files {
    /// Opens or creates a file, positioned at its start.
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError>;

    /// Fills the buffer, unless the file ends first. Returns the number of bytes read.
    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError>;

    /// Writes all the bytes.
    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError>;

    /// Moves to an offset from the start of the file.
    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError>;

    /// Closes a file. What was written may not be on the disk until then.
    fn close(&mut self, file: Handle) -> Result<(), FileError>;

    /// Renames a file. Fails if `to` exists.
    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError>;

    /// Deletes a file.
    fn delete(&mut self, name: &str) -> Result<(), FileError>;

    /// Calls `found` with the name of each file with this extension, in no particular order
    /// unless the directory [has long names](Self::has_long_names).
    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError>;

    /// Waits until all that has been written will last. Call it before telling a player that something is saved.
    /// Only in a browser does that take more than closing the file.
    fn sync(&mut self) -> Result<(), FileError> {
        Ok(())
    }

    /// Marks a file as in use by this window, in place of any other, until it is deleted or the program ends in any way.
    /// Returns `false` if another window that shares the directory has claimed it.
    fn claim(&mut self, _name: &str) -> bool {
        true
    }

    /// Returns whether the files are on a floppy. Then a save takes over a second, and the disk can be changed.
    fn is_floppy(&self) -> bool {
        false
    }

    /// Returns whether files can be opened and created by long names. If so, they are listed in the order of those.
    fn has_long_names(&self) -> bool {
        false
    }

    /// Returns a file's long name, if it has one, in characters that the screen can show.
    fn long_name(&mut self, _name: &str) -> Option<&str> {
        None
    }

    /// Returns whether a file exists.
    fn exists(&mut self, name: &str) -> Result<bool, FileError> {
        match self.open(name, Access::Read) {
            Ok(file) => self.close(file).map(|()| true),
            Err(FileError::NotFound) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// The bytes of an 8.3 name as UTF-8, with room for accented letters.
pub const FILE_NAME_SIZE: usize = 28;
pub type FileName = heapless::String<FILE_NAME_SIZE>;

/// A file's name as a player knows it.
pub type ShownName = heapless::String<36>;

/// Returns a file's long name, or else its 8.3 name. A name that is too long has dots in place of its middle.
pub fn shown_name(files: &mut dyn Files, name: &str) -> ShownName {
    const DOTS: &str = "..";
    let name = files.long_name(name).unwrap_or(name);
    let mut shown = ShownName::new();
    if shown.push_str(name).is_err() {
        let half = (shown.capacity() - DOTS.len()) / 2;
        let start = name.get(..name.floor_char_boundary(half)).unwrap_or_default();
        let end = name.get(name.ceil_char_boundary(name.len() - half)..).unwrap_or_default();
        shown = [start, DOTS, end].into_iter().collect();
    }
    shown
}

/// Fills `names` with the first files that have this extension, in alphabetical order.
/// Returns how many files there are, including any that did not fit.
pub fn list_sorted(
    files: &mut dyn Files,
    extension: &str,
    names: &mut heapless::VecView<FileName>,
) -> Result<usize, FileError> {
    let mut count = 0;
    names.clear();
    let is_listed_in_order = files.has_long_names();
    files.list(extension, &mut |name| {
        let Ok(name) = FileName::try_from(name) else { return };
        count += 1;
        let index = if is_listed_in_order { names.len() } else { names.partition_point(|other| *other < name) };
        if index < names.capacity() {
            names.truncate(names.capacity() - 1);
            // There is room now.
            let _ = names.insert(index, name);
        }
    })?;
    Ok(count)
}

/// An open file. It exists only inside [`File::with`], so none is open while a
/// game waits for a key, and a disk can be swapped at any prompt.
pub struct File<'a> {
    files: &'a mut dyn Files,
    handle: Handle,
}

impl File<'_> {
    /// Opens a file, calls `work` with it, and closes it even if that fails.
    pub fn with<T>(
        files: &mut dyn Files,
        name: &str,
        access: Access,
        work: impl FnOnce(&mut File) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let handle = files.open(name, access)?;
        let result = work(&mut File { files, handle });
        let closed = files.close(handle);
        let value = result?;
        closed?;
        Ok(value)
    }

    /// Fills the buffer, unless the file ends first. Returns the number of bytes read.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.files.read(self.handle, buffer)
    }

    /// Writes all the bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.files.write(self.handle, bytes)
    }

    /// Moves to an offset from the start of the file.
    pub fn seek(&mut self, offset: u32) -> Result<(), FileError> {
        self.files.seek(self.handle, offset)
    }

    /// Opens a second file, to be read while this one is written.
    pub fn filled_from<T>(
        &mut self,
        source: &str,
        work: impl FnOnce(&mut FilePair) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let target = self.handle;
        File::with(self.files, source, Access::Read, |source| {
            work(&mut FilePair { files: source.files, source: source.handle, target })
        })
    }
}

/// Two open files: one to read, and one to write.
pub struct FilePair<'a> {
    files: &'a mut dyn Files,
    source: Handle,
    target: Handle,
}

impl FilePair<'_> {
    /// Returns the file to read.
    pub fn source(&mut self) -> File<'_> {
        File { files: self.files, handle: self.source }
    }

    /// Returns the file to write.
    pub fn target(&mut self) -> File<'_> {
        File { files: self.files, handle: self.target }
    }
}
