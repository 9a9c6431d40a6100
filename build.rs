//! Compiles Hangman's words, lists the files that are built in, and gives the kernel its linker script.

#[path = "build/word_file.rs"]
mod word_file;

use std::fs;
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=assets");
    let output = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    let output = Path::new(&output);
    let words = compile_words(output);
    write_list(&output.join("word_files.rs"), &words);
    write_list(&output.join("built_in_files.rs"), &[words, copy_assets(output), copy_translations(output)].concat());

    if std::env::var_os("CARGO_FEATURE_PC").is_some() {
        println!("cargo::rerun-if-changed=src/kernel/kernel.ld");
        println!("cargo::rustc-link-arg-bin=kernel=-Tsrc/kernel/kernel.ld");
    }
}

/// Writes a word file for each language, and returns their paths.
fn compile_words(output: &Path) -> Vec<PathBuf> {
    let folders = entries_of("assets/words").into_iter().filter(|path| path.is_dir());
    let files = folders.map(|folder| {
        let language = name_of(&folder);
        let is_code = language.len() == 2 && language.bytes().all(|code| code.is_ascii_uppercase());
        assert!(is_code, "{folder:?} must be named with a language's two capitals");
        let name = if language == "EN" { "HANGMAN2.DAT".into() } else { format!("WORDS.{language}") };
        write(output.join(name), word_file::compile(&folder, language))
    });
    files.collect()
}

/// Returns the copies' paths. Cargo may use this output again after the source has moved.
fn copy_assets(output: &Path) -> Vec<PathBuf> {
    let assets = entries_of("assets").into_iter().filter(|path| path.is_file());
    assets.map(|path| write(output.join(name_of(&path)), fs::read(&path).expect("the file can be read"))).collect()
}

/// Copies each `.PO` file without its notes for translators, which a player need not download. Returns their paths.
fn copy_translations(output: &Path) -> Vec<PathBuf> {
    let translations = entries_of("assets/languages").into_iter().filter(|path| name_of(path).ends_with(".PO"));
    let copies = translations.map(|path| {
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?} cannot be read: {error}"));
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("#.") && !line.starts_with("#:"));
        write(output.join(name_of(&path)), lines.collect::<String>())
    });
    copies.collect()
}

/// Writes a Rust expression for the names and contents of some files.
fn write_list(list: &Path, files: &[PathBuf]) {
    let entries: Vec<_> = files.iter().map(|path| format!("({:?}, include_bytes!({path:?}))", name_of(path))).collect();
    write(list.into(), format!("&[{}]", entries.join(", ")));
}

/// Returns the paths in order.
fn entries_of(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder exists");
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort();
    paths
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn write(path: PathBuf, contents: impl AsRef<[u8]>) -> PathBuf {
    fs::write(&path, contents).expect("the output can be written");
    path
}
