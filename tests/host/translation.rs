//! Choosing a language, and reading its catalog.

use game_night::games::launcher::Launcher;
use game_night::games::{elite, hangman, monopoly};
use game_night::machine::Machine;
use game_night::text::translation::Catalog;
use game_night::{plural, text};
use xtask::harness::scripted::{Disk, ScriptedProgram};
use xtask::languages::Languages;

const FRENCH: &str = r#"msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "What shall we play?"
msgstr "À quoi joue-t-on ?"

msgctxt "language"
msgid "English"
msgstr "Français"

msgid "Help"
msgstr "Aide"

#, fuzzy
msgid "For every game"
msgstr "Pas sûr"

msgid "{0} owes {amount} to {1}."
msgstr "{1} attend {amount} de {0}, {1} !"

msgid "a house"
msgid_plural "{count} houses"
msgstr[0] "{count} maison"
msgstr[1] "{count} maisons"
"#;

fn menu(disk: &Disk) -> ScriptedProgram {
    ScriptedProgram::start(disk, |machine| {
        let mut launcher = Launcher::default();
        while let Some(game) = launcher.choose(machine) {
            (game.run)(machine, None);
        }
    })
}

#[test]
fn the_template_is_up_to_date_and_every_translation_is_whole() {
    Languages::CHECK.run().unwrap();
}

#[test]
fn a_translation_orders_its_own_arguments_and_has_its_own_rule_for_plurals() {
    let catalog = Catalog::parse(FRENCH.as_bytes()).unwrap();
    game_night::dos::far::catalog::use_translations(Some(std::rc::Rc::new(catalog)));
    let amount = 50;
    assert_eq!(text!("{} owes {amount:>3} to {}.", "Ann", "Bob").to_string(), "Bob attend  50 de Ann, Bob !");
    let houses = |count: u8| plural!(count, "a house", "{count} houses").to_string();
    assert_eq!([0, 1, 2].map(houses), ["0 maison", "1 maison", "2 maisons"]);
    assert_eq!(format!("{0:>6}|{0:-^7}|{0:.2}", text!("Help")), "  Aide|-Aide--|Ai");
    assert_eq!(text!(context: "noun", "Help").to_string(), "Help");
}

#[test]
fn the_menu_offers_each_language_on_the_disk_and_every_game_follows_it() {
    let disk = Disk::default();
    disk.put("FR.PO", FRENCH);
    let mut menu = menu(&disk);
    menu.sees("(L) English").sees("EN FR").press("l").sees("À quoi joue-t-on ?").sees("(L) Français");
    menu.sees("For every game");
    assert_eq!(disk.get("GAMES.CFG").unwrap(), b"LANGUAGE=FR\r\n");
    menu.press("3").sees("F1 Aide").press("{Esc}l").sees("What shall we play?").press("3").sees("F1 Help");
}

#[test]
fn a_catalog_as_an_editor_saves_it_reads_the_same() {
    let decomposed = FRENCH.replace('À', "A\u{300}");
    for saved in [FRENCH.replace('\n', "\r\n"), format!("\u{FEFF}{FRENCH}"), decomposed] {
        menu(Disk::default().put("FR.PO", saved).put("GAMES.CFG", "language = fr")).sees("À quoi joue-t-on ?");
    }
}

#[test]
fn a_catalog_that_is_missing_or_damaged_is_named_and_ignored() {
    let latin_1: Vec<u8> = FRENCH.chars().map(|character| character as u8).collect();
    let cases = [
        (None, "FR.PO was not read"),
        (Some(FRENCH.replace("msgstr \"Aide\"", "Aide").into()), "line 14"),
        (Some(FRENCH.replace("attend {amount}", "attend {somme}").into()), "there is no {somme}"),
        (Some(FRENCH.replace("nplurals=2", "nplurals=3").into()), "Plural-Forms"),
        (Some(latin_1), "UTF-8"),
    ];
    let games: [fn(&mut dyn Machine, Option<u64>); 3] = [monopoly::run, hangman::run, elite::run];
    for (file, reason) in cases {
        let disk = Disk::with_assets();
        disk.put("GAMES.CFG", "LANGUAGE=FR");
        if let Some(file) = file {
            disk.put("FR.PO", file);
        }
        menu(&disk).sees("This is in English, because FR.PO").sees(reason).press("\n").sees("What shall we play?");
        for run in games {
            ScriptedProgram::start(&disk, move |machine| run(machine, None)).sees(reason).sees("F1 Help");
        }
    }
}
