//! Player in Trouble.

use std::collections::BTreeSet;

use super::{disk_with, resume, start};
use crate::snapshot;

const OWES_RENT: &str = "players Ann Bob Cy; cash Ann 10; at Ann 36; own Ann 1 5; own Bob 39; play; roll 1 2";

#[test]
fn the_corner_counts_down_to_the_debt_and_the_surplus_is_kept() {
    let mut game = resume(OWES_RENT);
    snapshot!("monopoly-trouble", game);
    game.press("c")
        .sees("You do not have enough cash yet")
        .press("m")
        .sees("Needs $40")
        .press("1\ny")
        .sees("Needs $10");
    game.press("m")
        .lacks("Mediterranean")
        .press("1\ny")
        .sees("now has enough to pay")
        .press("\n")
        .sees("Ann $90")
        .sees("Bob $1,550");
}

#[test]
fn only_the_creditor_is_asked_whether_a_deal_settles_it() {
    let mut game = resume(OWES_RENT);
    game.press("h3").lacks("Declare debt paid").press("125\ny").sees("Player in Trouble");
    game.press("h2211\nny")
        .sees("Bob, did that transaction satisfy Ann's debt of $50")
        .press("n")
        .sees("Player in Trouble");
    game.press("h2211\nnyy")
        .sees("Bob said that Ann need not pay the $50.")
        .sees("Ann $15")
        .sees("Conduct other business");
}

#[test]
fn rent_can_be_declared_paid_but_a_tax_cannot() {
    resume(OWES_RENT).press("h24").sees("Bob, do you let Ann off the $50").press("y").sees("Conduct other business");
    let mut game = resume("players Ann Bob; cash Ann 10; at Ann 35; play; roll 1 2");
    game.press("h").lacks("Declare debt paid").press("125\ny").sees("Player in Trouble").sees("Needs $60");
}

#[test]
fn prayer_is_varied_and_brings_nothing() {
    let mut game = resume(OWES_RENT);
    let before = game.screen().clone();
    let answers: BTreeSet<String> = (0..10)
        .map(|_| [game.press("p").screen().to_string(), game.press("\n").screen().to_string()].concat())
        .collect();
    assert_eq!(answers.len(), 10);
    assert_eq!(game.screen(), &before);
}

#[test]
fn bankruptcy_is_confirmed_shown_and_removes_the_players_cash() {
    let mut game = resume(OWES_RENT);
    game.press("d").sees("You could still pay").press("\n").sees("Player in Trouble").press("dy");
    snapshot!("monopoly-bankrupt", game);
    let notes: Vec<u16> = game.tones.iter().flatten().copied().collect();
    assert_eq!(notes, [233, 233, 233, 233, 277, 262, 262, 233, 233, 220, 233]);
    assert_eq!(game.tones.last(), Some(&None));
    game.press(" ").sees("Bob, press Enter").lacks("Ann $");
}

#[test]
fn with_sound_off_there_is_no_dirge() {
    let disk = disk_with(OWES_RENT);
    disk.put("GAMES.CFG", "SOUND=OFF");
    assert_eq!(start(&disk).press("ydy").sees("R.I.P.").tones, []);
}

#[test]
fn the_bank_auctions_a_bankrupts_deeds() {
    let mut game = resume("players Ann Bob Cy; cash Ann 0; at Ann 35; own Ann 1 3; mortgaged 1 3; play; roll 1 2");
    game.press("dy ")
        .sees("Bid aloud for Mediterranean")
        .press("{Esc}{F2}")
        .sees("Saved in")
        .press("\n9\n")
        .lacks("(1) Ann");
    game.press("3y").sees("Bid aloud for Baltic").press("ny").sees("Bob, press Enter");
}

#[test]
fn the_last_bankruptcy_ends_the_game_with_a_tally() {
    let mut game = resume("players Ann Bob; cash Ann 10; at Ann 36; own Bob 39; play; roll 1 2");
    game.press("dy ");
    snapshot!("monopoly-winner", game);
    assert!(game.press("q").has_ended());
    resume(OWES_RENT).press("eyn").sees("Bob wins!");
}
