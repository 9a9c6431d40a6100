//! Lists the assets that are built in, and writes the table that spells other scripts in Latin letters.

use std::ops::RangeInclusive;
use std::path::Path;
use std::{env, fs, io};

/// The scripts that are in everyday use.
const BASIC_PLANE: RangeInclusive<u32> = 0..=0xFFFF;
const EMOJI: RangeInclusive<u32> = 0x1_F300..=0x1_FAFF;

fn main() -> io::Result<()> {
    let output = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&output).join("assets.rs"), list_assets(Path::new(&output))?)?;
    fs::write(Path::new(&output).join("romanized.txt"), romanized())
}

/// Apart from the translations, the folders of `assets/` hold only sources.
fn list_assets(output: &Path) -> io::Result<String> {
    println!("cargo::rerun-if-changed=../../assets");
    let mut entries = Vec::new();
    let assets = Path::new("../../assets").canonicalize()?;
    for entry in fs::read_dir(&assets)?.chain(fs::read_dir(assets.join("languages"))?) {
        let entry = entry?;
        if entry.file_type()?.is_file() && entry.path().extension().is_some_and(|extension| extension != "pot") {
            let mut path = entry.path();
            if path.extension().is_some_and(|extension| extension == "PO") {
                path = output.join(entry.file_name());
                fs::write(&path, without_notes(&fs::read_to_string(entry.path())?))?;
            }
            entries.push(format!("({:?}, include_bytes!({path:?}))", entry.file_name()));
        }
    }
    entries.sort();
    Ok(format!("&[{}]", entries.join(", ")))
}

/// Returns a `.PO` file without its notes for translators, which a player need not download.
fn without_notes(translation: &str) -> String {
    translation.split_inclusive('\n').filter(|line| !line.starts_with("#.") && !line.starts_with("#:")).collect()
}

/// Returns a line for each code point. The crate's own table would add much more to the download.
fn romanized() -> String {
    let spell = |code| {
        let character = char::from_u32(code).filter(|_| BASIC_PLANE.contains(&code) || EMOJI.contains(&code));
        character.and_then(deunicode::deunicode_char).unwrap_or("?").trim()
    };
    (0..=*EMOJI.end()).map(spell).collect::<Vec<_>>().join("\n")
}
