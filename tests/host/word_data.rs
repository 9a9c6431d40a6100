//! The words, clues and levels in `assets/words/`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use game_night::games::hangman::word::Word;
use game_night::text::{Language, cp858};
use xtask::harness::words::{Guesser, alphabet, shipped_words, word_languages};

const LEVELS: [&str; 3] = ["6", "10", "adult"];
const MAX_CLUE_LENGTH: usize = 44;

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

fn directory(language: Language) -> PathBuf {
    xtask::shell::root().join(format!("assets/words/{language}"))
}

fn entries(language: Language) -> Vec<Entry> {
    let mut entries = Vec::new();
    for file in fs::read_dir(directory(language)).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let Some(category) = name.strip_suffix(".tsv") else { continue };
        for line in fs::read_to_string(directory(language).join(&name)).unwrap().lines() {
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
    entries
}

fn everyday_words(language: Language) -> Vec<String> {
    fs::read_to_string(directory(language).join("everyday.txt")).unwrap().lines().map(String::from).collect()
}

fn is_lowercase_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_lowercase)
}

/// Returns a text in capitals with no accents, so that `más` is found in `Mascota`.
fn folded(text: &str) -> String {
    let fold = |character| game_night::text::fold(character).map_or(vec![b' '], |codes| codes.to_vec());
    text.chars().flat_map(fold).map(char::from).collect()
}

#[test]
fn each_language_has_enough_words_and_each_is_plain_and_appears_once() {
    for language in word_languages() {
        let mut seen = HashSet::new();
        for Entry { word, .. } in entries(language) {
            assert!(word.split([' ', '-']).all(is_lowercase_word), "{word:?}");
            assert!(seen.insert(word.clone()), "{word} appears twice");
        }
        assert!(seen.len() >= if language == Language::ENGLISH { 2000 } else { 600 }, "{language}: {}", seen.len());
    }
}

#[test]
fn each_word_file_holds_exactly_what_it_was_built_from() {
    let parse = |word: &str| Word::parse(word.chars()).unwrap();
    for language in word_languages() {
        let compiled: HashSet<String> = shipped_words(language)
            .iter()
            .map(|entry| format!("{} {} {} {}", entry.category, entry.word, entry.clue, LEVELS[entry.level as usize]))
            .collect();
        let entries = entries(language);
        let line = |Entry { category, word, clue, level }: &Entry| format!("{category} {} {clue} {level}", parse(word));
        assert!(compiled == entries.iter().map(line).collect(), "{language}");

        let known: HashSet<String> =
            Guesser::new(language).vocabulary.iter().map(|(word, _)| word.to_string()).collect();
        let written = everyday_words(language).into_iter().chain(entries.into_iter().map(|entry| entry.word));
        assert!(known == written.map(|word| parse(&word).to_string()).collect(), "{language}");

        let letters: String = alphabet(language).letters().iter().map(ToString::to_string).collect();
        assert_eq!(letters, fs::read_to_string(directory(language).join("alphabet.txt")).unwrap().trim());
    }
}

#[test]
fn every_category_has_a_short_name_and_a_dozen_words_at_each_level() {
    for language in word_languages() {
        let mut counts: HashMap<String, [usize; LEVELS.len()]> = HashMap::new();
        for Entry { category, word, level, .. } in entries(language) {
            let level = LEVELS.iter().position(|known| *known == level).unwrap_or_else(|| panic!("{word}: {level:?}"));
            counts.entry(category).or_default()[level] += 1;
        }
        for (category, counts) in &counts {
            assert!(category.chars().count() <= 12 && category.chars().all(char::is_uppercase), "{category}");
            assert!(counts.iter().all(|&count| count >= 12), "{category}: {counts:?}");
        }
    }
}

#[test]
fn every_clue_is_short_can_be_shown_and_fits_one_word_of_its_category() {
    let can_be_shown = |character: char| character >= ' ' && character != '"' && cp858::encode(character).is_some();
    for language in word_languages() {
        let mut seen = HashSet::new();
        for Entry { category, word, clue, .. } in entries(language) {
            assert!((1..=MAX_CLUE_LENGTH).contains(&clue.chars().count()) && clue.trim() == clue, "{word}: {clue:?}");
            assert!(clue.chars().all(can_be_shown), "{word}: {clue:?}");
            assert!(seen.insert((category, clue.clone())), "{word}: another word has the clue {clue:?}");
        }
    }
}

#[test]
fn no_clue_holds_its_word_or_a_part_of_it() {
    const STEM_LENGTH: usize = 4;
    /// Articles and the like, which give nothing away.
    const SMALL_WORDS: &str = "THE AND CON DEL LAS LOS POR QUE UNA DAS DEM DEN DER DIE EIN IST MAN UND";
    let mut faults = Vec::new();
    for Entry { word, clue, .. } in word_languages().flat_map(entries) {
        let word = folded(&word);
        let clue = folded(&clue);
        let has_word = word.split([' ', '-']).any(|part| clue.contains(part));
        let gives_it_away = |clue_word: &str| {
            let is_part = clue_word.len() >= 3 && !SMALL_WORDS.contains(clue_word) && word.contains(clue_word);
            is_part || clue_word.get(..STEM_LENGTH).is_some_and(|stem| word.starts_with(stem))
        };
        if has_word || clue.split([' ', '-']).any(gives_it_away) {
            faults.push(format!("{word}: {clue}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_six_year_old_gets_every_first_reader_noun_and_no_long_word() {
    let easiest: HashSet<String> = entries(Language::ENGLISH)
        .into_iter()
        .filter(|entry| entry.level == LEVELS[0])
        .map(|entry| entry.word)
        .collect();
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
    let mut text = everyday_words(Language::ENGLISH).join(" ");
    for Entry { word, clue, .. } in entries(Language::ENGLISH) {
        text += &format!(" {word} {}", clue.to_lowercase());
    }
    let used: HashSet<&str> = text.split(|letter: char| !letter.is_ascii_alphabetic()).collect();
    for word in british.split(' ') {
        assert!(!used.contains(word), "{word}");
    }
}

#[test]
fn the_everyday_words_are_plain_and_appear_once() {
    for language in word_languages() {
        let words = everyday_words(language);
        let distinct: HashSet<&str> = words.iter().map(String::as_str).collect();
        assert!(words.len() >= if language == Language::ENGLISH { 3000 } else { 1000 }, "{language}");
        assert_eq!(distinct.len(), words.len(), "{language}");
        for word in &words {
            assert!(is_lowercase_word(word), "{word:?}");
        }
    }
}

#[test]
fn the_source_files_are_not_copied_to_the_disks() {
    for (name, _) in xtask::build::dist::assets().unwrap() {
        assert!(name != "words" && name != "everyday.txt" && !name.ends_with(".tsv"), "{name}");
    }
}
