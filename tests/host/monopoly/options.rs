//! The Options page, and the games that it starts.

use game_night::games::monopoly::rules::{HouseRule, Money, Rules};
use game_night::machine::TICKS_PER_MINUTE;

use super::{SAVE, new_disk, saved_game, start};
use crate::snapshot;

#[test]
fn options_are_remembered_and_the_manuals_keys_start_the_game() {
    let disk = new_disk();
    let mut title = start(&disk);
    title.press("oogm10000\n").sees("from 0 to 9999").press("2000\nn30\n33");
    snapshot!("monopoly-options", title);
    title.press("{Esc}").sees("New games: House rules");
    let mut game = start(&disk);
    game.press("n2Ann\nBob\nn").sees("to see who starts").sees("Round 1/30").press("{F2}{F9}");
    snapshot!("monopoly-rules", game);
    let mut wanted = Rules::OFFICIAL.with(HouseRule::DoubleSalary, true);
    wanted.starting_cash = Money(2000);
    wanted.rounds = 30;
    assert_eq!(saved_game(&disk, SAVE).position().rules(), &wanted);
    start(&disk).press("ot{Esc}").sees("New games: Turbo rules");
}

#[test]
fn eight_on_one_square_all_show() {
    let mut game = start(&new_disk());
    game.press("n8Ann\nBob\nCy\nDee\nEd\nFlo\nGus\nHal\nn").sees("HGFEDCBA");
    snapshot!("monopoly-eight", game);
}

#[test]
fn the_clock_runs_stops_for_a_pause_survives_a_save_and_lets_the_round_finish() {
    let disk = new_disk();
    let mut game = start(&disk);
    game.delay = 0;
    game.press("ohp5\n{Esc}n2Ann\nBob\nn").sees("5:00 left");
    game.delay = TICKS_PER_MINUTE;
    game.press("{Esc}").sees("Clock stopped").press("k").sees("4:00 left");
    let mut game = start(&disk);
    game.press("y").sees("4:00 left");
    game.delay = 5 * TICKS_PER_MINUTE;
    game.press("x").sees("Time is up").press("\n").sees("Last round");
    let mut has_bob_moved = false;
    for key in "np\n".chars().cycle().take(60) {
        has_bob_moved |= game.screen().says("Bob rolled");
        if !game.screen().says("Final tally") {
            game.press(&key.to_string());
        }
    }
    assert!(has_bob_moved);
    game.sees("Time ran out, so the richest wins.");
}

#[test]
fn the_first_formats_of_options_and_of_the_hall_still_load() {
    let disk = new_disk();
    disk.put("MONOPLY.OPT", include_bytes!("../../fixtures/monopoly-1.OPT"))
        .put("MONOPLY.HOF", include_bytes!("../../fixtures/monopoly-1.HOF"));
    start(&disk).press("h").sees(" 1. Ann").press(" o").sees(", hard").sees("Official rules");
}

#[test]
fn stored_official_options_gain_shuffled_decks_unless_they_were_since_turned_off() {
    let rules_from = |options: &[u8]| {
        let disk = new_disk();
        disk.put("MONOPLY.OPT", options);
        let mut title = start(&disk);
        title.press("o");
        (title.screen().says("Official rules"), title.screen().says("Shuffled decks      ON"))
    };
    assert_eq!(rules_from(include_bytes!("../../fixtures/monopoly-1.OPT")), (true, true));
    assert_eq!(rules_from(include_bytes!("../../fixtures/monopoly-2.OPT")), (false, false));
}
