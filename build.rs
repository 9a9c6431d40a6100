//! Compiles Hangman's words, and gives the kernel its linker script.

#[path = "build/word_file.rs"]
mod word_file;

use std::path::Path;

fn main() {
    // The terminal program embeds these files.
    println!("cargo::rerun-if-changed=assets");
    let output = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    let words = word_file::compile(Path::new("assets/words"));
    std::fs::write(Path::new(&output).join("HANGMAN2.DAT"), words).expect("the output can be written");

    if std::env::var_os("CARGO_FEATURE_PC").is_some() {
        println!("cargo::rerun-if-changed=src/kernel/kernel.ld");
        println!("cargo::rustc-link-arg-bin=kernel=-Tsrc/kernel/kernel.ld");
    }
}
