//! The password, the editor and the bonuses.

use game_night::machine::{FileError, Machine};
use xtask::harness::scripted::{Disk, ScriptedProgram};

use crate::snapshot;

pub(super) fn program(machine: &mut dyn Machine) {
    game_night::games::elite::run(machine, None);
}

pub(super) fn enter(disk: &Disk) -> ScriptedProgram {
    let mut elite = ScriptedProgram::start(disk, program);
    elite.press("MysticalNinja\n").sees("Your text");
    elite
}

fn unlocked() -> Disk {
    let disk = Disk::with_assets();
    disk.put("ELITE.SAV", include_bytes!("../../fixtures/elite-1.SAV"));
    disk
}

#[test]
fn reading_the_help_or_the_bonuses_shows_a_sign_until_it_is_done() {
    let mut elite = ScriptedProgram::start(&unlocked(), program);
    for (keys, sign, result) in [
        ("{F1}", "Reading the help...", "Help:"),
        ("{Right}", "Reading the help...", "Help:"),
        ("{Esc}mysticalninja\n", "Loading...", "Your text"),
    ] {
        elite.press(keys).sees(result).lacks(sign);
        assert!(elite.screens.iter().any(|screen| screen.says(sign)), "{keys}");
    }
}

#[test]
fn the_password_is_masked_hinted_at_and_may_be_tried_again() {
    let mut elite = ScriptedProgram::start(&Disk::with_assets(), program);
    elite.press("sesame");
    snapshot!("elite_password", elite);
    elite.press("\n");
    snapshot!("elite_wrong_password", elite);
    elite.press("\n{F1}").sees("MYSTICAL").press("{Esc}mysticalninja\n").sees("Your text");
    assert!(ScriptedProgram::start(&Disk::default(), program).press("{Esc}").has_ended());
}

#[test]
fn a_bad_setting_is_named_on_the_password_page() {
    let disk = Disk::default();
    disk.put("GAMES.CFG", "SOUND=OFF\r\nCOLOUR=RED\r\n");
    let mut elite = ScriptedProgram::start(&disk, program);
    elite.sees("Line 2 of GAMES.CFG").sees("Password:").press("mysticalninja\n").sees("Your text");
}

#[test]
fn a_level_is_pressed_by_its_function_key_by_tab_or_by_a_click() {
    let mut elite = enter(&Disk::default());
    elite.press("{F5}").sees("Type something first").press("a real test{F5}").sees("@ re@l te$t");
    elite.press("{Tab}{Right}\n").sees("@ r3@l t357").press("{Tab}3").sees("@ r34l t357").sees("a real test");
    elite.press("{55,17}").sees("level 4").sees("Translations: 4");
    snapshot!("elite_generator", elite);
    elite.press("{F9}{F4}").sees("Decoded").sees("a real test").sees("Translations: 4");
}

#[test]
fn decode_all_is_pressed_by_tab_and_a_or_by_a_click_and_earns_no_bonus() {
    for keys in ["{Tab}a", "{70,19}"] {
        let mut elite = enter(&Disk::default());
        elite.press("1 4m 1337").press(keys).sees("Decoded, digits too").sees("i am leet").sees("Translations: 0");
    }
}

#[test]
fn a_key_in_brackets_is_shown_only_while_it_presses_its_button() {
    let mut elite = enter(&unlocked());
    elite.lacks("(").sees("F4 Decode").sees("Tab A Decode all").sees("Tab C Crash");
    snapshot!("elite_typing", elite);
    elite.press("{Tab}").sees("(D)ecode").lacks("Tab A");
    snapshot!("elite_buttons", elite);
    elite.press("{Esc}").lacks("(");
}

#[test]
fn a_combining_accent_joins_its_letter_in_an_opened_or_pasted_text() {
    let text = "cafe\u{301} An\u{303}o";
    let disk = Disk::default();
    disk.put("A.TXT", text);
    enter(&disk).press("{F3}a{F6}").sees("café Año").sees("c@fé @ño");
    enter(&disk).paste(text).sees("café Año");
}

#[test]
fn a_file_is_saved_as_it_came_with_every_character() {
    let text = "Zoë Kraków Łeba Søndag €7 “猫” 😀\te\u{328}\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let files: [(Vec<u8>, &str, &str); 5] = [
        (text.into(), "", "Zoë Kraków Leba Søndag €7 \"?\" ? e"),
        (format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(), "", "Leba"),
        (utf16, "", "Leba"),
        (b"cr\xE8mes \xA33 \x80\r\n".into(), "w", "crèmes £3 €"),
        (b"cr\x8Ames \x9C3 \xC9\x9B\r".into(), "d", "crèmes £3 ╔¢"),
    ];
    for (bytes, answer, shown) in files {
        let disk = Disk::default();
        disk.put("A.TXT", bytes.clone());
        let mut elite = enter(&disk);
        elite.press("{F3}a");
        assert_eq!(elite.screen().says("Which of these is spelled right?"), !answer.is_empty());
        elite.press(answer).sees(shown).press("x{Back}{F2}a\ny").sees("Saved your text");
        assert_eq!(disk.get("A.TXT").unwrap(), bytes);
        // What is translated and decoded again is the same too.
        elite.press("{F5}{F9}{F4}{F2}rb\n").sees("Saved the result");
        assert!(disk.get("B.TXT").unwrap().eq_ignore_ascii_case(&bytes), "{shown}");
    }
}

#[test]
fn a_new_file_is_utf8_and_so_is_one_that_outgrows_its_code_page() {
    let disk = Disk::default();
    enter(&disk).press("é").paste("ł…").press("ж{Left}{Back}{F2}new\n");
    assert_eq!(disk.get("NEW.TXT").unwrap(), "éłж".as_bytes());
    disk.put("A.TXT", *b"caf\xE9");
    enter(&disk).press("{F3}awł{F2}a\ny").sees("as UTF-8");
    assert_eq!(disk.get("A.TXT").unwrap(), "łcafé".as_bytes());
}

#[test]
fn a_full_disk_offers_to_delete_another_games_save() {
    let disk = Disk::default();
    disk.put("MONOPLY.GAM", include_bytes!("../../fixtures/monopoly-1.GAM")).put("MINE.TXT", "mine");
    disk.set_fault(Some(FileError::DiskFull));
    let mut elite = enter(&disk);
    elite.press("hello{F6}").sees("the disk is full").press("d").sees("(A) MONOPLY.GAM").lacks("MINE");
    elite.press("a").sees("GAM: a saved game of Monopoly");
    assert!(disk.get("MONOPLY.GAM").is_some());
    disk.set_fault(None);
    elite.press("y").lacks("the disk is full").sees("h3ll0");
    assert_eq!(disk.names(), ["ELITE.DR1", "ELITE.SAV", "MINE.TXT"]);
    enter(&disk).sees("Translations: 1");
}

#[test]
fn the_editor_wraps_moves_and_deletes() {
    let disk = Disk::default();
    let mut elite = enter(&disk);
    elite.press("The quick brown fox jumps over the lazy dog\nend").sees("║ lazy dog  ");
    elite
        .press("{Up}{Home}{Del}h{End}s{Up}{Home}{Right}{Back}t{Down}{Down}{Down}!{6,3}so {F2}note\n")
        .sees("Saved your text in NOTE.TXT");
    assert_eq!(disk.get("NOTE.TXT").unwrap(), b"the so quick brown fox jumps over the hazy dogs\r\nend!");
}

#[test]
fn a_long_text_scrolls_and_a_full_box_says_so() {
    let disk = Disk::default();
    disk.put("FULL.TXT", format!("first {}end", "m".repeat(2391)))
        .put("LONG.TXT", "a".repeat(2401))
        .put("ZIP.TXT", "\0\0");
    let mut elite = enter(&disk);
    elite.press("{F3}");
    snapshot!("elite_open", elite);
    elite.press("b").sees("longer than 2400").press("{F3}c").sees("binary").press("{F3}ax").sees("no room for more");
    elite.press(&"{PgDn}".repeat(6)).sees("end").lacks("first").press("{F8}").press(&"{PgDn}".repeat(30));
    snapshot!("elite_full", elite);
    elite.press("{F9}").sees("The result is longer");
}

#[test]
fn no_text_and_no_file_is_lost_without_asking() {
    let disk = Disk::default();
    disk.put("OLD.TXT", "caf\u{E9} \u{20AC}");
    let mut elite = enter(&disk);
    for key in ["mine{Esc}", "{F10}", "{F3}a"] {
        elite.press(key).sees("has not been saved").press("\n").sees("mine");
    }
    elite
        .press("{F6}{F2}relite.exe\n")
        .sees("must end in .TXT")
        .press("a b\n")
        .sees("1 to 8")
        .press("lpt1\n")
        .sees("device");
    elite.press("old\n").sees("Replace it?").press("n");
    disk.set_fault(Some(FileError::DiskFull));
    elite.press("{Home}x\n").sees("the disk is full");
    snapshot!("elite_save", elite);
    disk.set_fault(None);
    elite.press("\n{F3}ay").sees("café €");
    assert_eq!(disk.get("XOLD.TXT").unwrap(), b"m1n3");
    assert!(elite.press("{Esc}").has_ended());
}

#[test]
fn bonuses_come_at_15_20_and_25_and_stay() {
    let disk = Disk::default();
    let mut elite = enter(&disk);
    elite.press("{F6}a test");
    for count in 1..=25 {
        elite.press(["{F5}", "{F6}", "{F7}", "{F8}"][count % 4]).press("{End}");
        let shown = ["onus downloads", "nternet offer", "rash my computer"].map(|label| elite.screen().says(label));
        assert_eq!(shown, [count >= 15, count >= 20, count >= 25]);
    }
    enter(&disk).sees("Translations: 25").press("l{Tab}").sees("(C)rash my computer");
}

#[test]
fn each_bonus_gives_something() {
    let disk = unlocked();
    let mut elite = enter(&disk);
    for (bonus, count) in [('b', 3), ('i', 3)] {
        elite.press(&format!("{{Tab}}{bonus}"));
        snapshot!(format!("elite_bonus_{bonus}"), elite);
        for prize in 1..=count {
            let notes = elite.tones.len();
            assert!(elite.press(&prize.to_string()).tones.len() > notes);
            snapshot!(format!("elite_bonus_{bonus}{prize}"), elite);
            elite.press("\n");
        }
        elite.press("{Esc}");
    }
    assert_ne!(enter(&disk).screen().0[0], enter(&unlocked()).screen().0[0], "the colors are kept");
    assert_eq!(elite.press("{Tab}i4").screen().0[0], enter(&unlocked()).screen().0[0]);
}

#[test]
fn the_crash_is_confirmed_and_harmless() {
    let disk = unlocked();
    let before = disk.contents();
    let mut elite = enter(&disk);
    elite.press("my text{Tab}c\n").sees("my text").press("{Tab}cy");
    snapshot!("elite_crash", elite);
    elite.press("x").sees("Only joking").press("\n").sees("my text ");
    assert!(elite.press("{Esc}y").has_ended() && disk.contents() == before);
}

#[test]
fn a_surprise_comes_once() {
    enter(&Disk::default()).press("pizza{F5}").sees("Delivery").press("\n{F5}").lacks("Delivery");
}
