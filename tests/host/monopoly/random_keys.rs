//! Monopoly under random keys, and whole games by keys.

use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::Rules;
use game_night::games::monopoly::session::BoardName;
use game_night::storage::records;
use xtask::harness::monkey::Monkey;
use xtask::harness::monopoly_player::KeyboardPlayer;

use super::boards::numbered_board;
use super::properties::dealt_game;
use super::{SAVE, new_disk, saved_game, start};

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
fn random_keys_find_no_standard_name_on_another_board() {
    let monkey = &mut Monkey::new(1);
    let mut screens_checked = 0;
    for rules in [Rules::TURBO, Rules::OFFICIAL].repeat(6) {
        let mut disk = new_disk();
        let mut game = dealt_game(monkey, rules, 4);
        game.computers[1] = Some(Level::Hard);
        game.board = BoardName::of_file("NUMBERS.BRD");
        disk.put("NUMBERS.BRD", numbered_board());
        records::store(&mut disk, SAVE, 1, &game).unwrap();
        let mut running = start(&disk);
        running.press("y");
        for _ in 0..400 {
            let text = running.screen().to_string();
            if text.contains("L39") && !text.contains("Help:") {
                assert_has_no_standard_name(&text);
                screens_checked += 1;
            }
            running.type_ahead(vec![monkey.key(&running.prompt)]);
            if running.has_ended() || running.screen().says("A new game") {
                running = start(&disk);
                running.press("y");
            }
        }
    }
    assert!(screens_checked > 1000, "{screens_checked}");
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
