//! Replacing a whole file, so that a power cut leaves either its old contents or its new ones.

use crate::machine::{Access, File, FileError, Files};

/// Writes a file under the name `temporary`, and only then puts it in `name`'s
/// place. A failure or a power cut leaves the old contents or the new.
pub fn replace(
    files: &mut dyn Files,
    name: &str,
    temporary: &str,
    fill: impl FnOnce(&mut File) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let mut may_be_only_copy = false;
    let result = File::with(files, temporary, Access::Create, fill).and_then(|()| {
        match files.delete(name) {
            Err(FileError::NotFound) => {}
            // Even a delete that fails may have got as far as the name.
            deleted => {
                may_be_only_copy = deleted.is_ok() || files.exists(name) != Ok(true);
                deleted?;
            }
        }
        files.rename(temporary, name)
    });
    if result.is_err_and(|error| error != FileError::DiskChanged) && !may_be_only_copy {
        // The first error is the one to report.
        let _ = files.delete(temporary);
    }
    result
}

/// Reads a file that [`replace`] writes. DOS cannot rename over a file, so
/// after a power cut between the two steps only the temporary one is there.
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
