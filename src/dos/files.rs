//! Reading and writing files.
//!
//! A path is what DOS takes, such as `NOTES.TXT` or `A:\DATA\NOTES.TXT`. A disk that fails returns a [`FileError`]:
//! DOS never asks "Abort, Retry, Fail?". This is `examples/counter.rs`:
//!
//! ```no_run
#![doc = include_str!("../../examples/counter.rs")]
//! ```

use core::mem::ManuallyDrop;

use heapless::Vec;
use zerocopy::FromZeros;

use super::cpu::{self, Registers, offset_of};
use super::failure::{self, WriteCheck};
use super::numbers::{Search, function, interrupt};
use super::{floppy, system, vectors};
#[doc(inline)]
pub use crate::machine::{Access, FileError};
use crate::machine::{FileName, Files, Handle};
use crate::text::{self, cp437};

/// A path in code page 437. The capacity is the most that DOS takes.
pub(crate) type Path = Vec<u8, 128>;

// The modes of `function::OPEN`.
const READ_ONLY: u8 = 0;
const READ_AND_WRITE: u8 = 2;

/// It is created and deleted at once, to check that a disk can be written.
const SCRATCH_FILE: &[u8] = b"~WRITE~.TMP\0";

static WRITE_CHECK: WriteCheck = WriteCheck::new();

/// An open file. Dropping it closes it, but only [`close`](Self::close) reports whether that worked.
#[derive(Debug)]
pub struct File(Handle);

impl File {
    /// Opens or creates a file, positioned at its start.
    ///
    /// Before an update, this may create and delete `~WRITE~.TMP` beside the file, to check that the disk can be
    /// written. FreeDOS would find out only on closing the file, and would then never free its handle.
    pub fn open(path: &str, access: Access) -> Result<Self, FileError> {
        Directory::current().open(path, access).map(Self)
    }

    /// Fills `buffer`, unless the file ends first. Returns the number of bytes read.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, FileError> {
        read(self.0, buffer)
    }

    /// Writes all of `bytes`.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        write(self.0, bytes)
    }

    /// Moves to `offset` bytes from the start of the file.
    pub fn seek(&mut self, offset: u32) -> Result<(), FileError> {
        seek(self.0, offset)
    }

    /// Closes the file, which is when DOS finishes writing it.
    pub fn close(self) -> Result<(), FileError> {
        close(ManuallyDrop::new(self).0)
    }
}

impl Drop for File {
    fn drop(&mut self) {
        let _ = close(self.0);
    }
}

/// Renames a file. Fails if `to` exists.
pub fn rename(from: &str, to: &str) -> Result<(), FileError> {
    Directory::current().rename(from, to)
}

/// Deletes a file.
pub fn delete(path: &str) -> Result<(), FileError> {
    Directory::current().delete(path)
}

/// Makes a DOS call that reports failure with the carry flag.
///
/// # Safety
/// As for [`cpu::interrupt`].
pub(crate) unsafe fn call(registers: Registers) -> Result<Registers, FileError> {
    vectors::take_critical_error();
    // SAFETY: the caller answers for the call's effects.
    let result = unsafe { cpu::interrupt::<{ interrupt::DOS }>(registers) };
    // After a critical error, some versions of DOS report success or another cause. So this check comes first.
    if let Some(error) = vectors::take_critical_error() {
        return Err(failure::of_critical_error(error.code, || floppy::boot_sector_error(error.drive)));
    }
    if result.carry() {
        return Err(failure::of_error_code(result.ax, extended_error(), has_free_handle));
    }
    Ok(result)
}

/// Returns whether one more file could be opened.
fn has_free_handle() -> bool {
    let open = Registers { dx: offset_of(c"NUL".as_ptr()), ..Registers::call(function::OPEN, READ_ONLY) };
    // SAFETY: DOS only reads the name.
    let result = unsafe { cpu::interrupt::<{ interrupt::DOS }>(open) };
    if result.carry() {
        return false;
    }
    // SAFETY: it writes no memory.
    unsafe { cpu::interrupt::<{ interrupt::DOS }>(handle_call(function::CLOSE, Handle(result.ax))) };
    true
}

/// Returns the detailed cause of the last failure.
fn extended_error() -> u16 {
    // SAFETY: it writes no memory.
    unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::GET_EXTENDED_ERROR, 0)) }.ax
}

fn handle_call(function: u8, file: Handle) -> Registers {
    Registers { bx: file.0, ..Registers::call(function, 0) }
}

fn read(file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
    let length = buffer.len() as u16;
    let request = Registers { cx: length, dx: offset_of(buffer.as_mut_ptr()), ..handle_call(function::READ, file) };
    // SAFETY: DOS writes at most CX bytes, into the buffer, which is borrowed mutably.
    let result = unsafe { call(request) }?;
    Ok(result.ax.into())
}

pub(super) fn write(file: Handle, bytes: &[u8]) -> Result<(), FileError> {
    // To DOS, an empty write means "truncate the file here".
    if bytes.is_empty() {
        return Ok(());
    }
    let length = bytes.len() as u16;
    // SAFETY: DOS only reads the bytes.
    let result = unsafe { call(Registers { cx: length, dx: offset_of(bytes), ..handle_call(function::WRITE, file) }) }?;
    // A full disk shows only as a short write.
    if result.ax == length { Ok(()) } else { Err(FileError::DiskFull) }
}

fn seek(file: Handle, offset: u32) -> Result<(), FileError> {
    let request = Registers { cx: (offset >> 16) as u16, dx: offset as u16, ..handle_call(function::SEEK, file) };
    // SAFETY: it writes no memory.
    unsafe { call(request) }?;
    Ok(())
}

fn close(file: Handle) -> Result<(), FileError> {
    // SAFETY: it writes no memory.
    unsafe { call(handle_call(function::CLOSE, file)) }.inspect_err(|_| WRITE_CHECK.close_failed())?;
    Ok(())
}

/// Removes the file's name from a path, leaving its drive and directory.
pub(crate) fn remove_file_name(path: &mut Path) {
    let last_separator = path.iter().rposition(|code| b"\\/:".contains(code));
    path.truncate(last_separator.map_or(0, |index| index + 1));
}

/// The files of one directory.
pub(crate) struct Directory {
    /// Ends in a separator, or is empty for the current directory.
    pub(crate) prefix: Path,
    /// The name and path of a file from elsewhere, which can be read as if it were in the directory.
    pub(crate) outside: Option<(FileName, Path)>,
}

impl Directory {
    pub(crate) fn current() -> Self {
        Self { prefix: Path::new(), outside: None }
    }

    /// Returns a file's whole path, terminated by a zero byte.
    pub(crate) fn path(&self, name: &str) -> Result<Path, FileError> {
        let mut path = self.prefix.clone();
        for character in name.chars().chain(['\0']) {
            let code = cp437::encode(character).ok_or(FileError::NotFound)?;
            path.push(code).map_err(|_| FileError::NotFound)?;
        }
        Ok(path)
    }

    /// Creates and deletes an empty file in the same directory as `neighbor`.
    #[inline(never)] // Holds a path.
    fn create_scratch_file(&self, neighbor: &str) -> Result<(), FileError> {
        let mut path = self.path(neighbor)?;
        remove_file_name(&mut path);
        path.extend_from_slice(SCRATCH_FILE).map_err(|_| FileError::NotFound)?;
        let request = |function| Registers { dx: offset_of(path.as_ptr()), ..Registers::call(function, 0) };
        // SAFETY: DOS only reads the path.
        let created = unsafe { call(request(function::CREATE)) }?;
        close(Handle(created.ax))?;
        // SAFETY: as above.
        unsafe { call(request(function::DELETE)) }?;
        Ok(())
    }

    /// Makes a DOS call with a file's path in DX.
    ///
    /// # Safety
    /// As for [`cpu::interrupt`].
    unsafe fn call_with_path(&self, name: &str, registers: Registers) -> Result<Registers, FileError> {
        let path = self.path(name)?;
        // SAFETY: DOS only reads the path, and the caller answers for the rest.
        unsafe { call(Registers { dx: offset_of(path.as_ptr()), ..registers }) }
    }
}

impl Files for Directory {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        if access == Access::Update && system::is_real_dos() {
            WRITE_CHECK.run(|| self.create_scratch_file(name))?;
        }
        let request = match access {
            Access::Read => Registers::call(function::OPEN, READ_ONLY),
            Access::Update => Registers::call(function::OPEN, READ_AND_WRITE),
            Access::Create => Registers::call(function::CREATE, 0),
        };
        let path = match &self.outside {
            Some((outside_name, path)) if outside_name == name && access == Access::Read => path,
            _ => &self.path(name)?,
        };
        // SAFETY: DOS only reads the path.
        let result = unsafe { call(Registers { dx: offset_of(path.as_ptr()), ..request }) }?;
        Ok(Handle(result.ax))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        read(file, buffer)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        write(file, bytes)
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        seek(file, offset)
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        close(file)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        let new_path = self.path(to)?;
        let request = Registers { di: offset_of(new_path.as_ptr()), ..Registers::call(function::RENAME, 0) };
        // SAFETY: DOS only reads the new path.
        unsafe { self.call_with_path(from, request) }?;
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        // SAFETY: it writes no memory.
        unsafe { self.call_with_path(name, Registers::call(function::DELETE, 0)) }?;
        Ok(())
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let pattern = text::format::<8>(format_args!("*.{extension}"));
        let outside_name = self.outside.as_ref().map(|(name, _)| name);
        if let Some(name) = outside_name.filter(|name| name.as_bytes().ends_with(&pattern.as_bytes()[1..])) {
            found(name);
        }
        let mut search = Search::new_zeroed();
        let mut step = function::FIND_FIRST;
        loop {
            let set_area =
                Registers { dx: offset_of(&raw mut search), ..Registers::call(function::SET_TRANSFER_AREA, 0) };
            // SAFETY: only a search writes to the transfer area, and any bytes make a `Search`. The area is set
            // just before each step, since `found` may have run a search of its own.
            let result = unsafe {
                cpu::interrupt::<{ interrupt::DOS }>(set_area);
                self.call_with_path(&pattern, Registers::call(step, 0))
            };
            match result {
                Ok(_) => {}
                Err(FileError::NotFound) => return Ok(()),
                Err(error) => return Err(error),
            }
            if let Some(name) = decode_name(&search.name).filter(|name| Some(name) != outside_name) {
                found(&name);
            }
            step = function::FIND_NEXT;
        }
    }
}

/// Decodes a name that is terminated by a zero byte. Returns `None` if it is too long.
fn decode_name(codes: &[u8]) -> Option<FileName> {
    let mut name = FileName::new();
    for &code in codes.iter().take_while(|&&code| code != 0) {
        name.push(cp437::decode(code)).ok()?;
    }
    Some(name)
}
