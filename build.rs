//! Compiles Hangman's words, sorts the font's characters, and gives each real-mode program its linker script.

#[path = "build/word_file.rs"]
mod word_file;

use std::path::Path;

use yore::code_pages::CP437G;

fn main() {
    // The terminal program embeds these files.
    println!("cargo::rerun-if-changed=assets");
    let output = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    let words = word_file::compile(Path::new("assets/words"));
    std::fs::write(Path::new(&output).join("HANGMAN2.DAT"), words).expect("the output can be written");
    let font = (0..=u8::MAX).map(|code| (u32::from(CP437G.decode_byte(code)), code));
    let mut by_character: Vec<_> = font.filter(|&(character, _)| character > 0x7F).collect();
    by_character.sort();
    std::fs::write(Path::new(&output).join("cp437_by_character.rs"), format!("{by_character:?}"))
        .expect("the output can be written");
    if std::env::var_os("CARGO_FEATURE_PC").is_none() {
        return;
    }

    println!("cargo::rustc-link-arg-examples=-Tlinker.ld");
    for directory in ["src/bin", "tests/pc"] {
        println!("cargo::rerun-if-changed={directory}");
        for entry in std::fs::read_dir(directory).expect("the source directory exists") {
            let path = entry.expect("the directory can be read").path();
            let Some(binary) = path.file_stem().and_then(|stem| stem.to_str()) else { continue };
            if path.extension().is_some_and(|extension| extension == "rs") {
                let script = if binary == "kernel" { "src/kernel/kernel.ld" } else { "linker.ld" };
                println!("cargo::rerun-if-changed={script}");
                println!("cargo::rustc-link-arg-bin={binary}=-T{script}");
            }
        }
    }
}
