//! The same keys give the same games as in the first release, and everything that it saved still loads.

use std::ops::Range;

use anyhow::Result;
use game_night::games::monopoly::session::game::Game;
use game_night::storage::records::{self, RECORD_SIZE};
use game_night::storage::settings::Settings;
use xtask::harness::recording::{Recording, released_save};
use xtask::harness::scripted::Disk;

/// Replays the recordings whose names start with `prefix`, and reports every one that differs.
fn replay_all(prefix: &str, expected_count: usize) -> Result<()> {
    let mut recordings = Recording::all()?;
    recordings.retain(|recording| recording.name.starts_with(prefix));
    assert_eq!(recordings.len(), expected_count);
    let errors = recordings.iter().filter_map(|recording| recording.replay().err());
    let report: Vec<String> = errors.map(|error| format!("{error:#}")).collect();
    assert!(report.is_empty(), "{}", report.join("\n\n"));
    Ok(())
}

#[test]
fn monopoly_games_go_as_they_did() -> Result<()> {
    replay_all("monopoly", 14)
}

#[test]
fn hangman_games_go_as_they_did() -> Result<()> {
    replay_all("hangman", 4)
}

#[test]
fn elite_translates_as_it_did() -> Result<()> {
    replay_all("elite", 1)
}

#[test]
fn every_save_resumes_and_goes_on_as_it_did() -> Result<()> {
    replay_all("resume", 13)
}

#[test]
fn a_difference_is_reported_at_its_first_step() -> Result<()> {
    let text = include_str!("../fixtures/released/games/monopoly-turbo-two.txt");
    let cases = [
        (text.replace("@seed 2", "@seed 3"), "line 5, after {Enter}"),
        (text.replace("cash2=1500", "cash2=1501"), "cash2 is 1500, but was 1501"),
        (text.replace("q\tended", "x\tended"), "the program has not ended"),
        (text.replace("q\tended", "x\t\"Zebra\""), "the screen lacks \"Zebra\""),
    ];
    for (altered, message) in cases {
        let error = format!("{:#}", Recording::parse("altered", &altered)?.replay().unwrap_err());
        assert!(error.contains(message), "{error}");
    }
    Ok(())
}

/// Fails unless the two files have a record with the same value, whatever its save number.
#[track_caller]
fn assert_same_value(stored: &[u8], released: &[u8], name: &str) {
    // Between a record's header and its checksum.
    const VALUE: Range<usize> = 14..RECORD_SIZE - 4;
    let is_released = |value: &[u8]| released.chunks(RECORD_SIZE).any(|record| record[VALUE] == *value);
    assert!(stored.chunks(RECORD_SIZE).any(|record| is_released(&record[VALUE])), "{name} has changed");
}

#[test]
fn a_saved_game_loses_no_field_when_it_is_loaded_and_stored() -> Result<()> {
    let decisions = ["auction", "debt", "end-of-turn", "jail", "opening-roll", "purchase", "tax", "utility-throw"];
    let saves = decisions.map(|decision| format!("{decision}.GAM"));
    for name in saves.iter().map(String::as_str).chain(["autosave.AU1", "timed.AU2"]) {
        let released = released_save(name)?;
        let mut disk = Disk::default();
        disk.put("OLD.GAM", released.clone());
        let mut game = Game::default();
        assert!(!records::load(&mut disk, "OLD.GAM", &mut game).unwrap().used_fallback, "{name}");
        records::store(&mut disk, "NEW.GAM", 1, &game).unwrap();
        assert_same_value(&disk.get("NEW.GAM").unwrap(), &released, name);
    }
    Ok(())
}

#[test]
fn the_options_lose_no_field_when_they_are_loaded_and_stored() -> Result<()> {
    let (mut title, disk) = Recording::load("resume-options")?.start();
    let released = released_save("options.OPT")?;
    // Each change of a house rule is saved, so the two overwrite both records.
    title.press("og{Esc}og{Esc}");
    let stored = disk.get("MONOPLY.OPT").unwrap();
    assert!(stored.chunks(RECORD_SIZE).all(|record| !released.chunks(RECORD_SIZE).any(|old| old == record)));
    assert_same_value(&stored, &released, "options.OPT");
    Ok(())
}

#[test]
fn the_settings_load() -> Result<()> {
    let mut disk = Disk::default();
    disk.put("GAMES.CFG", released_save("settings.CFG")?);
    let expected = Settings { sound: false, animation: false, seed: Some(43), ..Settings::default() };
    assert_eq!(Settings::load(&mut disk), (expected, None));
    Ok(())
}
