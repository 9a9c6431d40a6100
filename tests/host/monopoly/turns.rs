//! Starting a game, and the questions of a turn.

use game_night::machine::Key;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::{MIDDLE, SAVE, disk_with, new_disk, resume, saved_game, start};
use crate::snapshot;

#[test]
fn the_manuals_keys_start_a_game() {
    let mut game = start(&new_disk());
    snapshot!("monopoly-title", game);
    game.press("N3Ann\nalan\n");
    snapshot!("monopoly-names", game);
    game.press("Bartholomew!\nY").sees("Ann, press Enter to roll.");
    snapshot!("monopoly-first-turn", game);
    game.press("\n").sees("Ann rolled");
}

#[test]
fn bad_answers_in_the_setup_get_a_hint_and_change_nothing() {
    let mut game = start(&new_disk());
    game.press("z")
        .sees("Press N, O")
        .press("n9")
        .sees("Press 2, 3, 4, 5, 6, 7 or 8")
        .press("2\n")
        .sees("Type a name first");
    game.press("  \n").sees("Type a name first").press("Zoé\nZOÉ\n").sees("That name is taken");
    game.press("Abcdefghijklm")
        .sees("no room for more")
        .press("猫")
        .sees("cannot show")
        .press("{Home}{Del}{Right}{Back}X\n");
    game.press("{Esc}{Esc}").sees("[Zoé").press("\n\nn").sees("Zoé $1,500").sees("Xcdefghijkl $1,500");
}

#[test]
fn with_no_seed_the_timing_of_keys_decides_the_game() {
    let seed_with = |delay| {
        let disk = Disk::default();
        let mut game = start(&disk);
        game.delay = delay;
        game.press("n2A\nB\nn{F2}");
        saved_game(&disk, SAVE).id().seed
    };
    assert_ne!(seed_with(10), seed_with(11));
}

#[test]
fn a_seed_on_the_command_line_overrides_the_disks() {
    let disk = new_disk();
    ScriptedProgram::start(&disk, |machine| game_night::games::monopoly::run(machine, Some(77))).press("n2A\nB\nn{F2}");
    assert_eq!(saved_game(&disk, SAVE).id().seed, 77);
}

#[test]
fn the_board_shows_tokens_owners_buildings_mortgages_and_cash() {
    let mut game = resume(&format!("{MIDDLE}; roll 3 4"));
    snapshot!("monopoly-purchase", game);
    game.press("\n").sees("Press Y, N or R").press("Y").sees("Ann bought Atlantic Avenue for $260.").sees("Ann $980");
    game.sees("Conduct other business (Y/N)?").press("\n");
    snapshot!("monopoly-jail", game);
}

#[test]
fn eight_tokens_fit_on_any_square() {
    for square in [0, 1, 10, 11, 21, 39] {
        let places: String = "ABCDEFGH".chars().map(|name| format!("at {name} {square};")).collect();
        let game = resume(&format!("players A B C D E F G H; {places} play"));
        let board = &game.screen().0[..24 * 80];
        let seat_colors = [0x4F, 0x9F, 0x2F, 0x5F, 0x6F, 0x3F, 0x8F, 0xC0];
        for (token, color) in (b'A'..).zip(seat_colors) {
            assert!(board.iter().any(|cell| (cell.glyph, cell.attribute) == (token, color)), "{:?}", game.screen());
        }
    }
}

#[test]
fn dice_tumble_and_tokens_walk_unless_a_key_skips_that() {
    let disk = disk_with("players Ann Bob; at Ann 10; play");
    disk.put("GAMES.CFG", "");
    let mut watched = start(&disk);
    let mut skipped = start(&disk.copy());
    watched.press("y\n");
    let mut stills = watched.screens.clone();
    stills.dedup();
    assert!(stills.len() > 12, "six tumbles, the dice, and a step for each pip");
    skipped.press("y").type_ahead(vec![Key::Enter, Key::Char('y')]);
    assert!(skipped.screens.len() <= 3);
    assert_eq!(skipped.screen(), watched.screen(), "the key that skips does nothing else");
}

#[test]
fn an_auction_refuses_bad_bids_and_confirms_the_sale() {
    let mut game = resume("players Ann Bob Cy; cash Bob 40; play; roll 2 4");
    game.press("n");
    snapshot!("monopoly-auction", game);
    game.press("0\n").sees("at least 1").press("12345678901234567890\n").sees("Nobody has that much");
    game.press("1501\n").sees("Nobody has $1,501").press("-5\n").sees("a whole number").press("41\n");
    snapshot!("monopoly-auction-winner", game);
    game.press("2").sees("Press 1 or 3").press("1\n").sees("Who won?").sees("Ann $1,500");
    game.press("1y").sees("Ann won Oriental Avenue at auction for $41.").sees("Ann $1,459");
}

#[test]
fn an_auction_can_be_backed_out_of_or_end_with_no_bid() {
    resume("players Ann Bob; play; roll 2 4").press("n{Esc}y").sees("Ann bought Oriental Avenue");
    resume("players Ann Bob; play; roll 2 4")
        .press("nNy")
        .sees("the bank keeps Oriental Avenue.")
        .sees("other business");
}

#[test]
fn a_buyer_who_is_short_may_raise_cash_or_goes_to_auction() {
    let mut game = resume("players Ann Bob; cash Ann 60; own Ann 5; play; roll 2 4");
    game.sees("You are $40 short").press("y").sees("Not enough cash").press("rm1\nycy").sees("Ann bought Oriental");
    start(&disk_with("players Ann Bob; cash Ann 60; play; roll 2 4"))
        .press("y")
        .sees("cannot raise $100")
        .sees("Bid aloud");
}

#[test]
fn income_tax_hides_the_tenth_until_it_is_chosen() {
    let mut game = resume("players Ann Bob; cash Ann 1234; play; roll 1 3");
    snapshot!("monopoly-tax", game);
    game.lacks("124").press("c").sees("Ann paid the bank $124 Income Tax.");
    resume("players Ann Bob; pot 5; play; roll 1 3").press("p").sees("Ann paid the pot $200").sees("$205");
}

#[test]
fn a_card_is_shown_and_carried_out() {
    let mut game = resume("players Ann Bob Cy; top chance 15; play; roll 3 4");
    snapshot!("monopoly-card", game);
    game.sees("Ann paid Cy $50 for the card.");
    let mut game = resume("players Ann Bob; own Bob 12; top chance 8; play; roll 3 4");
    game.sees("roll for the rent").press("\n").sees("Ann paid Bob $");
}

#[test]
fn paying_the_fine_rolls_at_once_and_the_third_failure_says_so() {
    resume("players Ann Bob; jailed Ann 0; play").press("p").sees("$50 to leave jail").sees("Ann rolled");
    resume("players Ann Bob; jailed Ann 0; cash Ann 9; play").press("p").sees("that takes $50, and there is only $9");
    resume("players Ann Bob; jailed Ann 2; play; roll 4 6")
        .sees("After three tries, Ann had to pay")
        .sees("Free Parking");
}

#[test]
fn help_opens_at_the_current_topic_and_leaves_the_screen_as_it_was() {
    let mut game = resume("players Ann Bob; jailed Ann 0; play");
    let before = game.screen().clone();
    game.press("{F1}");
    snapshot!("monopoly-help", game);
    game.press("{Right}").sees("Help: Other Business").press("{Left}{Left}").sees("Help: Taxes").press("{Esc}");
    assert_eq!(game.screen(), &before);
}

#[test]
fn the_log_scrolls_back() {
    let deals: String = (1..=20).map(|sum| format!("; trade Ann ${sum} for Bob $0")).collect();
    let mut game = resume(&format!("players Ann Bob; play {deals}"));
    game.press("{F3}").sees("$20 in a deal").lacks("$1 in a deal").press(&"{Up}".repeat(9)).sees("$1 in a deal");
}
