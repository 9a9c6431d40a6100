//! `game-night-dos.zip`, and the checksums of a release.

use std::fs;
use std::io::{Cursor, Write};

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::shell::root;

pub const NAME: &str = "game-night-dos.zip";
/// The files that are only in the archive, each with its source.
const EXTRAS: [(&str, &str); 3] = [
    ("FILE_ID.DIZ", "tools/release/FILE_ID.DIZ"),
    ("dosbox.conf", "tools/release/dosbox.conf"),
    ("LICENSE.TXT", "LICENSE"),
];

/// Returns the archive of these files and the extras.
pub fn zip(dos_files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut extras = Vec::new();
    for (name, source) in EXTRAS {
        extras.push((name.to_string(), fs::read_to_string(root().join(source))?.replace('\n', "\r\n").into_bytes()));
    }
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in dos_files.iter().chain(&extras) {
        // With a fixed date, so that a build can be repeated.
        archive.start_file(name, SimpleFileOptions::default().last_modified_time(DateTime::default()))?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Returns a line as `sha256sum` writes it.
pub fn checksum(name: &str, contents: &[u8]) -> String {
    format!("{:x}  {name}\n", Sha256::digest(contents))
}
