//! Supplies the linker script, the font's tables, and the assembly that programs include.

use std::path::PathBuf;
use std::{env, fs, io};

use yore::code_pages::CP437G;

fn main() -> io::Result<()> {
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    println!("cargo::rustc-check-cfg=cfg(dos)");
    if env::var("TARGET").is_ok_and(|target| target == "x86_64-dos") {
        println!("cargo::rustc-cfg=dos");
        // `cargo dos` gives the linker this name.
        fs::write(output.join("dos-rt.ld"), read("linker.ld")?)?;
        println!("cargo::rustc-link-search={}", output.display());
    }

    fs::write(output.join("cp437_tables.rs"), font_tables())?;

    // In an exported macro, `include_str!` would look in the caller's folder.
    let mut rules = String::new();
    for name in ["runtime.s", "start.s", "require_386.s"] {
        rules += &format!("({name:?}) => {{ {:?} }};", read(&format!("src/{name}"))?);
    }
    let summary = "Expands to the text of `\"runtime.s\"`, `\"start.s\"` or `\"require_386.s\"`, for the `global_asm!` \
        of a binary that has start-up code of its own, such as a boot loader.";
    fs::write(
        output.join("assembly.rs"),
        format!("#[doc = {summary:?}] #[macro_export] macro_rules! assembly {{ {rules} }}"),
    )
}

/// Returns each code's character, and the characters beyond ASCII in order with their codes.
/// These are much smaller than `yore`'s own tables.
fn font_tables() -> String {
    let character = |code| u32::from(if code == 0 { ' ' } else { CP437G.decode_byte(code) });
    let mut codes: Vec<u8> = (0..=u8::MAX).filter(|&code| character(code) > 0x7F).collect();
    codes.sort_by_key(|&code| character(code));
    let sorted: Vec<u32> = codes.iter().copied().map(character).collect();
    let all: Vec<u32> = (0..=u8::MAX).map(character).collect();
    format!(
        "static CHARACTERS: [u16; 256] = {all:?};
        static SORTED_CHARACTERS: &[u16] = &{sorted:?};
        static SORTED_CODES: &[u8] = &{codes:?};"
    )
}

fn read(path: &str) -> io::Result<String> {
    println!("cargo::rerun-if-changed={path}");
    let text = fs::read_to_string(path)?;
    // On Windows, git writes a link as a file that holds its target.
    if text.starts_with("../") { read(&text) } else { Ok(text) }
}
