//! The ways in which using a file can fail.

use core::fmt;

/// Why a file could not be used. It displays as a phrase that a user can act on, such as "the disk is full".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// The file or its directory does not exist, or its name is invalid.
    NotFound,
    /// There is no disk in the drive.
    NoDisk,
    /// The disk was swapped while the file was open.
    DiskChanged,
    /// The disk is write-protected.
    WriteProtected,
    /// The disk has no free space.
    DiskFull,
    /// The directory has no room for another name.
    DirectoryFull,
    /// The file is read-only, or its name is taken.
    Denied,
    /// The disk is not formatted for DOS.
    NotFormatted,
    /// The disk is damaged.
    BadDisk,
    /// There is not enough memory to run the program in the file.
    OutOfMemory,
    /// The file was to be run, but is not a valid program.
    NotAProgram,
    /// No more files can be open at once.
    TooManyOpenFiles,
    /// Another program has the file open.
    InUse,
    /// The program runs in a browser, which will not store the file. DOS never reports it.
    NotKept,
    /// The call failed for a reason that has no variant here.
    Other,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reason = match self {
            // Translators: this and the next texts are reasons that follow a colon. Each has at most 56 columns.
            Self::NotFound => text!("there is no such file"),
            Self::NoDisk => text!("there is no disk in the drive"),
            Self::DiskChanged => text!("the disk was changed while it was in use"),
            Self::WriteProtected => text!("the disk is write-protected"),
            Self::DiskFull => text!("the disk is full"),
            Self::DirectoryFull => text!("there is no room for another file name"),
            Self::Denied => text!("the file or its folder is read-only"),
            Self::NotFormatted => text!("the disk is not formatted for DOS"),
            Self::BadDisk => text!("the disk is damaged"),
            Self::OutOfMemory => text!("there is not enough free memory"),
            Self::NotAProgram => text!("the file is damaged or is not a program"),
            Self::TooManyOpenFiles => text!("too many files are open"),
            Self::InUse => text!("another program is using the file"),
            Self::NotKept => text!("the browser will not keep it"),
            Self::Other => text!("the computer could not use the file"),
        };
        reason.fmt(f)
    }
}

impl core::error::Error for FileError {}
