//! Compiles Hangman's words, and gives the kernel its linker script.

#[path = "build/word_file.rs"]
mod word_file;

use std::fs;
use std::path::Path;

fn main() {
    // The terminal program embeds these files.
    println!("cargo::rerun-if-changed=assets");
    let output = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    compile_words(Path::new(&output));

    if std::env::var_os("CARGO_FEATURE_PC").is_some() {
        println!("cargo::rerun-if-changed=src/kernel/kernel.ld");
        println!("cargo::rustc-link-arg-bin=kernel=-Tsrc/kernel/kernel.ld");
    }
}

/// Writes a word file for each language, and the list of them that `bank::FILES` includes.
fn compile_words(output: &Path) {
    let folders = fs::read_dir("assets/words").expect("the folder exists").flatten().map(|folder| folder.path());
    let mut folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    folders.sort();
    let mut list = String::new();
    for folder in folders {
        let language = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_code = language.len() == 2 && language.bytes().all(|code| code.is_ascii_uppercase());
        assert!(is_code, "{folder:?} must be named with a language's two capitals");
        let name = if language == "EN" { "HANGMAN2.DAT".into() } else { format!("WORDS.{language}") };
        fs::write(output.join(&name), word_file::compile(&folder, &language)).expect("the output can be written");
        list += &format!("({name:?}, include_bytes!({name:?})),");
    }
    fs::write(output.join("word_files.rs"), format!("&[{list}]")).expect("the output can be written");
}
