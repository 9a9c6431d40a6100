//! The reader of word lists.

use game_night::games::hangman::list::{self, Answers, Columns, Item, ListError, Note, Summary};
use game_night::text::{CodePage, cp858};
use proptest::prelude::*;
use xtask::harness::scripted::Disk;

use crate::seeded;

#[derive(Debug, PartialEq)]
pub(super) struct List {
    /// Each word, with a bar and its clue if it has one.
    pub(super) entries: Vec<String>,
    notes: Vec<String>,
    pub(super) summary: Summary,
}

pub(super) fn read_with(name: &str, bytes: impl Into<Vec<u8>>, answers: Answers) -> Result<List, ListError> {
    let mut entries = Vec::new();
    let mut notes = Vec::new();
    let summary = list::read(&mut Disk::default().put(name, bytes).clone(), name, answers, &mut |item| match item {
        Item::Entry { word, clue: [] } => entries.push(word.to_string()),
        Item::Entry { word, clue } => entries.push(format!("{word}|{}", String::from_utf8_lossy(clue))),
        Item::Note(Note { line, text, reason }) => {
            notes.push(format!("{line} {}: {reason}", String::from_utf8_lossy(text)))
        }
    })?;
    Ok(List { entries, notes, summary })
}

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> List {
    read_with(name, bytes, Answers::default()).unwrap()
}

/// Checks that a list needs no question, and checks its entries and the start of each of its notes.
#[track_caller]
pub(super) fn check(name: &str, text: &str, entries: &[&str], notes: &[&str]) {
    let list = read(name, text);
    assert_eq!(list.summary.layout.question, None, "{text:?}");
    assert_eq!(list.entries, entries, "{text:?} {:?}", list.notes);
    let notes_match = list.notes.iter().zip(notes).all(|(note, start)| note.starts_with(start));
    assert!(notes_match && list.notes.len() == notes.len(), "{text:?} {:?}", list.notes);
}

fn in_code_page(code_page: CodePage) -> Answers {
    Answers { code_page: Some(code_page), ..Answers::default() }
}

/// Returns a file's bytes, and the answers that they need.
pub(super) fn encode(text: &str, encoding: u8) -> (Vec<u8>, Answers) {
    let bytes = match encoding {
        0 => text.into(),
        1 => format!("\u{FEFF}{text}").into(),
        2 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        4 => return (text.chars().map(|character| character as u8).collect(), in_code_page(CodePage::Windows)),
        _ => return (text.chars().map(cp858::encode_lossy).collect(), in_code_page(CodePage::Dos)),
    };
    (bytes, Answers::default())
}

/// No word of this kind can be a heading, since each has a Z.
const WORD: &str = "z[a-zéñü]{2,8}( z[a-z']{1,5}[a-z])?";

proptest! {
    #![proptest_config(seeded(200))]

    /// These are the lists that the first release read.
    #[test]
    fn the_same_words_come_out_however_a_list_was_saved(
        entries in prop::collection::vec(("[a-zA-Zéñü][a-zA-Zéñü-]{0,23}", "[ \"']{0,2}", "(\n|\r\n|\r|,|\t){1,3}|;"), 1..90),
        ending in "(|\n|\x1A|\r\n\x1Ajunk)",
        encoding in 0..6_u8,
    ) {
        let text: String = entries.iter().map(|(word, padding, separator)| format!("{padding}{word}{padding}{separator}")).collect();
        let (bytes, answers) = encode(&(text + &ending), encoding);
        let mut list = read_with("A.LST", bytes.clone(), answers).unwrap();
        if list.summary.layout.question.is_some() {
            let answers = Answers { columns: Some(Columns::AllWords), heading_rows: Some(0), ..answers };
            list = read_with("A.LST", bytes, answers).unwrap();
        }
        prop_assert_eq!(list.entries, entries.iter().map(|entry| entry.0.to_uppercase()).collect::<Vec<_>>());
        prop_assert_eq!(list.notes, [""; 0]);
    }

    #[test]
    fn a_table_gives_its_words_and_clues_however_it_was_saved(
        rows in prop::collection::vec((WORD, "(z[a-zé,;\" ]{0,60}z)?", any::<bool>()), 1..60),
        (name, delimiter) in prop::sample::select(&[("A.CSV", ","), ("A.CSV", ";"), ("A.CSV", "\t"), ("A.TSV", "\t")]),
        top in prop::sample::select(&["", "Word|Meaning\n", "Week 3|\n|\nTerm|Definition\n", "# draft\n\n"]),
        is_numbered in any::<bool>(),
        line_ending in "\n|\r\n|\r|\n\n",
        encoding in 0..6_u8,
    ) {
        let mut text = if is_numbered { top.replace("Word", "No|Word").replace("Term", "|Term") } else { top.into() };
        text = text.replace('|', delimiter);
        for (number, (word, clue, is_quoted)) in (1..).zip(&rows) {
            let needs_quotes = *is_quoted || clue.contains([',', ';', '"']);
            let clue = if needs_quotes { format!("\"{}\"", clue.replace('"', "\"\"")) } else { clue.clone() };
            let number = if is_numbered { format!("{number}{delimiter}") } else { String::new() };
            text += &format!("{number}{word}{delimiter}{clue}\n");
        }
        let (bytes, answers) = encode(&text.replace('\n', &line_ending), encoding);
        let expected = rows.iter().map(|(word, clue, _)| format!("{}|{clue}", word.to_uppercase()).trim_end_matches('|').to_string());
        // With no headings, a column of numbers is a third column, and a first row with no clue may be a title.
        let is_asked = read_with(name, bytes.clone(), answers).unwrap().summary.layout.question.is_some();
        prop_assert!(!is_asked || !top.contains('|') && (is_numbered || rows[0].1.is_empty()), "{:?}", text);
        let word = u8::from(is_numbered);
        let columns = is_asked.then_some(Columns::Chosen { word, clue: Some(word + 1) });
        let answers = Answers { columns, heading_rows: is_asked.then_some(0), ..answers };
        prop_assert_eq!(read_with(name, bytes, answers).unwrap().entries, expected.collect::<Vec<_>>(), "{:?}", text);
    }

    #[test]
    fn markers_titles_and_comments_are_never_played(
        words in prop::collection::vec((WORD, "(|\n|# note\n|; note\n)"), 2..26),
        marker in prop::sample::select(&["N. ", "N.", "N) ", "(N) ", "N\t", "N ", "- ", "-", "* ", "• ", "•\t", "- [ ] ", "L.\t", "L. ", "#N ", "b)\t", "XII)\t", "o\t"]),
        title in prop::sample::select(&["", "Animals\n", "Week 3\n\n", "Pets\n====\n", "To learn:\n"]),
        name in prop::sample::select(&["A.LST", "A.TXT"]),
    ) {
        let lines = (1..).zip('a'..).zip(&words).map(|((number, letter), (word, after))| {
            format!("{}{word}\n{after}", marker.replace('N', &number.to_string()).replace('L', &letter.to_string()))
        });
        let text = title.to_string() + &lines.collect::<String>();
        let list = read(name, text.as_str());
        prop_assert_eq!(list.entries, words.iter().map(|(word, _)| word.to_uppercase()).collect::<Vec<_>>(), "{:?}", text);
        prop_assert_eq!((list.summary.layout.heading_rows, list.summary.layout.question), (u8::from(!title.is_empty()), None));
    }

    #[test]
    fn any_bytes_give_only_words_that_can_be_won(
        bytes in prop::collection::vec(prop_oneof![20 => 32..=255_u8, 5 => Just(b'\n'), 5 => Just(b','), 1 => Just(b'"'), 40 => b'a'..=b'z'], 0..1500),
        name in prop::sample::select(&["A.LST", "A.CSV"]),
        code_page in prop::option::of(prop::sample::select(&[CodePage::Dos, CodePage::Windows])),
    ) {
        let answers = Answers { code_page, ..Answers::default() };
        for entry in read_with(name, bytes, answers).map_or(Vec::new(), |list| list.entries) {
            let word = entry.split('|').next().unwrap();
            // ß has no capital in Latin-1.
            let word = word.replace('ß', "S");
            prop_assert!(word.chars().count() <= 24 && word.contains(char::is_uppercase) && !word.contains(char::is_lowercase));
        }
    }
}

#[test]
fn numbers_bullets_titles_and_comments_are_not_words() {
    let pets = ["HAMSTER", "RABBIT", "PONY"];
    check(
        "A.LST",
        "Unit 4 pets\n1. hamster\n2)rabbit\n3\tpony\n",
        &pets,
        &["1 Unit 4 pets: Not played: it is the title"],
    );
    check("A.LST", "Pets\n====\n- hamster\n• rabbit\n-pony", &pets, &["1 Pets: Not played: it is the title"]);
    check("A.TXT", "i. hamster\nii. rabbit\niii. pony", &pets, &[]);
    check("A.TXT", "a. hamster\nb. rabbit\nc. pony", &pets, &[]);
    check(
        "A.LST",
        "; todo\nhamster # small\n// x\nrabbit,pony",
        &pets,
        &["1 ; todo: Not played: it is a comment", "3 // x"],
    );
    check(
        "A.LST",
        "Small:\nhamster\n\nBig\n---\nrabbit\nHuge:\npony",
        &pets,
        &["1 Small", "4 Big: Not", "7 Huge:: Not"],
    );
    check("A.LST", "```text\nhamster\nrabbit\n-----\npony\n```", &pets, &[]);
    check("A.LST", "hamster\n\nrabbit\n\npony", &pets, &[]);
    check("A.CSV", "Word\n\"\"\nhamster\nrabbit\npony", &pets, &["1 Word: Not played"]);
    check("A.LST", ";hamster;rabbit;pony", &pets, &[]);
    check("A.LST", "re-\n-ing\nun-\nsub-", &["RE-", "-ING", "UN-", "SUB-"], &[]);
}

#[test]
fn any_line_that_lacks_the_others_marker_is_a_heading() {
    let text = "Unit 4\nSpelling words\n1. cat\n2. dog\n3. cow\nHarder\n4. yak";
    let notes = ["1 Unit 4: Not", "2 Spelling words: Not played: it is a heading", "6 Harder: Not played"];
    check("A.TXT", text, &["CAT", "DOG", "COW", "YAK"], &notes);
}

#[test]
fn phrases_keep_their_spaces_and_punctuation() {
    let text = "hot  dog\nSan\u{A0}Jo\u{200B}sé\nwon't\nrock’n’roll\nE. coli\nsister–in–law\n'tis\n\"¿qué?\"\nox";
    let words = ["HOT DOG", "SAN JOSÉ", "WON'T", "ROCK'N'ROLL", "E. COLI", "SISTER-IN-LAW", "'TIS", "¿QUÉ?", "OX"];
    check("A.LST", text, &words, &[]);
}

#[test]
fn a_table_has_a_clue_in_its_second_column_or_in_the_one_that_is_named() {
    let entries = ["BRISK|quick, lively", "VAST|very big"];
    let headings = "1 Word,Meaning: Not played: it is a heading";
    check("A.CSV", "Word,Meaning\r\nbrisk,\"quick, lively\"\r\nvast,very big\r\n,\r\n", &entries, &[headings]);
    check("A.CSV", "brisk, \"quick, lively\"\nvast , very big", &entries, &[]);
    check("A.CSV", "sep=;\nbrisk;quick, lively\nvast;very big", &entries, &["1 sep="]);
    check("A.TSV", "Clue\tWord\nquick, lively\tbrisk\nvery big\tvast", &entries, &["1 Clue"]);
    check("A.CSV", "#,Clue,Word\n1,\"quick, lively\",brisk\n2,very big,vast", &entries, &["1 #,Clue"]);
    check("A.TXT", "1. brisk - quick, lively\n2. vast: very big", &entries, &[]);
    check("A.TXT", "brisk (quick, lively)\nvast (very big)", &entries, &[]);
    check("A.TXT", "1. E. coli - a germ\n2. -ing - an ending", &["E. COLI|a germ", "-ING|an ending"], &[]);
    check("A.CSV", "a. cat,purrs\nb. dog,barks", &["CAT|purrs", "DOG|barks"], &[]);
    check("A.CSV", "Word,Clue\ncat\n,lost", &["CAT"], &["1 Word", "3 lost: Skipped: the word's cell is empty"]);
}

#[test]
fn what_a_table_loses_is_named() {
    check("A.CSV", "Word,Clue\ncat,small, furry", &["CAT|small"], &["1 Word", "2 furry: Not used"]);
    check("A.CSV", "cat,\"a\npet\"\nox,big", &["CAT|a\npet", "OX|big"], &["1 cat: Played, but a quote makes one row"]);
    check("A.CSV", "cat,кошка", &["CAT"], &["1 cat: Played, but the screen cannot show all of its clue"]);
    let long = read("A.CSV", format!("cat,{}\ndog,barks", "purr ".repeat(200)));
    assert!(long.notes[0].contains("the clue is cut") && long.entries[1] == "DOG|barks");
}

#[test]
fn a_row_that_never_ends_is_refused_by_its_line() {
    for rest in ["cat,\"a pet\ndog,barks".into(), format!("cat,{}", "purr ".repeat(500)), "cat,".repeat(600)] {
        assert_eq!(read_with("A.CSV", format!("ox,big\n{rest}"), Answers::default()), Err(ListError::LongRow(2)));
    }
}

#[test]
fn accents_are_kept_whether_or_not_they_are_composed() {
    let words = ["STRAßE", "OEUVRE", "CAFÉ", "LÓDZ", "SÃO", "ÁGUILA"];
    let note = "4 Łódź: Played, but the screen lacks";
    check("A.LST", "Straße\nœuvre\ncafe\u{301}\n“Łódź”\nSão\nÁguila", &words, &[note]);
}

#[test]
fn a_code_page_is_never_guessed() {
    let bytes = *b"ox\r\ndas M\xE4rchen\r\n";
    let Err(ListError::NotUnicode { line: 2, word }) = read_with("A.LST", bytes, Answers::default()) else { panic!() };
    assert_eq!(word.unwrap(), b"M\xE4rchen");
    assert_eq!(read_with("A.LST", bytes, in_code_page(CodePage::Windows)).unwrap().entries[1], "DAS MÄRCHEN");
    assert_eq!(
        read_with("A.LST", *b"S\xC6o\r\n\xB5guila", in_code_page(CodePage::Dos)).unwrap().entries,
        ["SÃO", "ÁGUILA"]
    );
    assert_eq!(read_with("A.LST", "MZ\x00\x01cat", Answers::default()), Err(ListError::Binary(1)));
}

#[test]
fn each_entry_that_cannot_be_played_is_named_with_its_reason() {
    let text = format!("cat\r\nr2d2,--,dog\nкот\n猫\nγάτα\na=b\n{}\n{},ox", "a".repeat(25), "b".repeat(900));
    let notes = [
        "2 r2d2: Skipped: it has a digit",
        "2 -: Skipped: it has no letters",
        "3 кот: Skipped: the screen cannot show its alphabet",
        "4 猫: Skipped: the screen cannot show its alphabet",
        "5 γάτα: Skipped: the screen cannot show its alphabet",
        "6 a=b: Skipped: it has the sign =",
        "7 aaaaaaaaaaaaaaaaaaaaaaaaa: Skipped: it has over 24 characters",
        "8 bbb",
    ];
    check("A.LST", &text, &["CAT", "DOG", "OX"], &notes);
}

#[test]
fn a_list_that_is_all_one_line_is_read_whole() {
    let list = read("A.LST", "añil, bee;".repeat(4000));
    assert!(list.entries.len() == 8000 && list.entries.chunks(2).all(|pair| pair == ["AÑIL", "BEE"]));
    assert_eq!(list.summary.fingerprint, list::fingerprint("añil, bee;".repeat(4000).as_bytes()));
}
