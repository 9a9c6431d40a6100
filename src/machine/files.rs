//! Files as DOS offers them, and safe ways to use them.

use core::fmt;

/// Why a file could not be used, in terms that a player can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    NotFound,
    NoDisk,
    DiskChanged,
    WriteProtected,
    DiskFull,
    DirectoryFull,
    Denied,
    NotFormatted,
    BadDisk,
    OutOfMemory,
    NotAProgram,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotFound => "the file is not on this disk",
            Self::NoDisk => "there is no disk in the drive",
            Self::DiskChanged => "the disk was changed in the middle",
            Self::WriteProtected => "the disk is write-protected",
            Self::DiskFull => "the disk is full",
            Self::DirectoryFull => "the disk is full: it has no room for another file name",
            Self::Denied => "the file or the disk is read-only",
            Self::NotFormatted => "the disk is not formatted for DOS",
            Self::BadDisk => "the disk is damaged",
            Self::OutOfMemory => "there is not enough free memory",
            Self::NotAProgram => "the file is damaged or is not a program",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Overwrite an existing file in place.
    Update,
    /// Start a file, emptying any that has the name.
    Create,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(pub u16);

/// A directory of files with 8.3 names. Games use it through [`File`].
pub trait Files {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError>;
    /// Fills the buffer, unless the file ends first.
    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError>;
    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError>;
    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError>;
    fn close(&mut self, file: Handle) -> Result<(), FileError>;
    /// Fails if `to` exists.
    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError>;
    fn delete(&mut self, name: &str) -> Result<(), FileError>;

    /// Gives `found` the name of each file with this extension, in no particular order.
    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError>;

    fn exists(&mut self, name: &str) -> Result<bool, FileError> {
        match self.open(name, Access::Read) {
            Ok(file) => self.close(file).map(|()| true),
            Err(FileError::NotFound) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// Room for a name of eight and three in any of the PC's characters.
pub type FileName = heapless::String<28>;

/// Fills `names` with as many as fit, in alphabetical order, and says how many there are in all.
pub fn list_sorted(
    files: &mut dyn Files,
    extension: &str,
    names: &mut heapless::VecView<FileName>,
) -> Result<usize, FileError> {
    let mut count = 0;
    names.clear();
    files.list(extension, &mut |name| {
        let Ok(name) = FileName::try_from(name) else { return };
        count += 1;
        let place = names.partition_point(|other| *other < name);
        if place < names.capacity() {
            names.truncate(names.capacity() - 1);
            let _ = names.insert(place, name);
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
    /// Opens a file, does `work` on it, and closes it whatever happens.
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
        closed.map(|()| value)
    }

    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.files.read(self.handle, buffer)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.files.write(self.handle, bytes)
    }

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

pub struct FilePair<'a> {
    files: &'a mut dyn Files,
    source: Handle,
    target: Handle,
}

impl FilePair<'_> {
    pub fn source(&mut self) -> File<'_> {
        File { files: self.files, handle: self.source }
    }

    pub fn target(&mut self) -> File<'_> {
        File { files: self.files, handle: self.target }
    }
}
