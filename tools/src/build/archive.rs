//! `game-night-dos.zip`, and the checksums of a release.

use std::io::{Cursor, Write};

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

pub const NAME: &str = "game-night-dos.zip";
/// The names and contents of the files that are only in the archive.
const EXTRAS: [(&str, &str); 3] = [
    ("FILE_ID.DIZ", include_str!("../../release/FILE_ID.DIZ")),
    ("dosbox.conf", include_str!("../../release/dosbox.conf")),
    ("LICENSE.TXT", include_str!("../../../LICENSE")),
];

/// Returns the archive of these files and the extras.
pub fn zip(dos_files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let extras = EXTRAS.map(|(name, text)| (name.to_string(), text.replace('\n', "\r\n").into_bytes()));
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
