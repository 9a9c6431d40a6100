//! Each part of a game, when its players are at different machines.

use game_night::machine::{TICKS_PER_MINUTE, TICKS_PER_SECOND};
use xtask::harness::screen_player;

use super::{BOB, CY, HOST, Party};
use crate::monopoly::{SHORTAGE, disk_with, new_disk};
use crate::snapshot;

const BOBS_TURN: &str = "players Ann Bob; own Ann 39; own Bob 1; play; roll 4 6; end";

/// Plays until every machine shows the same final tally.
fn play_to_the_end(party: &mut Party) {
    for _ in 0..1000 {
        if party.machines.iter().all(|machine| screen_player::is_over(machine.screen())) {
            // A key clears any message.
            let tallies: Vec<_> =
                party.machines.iter_mut().map(|machine| machine.press("{Home}").screen().clone()).collect();
            assert!(tallies.iter().all(|tally| *tally == tallies[HOST]), "{tallies:?}");
            return;
        }
        for machine in 0..party.machines.len() {
            if let Some(key) = screen_player::next_key(party.at(machine).screen()) {
                party.at(machine).press(key);
            }
            party.wait(2);
        }
    }
    panic!("the game did not end:{:?}{:?}", party.machines[HOST].screen(), party.machines[BOB].screen());
}

#[test]
fn three_machines_and_a_computer_play_a_game_and_a_rematch() {
    let mut party = Party::new(&new_disk(), 2, "");
    party.press(HOST, "{F5}1Ann\non6\n{Esc}");
    party.press(BOB, "{F6}1Bob\naDee\n");
    party.press(CY, "{F6}1Cy\n");
    party.press(HOST, "cns");
    play_to_the_end(&mut party);

    party.press(BOB, "r").sees("Waiting for the host to start");
    party.press(HOST, "r").sees("Press S when everyone is here");
    party.press(HOST, "s").sees("Ann, press Enter to roll");
    party.at(BOB).sees("Waiting for Ann to roll").sees("Round 1/6");
    party.press(CY, "r").sees("Waiting for Ann to roll").sees("Round 1/6");
}

#[test]
fn an_auction_is_bid_in_turn_on_both_screens() {
    let mut party = Party::with_bob("players Ann Bob; play; roll 1 2");
    party.at(BOB).sees("Waiting for Ann to buy it or not.");
    party.press(HOST, "n");
    snapshot!("monopoly-link-auction", party.at(HOST));
    // Only the player who started it could call it off.
    party.press(BOB, "{Esc}").sees("Do you pass (Y/N)?").lacks("Someone has bid");
    party.press(BOB, "nt9999\n").sees("Bob, the least bid is $1.").sees("$9,999");
    party.press(BOB, "2").sees("Waiting for Ann to bid.");
    party.press(HOST, "p").sees("Conduct other business").sees("Bob $1,490");
    party.at(BOB).sees("Bob $1,490");
}

#[test]
fn a_guests_offer_is_refused_countered_and_accepted() {
    let mut party = Party::with_bob(BOBS_TURN);
    party.press(BOB, "{F6}100{Tab}{Down} \n");
    snapshot!("monopoly-link-offer", party.at(BOB));
    party.press(HOST, "r").sees("Waiting for Bob to roll.");
    party.at(BOB).sees("Ann says no to the deal.").sees("Bob gives");
    party.press(BOB, "\n");
    party.press(HOST, "c{Tab}450\n").sees("Waiting for Bob to answer.");
    party.press(BOB, "a").sees("Bob, press Enter to roll").sees("Bob $1,050");
    party.at(HOST).sees("Ann $1,950");
}

#[test]
fn a_horsetrade_needs_the_other_machines_answer() {
    let mut party = Party::with_bob(BOBS_TURN);
    party.press(BOB, "oh12500\n").sees("Waiting for Ann to answer.").lacks("both agree");
    party.press(HOST, "r").sees("Ann $1,500");
}

#[test]
fn a_computer_at_the_host_tells_only_the_guest_why_it_refuses() {
    let disk = disk_with("players Ann Bob Cy; cash Bob 5; own Cy 37 39; play; roll 4 6; end");
    let mut party = Party::resume(&disk, &["Bob"]);
    party.press(HOST, "{Esc}i3cn");
    party.press(BOB, "{F6}3{Tab}{Down} \n").sees("Cy says no");
    party.at(HOST).lacks("says no");
}

#[test]
fn a_guest_pays_a_debt_out_of_turn() {
    let mut party = Party::with_bob("players Ann Bob; cash Bob 5; own Bob 39; top chest 12; at Ann 39; play; roll 1 2");
    party.at(HOST).sees("Ann's turn").sees("Waiting for Bob to pay.");
    party.press(BOB, "a\nc").sees("Waiting for Ann to end the turn.");
    party.at(HOST).sees("Conduct other business");
}

#[test]
fn only_the_creditors_machine_can_forgive_a_debt() {
    let mut party = Party::with_bob("players Ann Bob; cash Ann 1; own Bob 3; play; roll 1 2");
    party.press(HOST, "h").lacks("Declare debt paid");
    party.press(HOST, "{Esc}");
    party.press(BOB, "fy");
    party.at(HOST).sees("Conduct other business").sees("Ann $1 ");
}

#[test]
fn a_guest_bids_for_the_last_house() {
    let mut party = Party::with_bob(SHORTAGE);
    party.press(HOST, "ob8\n1\n").sees("Waiting for Bob");
    party.press(BOB, "y1");
    party.press(HOST, "p");
    party.press(BOB, "1\n").sees("Bob $1,400");
    party.at(HOST).sees("Bob $1,400");
}

#[test]
fn ending_early_needs_every_machines_consent() {
    let mut party = Party::with_bob(BOBS_TURN);
    party.press(BOB, "{Esc}ey").sees("Waiting for Ann to vote on ending.");
    party.press(HOST, "n");
    party.at(BOB).sees("Ann says no to ending the game.");
    party.press(BOB, "{Esc}ey");
    party.press(HOST, "y").sees("Ann wins").lacks("Play on");
    party.at(BOB).sees("Ann wins");
}

#[test]
fn the_hosts_clock_ends_a_timed_game() {
    let mut party = Party::new(&new_disk(), 1, "");
    party.press(HOST, "{F5}1Ann\nop1\n{Esc}");
    party.press(BOB, "{F6}1Bob\n");
    party.press(HOST, "s");
    party.at(BOB).sees("0:59 left");
    party.wait(TICKS_PER_MINUTE);
    party.at(BOB).sees("Time is up");
    play_to_the_end(&mut party);
    party.at(BOB).sees("Round 1 ");
}

#[test]
fn nothing_can_be_undone_and_only_the_host_saves() {
    let mut party = Party::with_bob("players Ann Bob; play; roll 4 6; end; roll 1 2");
    party.press(BOB, "y").lacks("Undo").lacks("Save");
    party.press(BOB, "y").sees("Other Business").sees("(S)top playing").lacks("Save");
    party.press(BOB, "{Esc}");
    party.press(BOB, "{F4}").sees("Nothing can be undone in a linked game.");
    party.press(BOB, "{F2}").sees("The host keeps this game");
    party.press(HOST, "{Esc}k").sees("Saved in MONOPLY.GAM.");
}

#[test]
fn the_game_goes_on_behind_a_page_and_a_sound_marks_the_turn() {
    let disk = disk_with("players Ann Bob Cy; play; roll 4 6; end; roll 4 6");
    let mut party = Party::resume(&disk, &["Bob"]);
    party.press(HOST, "{Esc}i3ce{F7}{Left}").sees("Look around").sees("Connecticut");
    snapshot!("monopoly-link-chat", party.press(BOB, "/Your go, Cy"));
    party.press(BOB, "\n");
    party.at(HOST).sees("Bob: Your go, Cy").tones.clear();
    party.press(BOB, "n{F3}");
    party.wait(200);
    party.at(BOB).sees("What has happened").sees("Cy rolled");
    party.at(HOST).sees("Connecticut");
    // The tune ends on E6.
    assert_eq!(party.at(HOST).tones.iter().flatten().last(), Some(&1319));
    party.press(HOST, "{Esc}");
    assert!(screen_player::next_key(party.at(HOST).screen()).is_some());
}

#[test]
fn the_hosts_switch_for_quick_turns_reaches_its_guests() {
    for (hosts_keys, afterward) in [("", "Conduct other business"), ("{Esc}qc", "Waiting for Ann to roll")] {
        let mut party = Party::with_bob("players Ann Bob; play; roll 4 6; end; roll 1 2");
        party.press(HOST, hosts_keys);
        party.press(BOB, "y");
        party.wait(3 * TICKS_PER_SECOND);
        party.at(BOB).sees(afterward);
    }
}
