//! Our screens use only glyphs that code pages 437 and 850 share, so they look the same under either.

use std::fs;
use std::path::Path;

use game_night::text::cp858;

/// The characters above code 127 that have the same code in both. Below that, the two do not differ.
const SHARED: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ£ƒáíóúñÑªº¿¬½¼¡«»░▒▓│┤╣║╗╝┐└┴┬├─┼╚╔╩╦╠═╬┘┌█▄▀ßµ±÷°·²■\u{A0}";

fn differs_in_850(character: char) -> bool {
    cp858::encode(character).is_some_and(|code| !code.is_ascii()) && !SHARED.contains(character)
}

/// Adds a line to `found` for each such glyph in a file or under a directory. Returns the number of files read.
fn search(path: &Path, found: &mut Vec<String>) -> usize {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| search(&entry.unwrap().path(), found)).sum();
    }
    for (number, line) in (1..).zip(fs::read_to_string(path).unwrap().lines()) {
        let glyphs = line.chars().filter(|&character| differs_in_850(character));
        found.extend(glyphs.map(|glyph| format!("{}:{number}: {glyph}", path.display())));
    }
    1
}

#[track_caller]
fn assert_only_shared_glyphs(paths: &[&str]) {
    let mut found = Vec::new();
    for path in paths {
        assert!(search(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path), &mut found) > 0, "{path} is empty");
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn every_snapshot_looks_the_same_in_code_page_850() {
    assert_only_shared_glyphs(&["tests/snapshots"]);
}

/// This covers the screens that have no snapshot.
#[test]
fn no_program_and_no_help_page_has_another_glyph_in_its_text() {
    assert_only_shared_glyphs(&[
        "src/games",
        "src/ui",
        "src/kernel",
        "src/kernel.rs",
        "crates/dos-rt/src",
        "assets",
        "examples",
    ]);
}
