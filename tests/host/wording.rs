//! Messages speak of disks, DOS and cables only where there are any.

use std::fs;
use std::path::Path;

use game_night::machine::FileError;
use proc_macro2::{TokenStream, TokenTree};
use xtask::shell::root;

const HARDWARE: [&str; 8] = ["disk", "disks", "floppy", "drive", "dos", "pc", "cable", "serial"];

/// A part of each text that may use those words.
const ALLOWED: &[&str] = &[
    // Only a PC shows these.
    "Three DOS classics",
    "For the boot disk",
    "Put the Game Night disk back",
    "put in another disk",
    "on another disk, put it in",
    "null-modem cable",
    "Which serial port",
    "The serial console",
    "no such drive or folder",
    "from any drive or directory",
    // These are about where a file came from.
    "DOS:",
    "written in DOS",
    // A setting, and a band.
    "SERIAL is ON",
    "The Floppy Discs",
];

fn names_hardware(text: &str) -> bool {
    text.split(|character: char| !character.is_alphabetic()).any(|word| HARDWARE.contains(&&*word.to_lowercase()))
}

/// Collects the literals in the macros that make texts for players.
fn collect_texts(tokens: TokenStream, is_in_text: bool, texts: &mut Vec<String>) {
    let mut last_name = String::new();
    for token in tokens {
        match token {
            TokenTree::Ident(name) => last_name = name.to_string(),
            TokenTree::Group(group) => {
                collect_texts(group.stream(), matches!(&*last_name, "text" | "write_text" | "plural"), texts);
                last_name.clear();
            }
            TokenTree::Punct(sign) if sign.as_char() != '!' => last_name.clear(),
            TokenTree::Literal(literal) if is_in_text => texts.push(literal.to_string().replace("\\n", " ")),
            _ => {}
        }
    }
}

fn collect_texts_under(path: &Path, texts: &mut Vec<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            collect_texts_under(&entry.unwrap().path(), texts);
        }
    } else {
        collect_texts(fs::read_to_string(path).unwrap().parse().unwrap(), false, texts);
    }
}

#[test]
fn only_texts_for_a_pc_name_its_hardware() {
    let mut texts = Vec::new();
    for folder in ["src/games", "src/ui", "src/storage"] {
        collect_texts_under(&root().join(folder), &mut texts);
    }
    assert!(texts.len() > 1000, "only {} texts were found", texts.len());
    texts.retain(|text| names_hardware(text) && !ALLOWED.iter().any(|part| text.contains(part)));
    assert!(texts.is_empty(), "reword these, or allow them if only a PC shows them: {texts:#?}");
}

#[test]
fn only_help_for_a_pc_names_its_hardware() {
    for file in ["GAMES.HLP", "MONOPOLY.HLP", "HANGMAN2.HLP", "ELITE.HLP"] {
        let help = fs::read_to_string(root().join("assets").join(file)).unwrap();
        for line in help.lines().filter(|line| !line.starts_with("[PC]")) {
            assert!(!names_hardware(line.trim_start_matches("[not PC]")), "{file}: {line}");
        }
    }
}

#[test]
fn no_file_error_of_the_page_names_a_disk() {
    use FileError::{Denied, DirectoryFull, NotFound, NotKept, Other, OutOfMemory};
    for error in [NotFound, Denied, DirectoryFull, NotKept, OutOfMemory, Other] {
        assert!(!names_hardware(&error.to_string()), "{error}");
    }
}
