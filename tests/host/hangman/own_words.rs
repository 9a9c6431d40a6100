//! People's own lists on the screen: the questions, the preview, long lists, and saving typed words.

use game_night::games::hangman::list::Answers;
use game_night::games::hangman::{self, old_lists};
use game_night::machine::Key;
use xtask::harness::released::{released_lists, released_save};
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::lists::read_with;
use super::{MENU, numbered_words, start};
use crate::snapshot;

const PREVIEW: &str = "Use this list";

fn disk_with(name: &str, contents: impl Into<Vec<u8>>) -> Disk {
    Disk::with_assets().put(name, contents).clone()
}

#[test]
fn a_list_is_previewed_before_its_first_game_and_again_when_it_changes() {
    let text = "Week 3,\nWord,Clue\nbrisk,quick and lively\nr2d2,a robot\naño,\"twelve months, which is the time \
                that the Earth takes to go around the Sun\"\nкот,cat\nsea horse\n";
    let disk = disk_with("WEEK3.CSV", text);
    let mut game = start(&disk);
    game.press("ccby");
    snapshot!("hangman_preview", game);
    game.press("s").lacks("BRISK").sees("r2d2").press("{Esc}y").sees(PREVIEW).press("\n").sees("Words to guess: 3");
    game.press("{Esc}");
    start(&disk).press("cyy").sees("Words to guess: 3").press("{Esc}cv").sees(PREVIEW);
    disk.put("WEEK3.CSV", text.replace("lively", "lovely"));
    start(&disk).press("cyy").sees("quick and lovely");
}

#[test]
fn a_long_preview_has_pages_and_the_first_line_can_be_a_title() {
    let mut game = start(&disk_with("PETS.LST", format!("Pets\n{}4x4\n", numbered_words(5000))));
    game.press("ccby").sees("Words: 5001").sees("Skipped: 1").sees("MAAA").lacks("NAAA");
    game.press("{PgDn}").sees("NAAA").press("{PgDn}{PgUp}").sees("NAAA").press("{PgUp}").sees("PETS ");
    game.press("s").sees("Line 5002: 4x4").press("t").sees("Words: 5000").sees("it is the title");
}

#[test]
fn an_encoding_is_asked_about_once_with_a_word_read_both_ways() {
    let disk = disk_with("OBST.LST", *b"Gem\xFCse\r\n");
    let mut game = start(&disk);
    game.press("ccby");
    snapshot!("hangman_encoding", game);
    game.press("n").sees("Save it as UTF-8").press("\nyw").sees("GEMÜSE").press("\n gemus").sees("G E M Ü S E");
    start(&disk).press("a").sees("_ _ _ _ _ _");
    // An edit brings the preview back, but not the question.
    disk.put("OBST.LST", *b"Gem\xFCse\r\nK\xFCrbis");
    start(&disk).press("cy").sees("KÜRBIS").press("a").sees("(W)indows");
    disk.put("OBST.LST", "Gemüse\nMöhre");
    start(&disk).press("cy").sees("MÖHRE");
}

#[test]
fn the_computer_knows_a_list_in_the_encoding_that_was_chosen() {
    let disk = Disk::default();
    disk.put("OBST.LST", *b"Gem\xFCse\r\nZwetschge\r\n");
    start(&disk).press("ccbvw\n{Esc}");
    start(&disk).press("gzwetschge\n").press(&"\n".repeat(7)).sees("Z W E T S C H G E").sees("0 of 11");
}

#[test]
fn two_cells_on_each_line_are_asked_about() {
    let disk = disk_with("FRENCH.LST", "French,English\nchien,dog\nchat,cat\n");
    let mut game = start(&disk);
    game.press("ccby")
        .sees("1: Words")
        .sees("2: Clues")
        .press("wwhhhhh")
        .sees("Every cell")
        .press("\n")
        .sees("Words: 6");
    game.press("cwch\n").sees("Words: 2");
    game.press("\n {Esc}m");
    start(&disk).press("r ?").sees("1 of 11").lacks("There is no clue");
}

#[test]
fn a_teacher_chooses_the_columns_of_a_table_once_for_each_version_of_it() {
    let text = "Group,Bird,Hint,Size,Page\nnight,owl,it hoots after dark,big,3\nsea,gull,it cries,small,7\n";
    let disk = disk_with("BIRDS.CSV", text);
    let mut game = start(&disk);
    game.press("ccby{Esc}").sees("<Y> Start").press("yw");
    snapshot!("hangman_columns", game);
    game.press("ww")
        .sees("5: Clues")
        .press("w\n")
        .sees("no word to play")
        .press("wwwcc\n")
        .sees("GULL")
        .sees("it cries");
    game.lacks("NIGHT").press("\n").sees("Words to guess: 2").press("{Esc}");
    start(&disk).press("cyy").sees("Words to guess: 2");
    disk.put("BIRDS.CSV", text.replace("Group,Bird", "Bird,Group"));
    start(&disk).press("cyy").sees("Columns of BIRDS.CSV");
}

#[test]
fn stored_answers_are_kept_and_those_of_version_1_are_checked_again() {
    let disk = disk_with("OBST.LST", *b"Gem\xFCse,gr\xFCn\r\nObst,bunt\r\n");
    disk.put("HANGMAN2.USE", include_bytes!("../../fixtures/hangman-1-previews.USE"));
    start(&disk).press("ccby").sees("Columns of OBST.LST").sees("Gemüse").press("\n").sees("With a clue: 2");
    disk.put("HANGMAN2.USE", include_bytes!("../../fixtures/hangman-2.USE"));
    start(&disk).press("ccby").sees("Words to guess: 2");
}

#[test]
fn a_class_plays_a_list_of_40_words_and_resumes_it() {
    let disk = disk_with("WEEK.LST", numbered_words(40));
    let mut game = start(&disk);
    game.press("lcbw41\n").sees("from 1 to 40").press("40\ny\n").sees("Word 1 of 40");
    for word in 1..=40 {
        game.sees(&format!("Word {word} of 40"));
        for letter in "abcdefghijklmnopqrstuvwxyz".chars() {
            if game.screen().says("your guess!") {
                game.press(&letter.to_string());
            }
        }
        game.press("\n");
        if word == 30 {
            game.press("{Esc}m");
            game = start(&disk);
            game.press("r");
        }
    }
    game.sees("Words 1-12 of 40").press("{PgDn}{PgDn}{PgDn}");
    snapshot!("hangman_scores_last_page", game);
    game.press("{F2}");
    let sheet = String::from_utf8(disk.get("SCORES01.TXT").unwrap()).unwrap();
    assert!(numbered_words(40).split_whitespace().all(|word| sheet.contains(&word.to_uppercase())), "{sheet}");
    // Other games keep their own number of words.
    game.press("{Esc}cy").sees("Words to guess: 3");
}

#[test]
fn a_teacher_types_up_to_40_words_and_checks_them_by_pages() {
    let mut game = start(&Disk::with_assets());
    game.press("lk")
        .sees("up to 40")
        .press(&numbered_words(40).split_whitespace().map(|word| format!("{word}\n")).collect::<String>());
    game.sees("Words 1-12 of 40").press("z").sees("Words 13-24").press("{PgDn}{PgDn}e").sees("It holds only 40");
    game.press("{F10}a")
        .sees("Words 37-39 of 39")
        .press("dlast\n{Tab}")
        .sees("<D> LAST")
        .press("y\n")
        .sees("Word 1 of 40");
}

#[test]
fn the_computer_knows_every_word_that_a_release_has_learned() {
    let disk = Disk::default();
    disk.put("A.LST", "ox").put("HANGMAN2.LRN", "\r\nSPELLING WORDS\r\nJYNX\r\nQUÉBEC");
    for word in ["spelling words", "jynx", "québec"] {
        start(&disk.copy()).press(&format!("g{word}\n\n\n\n")).sees("0 of 11");
    }
}

#[test]
fn a_word_is_the_same_whether_it_is_typed_pasted_or_listed() {
    for word in ["São Águila", "Sa\u{303}o A\u{301}guila"] {
        let disk = Disk::with_assets();
        let mut game = start(&disk);
        game.press("12\n\n\ny").press(word).press("\n").paste("кот").sees("cannot show").paste(word).press("\n");
        game.sees("That is word 1 already").press("y\n{F2}a\n");
        assert_eq!(disk.get("A.LST").unwrap(), "My words:\r\n\"SÃO ÁGUILA\"\r\n\"SÃO ÁGUILA\"\r\n".as_bytes());
        assert_eq!(read_with("B.LST", word, Answers::default()).unwrap().entries, ["SÃO ÁGUILA"]);
    }
}

#[test]
fn a_list_that_cannot_be_played_says_why() {
    let disk = Disk::default();
    start(&disk).press("c").sees("HANGMAN2.DAT and in your own lists were not read");
    disk.put("EMPTY.LST", "").put("KOT.LST", "кот\nпёс").put("ZIP.LST", "PK\x03\x04");
    let mut game = start(&disk);
    game.press("ccby").sees("EMPTY.LST cannot be used: it is empty").press("\ncdy").sees("it is a binary file");
    game.press("\nccy").sees("its alphabet").lacks("??");
}

#[test]
fn a_text_file_is_used_only_when_it_is_picked() {
    let disk = Disk::default();
    disk.put("A.TSV", "ant\tsmall").put("NOTES.TXT", "bee").put("README.TXT", "cow").put("SCORES01.TXT", "dog");
    let mut game = start(&disk);
    game.press("cw12\ny\n").sees("Words to guess: 1").press(" {Esc}y").sees(":ANT");
    game.press("\ngbee\n").sees("Words in mind").press("{Esc}cc").sees("(C) Notes.txt").lacks("(D)");
    game.press("cy\n {Esc}y").sees(":BEE");
}

#[test]
fn a_named_list_is_played_at_once() {
    let disk = disk_with("PETS.TXT", "rex");
    let mut game =
        ScriptedProgram::start(&disk, |machine| hangman::run_with_list(machine, None, "PETS.TXT".parse().ok()));
    game.sees(PREVIEW).press("\nrex").sees("Solved").press("{Esc}").sees(MENU).press("l").sees("Pets.txt");
}

#[test]
fn a_long_list_shows_progress_and_esc_stops_it() {
    let mut game = start(&disk_with("BIG.LST", numbered_words(20_000)));
    game.press("ccbs").type_ahead(vec![Key::Char('y'), Key::Char('x'), Key::Escape]);
    assert!(game.screens.iter().any(|screen| screen.says("words so far") && screen.says("Esc Stop")));
    game.sees("<Y> Start").press("y").sees("Words: 20000").press("\n ").press("bcdefg").sees("6 of 11");
}

#[test]
fn typed_words_can_be_saved_and_read_back() {
    let disk = Disk::with_assets();
    let mut game = start(&disk);
    game.press("12\n\n\nymy spelling words\n-ing\naño\n\n{F2}week1\n").sees("The words are in WEEK1.LST");
    game.press("{F2}week1\n").sees("Replace it?").press("nxoh, \"no\" sir\n{F2}week2\n").sees("WEEK2.CSV");
    start(&disk).press("ccby").sees("Words: 3").sees("MY SPELLING WORDS").sees("-ING").sees("AÑO");
    start(&disk).press("cccy").sees("Words: 4").sees("-ING").sees("OH, \"NO\" SIR");
}

#[test]
fn the_first_releases_lists_give_way_unless_they_were_edited() -> anyhow::Result<()> {
    let disk = Disk::with_assets();
    for (name, contents) in released_lists()? {
        assert!(old_lists::is_unedited(&name, &contents), "{name}");
        disk.put(&name, contents);
    }
    disk.put("FOOD.LST", "grits");
    start(&disk).press("cc").sees("(B) Food").sees("(C) Actions").sees("(D) Animals").press("by").sees("GRITS");

    // Sly's saved game names lists that are no longer there.
    let disk = disk_with("HANGMAN2.SAV", released_save("sly.SAV")?);
    start(&disk).press("r ").lacks("not read").press("crdg").sees("C A R D I G A N");
    Ok(())
}
