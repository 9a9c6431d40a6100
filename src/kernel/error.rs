//! Why a call failed, and how DOS would report that.

use crate::dos::cpu::{self, Registers};
use crate::dos::numbers::{critical, error, interrupt};
use crate::fat::{self, DeviceError};

#[derive(Clone, Copy)]
pub(super) enum Error {
    /// One of DOS's [`error`] codes.
    Dos(u16),
    Disk(fat::Error),
}

impl From<fat::Error> for Error {
    fn from(error: fat::Error) -> Self {
        Self::Disk(error)
    }
}

/// What a program learns of an error.
pub(super) struct Codes {
    /// What the failed call leaves in AX.
    pub(super) basic: u16,
    /// What `GET_EXTENDED_ERROR` returns afterwards.
    pub(super) extended: u16,
}

impl Error {
    /// Returns DOS's codes for the error.
    ///
    /// As in DOS, a failing disk is first reported to the program's critical error handler. Whatever that answers is
    /// taken as "Fail".
    pub(super) fn report(self) -> Codes {
        let same = |code| Codes { basic: code, extended: code };
        let denied = |extended| Codes { basic: error::ACCESS_DENIED, extended };
        let critical_code = match self {
            Self::Dos(code) => return same(code),
            Self::Disk(fat::Error::NotFound) => return same(error::FILE_NOT_FOUND),
            Self::Disk(fat::Error::Denied) => return same(error::ACCESS_DENIED),
            Self::Disk(fat::Error::DirectoryFull) => return denied(error::DIRECTORY_FULL),
            Self::Disk(fat::Error::NotFat) => critical::UNKNOWN_MEDIA,
            Self::Disk(fat::Error::Device(DeviceError::WriteProtected)) => critical::WRITE_PROTECTED,
            Self::Disk(fat::Error::Device(DeviceError::Changed)) => critical::DISK_CHANGED,
            Self::Disk(fat::Error::Device(DeviceError::NotReady)) => critical::NOT_READY,
            Self::Disk(fat::Error::Device(DeviceError::BadSector) | fat::Error::Corrupt) => critical::BAD_DATA,
        };
        let request = Registers { di: critical_code.into(), ..Registers::default() };
        // SAFETY: entry.s installs a handler, and one that a program installs writes only to that program's memory.
        unsafe { cpu::interrupt::<{ interrupt::CRITICAL_ERROR }>(request) };
        denied(error::CRITICAL_ERROR)
    }
}
