//! Reading and writing files.
//!
//! A path is what DOS takes, such as `NOTES.TXT` or `A:\DATA\NOTES.TXT`. A disk that fails returns a [`FileError`]:
//! DOS never asks "Abort, Retry, Fail?". This is `examples/counter.rs`:
//!
//! ```no_run
#![doc = include_str!("../examples/counter.rs")]
//! ```

use core::mem::ManuallyDrop;

use heapless::Vec;
use zerocopy::FromZeros;

use crate::cpu::{self, FarPointer, Registers, low, offset_of};
use crate::failure::{self, WriteCheck};
pub use crate::file_error::FileError;
use crate::numbers::{Search, function, interrupt};
use crate::{cp437, floppy, process, system, vectors};

/// Text in code page 437. The capacity is the longest path that DOS takes.
type Codes = Vec<u8, 128>;
/// An 8.3 name as UTF-8, with room for accented letters.
type FileName = heapless::String<28>;

// The modes of `function::OPEN`.
const READ_ONLY: u8 = 0;
const READ_AND_WRITE: u8 = 2;

/// It is created and deleted at once, to check that a disk can be written.
const SCRATCH_FILE: &[u8] = b"~WRITE~.TMP\0";

static WRITE_CHECK: WriteCheck = WriteCheck::new();

/// How to open a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Read an existing file.
    Read,
    /// Read an existing file, or overwrite it in place.
    Update,
    /// Create a file for reading and writing. Any file of that name is emptied at once.
    Create,
}

/// An open file. Dropping it closes it, but only [`close`](Self::close) reports whether that worked.
#[derive(Debug)]
pub struct File(u16);

impl File {
    /// Opens or creates a file, positioned at its start.
    ///
    /// Before an update, this may create and delete `~WRITE~.TMP` beside the file, to check that the disk can be
    /// written. FreeDOS would find out only on closing the file, and would then never free its handle.
    pub fn open(path: &str, access: Access) -> Result<Self, FileError> {
        Directory::current().path(path)?.open(access)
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
        close(self.into_handle())
    }

    /// Returns DOS's number for the file, and leaves it open.
    pub fn into_handle(self) -> u16 {
        ManuallyDrop::new(self).0
    }

    /// Takes over the file that DOS knows by this number.
    pub fn from_handle(handle: u16) -> Self {
        Self(handle)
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
unsafe fn call(registers: Registers) -> Result<Registers, FileError> {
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
    unsafe { cpu::interrupt::<{ interrupt::DOS }>(handle_call(function::CLOSE, result.ax)) };
    true
}

/// Returns the detailed cause of the last failure.
fn extended_error() -> u16 {
    // SAFETY: it writes no memory.
    unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::GET_EXTENDED_ERROR, 0)) }.ax
}

/// Returns 0 for drive A.
fn current_drive() -> u8 {
    // SAFETY: it writes no memory.
    low(unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::GET_CURRENT_DRIVE, 0)) }.ax)
}

fn handle_call(function: u8, file: u16) -> Registers {
    Registers { bx: file, ..Registers::call(function, 0) }
}

fn read(file: u16, buffer: &mut [u8]) -> Result<usize, FileError> {
    let length = buffer.len() as u16;
    let request = Registers { cx: length, dx: offset_of(buffer.as_mut_ptr()), ..handle_call(function::READ, file) };
    // SAFETY: DOS writes at most CX bytes, into the buffer, which is borrowed mutably.
    let result = unsafe { call(request) }?;
    Ok(result.ax.into())
}

fn write(file: u16, bytes: &[u8]) -> Result<(), FileError> {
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

fn seek(file: u16, offset: u32) -> Result<(), FileError> {
    let request = Registers { cx: (offset >> 16) as u16, dx: offset as u16, ..handle_call(function::SEEK, file) };
    // SAFETY: it writes no memory.
    unsafe { call(request) }?;
    Ok(())
}

fn close(file: u16) -> Result<(), FileError> {
    // SAFETY: it writes no memory.
    unsafe { call(handle_call(function::CLOSE, file)) }.inspect_err(|_| WRITE_CHECK.close_failed())?;
    Ok(())
}

/// Removes the file's name from a path, leaving its drive and directory.
fn remove_file_name(path: &mut Codes) {
    let last_separator = path.iter().rposition(|code| b"\\/:".contains(code));
    path.truncate(last_separator.map_or(0, |index| index + 1));
}

/// A file's whole path, in the form that DOS takes. The default one names no file.
#[derive(Default)]
pub struct Path(pub(crate) Codes);

impl Path {
    /// Like [`File::open`].
    pub fn open(&self, access: Access) -> Result<File, FileError> {
        if self.0.is_empty() {
            return Err(FileError::NotFound);
        }
        if access == Access::Update && system::is_real_dos() {
            WRITE_CHECK.run(|| self.create_scratch_file())?;
        }
        let request = match access {
            Access::Read => Registers::call(function::OPEN, READ_ONLY),
            Access::Update => Registers::call(function::OPEN, READ_AND_WRITE),
            Access::Create => Registers::call(function::CREATE, 0),
        };
        // SAFETY: it writes no memory.
        Ok(File(unsafe { self.call(request) }?.ax))
    }

    /// Creates and deletes an empty file in the same directory.
    #[inline(never)] // Holds a path.
    fn create_scratch_file(&self) -> Result<(), FileError> {
        let mut path = Self::default();
        path.0.extend_from_slice(&self.0).map_err(|_| FileError::NotFound)?;
        remove_file_name(&mut path.0);
        path.0.extend_from_slice(SCRATCH_FILE).map_err(|_| FileError::NotFound)?;
        // SAFETY: neither call writes memory.
        unsafe {
            close(path.call(Registers::call(function::CREATE, 0))?.ax)?;
            path.call(Registers::call(function::DELETE, 0))?;
        }
        Ok(())
    }

    /// Makes a DOS call with this path in DX.
    ///
    /// # Safety
    /// As for [`cpu::interrupt`].
    unsafe fn call(&self, registers: Registers) -> Result<Registers, FileError> {
        // SAFETY: DOS only reads the path, and the caller answers for the rest.
        unsafe { call(Registers { dx: offset_of(self.0.as_ptr()), ..registers }) }
    }
}

/// The files of one directory.
///
/// ```no_run
/// dos_rt::files::Directory::of_program().list("*.TXT", |name| dos_rt::print(format_args!("{name}\n")))?;
/// # Ok::<(), dos_rt::files::FileError>(())
/// ```
pub struct Directory {
    /// Ends in a separator, or is empty for the current directory.
    prefix: Codes,
}

impl Directory {
    /// Returns the current directory.
    pub fn current() -> Self {
        Self { prefix: Codes::new() }
    }

    /// Returns whether it is on drive A or B.
    pub fn is_on_floppy(&self) -> bool {
        let drive = match self.prefix[..] {
            [letter, b':', ..] => letter.to_ascii_uppercase().wrapping_sub(b'A'),
            // A network path.
            [b'\\', b'\\', ..] => return false,
            _ => current_drive(),
        };
        drive <= floppy::LAST_FLOPPY
    }

    /// Returns the directory that holds the program's file, or the current one if DOS does not say.
    pub fn of_program() -> Self {
        const MAX_ENVIRONMENT_SIZE: usize = 32 * 1024;
        /// Two zero bytes end the variables. A two-byte count follows them, and then the program's path.
        const GAP_BEFORE_PATH: usize = 4;

        let environment = FarPointer::new(process::prefix().environment, 0);
        if environment.segment == 0 {
            return Self::current();
        }
        let Some(end) = (0..MAX_ENVIRONMENT_SIZE).find(|&offset| environment.plus(offset).read::<u16>() == 0) else {
            return Self::current();
        };
        let mut path = Codes::new();
        for offset in end + GAP_BEFORE_PATH.. {
            let code = environment.plus(offset).read_byte();
            if code == 0 || path.push(code).is_err() {
                break;
            }
        }
        remove_file_name(&mut path);
        Self { prefix: path }
    }

    /// Returns the path of a file in this directory.
    pub fn path(&self, name: &str) -> Result<Path, FileError> {
        let mut path = Path::default();
        self.write_path(name, &mut path)?;
        Ok(path)
    }

    /// Like [`path`](Self::path), with no copies on the stack.
    fn write_path(&self, name: &str, path: &mut Path) -> Result<(), FileError> {
        path.0.extend_from_slice(&self.prefix).map_err(|_| FileError::NotFound)?;
        for character in name.chars().chain(['\0']) {
            let code = cp437::encode(character).ok_or(FileError::NotFound)?;
            path.0.push(code).map_err(|_| FileError::NotFound)?;
        }
        Ok(())
    }

    /// Renames a file. Fails if `to` exists.
    pub fn rename(&self, from: &str, to: &str) -> Result<(), FileError> {
        let new_path = &mut Path::default();
        self.write_path(to, new_path)?;
        let request = Registers { di: offset_of(new_path.0.as_ptr()), ..Registers::call(function::RENAME, 0) };
        // SAFETY: DOS only reads the new path.
        unsafe { self.call_with_path(from, request) }?;
        Ok(())
    }

    /// Deletes a file.
    pub fn delete(&self, name: &str) -> Result<(), FileError> {
        // SAFETY: it writes no memory.
        unsafe { self.call_with_path(name, Registers::call(function::DELETE, 0)) }?;
        Ok(())
    }

    /// Calls `found` with the name of each file that matches a pattern such as `*.TXT`, in no particular order.
    pub fn list(&self, pattern: &str, mut found: impl FnMut(&str)) -> Result<(), FileError> {
        let mut search = Search::new_zeroed();
        let mut step = function::FIND_FIRST;
        loop {
            let set_area =
                Registers { dx: offset_of(&raw mut search), ..Registers::call(function::SET_TRANSFER_AREA, 0) };
            // SAFETY: only a search writes to the transfer area, and any bytes make a `Search`. The area is set
            // just before each step, since `found` may have run a search of its own.
            let result = unsafe {
                cpu::interrupt::<{ interrupt::DOS }>(set_area);
                self.call_with_path(pattern, Registers::call(step, 0))
            };
            match result {
                Ok(_) => {}
                Err(FileError::NotFound) => return Ok(()),
                Err(error) => return Err(error),
            }
            if let Some(name) = decode_name(&search.name) {
                found(&name);
            }
            step = function::FIND_NEXT;
        }
    }

    /// # Safety
    /// As for [`cpu::interrupt`].
    #[inline(never)] // Holds a path.
    unsafe fn call_with_path(&self, name: &str, registers: Registers) -> Result<Registers, FileError> {
        let path = &mut Path::default();
        self.write_path(name, path)?;
        // SAFETY: the caller answers for the call's effects.
        unsafe { path.call(registers) }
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
