//! Replacing a whole file, so that a power cut leaves either its old contents or its new ones.

use crate::machine::{Access, File, FileError, Files};

/// Lets `fill` write a file named `temporary`, and only then renames that to `name`.
pub fn replace(
    files: &mut dyn Files,
    name: &str,
    temporary: &str,
    fill: impl FnOnce(&mut File) -> Result<(), FileError>,
) -> Result<(), FileError> {
    if let Err(error) = File::with(files, temporary, Access::Create, fill) {
        return Err(discard(files, temporary, error));
    }
    match files.delete(name) {
        // From here on the temporary file is the only copy, so it stays if the rename fails.
        Ok(()) => files.rename(temporary, name),
        Err(FileError::NotFound) => files.rename(temporary, name).map_err(|error| discard(files, temporary, error)),
        Err(error) if files.exists(name) == Ok(true) => Err(discard(files, temporary, error)),
        // Even a delete that fails may have removed the old file.
        Err(error) => Err(error),
    }
}

/// Deletes the temporary file after `error`, unless this is now another disk. Returns that error.
fn discard(files: &mut dyn Files, temporary: &str, error: FileError) -> FileError {
    if error != FileError::DiskChanged {
        // The first error is the one to report.
        let _ = files.delete(temporary);
    }
    error
}

/// Reads a file that [`replace`] writes. DOS cannot rename over a file, so
/// after a power cut between the delete and the rename, only the temporary file exists.
pub fn read_replaced<T>(
    files: &mut dyn Files,
    name: &str,
    temporary: &str,
    mut work: impl FnMut(&mut File) -> Result<T, FileError>,
) -> Result<T, FileError> {
    match File::with(files, name, Access::Read, &mut work) {
        Err(FileError::NotFound) => File::with(files, temporary, Access::Read, work),
        result => result,
    }
}
