//! Files that the first release shipped or saved, from `tests/fixtures/released/`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::root;

fn folder() -> PathBuf {
    root().join("tests/fixtures/released")
}

/// Reads a file that the first release saved.
pub fn released_save(name: &str) -> Result<Vec<u8>> {
    fs::read(folder().join("saves").join(name)).with_context(|| format!("no save is called {name}"))
}

/// Returns the word lists that the first release shipped, as they were on its disk.
pub fn released_lists() -> Result<Vec<(String, Vec<u8>)>> {
    let mut lists = Vec::new();
    for entry in fs::read_dir(folder().join("lists"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?.replace('\n', "\r\n");
        lists.push((entry.file_name().to_string_lossy().into_owned(), text.into_bytes()));
    }
    lists.sort();
    Ok(lists)
}
