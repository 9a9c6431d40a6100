//! The driver's error type.

use core::fmt;

use super::device::DeviceError;

/// Why a call on a [`Volume`](crate::fat::Volume) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The device failed.
    Device(DeviceError),
    /// The boot sector does not describe a FAT12 or FAT16 volume.
    NotFat,
    /// A file's chain of clusters is broken.
    Corrupt,
    /// No file has that name.
    NotFound,
    /// The name is taken or belongs to a directory, or the file may not be written.
    Denied,
    /// The root directory has no free entry.
    DirectoryFull,
}

impl From<DeviceError> for Error {
    fn from(error: DeviceError) -> Self {
        Self::Device(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Device(error) => error.fmt(f),
            Self::NotFat => f.write_str("the disk is not formatted as FAT12 or FAT16"),
            Self::Corrupt => f.write_str("the file allocation table is damaged"),
            Self::NotFound => f.write_str("there is no such file"),
            Self::Denied => f.write_str("the name is taken, or the file is read-only"),
            Self::DirectoryFull => f.write_str("the root directory is full"),
        }
    }
}

impl core::error::Error for Error {}
