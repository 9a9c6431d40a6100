//! DOS's error codes, and what they mean for a file.

use core::sync::atomic::{AtomicBool, Ordering};

use crate::file_error::FileError;

/// What a failed call leaves in AX, or what `GET_EXTENDED_ERROR` returns.
#[allow(missing_docs, reason = "these are DOS's own names")]
pub mod error {
    pub const INVALID_FUNCTION: u16 = 1;
    pub const FILE_NOT_FOUND: u16 = 2;
    pub const PATH_NOT_FOUND: u16 = 3;
    pub const TOO_MANY_FILES: u16 = 4;
    pub const ACCESS_DENIED: u16 = 5;
    pub const INVALID_HANDLE: u16 = 6;
    pub const OUT_OF_MEMORY: u16 = 8;
    pub const INVALID_FORMAT: u16 = 11;
    pub const INVALID_DRIVE: u16 = 15;
    pub const NO_MORE_FILES: u16 = 18;
    /// The codes from here to [`LAST_CRITICAL`] are the [`critical`](super::critical) ones, in the same order.
    pub const FIRST_CRITICAL: u16 = 19;
    pub const LAST_CRITICAL: u16 = 34;
    pub const DISK_FULL: u16 = 39;
    pub const NETWORK_ACCESS_DENIED: u16 = 65;
    pub const FILE_EXISTS: u16 = 80;
    pub const DIRECTORY_FULL: u16 = 82;
    pub const CRITICAL_ERROR: u16 = 83;
}

/// The codes that DOS passes in DI to the INT 24h handler when a disk fails.
#[allow(missing_docs, reason = "these are DOS's own names")]
pub mod critical {
    pub const WRITE_PROTECTED: u8 = 0;
    pub const NOT_READY: u8 = 2;
    pub const BAD_DATA: u8 = 4;
    pub const UNKNOWN_MEDIA: u8 = 7;
    pub const GENERAL_FAILURE: u8 = 12;
    pub const SHARING_VIOLATION: u8 = 13;
    pub const LOCK_VIOLATION: u8 = 14;
    pub const DISK_CHANGED: u8 = 15;
    pub const DISK_FULL: u8 = 20;
}

/// What INT 13h returns in AH.
mod bios_status {
    pub(super) const NO_ADDRESS_MARK: u8 = 0x02;
    pub(super) const SECTOR_NOT_FOUND: u8 = 0x04;
    pub(super) const UNKNOWN_MEDIA: u8 = 0x0C;
    /// QEMU reports this for an empty drive.
    pub(super) const CONTROLLER_FAILED: u8 = 0x20;
    pub(super) const NO_MEDIA: u8 = 0x31;
    pub(super) const TIMED_OUT: u8 = 0x80;
}

/// Returns the cause of a [`critical`] error.
///
/// DOS has one code, "general failure", for an unformatted floppy, a damaged one and some empty drives. For such a
/// code this calls `read_boot_sector`, which returns the BIOS's status if the drive is a floppy and the read fails.
pub fn of_critical_error(code: u8, read_boot_sector: impl FnOnce() -> Option<u8>) -> FileError {
    use bios_status::*;
    match code {
        critical::WRITE_PROTECTED => FileError::WriteProtected,
        critical::NOT_READY => FileError::NoDisk,
        critical::BAD_DATA => FileError::BadDisk,
        critical::UNKNOWN_MEDIA => FileError::NotFormatted,
        critical::SHARING_VIOLATION | critical::LOCK_VIOLATION => FileError::InUse,
        critical::DISK_CHANGED => FileError::DiskChanged,
        critical::DISK_FULL => FileError::DiskFull,
        _ => match read_boot_sector() {
            Some(CONTROLLER_FAILED | NO_MEDIA | TIMED_OUT) => FileError::NoDisk,
            Some(NO_ADDRESS_MARK | SECTOR_NOT_FOUND | UNKNOWN_MEDIA) => FileError::NotFormatted,
            _ => FileError::BadDisk,
        },
    }
}

/// Returns the cause of a failure that raised no critical error, from the call's [`error`] code and the extended one.
///
/// FreeDOS reports a full root directory as too many open files, so for that code this calls `has_free_handle`.
pub fn of_error_code(code: u16, extended_code: u16, has_free_handle: impl FnOnce() -> bool) -> FileError {
    use error::*;
    // Every cause that DOS 2 had no code for is reported as "access denied".
    let code = if code == ACCESS_DENIED && extended_code > NO_MORE_FILES { extended_code } else { code };
    match code {
        FILE_NOT_FOUND | PATH_NOT_FOUND | INVALID_DRIVE | NO_MORE_FILES => FileError::NotFound,
        TOO_MANY_FILES if has_free_handle() => FileError::DirectoryFull,
        TOO_MANY_FILES => FileError::TooManyOpenFiles,
        ACCESS_DENIED | NETWORK_ACCESS_DENIED | FILE_EXISTS => FileError::Denied,
        OUT_OF_MEMORY => FileError::OutOfMemory,
        INVALID_FORMAT => FileError::NotAProgram,
        FIRST_CRITICAL..=LAST_CRITICAL => of_critical_error((code - FIRST_CRITICAL) as u8, || None),
        DISK_FULL => FileError::DiskFull,
        DIRECTORY_FULL => FileError::DirectoryFull,
        _ => FileError::Other,
    }
}

/// Keeps files from being opened for update on a disk that cannot be written.
///
/// FreeDOS opens such a file, and fails only when it is closed. That handle is then lost until the PC restarts, and
/// after about 18 no file opens at all. A failed create loses nothing, so one is tried first: before a program's
/// first update, and after any close that fails.
#[derive(Default)]
pub struct WriteCheck {
    has_passed: AtomicBool,
}

impl WriteCheck {
    /// Returns a check that has not run yet.
    pub const fn new() -> Self {
        Self { has_passed: AtomicBool::new(false) }
    }

    /// Fails if the disk cannot be written. Calls `create_scratch_file` unless that has worked since the last failure.
    pub fn run(&self, create_scratch_file: impl FnOnce() -> Result<(), FileError>) -> Result<(), FileError> {
        if self.has_passed.load(Ordering::Relaxed) {
            return Ok(());
        }
        match create_scratch_file() {
            Ok(()) => self.has_passed.store(true, Ordering::Relaxed),
            // These stop only a new file. The update may still work.
            Err(FileError::DirectoryFull | FileError::DiskFull | FileError::Denied | FileError::NotFound) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Makes the next [`run`](Self::run) check the disk again.
    pub fn close_failed(&self) {
        self.has_passed.store(false, Ordering::Relaxed);
    }
}
