//! What each release stored still opens whole. The tests of each game open the other files in `tests/fixtures/`.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::{Event, PlayerId, Square};
use game_night::games::monopoly::session::game::Game;
use game_night::games::{elite, hangman, monopoly};
use game_night::machine::Machine;
use game_night::storage::records;
use game_night::storage::settings::Settings;
use xtask::harness::released::{released_lists, released_save};
use xtask::harness::scripted::{Disk, ScriptedProgram};

const LONDON_GAME: &[u8] = include_bytes!("../fixtures/monopoly-2-board.GAM");

fn new_disk() -> Disk {
    let disk = Disk::with_assets();
    disk.put("GAMES.CFG", "SEED=4\nANIMATION=OFF");
    disk
}

fn start(disk: &Disk, run: fn(&mut dyn Machine, Option<u64>)) -> ScriptedProgram {
    ScriptedProgram::start(disk, move |machine| run(machine, None))
}

fn load_game(contents: impl Into<Vec<u8>>) -> Game {
    let mut disk = Disk::default();
    disk.put("OLD.GAM", contents);
    let mut game = Game::default();
    assert!(!records::load(&mut disk, "OLD.GAM", &mut game).unwrap().used_fallback);
    game
}

/// Describes a game as `positions.txt` does, with facts such as `cash1=1500`.
fn facts_of(game: &Game) -> BTreeSet<String> {
    let position = game.position();
    let mut facts = BTreeSet::new();
    facts.insert(format!("round={}", position.round()));
    facts.insert(format!("turn={}", position.turn().index() + 1));
    facts.insert(format!("pot={}", position.pot().0));
    let last_dice = game.log().iter().rev().find_map(|event| match event {
        Event::Rolled { dice, .. } => Some(dice.faces()),
        _ => None,
    });
    facts.extend(last_dice.map(|[first, second]| format!("dice={first}+{second}")));
    for (number, seat) in (1..).zip(position.seats()) {
        let player = position.player(seat);
        let cards = position.jail_cards(seat);
        facts.insert(format!("cash{number}={}", player.cash.0));
        facts.insert(format!("at{number}={}", player.square.index()));
        facts.extend(player.jailed.map(|tries| format!("jail{number}={tries}")));
        facts.extend((cards > 0).then(|| format!("cards{number}={cards}")));
        facts.extend(player.bankrupt.then(|| format!("out{number}=yes")));
    }
    for (number, square) in Square::all().enumerate() {
        let holding = position.holding(square);
        facts.extend(holding.owner.map(|owner| format!("owner{number}={}", owner.index() + 1)));
        facts.extend((holding.buildings > 0).then(|| format!("houses{number}={}", holding.buildings)));
        facts.extend(holding.mortgaged.then(|| format!("mortgaged{number}=yes")));
    }
    facts
}

#[test]
fn a_game_that_was_saved_at_each_kind_of_decision_has_its_position() -> Result<()> {
    let lines = include_str!("../fixtures/released/positions.txt").lines().filter(|line| !line.starts_with('#'));
    assert_eq!(lines.clone().count(), 9);
    for line in lines {
        let (name, facts) = line.split_once(' ').context("the line has no facts")?;
        let expected: BTreeSet<String> = facts.split(' ').map(String::from).collect();
        assert_eq!(facts_of(&load_game(released_save(name)?)), expected, "{name}");
    }
    Ok(())
}

#[test]
fn a_saved_game_has_its_clock_and_its_next_dice() -> Result<()> {
    let timed = load_game(released_save("timed.AU2")?);
    assert!(timed.time_left > 0 && facts_of(&timed).contains("cash1=2137"));

    let mut disk = new_disk();
    disk.put("MONOPLY.GAM", released_save("utility-throw.GAM")?);
    start(&disk, monopoly::run).press("y\n{F2}");
    let mut game = Game::default();
    records::load(&mut disk, "MONOPLY.GAM", &mut game).unwrap();
    let facts = facts_of(&game);
    assert!(facts.contains("dice=3+3") && facts.contains("cash1=176"), "{facts:?}");
    Ok(())
}

#[test]
fn a_saved_game_has_its_board_and_what_was_said_about_offers() {
    let game = load_game(LONDON_GAME);
    assert_eq!(game.names()[..], ["ann", "Blip"]);
    assert_eq!(game.computers[..2], [None, Some(Level::Normal)]);
    assert_eq!(game.board.file().unwrap(), "LONDON.BRD");
    assert!(!game.manners().wants_offers(PlayerId::FIRST));
    assert!(game.manners().not_for_sale().contains(Square::new(3).unwrap()));
}

#[test]
fn a_board_file_renames_the_squares_and_the_money() {
    let disk = new_disk();
    disk.put("MONOPLY.GAM", LONDON_GAME).put("LONDON.BRD", include_bytes!("../fixtures/monopoly-1.BRD"));
    start(&disk, monopoly::run).press("y").sees("Mayfair").sees("Vine Street").sees("ann £1,440");
}

#[test]
fn the_first_options_and_hall_of_fame_open() -> Result<()> {
    let disk = new_disk();
    disk.put("MONOPLY.OPT", released_save("options.OPT")?).put("MONOPLY.HOF", released_save("hall-of-fame.HOF")?);
    start(&disk, monopoly::run).press("h").sees("Ann").sees("$6,090").sees("Dee").sees("$1,784");
    start(&disk, monopoly::run).press("o").sees("$2,222").sees("Board: Atlantic City").sees("Remarks ON");
    Ok(())
}

#[test]
fn options_have_their_board_and_their_switch_for_remarks() {
    let disk = new_disk();
    disk.put("MONOPLY.OPT", include_bytes!("../fixtures/monopoly-1-board.OPT"));
    start(&disk, monopoly::run).press("o").sees("Board: LONDON.BRD").sees("Remarks off").sees("Blip, normal");
}

#[test]
fn hangmans_saved_game_has_its_word_and_its_misses() -> Result<()> {
    let disk = new_disk();
    for (name, contents) in released_lists()? {
        disk.put(&name, contents);
    }
    disk.put("HANGMAN2.SAV", released_save("sly.SAV")?).put("HANGMAN2.USE", released_save("used-words.USE")?);
    start(&disk, hangman::run).press("r\n").sees("  _ A _ _ I _ A N  ").sees("  E  O  ");
    Ok(())
}

#[test]
fn hangman_remembers_a_lists_code_page_and_previews_it_again() {
    let disk = new_disk();
    disk.put("OBST.LST", b"Gem\xFCse\r\n").put("HANGMAN2.USE", include_bytes!("../fixtures/hangman-1-preview.USE"));
    start(&disk, hangman::run).press("ccby").sees("Preview of OBST.LST").press("\n gemus").sees("G E M Ü S E");
}

#[test]
fn hangman_knows_the_word_that_it_learned() {
    let disk = new_disk();
    disk.put("HANGMAN2.LRN", include_bytes!("../fixtures/hangman-1.LRN"));
    let mut game = start(&disk, hangman::run);
    game.press("gvyx\n");
    // Without the file, it is hanged.
    for _ in 'A'..='Z' {
        if game.screen().says("Next guess") {
            game.press("\n");
        }
    }
    game.sees("V Y X").lacks("Hanged");
}

#[test]
fn elite_has_its_count_of_translations_and_offers_its_draft() -> Result<()> {
    let disk = new_disk();
    disk.put("ELITE.SAV", released_save("elite.SAV")?);
    start(&disk, elite::run).press("mysticalninja\nleet{F6}").sees("l337").sees(" 24 ═╗");
    disk.put("ELITE.DR1", include_bytes!("../fixtures/elite-1.DR1"));
    start(&disk, elite::run).press("mysticalninja\ny{F2}letter\n");
    assert_eq!(disk.get("LETTER.TXT").unwrap(), "Dear Zoë,\r\nhello".as_bytes());
    Ok(())
}

/// Both saves have the names `Zoë¢¥½` and `₧≥╡√`.
#[test]
fn names_in_code_page_437_keep_their_signs_or_get_the_nearest() {
    const GAME: &[u8] = include_bytes!("../fixtures/monopoly-2-signs.GAM");
    assert_eq!(load_game(GAME).names()[..], ["Zoë¢¥½", "₧≥╡√"]);
    let disk = new_disk();
    disk.put("MONOPLY.GAM", GAME).put("HANGMAN2.SAV", include_bytes!("../fixtures/hangman-2-signs.SAV"));
    start(&disk, monopoly::run).press("y").sees("Zoë¢¥½ $1,500").sees("P>┤v $1,500");
    start(&disk, hangman::run).press("1").sees("Zoë¢¥½, please").press("cat\n\ny").sees("P>┤v");
}

#[test]
fn a_board_and_a_draft_in_code_page_437_keep_their_signs() {
    let disk = new_disk();
    disk.put("MONOPLY.GAM", LONDON_GAME).put("LONDON.BRD", b"code page = 437\ncurrency = \x9D\nJail = 5\x9B \x9E\xE4");
    start(&disk, monopoly::run).press("y").sees("ann ¥1,440").sees("5¢ PS");
    disk.put("ELITE.DR1", b"5\x9B \x9D \x9E \xE3 \xB5");
    start(&disk, elite::run).press("mysticalninja\ny").sees("5¢ ¥ P p ┤").press("{F2}signs\n");
    assert_eq!(disk.get("SIGNS.TXT").unwrap(), "5¢ ¥ ₧ π ╡".as_bytes());
}

#[test]
fn the_settings_load() -> Result<()> {
    let mut disk = Disk::default();
    disk.put("GAMES.CFG", released_save("settings.CFG")?);
    let expected = Settings { sound: false, animation: false, seed: Some(43), ..Settings::default() };
    assert_eq!(Settings::load(&mut disk), (expected, None));
    Ok(())
}
