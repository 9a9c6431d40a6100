//! The screen's characters: our texts use only those of code page 858, and each font has them all.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use game_night::dos::cp437;
use game_night::dos::font::Glyph;
use game_night::platform::font;
use game_night::text::cp858;

fn is_only_in_437(character: char) -> bool {
    cp437::encode(character).is_some() && cp858::encode(character).is_none()
}

/// Adds a line to `found` for each glyph that only code page 437 has, in a file or under a directory. Returns the number of files read.
fn search(path: &Path, found: &mut Vec<String>) -> usize {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| search(&entry.unwrap().path(), found)).sum();
    }
    for (number, line) in (1..).zip(fs::read_to_string(path).unwrap().lines()) {
        let glyphs = line.chars().filter(|&character| is_only_in_437(character));
        found.extend(glyphs.map(|glyph| format!("{}:{number}: {glyph}", path.display())));
    }
    1
}

#[test]
fn no_program_and_no_help_page_has_a_glyph_that_code_page_858_lacks() {
    let mut found = Vec::new();
    for path in ["src/games", "src/ui", "assets"] {
        assert!(search(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path), &mut found) > 0, "{path} is empty");
    }
    assert_eq!(found, [""; 0]);
}

fn font_of_the_page() -> HashMap<char, Glyph> {
    let parse = |line: &str| {
        let (code_point, rows) = line.split_once(':')?;
        let character = char::from_u32(u32::from_str_radix(code_point, 16).ok()?)?;
        Some((character, u128::from_str_radix(rows, 16).ok()?.to_be_bytes()))
    };
    include_str!("../../web/view/font.js").lines().filter_map(parse).collect()
}

#[test]
fn the_page_has_every_glyph_and_no_other() {
    let wanted: HashSet<char> =
        (1..=u8::MAX).map(cp858::decode).filter(|character| !character.is_whitespace()).collect();
    assert_eq!(font_of_the_page().into_keys().collect::<HashSet<_>>(), wanted);
}

/// The page's font stands in for a VGA's.
fn glyph_on_a_pc(character: char) -> Glyph {
    let font = font_of_the_page();
    font::glyph(cp858::encode_lossy(character), &|code| font[&cp437::decode(code)])
}

#[test]
fn an_accent_goes_above_a_small_letter_and_shortens_a_capital() {
    let rows = |character| format!("{:032x}", u128::from_be_bytes(glyph_on_a_pc(character)));
    assert_eq!(rows('ã'), "000076dc00780c7ccccccc7600000000");
    assert_eq!(rows('Á'), "0c180010386cc6c6fec6c6c600000000");
    assert_eq!(rows('È'), "301800fe66626878686266fe00000000");
}

#[test]
fn each_new_letter_looks_like_no_other_on_a_pc() {
    let mut seen: HashSet<Glyph> =
        font_of_the_page().into_iter().filter(|(plain, _)| plain.is_ascii()).map(|(_, glyph)| glyph).collect();
    for letter in ('À'..='ÿ').chain(['€']).filter(|&letter| cp437::encode(letter).is_none()) {
        assert!(seen.insert(glyph_on_a_pc(letter)), "{letter}");
    }
}
