//! The web page, in Chromium and Firefox. The tests themselves are in `tools/web/tests/`.

use std::fs;

use anyhow::{Context, Result};
use game_night::games::launcher::Launcher;
use game_night::storage::records;
use game_night::text::translation::Catalog;
use serde_json::json;
use xtask::build::floppy::Image;
use xtask::build::{site, translations};
use xtask::harness::browser::playwright;
use xtask::harness::deadline::{LONG_TIMEOUT, output_within};
use xtask::harness::scripted::{Disk, ScriptedProgram};
use xtask::monopoly::referee;

use crate::{DIST, Floppy, host_disk};

/// Returns settings and keys, with the screen that the host shows after each.
fn host_screens() -> serde_json::Value {
    const SETTINGS: &str = "SEED=7\nANIMATION=OFF\nSOUND=OFF\n";
    // Hangman alone, and then Monopoly between two people.
    let keys = "2 a e a t {Escape} {Escape} 1 n 2 A \n B \n n".split(' ').chain(["\n", "y", "\n"].repeat(8));
    let mut program = ScriptedProgram::start(&host_disk(SETTINGS), |machine| {
        let mut launcher = Launcher::default();
        while let Some(game) = launcher.choose(machine) {
            (game.run)(machine, None);
        }
    });
    let steps = keys.map(|key| json!([key, program.press(&key.replace("Escape", "Esc")).screen().rows()]));
    json!({ "settings": SETTINGS, "steps": Vec::from_iter(steps) })
}

/// Returns a game in which Ann needs one of Bob's deeds to build.
fn game_before_a_trade() -> Result<Vec<u8>> {
    let game = referee::play("rules turbo\nplayers Ann Bob\nown Ann 1 5\nown Bob 3 12\nplay")?;
    let mut disk = Disk::default();
    records::store(&mut disk, "TRADE.GAM", 1, &game)?;
    disk.get("TRADE.GAM").context("it was just stored")
}

/// Returns each language's translations, by their context and their English.
fn all_translations() -> Result<serde_json::Value> {
    let mut all = json!({});
    for language in translations::languages()? {
        let file = Catalog::parse_entries(&fs::read(translations::path(language))?).map_err(anyhow::Error::msg)?;
        for item in &file.items {
            let key = format!("{}|{}", item.msgctxt.as_deref().unwrap_or_default(), item.msgid);
            all[language.to_string().to_lowercase()][key] = json!(item.msgstr.iter().next());
        }
    }
    Ok(all)
}

#[test]
fn the_page_passes_its_playwright_tests_and_its_floppy_boots() -> Result<()> {
    site::install_packages()?;
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name);
    site::write(&DIST.floppy, &path("current"))?;
    let mut newer = DIST.floppy.clone();
    newer.add("NEWS.TXT", b"This is a later release.")?;
    site::write(&newer, &path("newer"))?;
    fs::write(path("host-screens.json"), host_screens().to_string())?;
    fs::write(path("translations.json"), all_translations()?.to_string())?;
    fs::write(path("trade.gam"), game_before_a_trade()?)?;

    let report = output_within(
        LONG_TIMEOUT,
        playwright("tests", folder.path())?.env("TERMINAL_PROGRAM", env!("CARGO_BIN_EXE_game-night")),
    )?;
    println!("{report}");

    let floppy = Floppy::of(&Image(fs::read(path("downloaded.img"))?))?;
    floppy.check()?;
    floppy.boot().map(drop)
}
