//! Replacing a player's file, so that it can be found again after a power cut.
//!
//! DOS cannot rename over a file, so for a moment only the temporary file exists. Its name therefore says which file
//! it replaces: `NOTE.TXT` is rewritten as `NOTE.$TX`. Such a name is used only if the old file exists, and the old
//! file is deleted only when the new one is complete. So a `NOTE.$TX` without a `NOTE.TXT` is always complete.

use heapless::String;

use crate::machine::{FileError, Files};
use crate::text;

/// Room for any path on a DOS command line, in UTF-8.
pub(super) type Path = String<400>;

/// What was found of a replacement that was cut short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recovery {
    /// The file is as it was, whether it exists or not.
    Unchanged,
    /// The file was missing, and now has its new contents.
    Restored,
}

/// Returns the name under which an existing file is rewritten, or `None` if `name` is itself such a name.
pub(super) fn temporary_name(name: &str) -> Option<Path> {
    let (stem, extension) = name.rsplit_once('.').filter(|(_, after)| !after.contains('\\')).unwrap_or((name, ""));
    if extension.starts_with('$') {
        return None;
    }
    let mut temporary: Path = text::format(english!("{stem}.${extension:.2}"));
    temporary.get_mut(stem.len()..)?.make_ascii_uppercase();
    Some(temporary)
}

/// Finishes a replacement of `name` that was cut short, or deletes what is left of one that had only begun.
#[inline(never)] // The temporary name is large.
pub(super) fn recover(files: &mut dyn Files, name: &str) -> Result<Recovery, FileError> {
    let Some(temporary) = temporary_name(name) else { return Ok(Recovery::Unchanged) };
    if !files.exists(&temporary)? {
        return Ok(Recovery::Unchanged);
    }
    if files.exists(name)? {
        // If it stays, it does no harm, and the file can still be read from a write-protected disk.
        let _ = files.delete(&temporary);
        return Ok(Recovery::Unchanged);
    }
    files.rename(&temporary, name)?;
    Ok(Recovery::Restored)
}
