//! Which layouts of a word list are certain, and which get a question.

use game_night::games::hangman::list::{Answers, Columns, ListError, Question, Separator};

use super::lists::{check, encode, read_with};

fn answers(columns: Columns, heading_rows: u8) -> Answers {
    Answers { columns: Some(columns), heading_rows: Some(heading_rows), ..Answers::default() }
}

fn columns(word: u8, clue: u8) -> Columns {
    Columns::Chosen { word, clue: Some(clue) }
}

/// Checks that a list gets a question, and that with the answers it has none and gives these entries.
#[track_caller]
fn asks(name: &str, text: &str, question: Question, answers: Answers, entries: &[&str]) {
    assert_eq!(read_with(name, text, Answers::default()).unwrap().summary.layout.question, Some(question), "{text:?}");
    let list = read_with(name, text, answers).unwrap();
    assert_eq!(
        (list.summary.layout.question, list.entries),
        (None, entries.iter().map(|&entry| entry.into()).collect())
    );
}

#[test]
fn exact_headings_name_the_columns_wherever_they_are() {
    let text = "Word class,Word,Clue\nnoun,owl,it hoots\nverb,hop,to jump\n";
    check("A.CSV", text, &["OWL|it hoots", "HOP|to jump"], &["1 Word class"]);
    check("A.TXT", "Definition\tTerm\nit hoots\towl\n", &["OWL|it hoots"], &["1 Definition"]);
    let wide = format!("{}Word,Clue\n{}owl,it hoots\n", "x,".repeat(40), "a long remark about it,".repeat(40));
    check("A.CSV", &wide, &["OWL|it hoots"], &["1 x"]);
}

#[test]
fn only_the_first_row_can_be_a_heading() {
    let text = "Day,Night\nTall,Short\nQuestion,Answer\nIn,Out\nOld,New\n";
    check("A.CSV", text, &["DAY|Night", "TALL|Short", "QUESTION|Answer", "IN|Out", "OLD|New"], &[]);
}

#[test]
fn a_first_row_that_may_be_a_heading_is_asked_about() {
    let heading = |rows| Answers { heading_rows: Some(rows), ..Answers::default() };
    for top in ["New Vocabulary,What it is", "French,English", "Thing,Sense", "word,translation"] {
        let text = format!("{top}\ndelta,a river's mouth\ndune,a hill of sand\n");
        asks("A.CSV", &text, Question::Heading, heading(1), &["DELTA|a river's mouth", "DUNE|a hill of sand"]);
    }
    asks("A.TXT", "Our pets\n\ncat\nox", Question::Heading, heading(1), &["CAT", "OX"]);
    asks("A.LST", "hot dog\n\ncat\nox", Question::Heading, heading(0), &["HOT DOG", "CAT", "OX"]);
    asks("A.LST", "hamster\n\ncat\nox", Question::Heading, heading(0), &["HAMSTER", "CAT", "OX"]);
    asks("A.TXT", "Farm animals\ncat\nox", Question::Heading, heading(1), &["CAT", "OX"]);
    asks("A.TXT", "Week 3\ncat\nox", Question::Heading, heading(1), &["CAT", "OX"]);
    asks("A.CSV", "Animals\ncat,purrs\nox,big", Question::Heading, heading(1), &["CAT|purrs", "OX|big"]);
    asks("A.CSV", "Animal,Sound\nCat,It purrs", Question::Heading, heading(1), &["CAT|It purrs"]);
    asks("A.TXT", "Spelling words\ncat\nox", Question::Heading, heading(1), &["CAT", "OX"]);
    asks("A.CSV", "Name,Date\nWord,Clue\nox,big", Question::Heading, heading(2), &["OX|big"]);
}

#[test]
fn any_other_table_is_asked_about() {
    let text = "Group,Bird,Hint\nnight,owl,it hoots\nsea,gull,it cries\n";
    asks("A.CSV", text, Question::Columns, answers(columns(1, 2), 1), &["OWL|it hoots", "GULL|it cries"]);
    let text = "#separator:tab\n#html:false\n#tags column:3\nowl\tit hoots\tnight\ngull\tit cries\t\n";
    asks("A.TXT", text, Question::Columns, answers(columns(0, 1), 0), &["OWL|it hoots", "GULL|it cries"]);
    let text = "owl,it hoots,night\ngull,it cries,sea\n";
    asks("A.TXT", text, Question::Columns, answers(Columns::Chosen { word: 0, clue: None }, 0), &["OWL", "GULL"]);
    asks(
        "A.CSV",
        "1,owl\n2,gull",
        Question::Columns,
        answers(Columns::Chosen { word: 1, clue: None }, 0),
        &["OWL", "GULL"],
    );
    asks("A.CSV", "Clue,Answer\nit hoots,owl", Question::Columns, answers(columns(1, 0), 1), &["OWL|it hoots"]);
    asks("A.CSV", "ant,bee,cow", Question::Columns, answers(Columns::AllWords, 0), &["ANT", "BEE", "COW"]);
}

#[test]
fn a_second_cell_in_a_plain_list_may_be_a_word_or_a_clue() {
    for text in
        ["enough     through\nbusy       island\n", "enough,through\nbusy,island", "enough\tthrough\nbusy\tisland"]
    {
        asks("A.TXT", text, Question::Columns, answers(Columns::AllWords, 0), &["ENOUGH", "THROUGH", "BUSY", "ISLAND"]);
        asks("A.LST", text, Question::Columns, answers(columns(0, 1), 0), &["ENOUGH|through", "BUSY|island"]);
    }
    check("A.LST", "ant,bee", &["ANT", "BEE"], &[]);
    check("A.LST", "ant,bee,cow\ndog,emu,fox", &["ANT", "BEE", "COW", "DOG", "EMU", "FOX"], &[]);
}

#[test]
fn two_separators_on_every_line_are_asked_about() {
    let text = "owl,a bird; it hoots\nbee,a bug; it hums\n";
    let separator = |separator| Answers { separator: Some(separator), ..Answers::default() };
    asks(
        "A.CSV",
        text,
        Question::Separator,
        separator(Separator::Comma),
        &["OWL|a bird; it hoots", "BEE|a bug; it hums"],
    );
    asks(
        "A.CSV",
        text,
        Question::Separator,
        separator(Separator::Semicolon),
        &["OWL,A BIRD|it hoots", "BEE,A BUG|it hums"],
    );
    check("A.CSV", "owl,a bird; it hoots\nbee,a bug", &["OWL|a bird; it hoots", "BEE|a bug"], &[]);
}

#[test]
fn a_dash_starts_a_clue_however_it_is_spaced() {
    let text = "owl- it hoots\nbee\u{A0}-\u{A0}it hums\nyo-yo- a toy\nox – big\nemu—tall";
    check("A.TXT", text, &["OWL|it hoots", "BEE|it hums", "YO-YO|a toy", "OX|big", "EMU|tall"], &[]);
    check("A.TXT", "ant\nowl - it hoots\nbee\nox", &["ANT", "OWL|it hoots", "BEE", "OX"], &[]);
    check("A.TXT", "ant\nowl: wise\nbee\nox", &["ANT", "OWL: WISE", "BEE", "OX"], &["2 owl: wise: Played whole"]);
}

#[test]
fn numbering_counts_up() {
    check("A.TXT", "E. B. White\nP. L. Travers\nL. M. Alcott", &["E. B. WHITE", "P. L. TRAVERS", "L. M. ALCOTT"], &[]);
    check("A.TXT", "A. Lincoln\nM. Curie\nN. Mandela", &["A. LINCOLN", "M. CURIE", "N. MANDELA"], &[]);
    check("A.TXT", "a. ox\nb. owl\nc. emu\na. ant\nb. bee", &["OX", "OWL", "EMU", "ANT", "BEE"], &[]);
    check("A.TXT", "#1 enough\n#2 busy\n# later\n#3 island", &["ENOUGH", "BUSY", "ISLAND"], &["3 # later"]);
    check("A.TXT", "ox\n3 pigs\n7 dwarfs", &["OX"], &["2 3 pigs: Skipped", "3 7 dwarfs: Skipped"]);
}

#[test]
fn html_is_refused_with_advice() {
    let error = read_with("A.TXT", "#html:true\nowl\twise\ngull&nbsp;\tloud\n", Answers::default()).unwrap_err();
    assert_eq!(error, ListError::Html(3));
    assert!(error.to_string().contains("without HTML"));
}

#[test]
fn the_manuals_samples_read_the_same_however_they_are_saved() {
    let manual = include_str!("../../../docs/teachers.md");
    let sample = |kind: &str| manual.split_once(&format!("```{kind}\n")).unwrap().1.split_once("```").unwrap().0;
    let table = [
        "BECAUSE|it gives a reason",
        "FRAGILE|easily broken, delicate",
        "ICE CREAM|a cold treat",
        "AÑO|Spanish for year",
    ];
    let changes: [fn(&str) -> String; 6] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', " \n\n"),
        |text| text.trim().into(),
        |text| text.replace('\n', ",,\n") + ",,\n",
        |text| text.replace(',', ";").replace("; ", ", "),
    ];
    for (name, text, entries) in
        [("A.CSV", sample("csv"), &table[..]), ("A.TXT", sample("text"), &["BECAUSE", "FRIEND", "PEOPLE"])]
    {
        for (change, encoding) in changes.iter().flat_map(|change| (0..6).map(move |encoding| (change, encoding))) {
            let (bytes, answers) = encode(&change(text), encoding);
            let list = read_with(name, bytes, answers).unwrap();
            assert!(list.entries == entries && list.summary.layout.question.is_none(), "{:?} {list:?}", change(text));
        }
    }
}
