//! Compiles one language's folder in `assets/words/` into a word file for Hangman. `src/games/hangman/bank.rs` reads
//! it, and docs/formats.md has the layout.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const SIGNATURE: &[u8; 8] = b"GN-BANK2";
const LEVELS: [&str; 3] = ["6", "10", "adult"];
const MAX_CATEGORIES: usize = 28;
const MAX_OWN_LETTERS: usize = 4;
/// The letters besides A to Z that a word can have.
const ACCENTED_LETTERS: &str = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝß";
const PUNCTUATION: &str = " -'.,!?&:;/()\"¡¿";
const MAX_WORD_LENGTH: usize = 24;
/// In bytes.
const MAX_CLUE_SIZE: usize = 120;
/// Each level of each category can fill the longest game.
const MIN_WORDS: u16 = 12;
const NAME_SIZE: usize = 12;
const SECTION_SIZE: usize = 8;
const CODE_COUNT: usize = 256;
/// A byte up to this one ends a line, and says how many of its bytes the next line starts with.
const MAX_SHARED_LENGTH: usize = 8;
/// This many of the everyday words count as common, along with all the words of the categories.
const COMMON_WORDS: usize = 1000;

/// Lines of text, which are read together.
struct Section {
    codes: Vec<u8>,
    line_count: u16,
}

impl Section {
    fn new(lines: &[Vec<u8>]) -> Self {
        let mut codes = Vec::new();
        let mut shared = 0;
        for (index, line) in lines.iter().enumerate() {
            codes.extend(&line[shared..]);
            let next = lines.get(index + 1).map_or(&[][..], Vec::as_slice);
            shared = line.iter().zip(next).take_while(|(own, other)| own == other).count().min(MAX_SHARED_LENGTH);
            codes.push(shared as u8);
        }
        Self { codes, line_count: u16::try_from(lines.len()).expect("a section has under 65,536 words") }
    }
}

fn read(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?} cannot be read as UTF-8: {error}"));
    text.trim_start_matches('\u{FEFF}').into()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Returns a word or a name in Latin-1 capitals. ß stays as it is.
fn capitals(text: &str) -> Vec<u8> {
    let encode = |letter: char| {
        let capital = if letter == 'ß' { letter } else { letter.to_uppercase().next().unwrap_or(letter) };
        let is_known =
            capital.is_ascii_uppercase() || ACCENTED_LETTERS.contains(capital) || PUNCTUATION.contains(capital);
        assert!(is_known, "{text:?} has {letter:?}, which Hangman cannot play");
        capital as u8
    };
    text.chars().map(encode).collect()
}

/// A to Z are stored as small letters, so that words and clues compress with the same pairs.
fn stored_word(word: &str) -> Vec<u8> {
    assert!(word.chars().count() <= MAX_WORD_LENGTH, "{word:?} has over {MAX_WORD_LENGTH} characters");
    assert!(word.contains(char::is_alphabetic), "{word:?} has no letter");
    capitals(&word.split_whitespace().collect::<Vec<_>>().join(" ")).to_ascii_lowercase()
}

/// Returns the letters besides A to Z, and then the one of A to Z that each comes after.
fn own_letters(path: &Path) -> [[u8; MAX_OWN_LETTERS]; 2] {
    let letters = capitals(&read(path).split_whitespace().collect::<String>());
    let has_basic_letters = letters.iter().copied().filter(u8::is_ascii).eq(b'A'..=b'Z');
    assert!(has_basic_letters && letters[0] == b'A', "{path:?} must start with A, and have A to Z in order");
    let mut own = [0; MAX_OWN_LETTERS];
    let mut comes_after = [0; MAX_OWN_LETTERS];
    let mut count = 0;
    let mut previous = b'A';
    for letter in letters {
        if letter.is_ascii() {
            previous = letter;
        } else {
            assert!(count < MAX_OWN_LETTERS, "{path:?} has over {MAX_OWN_LETTERS} letters besides A to Z");
            own[count] = letter;
            comes_after[count] = previous;
            count += 1;
        }
    }
    [own, comes_after]
}

/// Returns a category's section for each level, and adds its words to `words`.
fn read_category(path: &Path, words: &mut BTreeSet<Vec<u8>>) -> [Section; LEVELS.len()] {
    let mut by_level: [Vec<Vec<u8>>; LEVELS.len()] = Default::default();
    for line in lines(&read(path)) {
        let [word, clue, level] = line.split('\t').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line:?} in {path:?} needs a word, a clue and a level, with tabs between them")
        };
        let Some(level) = LEVELS.iter().position(|known| *known == level) else {
            panic!("the level of {word:?} in {path:?} must be 6, 10 or adult")
        };
        let is_clue_plain = clue.len() <= MAX_CLUE_SIZE && !clue.contains(char::is_control);
        assert!(is_clue_plain, "the clue for {word:?} in {path:?} is too long, or has a control code");
        let word = stored_word(word);
        by_level[level].push([&word, &b"\t"[..], clue.as_bytes()].concat());
        words.insert(word);
    }
    let sections = by_level.map(|lines| Section::new(&lines));
    assert!(sections.iter().all(|level| level.line_count >= MIN_WORDS), "{path:?} needs {MIN_WORDS} words a level");
    sections
}

pub(crate) fn compile(folder: &Path, language: &str) -> Vec<u8> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).expect("the folder exists").flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    paths.sort();
    assert!((1..=MAX_CATEGORIES).contains(&paths.len()), "{folder:?} needs from 1 to {MAX_CATEGORIES} categories");

    let everyday: Vec<Vec<u8>> = lines(&read(&folder.join("everyday.txt"))).map(stored_word).collect();
    let mut common: BTreeSet<Vec<u8>> = everyday.iter().take(COMMON_WORDS).cloned().collect();
    let levels: Vec<Section> = paths.iter().flat_map(|path| read_category(path, &mut common)).collect();
    let others = &BTreeSet::from_iter(everyday) - &common;
    let mut sections = Vec::from([common, others].map(|words| Section::new(&Vec::from_iter(words))));
    sections.extend(levels);

    let mut file = [SIGNATURE, language.as_bytes(), own_letters(&folder.join("alphabet.txt")).as_flattened()].concat();
    file.extend(compress(&mut sections));
    let header_size = file.len() + 2 * SECTION_SIZE + MAX_CATEGORIES * (NAME_SIZE + LEVELS.len() * SECTION_SIZE);
    let mut start = header_size;
    for (index, section) in sections.iter().enumerate() {
        if let Some(index) = index.checked_sub(2).filter(|index| index.is_multiple_of(LEVELS.len())) {
            let path = &paths[index / LEVELS.len()];
            let mut name = capitals(&path.file_stem().unwrap_or_default().to_string_lossy());
            assert!(name.len() <= NAME_SIZE && !name.contains(&b'.'), "{path:?} needs a name of up to 12 letters");
            name.resize(NAME_SIZE, b' ');
            file.extend(name);
        }
        file.extend((start as u32).to_le_bytes());
        file.extend(u16::try_from(section.codes.len()).expect("a section is under 64 KB").to_le_bytes());
        file.extend(section.line_count.to_le_bytes());
        start += section.codes.len();
    }
    file.resize(header_size, 0);
    file.extend(sections.iter().flat_map(|section| &section.codes));
    file
}

/// Byte pair encoding. Returns how many codes stand for one byte, and then two bytes for each code.
fn compress(sections: &mut [Section]) -> Vec<u8> {
    let bytes: BTreeSet<u8> = sections.iter().flat_map(|section| section.codes.iter().copied()).collect();
    let mut table = vec![u8::try_from(bytes.len()).expect("a text does not use every byte")];
    let mut code_of = [0; CODE_COUNT];
    for (&byte, code) in bytes.iter().zip(0..) {
        code_of[usize::from(byte)] = code;
        table.extend([byte, 0]);
    }
    for byte in sections.iter_mut().flat_map(|section| &mut section.codes) {
        *byte = code_of[usize::from(*byte)];
    }
    for code in table[0]..=u8::MAX {
        table.extend(replace_commonest_pair(sections, code));
    }
    table
}

/// Returns the pair that `code` now stands for.
fn replace_commonest_pair(sections: &mut [Section], code: u8) -> [u8; 2] {
    let mut counts = vec![0_u32; CODE_COUNT * CODE_COUNT];
    let mut commonest = [0; 2];
    let mut highest_count = 0;
    for pair in sections.iter().flat_map(|section| section.codes.windows(2)) {
        let count = &mut counts[usize::from(pair[0]) * CODE_COUNT + usize::from(pair[1])];
        *count += 1;
        if *count > highest_count {
            highest_count = *count;
            commonest = [pair[0], pair[1]];
        }
    }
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
