//! Monopoly under random keys, and whole games by keys.

use std::collections::BTreeSet;

use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::Rules;
use game_night::games::monopoly::session::BoardName;
use game_night::machine::FileError;
use game_night::storage::records;
use xtask::harness::monopoly_player::KeyboardPlayer;
use xtask::harness::screen::Screen;

use super::boards::numbered_board;
use super::endings::idle_game;
use super::properties::{dealt_game, step};
use super::{SAVE, new_disk, program, saved_game, start};
use crate::monkey::Monkey;

fn way_out(screen: &Screen) -> &'static str {
    if screen.says("Final tally") && !screen.says("Help:") && !screen.says("Not saved ═") {
        "q"
    } else if screen.says("The game can wait") {
        "eyn"
    } else if ["Drop th", "Throw these", "Call off", "auction must go on"].iter().any(|question| screen.says(question))
    {
        "y"
    } else {
        "{Esc}"
    }
}

/// Checks a screen of a game on the numbered board.
fn assert_has_no_standard_name(text: &str) {
    const WORDS: [&str; 9] = ["Avenue", "Place", "Railroad", " RR", "Boardwalk", "Chance", "Chest", " Tax", " GO"];
    // A dollar sign may have been typed into a field.
    let has_dollars = text.lines().any(|row| row.contains('$') && !row.contains('['));
    // The rules have names of their own.
    let is_list_of_rules = text.contains("Starting cash");
    assert!(!has_dollars && (is_list_of_rules || !WORDS.iter().any(|word| text.contains(word))), "\n{text}");
}

#[test]
fn a_hundred_thousand_random_keys_find_no_panic_and_no_dead_end() {
    const PAGES: [&str; 26] = [
        "Options for new",
        "Saved games",
        "Look around",
        "'s estate",
        "Pick what each",
        "the least bid",
        "Hint:",
        "Everyone's worth",
        "A new game",
        "Other Business",
        "Who won?",
        "agree to this deal",
        "Player in Trouble",
        "R.I.P.",
        "Final tally",
        "How many?",
        "Help:",
        "Not saved",
        "Whole groups",
        "► Deal:",
        "── Round",
        "What is your first name?",
        "Board: LONDON",
        "cannot be used",
        "Only computer players are left",
        "Going nowhere",
    ];
    let mut seen = BTreeSet::new();
    let disk = |monkey: &mut Monkey| {
        let mut disk = new_disk();
        let rules = monkey.pick(&[Rules::TURBO, Rules::OFFICIAL]);
        let players = monkey.pick(&[2, 3, 4, 4, 8]);
        let mut game = dealt_game(monkey, rules, players);
        for _ in 0..monkey.below(200) {
            step(monkey, &mut game);
        }
        game.computers[1] = monkey.pick(&[None, Some(Level::Hard)]);
        match monkey.below(10) {
            0 => game = idle_game(Rules::TURBO, 60, |_| None),
            1 => game.computers[1..players].fill(Some(Level::Easy)),
            _ => {}
        }
        game.board = BoardName::of_file(monkey.pick(&["", "", "NUMBERS.BRD", "NUMBERS.BRD", "GONE.BRD"]));
        disk.put("NUMBERS.BRD", numbered_board());
        records::store(&mut disk, SAVE, 1, &game).unwrap();
        disk.put("GAMES.CFG", monkey.pick(&["ANIMATION=OFF", "ANIMATION=OFF", "ANIMATION=ON"]));
        disk.set_fault(monkey.pick(&[None, None, Some(FileError::WriteProtected)]));
        disk
    };
    Monkey::new(1).play(program, disk, way_out, |screen| {
        let text = screen.to_string();
        seen.extend(PAGES.into_iter().filter(|page| text.contains(page)));
        if text.contains("Lot 39 Stre") && !text.contains("Help:") {
            assert_has_no_standard_name(&text);
        }
    });
    assert_eq!(seen, PAGES.into());
}

#[test]
fn whole_games_by_keys_end_as_they_do_by_the_rules_alone() {
    for (seed, players) in (1..=9).zip([2, 3, 4].into_iter().cycle()) {
        let disk = new_disk();
        disk.put("GAMES.CFG", format!("SEED={seed}\nANIMATION=OFF"));
        let mut session = start(&disk);
        let (mut player, setup) = KeyboardPlayer::start(players, seed);
        session.press(&setup);
        while let Some(keys) = player.next_keys() {
            session.press(&keys);
        }
        session.sees(&format!("{} wins!", player.game.name(player.game.position().winner().unwrap())));
        assert_eq!(saved_game(&disk, "MONOPLY.AU1"), player.game);
        assert!(session.press("\n\n\n\n").has_ended());
        start(&disk).press("y").sees("no game in progress");
    }
}
