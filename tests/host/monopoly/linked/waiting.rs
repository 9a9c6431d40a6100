//! Business that a player does while waiting for another machine.

use xtask::harness::keys;

use super::{BOB, CY, HOST, Party};
use crate::monopoly::disk_with;

const ANN_IS_BUYING: &str = "players Ann Bob; own Ann 39; own Bob 6 8 9; play; roll 1 2";

#[test]
fn a_plan_is_carried_out_at_the_next_point_where_the_rules_allow_it() {
    let mut party = Party::with_bob(ANN_IS_BUYING);
    party.press(BOB, "{F5}+\n").sees("as soon as the rules allow").sees("Bob $1,500");
    party.at(HOST).sees("Buy Baltic Avenue");
    party.press(HOST, "y").sees("Bob $1,450").sees("Conduct other business");
}

#[test]
fn an_offer_waits_for_an_auction_and_can_be_taken_back() {
    let mut party = Party::with_bob(ANN_IS_BUYING);
    party.press(BOB, "{F6}100\n{F6}").sees("Take it back (Y/N)?");
    party.press(BOB, "y200{Tab}{Down} \n");
    party.press(HOST, "n");
    party.press(BOB, "p");
    party.press(HOST, "p").sees("Bob gives $200").sees("Ann, what do you say to Bob?");
    party.press(HOST, "a").sees("Ann $1,700").sees("Conduct other business");
}

#[test]
fn the_host_does_business_in_a_guests_turn() {
    let mut party = Party::with_bob("players Ann Bob; own Ann 39; play; roll 4 6; end");
    party.press(HOST, "{F5}m\n").sees("Ann $1,700");
    party.at(BOB).sees("Ann $1,700").sees("Bob, press Enter to roll");
}

#[test]
fn business_that_crosses_a_roll_on_the_cable_is_still_done_once() {
    let mut party = Party::with_bob("players Ann Bob; own Bob 39; at Ann 1; play");
    party.press(BOB, "{F5}m");
    party.at(HOST).type_ahead(keys::parse("\n"));
    party.at(BOB).type_ahead(keys::parse("\n"));
    party.wait(30);
    party.at(HOST).sees("Buy ").sees("Bob $1,500");
    party.press(HOST, "y").sees("Bob $1,700");
}

#[test]
fn a_plan_waits_for_an_offer_that_came_while_it_was_being_made() {
    let disk = disk_with("players Ann Bob Cy; own Ann 39; play");
    let mut party = Party::resume(&disk, &["Bob", "Cy"]);
    party.press(HOST, "{F5}m");
    party.press(BOB, "{F6}350\n");
    party.press(HOST, "\n").sees("as soon as the rules allow");
    party.press(CY, "r");
    party.at(HOST).sees("Ann $1,700");
}

#[test]
fn a_plan_does_not_undo_a_deal_that_came_before_it() {
    let mut party = Party::with_bob("players Ann Bob; cash Ann 1; own Ann 39; mortgaged 39; own Bob 3; play; roll 1 2");
    party.press(BOB, "{F5}m\n");
    party.press(HOST, "{F6}{Down} {Tab}10\n");
    party.press(BOB, "a");
    party.press(HOST, "c");
    party.at(BOB).sees("because the game has moved on").sees("Bob $1,494");
}
