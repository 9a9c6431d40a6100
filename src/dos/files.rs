//! INT 21h from a program's side: files and the date.

use heapless::Vec;
use zerocopy::FromZeros;

use super::cpu::{self, Registers, high, low, offset_of};
use super::numbers::{Search, critical, error, function};
use super::vectors;
use crate::machine::{Access, DateTime, FileError, FileName, Files, Handle};
use crate::text::{self, cp437};

/// Room for the longest path that DOS takes.
pub(crate) type Path = Vec<u8, 128>;

/// Makes a DOS call that reports failure with the carry flag.
///
/// # Safety
/// The call must touch only memory that the caller has set aside for it.
pub(crate) unsafe fn call(registers: Registers) -> Result<Registers, FileError> {
    vectors::take_critical_error();
    // SAFETY: the caller's promise.
    let result = unsafe { cpu::interrupt::<0x21>(registers) };
    // After a critical error some DOS versions report success, or another cause.
    Err(match (vectors::take_critical_error(), result.carry(), result.ax) {
        (Some(critical::WRITE_PROTECTED), ..) => FileError::WriteProtected,
        (Some(critical::NOT_READY), ..) => FileError::NoDisk,
        (Some(critical::DISK_CHANGED), ..) => FileError::DiskChanged,
        (Some(critical::UNKNOWN_MEDIA), ..) => FileError::NotFormatted,
        (Some(_), ..) => FileError::BadDisk,
        (None, false, _) => return Ok(result),
        (None, true, error::FILE_NOT_FOUND | error::PATH_NOT_FOUND | error::NO_MORE_FILES) => FileError::NotFound,
        (None, true, error::OUT_OF_MEMORY) => FileError::OutOfMemory,
        (None, true, error::INVALID_FORMAT) => FileError::NotAProgram,
        (None, true, _) if ask(function::GET_EXTENDED_ERROR).ax == error::DIRECTORY_FULL => FileError::DirectoryFull,
        (None, true, _) => FileError::Denied,
    })
}

/// Makes a call that takes nothing and answers in registers.
fn ask(function: u8) -> Registers {
    // SAFETY: it is given no memory.
    unsafe { cpu::interrupt::<0x21>(Registers::call(function, 0)) }
}

pub(crate) fn now() -> DateTime {
    let (date, time) = (ask(function::GET_DATE), ask(function::GET_TIME));
    DateTime {
        year: date.cx,
        month: high(date.dx),
        day: low(date.dx),
        hour: high(time.cx),
        minute: low(time.cx),
        second: high(time.dx),
    }
}

pub(crate) fn write(file: Handle, bytes: &[u8]) -> Result<(), FileError> {
    // To DOS, a write of nothing means "cut the file here".
    if bytes.is_empty() {
        return Ok(());
    }
    let length = bytes.len() as u16;
    // SAFETY: DOS only reads the bytes.
    let result = unsafe { call(Registers { cx: length, dx: offset_of(bytes), ..on_file(function::WRITE, file) }) }?;
    // A full disk shows only as a short write.
    if result.ax == length { Ok(()) } else { Err(FileError::DiskFull) }
}

fn on_file(function: u8, file: Handle) -> Registers {
    Registers { bx: file.0, ..Registers::call(function, 0) }
}

pub(crate) struct Directory {
    /// Ends in a separator, or is empty for the current directory.
    pub(crate) prefix: Path,
}

impl Directory {
    /// A file's whole path, ending in a zero.
    pub(crate) fn path(&self, name: &str) -> Result<Path, FileError> {
        let mut path = self.prefix.clone();
        for character in name.chars().chain(['\0']) {
            cp437::encode(character).and_then(|code| path.push(code).ok()).ok_or(FileError::NotFound)?;
        }
        Ok(path)
    }

    fn call_with_name(&self, name: &str, registers: Registers) -> Result<Registers, FileError> {
        let path = self.path(name)?;
        // SAFETY: DOS only reads paths.
        unsafe { call(Registers { dx: offset_of(path.as_ptr()), ..registers }) }
    }
}

impl Files for Directory {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        const READ_ONLY: u8 = 0;
        const READ_AND_WRITE: u8 = 2;
        let request = match access {
            Access::Read => Registers::call(function::OPEN, READ_ONLY),
            Access::Update => Registers::call(function::OPEN, READ_AND_WRITE),
            Access::Create => Registers::call(function::CREATE, 0),
        };
        self.call_with_name(name, request).map(|result| Handle(result.ax))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        let (cx, dx) = (buffer.len() as u16, offset_of(buffer.as_mut_ptr()));
        // SAFETY: DOS writes at most CX bytes, into the buffer that we hold.
        unsafe { call(Registers { cx, dx, ..on_file(function::READ, file) }) }.map(|result| result.ax.into())
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        write(file, bytes)
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        // SAFETY: it is given no memory.
        unsafe { call(Registers { cx: (offset >> 16) as u16, dx: offset as u16, ..on_file(function::SEEK, file) }) }
            .map(drop)
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        // SAFETY: it is given no memory.
        unsafe { call(on_file(function::CLOSE, file)) }.map(drop)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        let to = self.path(to)?;
        self.call_with_name(from, Registers { di: offset_of(to.as_ptr()), ..Registers::call(function::RENAME, 0) })
            .map(drop)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let mut search = Search::new_zeroed();
        let dx = offset_of(&raw mut search);
        // SAFETY: DOS writes there only in the searches below, and each listing sets the area afresh.
        unsafe { cpu::interrupt::<0x21>(Registers { dx, ..Registers::call(function::SET_TRANSFER_AREA, 0) }) };
        let pattern = text::format::<8>(format_args!("*.{extension}"));
        let mut result = self.call_with_name(&pattern, Registers::call(function::FIND_FIRST, 0));
        while result.is_ok() {
            let codes = search.name.iter().take(12).take_while(|&&code| code != 0);
            let mut name = FileName::new();
            if codes.copied().try_for_each(|code| name.push(cp437::decode(code))).is_ok() {
                found(&name);
            }
            // SAFETY: it writes only to `search`.
            result = unsafe { call(Registers::call(function::FIND_NEXT, 0)) };
        }
        result.map(drop).or_else(|error| if error == FileError::NotFound { Ok(()) } else { Err(error) })
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.call_with_name(name, Registers::call(function::DELETE, 0)).map(drop)
    }
}
