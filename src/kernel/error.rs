//! Why a call failed, and how DOS would report that.

use crate::dos::failure::{critical, error};
use crate::fat::{self, DeviceError};

#[derive(Clone, Copy, Debug)]
pub enum Error {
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
pub struct Codes {
    /// What the failed call leaves in AX.
    pub basic: u16,
    /// What `GET_EXTENDED_ERROR` returns afterward.
    pub extended: u16,
    /// What the critical error handler is told first, if the disk has failed.
    pub critical: Option<u8>,
}

impl Error {
    /// Returns DOS's codes for the error.
    pub fn codes(self) -> Codes {
        let same = |code| Codes { basic: code, extended: code, critical: None };
        let denied = |extended| Codes { basic: error::ACCESS_DENIED, extended, critical: None };
        let critical_code = match self {
            Self::Dos(code) => return same(code),
            Self::Disk(fat::Error::NotFound) => return same(error::FILE_NOT_FOUND),
            Self::Disk(fat::Error::Denied) => return same(error::ACCESS_DENIED),
            Self::Disk(fat::Error::DirectoryFull) => return denied(error::DIRECTORY_FULL),
            Self::Disk(fat::Error::NotFat | fat::Error::Device(DeviceError::NotFormatted)) => critical::UNKNOWN_MEDIA,
            Self::Disk(fat::Error::Device(DeviceError::WriteProtected)) => critical::WRITE_PROTECTED,
            Self::Disk(fat::Error::Device(DeviceError::Changed)) => critical::DISK_CHANGED,
            Self::Disk(fat::Error::Device(DeviceError::NotReady)) => critical::NOT_READY,
            Self::Disk(fat::Error::Device(DeviceError::BadSector) | fat::Error::Corrupt) => critical::BAD_DATA,
        };
        Codes { critical: Some(critical_code), ..denied(error::CRITICAL_ERROR) }
    }
}
