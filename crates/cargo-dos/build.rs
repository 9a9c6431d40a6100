//! Finds the target's specification.

use std::{fs, io, path};

fn main() -> io::Result<()> {
    const LINK: &str = "x86_64-dos.json";
    println!("cargo::rerun-if-changed={LINK}");
    // On Windows, git writes a link as a file that holds its target.
    let text = fs::read_to_string(LINK)?;
    let file = path::absolute(if text.starts_with("../") { &text } else { LINK })?;
    println!("cargo::rustc-env=TARGET_SPECIFICATION={}", file.display());
    Ok(())
}
