//! The 8.3 names that games and saves know files by, for files whose real names may be anything.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::fat::ShortName;
use crate::storage::records::checksum;
use crate::text::{self, cp858};

const MAX_STEM_LENGTH: usize = 8;

/// Spells a character of another script in Latin letters, as the `deunicode` crate does.
pub type Romanize = fn(char) -> Option<&'static str>;

/// One of a player's files.
#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    /// No other file has it.
    pub short_name: String,
    /// The real name as the screen can show it, unless that is the short name but for its case.
    pub long_name: Option<String>,
    /// Other names that find it: its real one, and any short one that a save may hold.
    other_names: Vec<String>,
}

impl Entry {
    /// Returns what files are sorted by.
    pub fn sort_key(&self) -> String {
        self.long_name.as_ref().unwrap_or(&self.short_name).to_uppercase()
    }
}

/// Returns the file that has a short or a long name, in either case.
pub fn find<'a>(entries: &'a [Entry], name: &str) -> Option<&'a Entry> {
    let name = name.to_uppercase();
    let by_short_name = entries.iter().find(|entry| entry.short_name == name);
    by_short_name.or_else(|| entries.iter().find(|entry| entry.other_names.contains(&name)))
}

/// Gives each file a short name. Hidden files, and those with no extension that DOS allows, are left out.
///
/// A name that DOS allows is kept. Any other file gets three of its letters and a hash of its whole name.
pub fn name_files(mut paths: Vec<PathBuf>, is_built_in: &dyn Fn(&str) -> bool, romanize: Romanize) -> Vec<Entry> {
    paths.sort();
    let mut entries = Vec::<Entry>::new();
    for path in paths {
        let Some(hashed) = hashed_name(&path, romanize) else { continue };
        let real_name = path.file_name().unwrap_or_default().to_string_lossy();
        // Where case matters, two files can have the same name but for that. Capitals were sorted first.
        let own =
            valid(real_name.to_ascii_uppercase()).filter(|own| entries.iter().all(|other| other.short_name != *own));
        let long_name = own.is_none().then(|| for_screen(&real_name, romanize));
        let stored = name_in_old_saves(&path).filter(|name| !is_built_in(name));
        let other_names = [real_name.to_uppercase(), hashed.clone()].into_iter().chain(stored).collect();
        entries.push(Entry { path, short_name: own.unwrap_or(hashed), long_name, other_names });
    }
    entries
}

/// Names a file that is not in the directory. Its short name has the given extension, whatever its own is.
pub fn name_outside_file(path: PathBuf, extension: &str, romanize: Romanize) -> Entry {
    let real_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    // The underscore keeps it from counting as hidden.
    let short_name =
        hashed_name(Path::new(&format!("_{real_name}.{extension}")), romanize).expect("the extension is valid");
    Entry { path, short_name, long_name: Some(for_screen(&real_name, romanize)), other_names: Vec::new() }
}

/// Saves from earlier releases know a `.LST` file by its first eight letters and digits.
fn name_in_old_saves(path: &Path) -> Option<String> {
    let stem = letters(&path.file_stem()?.to_string_lossy(), MAX_STEM_LENGTH);
    path.extension()?.eq_ignore_ascii_case("LST").then(|| format!("{stem}.LST"))
}

/// Returns the short name of a file whose own name DOS does not allow. Saves store these, so they must never change.
pub fn hashed_name(path: &Path, romanize: Romanize) -> Option<String> {
    const KEPT_LETTERS: usize = 3;
    const BASE: u32 = 36;
    if is_hidden(path) {
        return None;
    }
    let mut stem = letters(&for_screen(&path.file_stem()?.to_string_lossy(), romanize), KEPT_LETTERS);
    let mut hash = checksum(path.file_name()?.as_encoded_bytes());
    while stem.len() < MAX_STEM_LENGTH {
        stem.extend(char::from_digit(hash % BASE, BASE));
        hash /= BASE;
    }
    valid(format!("{stem}.{}", path.extension().and_then(OsStr::to_str)?).to_ascii_uppercase())
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn valid(name: String) -> Option<String> {
    (name.is_ascii() && ShortName::parse(name.as_bytes()).is_some()).then_some(name)
}

/// Returns the first ASCII letters and digits, as capitals.
fn letters(stem: &str, count: usize) -> String {
    stem.chars().filter(char::is_ascii_alphanumeric).take(count).collect::<String>().to_ascii_uppercase()
}

/// Spells a name in the characters of the PC's font.
fn for_screen(name: &str, romanize: Romanize) -> String {
    let spell = |character: char| match text::for_screen(character) {
        _ if character.is_control() => "?".to_string(),
        Some(codes) => cp858::display(&codes).to_string(),
        None => romanize(character).unwrap_or("?").trim().to_string(),
    };
    name.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(names: &[&str]) -> Vec<Entry> {
        name_files(names.iter().map(PathBuf::from).collect(), &|name| name == "ANIMALS.LST", deunicode::deunicode_char)
    }

    #[test]
    fn every_file_has_a_short_name_of_its_own() {
        let names =
            ["spelling-1.lst", "spelling-2.lst", "spelling.lst", "SPELLING.LST", "ani-mals.lst", "単語.lst", "a b.txt"];
        let entries = entries(&names);
        for name in names {
            let entry = entries.iter().find(|entry| entry.path == Path::new(name)).unwrap();
            assert!(valid(entry.short_name.clone()).is_some() && entry.short_name != "ANIMALS.LST");
            assert_eq!(find(&entries, &entry.short_name).unwrap().path, entry.path);
        }
        assert_eq!(find(&entries, "単語.LST").unwrap().long_name.as_deref(), Some("DanYu.lst"));
        assert!(find(&entries, "ANIMALS.LST").is_none() && find(&entries, "AB.TXT").is_none());
        assert!(self::entries(&["._words.lst", ".lock", "words.lst.backup"]).is_empty());
    }

    #[test]
    fn a_name_in_a_save_still_finds_its_list_after_others_come_and_go() {
        let alone = entries(&["spelling-week1.lst"]);
        let together = entries(&["spelling-week1.lst", "spelling-week2.lst"]);
        assert_eq!(alone[0].short_name, together[0].short_name);
        // Released saves hold both of these.
        for name in ["SPELLING.LST", "SPEUNZKH.LST"] {
            assert_eq!([&alone, &together].map(|entries| &find(entries, name).unwrap().path), [&alone[0].path; 2]);
        }
    }
}
