//! The reader of word lists.

use game_night::games::hangman::list::{self, ListError, SkippedEntries};
use game_night::text::cp437;
use proptest::prelude::*;
use xtask::harness::scripted::Disk;

use crate::seeded;

fn read(bytes: impl Into<Vec<u8>>) -> Result<(Vec<String>, Option<SkippedEntries>), ListError> {
    let mut words = Vec::new();
    let skipped =
        list::read(&mut Disk::default().put("A.LST", bytes).clone(), "A.LST", |word| words.push(word.to_string()))?;
    Ok((words, skipped))
}

fn encode(text: &str, encoding: u8) -> Vec<u8> {
    match encoding {
        0 => text.into(),
        1 => format!("\u{FEFF}{text}").into(),
        2 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.chars().map(|character| cp437::encode(character).unwrap()).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_same_words_come_out_however_a_list_was_saved(
        entries in prop::collection::vec(("[a-zA-Zéñü][a-zA-Zéñü-]{0,23}", "[ \"']{0,2}", "(\n|\r\n|\r|,|;|\t){1,3}"), 1..90),
        ending in "(|\n|\x1A|\r\n\x1Ajunk)",
        encoding in 0..5_u8,
    ) {
        let text: String = entries.iter().map(|(word, padding, separator)| format!("{separator}{padding}{word}{padding}")).collect();
        let plain = |word: &str| word.replace('é', "e").replace('ñ', "n").replace('ü', "u").to_uppercase();
        prop_assert_eq!(read(encode(&(text + &ending), encoding)), Ok((entries.iter().map(|entry| plain(&entry.0)).collect(), None)));
    }

    #[test]
    fn any_bytes_give_only_words_that_can_be_typed(bytes in prop::collection::vec(prop_oneof![30 => 32..=255_u8, 9 => Just(b'\n'), 20 => b'a'..=b'z'], 0..600)) {
        for word in read(bytes).map_or(Vec::new(), |read| read.0) {
            prop_assert!(word.len() <= 24 && word.bytes().all(|code| code == b'-' || code.is_ascii_uppercase()));
        }
    }
}

#[test]
fn accents_fold_from_unicode_and_both_code_pages() {
    let folded = ["STRASSE", "OEUVRE", "CAFE", "LODZ", "SAO", "AGUILA"].map(String::from).to_vec();
    assert_eq!(read("Straße\nœuvre\ncafe\u{301}\n“Łódź”\nSão\nÁguila"), Ok((folded.clone(), None)));
    assert_eq!(read(*b"S\xC6o\r\n\xB5guila").unwrap().0, folded[4..]);
}

#[test]
fn entries_that_cannot_be_played_are_counted_and_the_first_is_named() {
    let (words, skipped) = read(format!("cat\r\n\r\n ice cream \r\nr2d2,--,dog,don't,кот,{}", "a".repeat(25))).unwrap();
    assert_eq!(words, ["CAT", "DOG"]);
    assert!(
        skipped.unwrap().to_string().starts_with("6 entries cannot be played. The first is \"ice cream\", on line 3.")
    );
}

#[test]
fn a_list_with_no_words_says_why() {
    assert_eq!(
        [read(""), read(" \r\n,\x1A"), read("MZ\x00\x01cat")],
        [Err(ListError::Empty), Err(ListError::Empty), Err(ListError::Binary)]
    );
    assert!(matches!(read("123"), Err(ListError::Unplayable(_))));
}
