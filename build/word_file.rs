//! Compiles `assets/words/` into Hangman's word file. `src/games/hangman/bank.rs` reads it, and docs/formats.md has
//! the layout.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const SIGNATURE: &[u8; 8] = b"GN-BANK1";
const LEVELS: [&str; 3] = ["6", "10", "adult"];
const MAX_CATEGORIES: usize = 28;
/// Each level of each category can fill the longest game.
const MIN_WORDS: u16 = 12;
const NAME_SIZE: usize = 12;
const SECTION_SIZE: usize = 8;
/// Each code from here up stands for a pair of lower codes.
const FIRST_PAIR_CODE: u8 = 128;
const HEADER_SIZE: usize = SIGNATURE.len()
    + 2 * (256 - FIRST_PAIR_CODE as usize)
    + 2 * SECTION_SIZE
    + MAX_CATEGORIES * (NAME_SIZE + LEVELS.len() * SECTION_SIZE);
/// This many of the everyday words count as common, along with all the words of the categories.
const COMMON_WORDS: usize = 1000;

/// Lines of text, which are read together.
#[derive(Default)]
struct Section {
    codes: Vec<u8>,
    line_count: u16,
}

impl Section {
    fn add_line(&mut self, line: &str) {
        assert!(line.is_ascii(), "{line:?} is not ASCII");
        self.codes.extend(line.bytes().chain([b'\n']));
        self.line_count += 1;
    }
}

pub(crate) fn compile(folder: &Path) -> Vec<u8> {
    let read = |path: &Path| fs::read_to_string(path).expect("the words can be read");
    let mut paths: Vec<_> =
        fs::read_dir(folder).expect("the folder exists").flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    paths.sort();
    assert!(paths.len() <= MAX_CATEGORIES, "there are too many categories");

    let everyday = read(&folder.join("everyday.txt"));
    let mut common: BTreeSet<String> = everyday.lines().take(COMMON_WORDS).map(String::from).collect();
    let others: BTreeSet<String> = everyday.lines().map(String::from).collect();
    let mut names = Vec::new();
    let mut sections = Vec::new();
    for path in &paths {
        names.push(path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase());
        let mut by_level: [Section; LEVELS.len()] = Default::default();
        for line in read(path).lines() {
            let [word, clue, level] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line:?} needs 3 cells")
            };
            let level = LEVELS.iter().position(|known| *known == level).expect("the level is 6, 10 or adult");
            let word = word.to_lowercase();
            by_level[level].add_line(&format!("{word}\t{clue}"));
            common.insert(word);
        }
        assert!(by_level.iter().all(|level| level.line_count >= MIN_WORDS), "{path:?} has too few words at a level");
        sections.extend(by_level);
    }
    for (index, words) in [&common, &(&others - &common)].into_iter().enumerate() {
        sections.insert(index, Section::default());
        for word in words {
            sections[index].add_line(word);
        }
    }

    let mut file = SIGNATURE.to_vec();
    for code in FIRST_PAIR_CODE..=u8::MAX {
        file.extend(replace_commonest_pair(&mut sections, code));
    }
    let mut start = HEADER_SIZE;
    for (index, section) in sections.iter().enumerate() {
        if let Some(index) = index.checked_sub(2).filter(|index| index.is_multiple_of(LEVELS.len())) {
            let name = &names[index / LEVELS.len()];
            assert!(name.len() <= NAME_SIZE, "the name {name} is too long");
            file.extend(format!("{name:NAME_SIZE$}").bytes());
        }
        file.extend((start as u32).to_le_bytes());
        file.extend(u16::try_from(section.codes.len()).expect("a section is under 64 KB").to_le_bytes());
        file.extend(section.line_count.to_le_bytes());
        start += section.codes.len();
    }
    file.resize(HEADER_SIZE, 0);
    file.extend(sections.iter().flat_map(|section| &section.codes));
    file
}

/// One step of byte pair encoding. Returns the pair that `code` now stands for.
fn replace_commonest_pair(sections: &mut [Section], code: u8) -> [u8; 2] {
    let mut counts = vec![0_u32; 1 << 16];
    for pair in sections.iter().flat_map(|section| section.codes.windows(2)) {
        counts[usize::from(pair[0]) << 8 | usize::from(pair[1])] += 1;
    }
    let commonest = (0..=u16::MAX).max_by_key(|&pair| counts[usize::from(pair)]).unwrap_or_default().to_be_bytes();
    for section in sections {
        let mut shorter = Vec::with_capacity(section.codes.len());
        for &next in &section.codes {
            match shorter.last_mut() {
                Some(last) if *last == commonest[0] && next == commonest[1] => *last = code,
                _ => shorter.push(next),
            }
        }
        section.codes = shorter;
    }
    commonest
}
