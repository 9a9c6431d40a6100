//! Writes the table that spells other scripts in Latin letters.

use std::ops::RangeInclusive;
use std::path::Path;
use std::{env, fs, io};

/// The scripts that are in everyday use.
const BASIC_PLANE: RangeInclusive<u32> = 0..=0xFFFF;
const EMOJI: RangeInclusive<u32> = 0x1_F300..=0x1_FAFF;

fn main() -> io::Result<()> {
    let output = env::var_os("OUT_DIR").expect("Cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(Path::new(&output).join("romanized.txt"), romanized())
}

/// Returns a line for each code point. The crate's own table would add much more to the download.
fn romanized() -> String {
    let spell = |code| {
        let character = char::from_u32(code).filter(|_| BASIC_PLANE.contains(&code) || EMOJI.contains(&code));
        character.and_then(deunicode::deunicode_char).unwrap_or("?").trim()
    };
    (0..=*EMOJI.end()).map(spell).collect::<Vec<_>>().join("\n")
}
