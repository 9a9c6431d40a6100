//! The [`Files`] of a DOS directory.

use core::mem::ManuallyDrop;

use crate::dos::files::{Directory, File, Path};
use crate::machine::{Access, FileError, FileName, Files, Handle};
use crate::text;

pub(super) struct DosFiles {
    directory: Directory,
    /// The name and path of a file from elsewhere, which can be read as if it were in the directory.
    pub(super) outside: Option<(FileName, Path)>,
}

impl DosFiles {
    pub(super) fn new(directory: Directory) -> Self {
        Self { directory, outside: None }
    }
}

fn borrow(handle: Handle) -> ManuallyDrop<File> {
    ManuallyDrop::new(File::from_handle(handle.0))
}

impl Files for DosFiles {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let path = match &self.outside {
            Some((outside_name, path)) if outside_name == name && access == Access::Read => path,
            _ => &self.directory.path(name)?,
        };
        Ok(Handle(path.open(access)?.into_handle()))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        borrow(file).read(buffer)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        borrow(file).write(bytes)
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        borrow(file).seek(offset)
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        File::from_handle(file.0).close()
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        self.directory.rename(from, to)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.directory.delete(name)
    }

    fn is_floppy(&self) -> bool {
        self.directory.is_on_floppy()
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let pattern = text::format::<8>(format_args!("*.{extension}"));
        let outside_name = self.outside.as_ref().map(|(name, _)| name.as_str());
        if let Some(name) = outside_name.filter(|name| name.as_bytes().ends_with(&pattern.as_bytes()[1..])) {
            found(name);
        }
        self.directory.list(&pattern, |name| {
            if Some(name) != outside_name {
                found(name);
            }
        })
    }
}
