//! A copy of the source, for building it as someone else would.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;

use crate::shell::{command, output, root};

/// Returns a new directory with every file that git does not ignore.
pub fn copy() -> Result<TempDir> {
    let copy = TempDir::new()?;
    let list_files = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    let files = output(command("git")?.current_dir(root()).args(list_files))?;
    for file in files.split_terminator('\0').filter(|file| root().join(file).exists()) {
        let target = copy.path().join(file);
        if let Some(parent) = target.parent() {
            fs::create_dir_all(parent)?;
        }
        fs::copy(root().join(file), target)?;
    }
    Ok(copy)
}
