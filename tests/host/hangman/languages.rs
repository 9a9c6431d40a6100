//! Each language's alphabet and words.

use std::sync::mpsc;

use game_night::games::hangman::puzzle::USUAL_MISSES;
use game_night::games::hangman::word::Word;
use game_night::text::{Language, overflow};
use xtask::harness::scripted::{Disk, ScriptedProgram};
use xtask::harness::words::{Guesser, shipped_words, word_languages};

use super::start;

const EMPTY_TRANSLATION: &str = r#"msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"
"#;

/// Starts Hangman in a language. Its translation is empty, so the screens and their keys stay English.
fn start_in(code: &str, disk: &Disk) -> ScriptedProgram {
    disk.put("GAMES.CFG", format!("LANGUAGE={code}")).put(&format!("{code}.PO"), EMPTY_TRANSLATION);
    start(disk)
}

/// Sam sets these words for Ann and Bob, and Ann is at her first.
fn playing_in(code: &str, disk: &Disk, words: &str) -> ScriptedProgram {
    let mut game = start_in(code, disk);
    game.press(&format!("13\nSam\nAnn\nBob\ny{words}\n\ny "));
    game
}

/// Clicks the last of these letters, which must be side by side on the screen.
fn click(game: &mut ScriptedProgram, letters: &str) {
    let rows = game.screen().rows();
    let row = rows.iter().position(|row| row.contains(letters)).expect(letters);
    let before = rows[row].split(letters).next().unwrap();
    let column = before.chars().count() + letters.chars().count() - 1;
    game.press(&format!("{{{column},{row}}}"));
}

/// Gives up a game of twelve words from the first category, and returns the table with its words.
fn twelve_words(code: &str, disk: &Disk) -> String {
    start_in(code, disk).press("cccw12\ny {Esc}y").screen().to_string()
}

#[test]
fn in_spanish_a_finds_an_accent_but_n_does_not_find_enye() {
    let mut game = playing_in("ES", &Disk::with_assets(), "árbol\ncigüeña\naño");
    game.sees("L M N Ñ O P").sees("1=Ñ").press("a").sees("Á _ _ _ _").press("rból").sees("Á R B O L");
    game.press("\nun").sees("_ _ _ Ü _ _ _").sees("1 of 11").press("2").sees("1 of 11").press("Ñ");
    game.sees("_ _ _ Ü _ Ñ _").press("{Tab}ciguena\n").sees("It is not").press("{Tab}cigue1a\n").sees("Solved");
    click(game.press("\n"), "N Ñ");
    game.sees("_ Ñ _").press("1").sees("you have found Ñ");
}

#[test]
fn german_has_umlauts_and_sharp_s_which_digits_type() {
    let mut game = playing_in("DE", &Disk::with_assets(), "Straße\ngr24e\nBär");
    game.sees("X Y Z Ä Ö Ü ß").sees("1=Ä 2=Ö 3=Ü 4=ß").press("s").sees("S _ _ _ _ _");
    game.press("{Tab}strasse\n").sees("the word has 6").press("{Esc}ß").sees("S _ _ _ ß _").press("trae");
    game.sees("S T R A ß E").press("\no").sees("1 of 11").press("24").sees("_ _ Ö ß _").press("gre\na").sees("1 of 11");
    click(&mut game, "Z Ä");
    game.sees("_ Ä _");
}

#[test]
fn in_english_plain_letters_find_all_and_words_keep_their_spelling() {
    let mut game = playing_in("EN", &Disk::with_assets(), "Straße\nñandú\nfuß");
    game.lacks("Keys:")
        .press("1")
        .sees("from A to Z")
        .press("s")
        .sees("S _ _ _ ß _")
        .press("trae\nn")
        .sees("Ñ _ N _ _");
    game.press("adu").sees("Ñ A N D Ú").press("\n{Tab}fuss\n").sees("F U ß").sees("Solved without a miss");
}

#[test]
fn a_class_can_click_every_letter() {
    for (code, word, key) in [("ES", "ñ", "Ñ"), ("DE", "ß", "Ü ß")] {
        let mut game = start_in(code, &Disk::with_assets());
        click(game.press(&format!("lk{word}\n\ny")), key);
        game.sees("solved it!");
    }
}

#[test]
fn a_game_keeps_its_alphabet_in_another_language() {
    let disk = Disk::with_assets();
    playing_in("ES", &disk, "niño\nuña").press("n{Esc}m");
    for code in ["EN", "DE"] {
        let mut game = start_in(code, &disk.copy());
        game.press("r ").sees("another language (ES)").sees("N _ _ _").sees("M   Ñ O").press("1io").sees("N I Ñ O");
        game.press("\nn").sees("_ _ _").sees("1 of 11");
    }
}

#[test]
fn a_begun_word_keeps_its_clue_in_another_language_and_any_other_is_dealt_again() {
    let disk = Disk::with_assets();
    start_in("DE", &disk).press("a").sees("Ü ß").press("{Esc}");
    start_in("ES", &disk).press("a").sees("N Ñ").press("w{Esc}");
    let mut game = start_in("EN", &disk);
    game.press("a").sees("N Ñ").press("?");
    assert!(shipped_words(Language::parse("ES").unwrap()).iter().any(|entry| game.screen().says(&entry.clue)));
}

#[test]
fn a_save_of_version_3_has_its_spanish_words() {
    let disk = Disk::with_assets();
    disk.put("HANGMAN2.SAV", include_bytes!("../../fixtures/hangman-3.SAV"));
    start(&disk.copy()).press("a").sees("O _ _ O").sees("E  Ñ").sees("Viene después del siete");
    start(&disk.copy()).press("t").sees("_ O _ E").sees("1 of 11").sees("N Ñ");
    start(&disk).press("r").sees("1=Ñ").sees("Misses: 1 of 11").press("a").sees("Blue team solved it!");
}

#[test]
fn a_list_is_played_with_the_alphabet_in_use() {
    for (code, shown) in [("EN", "_ _ Ñ"), ("ES", "1 of 11")] {
        let disk = Disk::with_assets();
        disk.put("A.LST", "buñ");
        start_in(code, &disk).press("ccby\n n").sees(shown);
    }
}

#[test]
fn headings_in_the_games_language_are_exact() {
    // The shipped headings, on screens that stay English.
    let spanish = Disk::with_assets().get("ES.PO").unwrap();
    let entries = str::from_utf8(&spanish).unwrap().split("\n\n");
    let headings: Vec<&str> = entries.filter(|entry| entry.contains("msgctxt \"headings\"")).collect();
    let translation = format!("{EMPTY_TRANSLATION}\n{}\n", headings.join("\n\n"));
    for top in ["Pista,Tema,Palabra", "DEFINICION,Tema,término", "Clue,Tema,Word"] {
        let disk = Disk::default();
        disk.put("ES.PO", translation.as_str()).put("A.CSV", format!("{top}\nhace mu,granja,vaca\n"));
        let mut english = start(&disk.copy());
        assert_eq!(english.press("cy").screen().says("Use this list"), top.starts_with("Clue"), "{top}");
        disk.put("GAMES.CFG", "LANGUAGE=ES");
        start(&disk).press("cy").sees("Use this list").press("\n ?").sees("hace mu").press("vac").sees("V A C A");
    }
}

#[test]
fn a_banner_that_is_too_wide_for_its_window_is_cut_and_reported() {
    let disk = Disk::default();
    let translation = format!("{EMPTY_TRANSLATION}\nmsgid \"YOU WIN!\"\nmsgstr \"HAST GESIEGT\"\n");
    disk.put("GAMES.CFG", "LANGUAGE=DE").put("DE.PO", translation).put("A.LST", "ox");
    let (sender, problems) = mpsc::channel();
    let mut game = ScriptedProgram::start(&disk, move |machine| {
        overflow::listen(Box::new(move |_, problem| sender.send(problem.to_string()).unwrap()));
        super::program(machine);
    });
    game.press("a\n{F5}\n");
    for _ in 0..3 {
        game.press("ox\nquiz\n");
        while game.screen().says("Next guess") {
            game.press("\n");
        }
        game.press("\n");
    }
    game.sees("so you win the match").sees("»");
    assert!(problems.try_iter().any(|problem| problem.contains("columns")));
}

#[test]
fn categories_have_their_accents() {
    start_in("DE", &Disk::with_assets()).press("cc").sees("Märchen").sees("Lernwörter").lacks("Animals");
    start_in("ES", &Disk::with_assets()).press("cc").sees("Ortografía");
}

#[test]
fn used_words_are_counted_for_each_language() {
    let alone = Disk::with_assets();
    let mixed = Disk::with_assets();
    assert_eq!(twelve_words("EN", &alone), twelve_words("EN", &mixed));
    let spanish = twelve_words("ES", &mixed);
    assert_eq!(twelve_words("EN", &alone), twelve_words("EN", &mixed));
    assert_ne!(twelve_words("ES", &mixed), spanish);
}

#[test]
fn a_language_with_no_words_says_so_and_plays_in_english() {
    let disk = Disk::with_assets();
    start_in("FR", &disk).sees("alphabet are English").sees("WORDS.FR").press("cc").sees("Animals");
    disk.put("WORDS.ES", disk.get("WORDS.DE").unwrap());
    start_in("ES", &disk).sees("WORDS.ES was not read").press("a").sees("M N O");
}

#[test]
fn the_computer_learns_words_for_one_language() {
    let disk = Disk::with_assets();
    let mut game = start_in("ES", &disk);
    game.press("gw1k\n");
    while game.screen().says("Next guess") {
        game.press("\n");
    }
    game.sees("I will remember WÑK");
    assert_eq!(disk.get("WORDS-ES.LRN").unwrap(), "\r\nWÑK".as_bytes());
    assert_eq!(disk.get("HANGMAN2.LRN"), None);
    game.press("\nwñk\n");
    while game.screen().says("Next guess") {
        game.press("\n");
    }
    game.sees("W Ñ K").sees("Solved");
}

#[test]
fn the_computer_asks_about_every_letter_of_the_alphabet() {
    let disk = Disk::with_assets();
    disk.put("WORDS-DE.LRN", "ßä");
    let mut game = start_in("DE", &disk);
    game.press("t2\n");
    for _ in 0..USUAL_MISSES + 1 {
        let screen = game.screen();
        match (screen.says("have ß?"), screen.says("have Ä?"), screen.says("Does your word")) {
            (true, ..) => game.press("1\n"),
            (_, true, _) => game.press("2\n"),
            (.., true) => game.press("n"),
            _ => break,
        };
    }
    game.sees("ß Ä").sees("I have found your word");
}

#[test]
fn the_computer_solves_each_languages_words_and_most_that_it_is_not_given() {
    let share = |guesser: &mut Guesser, words: &[Word]| {
        100 * words.iter().filter(|word| guesser.misses(word) < USUAL_MISSES).count() / words.len()
    };
    for language in word_languages().filter(|&language| language != Language::ENGLISH) {
        let known: Vec<Word> = shipped_words(language).into_iter().step_by(10).map(|entry| entry.word).collect();
        assert_eq!(share(&mut Guesser::new(language), &known), 100, "{language}");
        let guesser = &mut Guesser::new(language);
        let unknown = guesser.hold_out_words();
        assert!(share(guesser, &unknown) >= 70, "{language}");
    }
}
