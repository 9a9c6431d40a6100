//! Lists the files at the top of `assets/`, to be built in. Its folders hold only sources.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../assets");
    let mut entries = Vec::new();
    for entry in fs::read_dir(Path::new("../../assets").canonicalize()?)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            entries.push(format!("({:?}, include_bytes!({:?}))", entry.file_name(), entry.path()));
        }
    }
    entries.sort();
    let output = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&output).join("assets.rs"), format!("&[{}]", entries.join(", ")))
}
