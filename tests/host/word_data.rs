//! The words, clues and levels in `assets/words/`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

const LEVELS: [&str; 3] = ["6", "10", "adult"];
const MAX_CLUE_LENGTH: usize = 36;

/// The nouns of Edward Dolch's list for first readers.
const FIRST_READER_NOUNS: &str = "apple,baby,back,ball,bear,bed,bell,bird,birthday,boat,box,boy,bread,brother,cake,car,\
    cat,chair,chicken,children,christmas,coat,corn,cow,day,dog,doll,door,duck,egg,eye,farm,farmer,father,feet,fire,\
    fish,floor,flower,game,garden,girl,goodbye,grass,ground,hand,head,hill,home,horse,house,kitty,leg,letter,man,men,\
    milk,money,morning,mother,name,nest,night,paper,party,picture,pig,rabbit,rain,ring,robin,santa claus,school,seed,\
    sheep,shoe,sister,snow,song,squirrel,stick,street,sun,table,thing,time,top,toy,tree,watch,water,way,wind,window,\
    wood";

struct Entry {
    category: String,
    word: String,
    clue: String,
    level: String,
}

fn directory() -> PathBuf {
    xtask::shell::root().join("assets/words")
}

fn entries() -> Vec<Entry> {
    let mut entries = Vec::new();
    for file in fs::read_dir(directory()).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let Some(category) = name.strip_suffix(".tsv") else { continue };
        for line in fs::read_to_string(directory().join(&name)).unwrap().lines() {
            let cells: Vec<&str> = line.split('\t').collect();
            let [word, clue, level] = cells[..] else { panic!("{name}: {line:?} does not have three cells") };
            entries.push(Entry {
                category: category.into(),
                word: word.into(),
                clue: clue.into(),
                level: level.into(),
            });
        }
    }
    assert!(entries.len() > 2000, "only {} words", entries.len());
    entries
}

fn everyday_words() -> Vec<String> {
    fs::read_to_string(directory().join("everyday.txt")).unwrap().lines().map(String::from).collect()
}

fn is_lowercase_word(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|code| code.is_ascii_lowercase())
}

#[test]
fn every_word_is_plain_and_appears_once() {
    let mut seen = HashSet::new();
    for Entry { word, .. } in entries() {
        assert!(word.split([' ', '-']).all(is_lowercase_word), "{word:?}");
        assert!(seen.insert(word.clone()), "{word} appears twice");
    }
}

#[test]
fn every_category_has_a_dos_name_and_a_dozen_words_at_each_level() {
    let mut counts: HashMap<String, [usize; LEVELS.len()]> = HashMap::new();
    for Entry { category, word, level, .. } in entries() {
        let level = LEVELS.iter().position(|known| *known == level).unwrap_or_else(|| panic!("{word}: {level:?}"));
        counts.entry(category).or_default()[level] += 1;
    }
    for (category, counts) in &counts {
        assert!(category.len() <= 12 && category.bytes().all(|code| code.is_ascii_uppercase()), "{category}");
        assert!(counts.iter().all(|&count| count >= 12), "{category}: {counts:?}");
    }
    for category in ["COLORS", "NUMBERS", "COUNTRIES"] {
        assert!(counts.contains_key(category), "{category}");
    }
}

#[test]
fn every_clue_is_short_ascii_and_fits_one_word_of_its_category() {
    let mut seen = HashSet::new();
    for Entry { category, word, clue, .. } in entries() {
        assert!((1..=MAX_CLUE_LENGTH).contains(&clue.len()) && clue.trim() == clue, "{word}: {clue:?}");
        assert!(clue.bytes().all(|code| matches!(code, b' '..=b'~') && code != b'"'), "{word}: {clue:?}");
        assert!(seen.insert((category, clue.clone())), "{word}: another word has the clue {clue:?}");
    }
}

#[test]
fn no_clue_holds_its_word_or_a_part_of_it() {
    const STEM_LENGTH: usize = 4;
    for Entry { word, clue, .. } in entries() {
        let clue = clue.to_lowercase();
        assert!(!word.split([' ', '-']).any(|part| clue.contains(part)), "{word}: {clue}");
        for clue_word in clue.split(|letter: char| !letter.is_ascii_alphabetic()) {
            let is_part = clue_word.len() >= 3 && !["the", "and"].contains(&clue_word) && word.contains(clue_word);
            let shares_stem = clue_word.get(..STEM_LENGTH).is_some_and(|stem| word.starts_with(stem));
            assert!(!is_part && !shares_stem, "{word}: {clue}");
        }
    }
}

#[test]
fn a_six_year_old_gets_every_first_reader_noun_and_no_long_word() {
    let easiest: HashSet<String> =
        entries().into_iter().filter(|entry| entry.level == LEVELS[0]).map(|entry| entry.word).collect();
    for noun in FIRST_READER_NOUNS.split(',').chain(["frog", "book"]) {
        assert!(easiest.contains(noun), "{noun}");
    }
    for word in &easiest {
        assert!(word.split([' ', '-']).all(|part| part.len() <= 11), "{word}");
    }
}

#[test]
fn no_common_british_spelling_is_used() {
    let british = "colour favourite grey neighbour harbour armour flavour centre metre theatre defence pyjamas \
        marvellous lasagne ladybird aeroplane tyre plough mould jewellery programme travelled realise organise";
    let mut text = everyday_words().join(" ");
    for Entry { word, clue, .. } in entries() {
        text += &format!(" {word} {}", clue.to_lowercase());
    }
    let used: HashSet<&str> = text.split(|letter: char| !letter.is_ascii_alphabetic()).collect();
    for word in british.split(' ') {
        assert!(!used.contains(word), "{word}");
    }
}

#[test]
fn the_everyday_words_are_plain_and_appear_once() {
    let words = everyday_words();
    let distinct: HashSet<&str> = words.iter().map(String::as_str).collect();
    assert!(words.len() > 3000 && distinct.len() == words.len());
    for word in &words {
        assert!(is_lowercase_word(word), "{word:?}");
    }
    for word in ["the", "school", "baby", "sun"] {
        assert!(distinct.contains(word), "{word}");
    }
}

#[test]
fn the_source_files_are_not_copied_to_the_disks() {
    for (name, _) in xtask::build::dist::assets().unwrap() {
        assert!(name != "words" && name != "everyday.txt" && !name.ends_with(".tsv"), "{name}");
    }
}
