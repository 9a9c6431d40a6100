//! A seat belongs to whoever took it, and a table lasts from one evening to the next.

use xtask::harness::cables::{self, CableLinks, Clock};
use xtask::harness::scripted::ScriptedProgram;

use super::{BOB, CY, HOST, Party};
use crate::monopoly::{disk_with, new_disk, program};

/// Ann hosts with the code "owl", and it is Bob's turn. The third machine is at its title page.
fn party_with_code() -> Party {
    let mut party = Party::new(&disk_with("players Ann Bob; play; roll 4 6; end"), 2, "owl");
    party.press(HOST, "{F5}1Ann\nl1");
    party.press(BOB, "{F6}1Bob\nowl\n");
    party.press(HOST, "s");
    party.at(BOB).sees("Bob, press Enter to roll");
    party
}

#[test]
fn a_name_gets_no_seat_without_the_hosts_yes() {
    let mut party = party_with_code();
    party.set_unplugged(BOB, true);
    party.press(CY, "{F6}1Bob\nowl\n").sees("ask the host for it").sees("You have no seat yet");
    party.press(CY, "/It is me\n");
    party.at(HOST).sees("A guest: It is me").sees("Waiting for Bob, who is not connected");
    party.press(HOST, "{Esc}i").sees("The code is owl.").sees("a guest wants it");
    party.press(HOST, "2g");
    party.at(CY).sees("Bob, press Enter to roll");

    // The old secret no longer holds the seat.
    party.set_unplugged(BOB, false);
    party.at(BOB).sees("Waiting for Bob to roll");
    party.at(CY).sees("Bob, press Enter to roll");
}

#[test]
fn a_secret_needs_no_code_and_works_before_the_host_has_noticed_the_drop() {
    let mut party = party_with_code();
    // Bob's disk goes into another machine, while the first one is still connected.
    party.disks[CY] = party.disks[BOB].clone();
    party.restart(CY);
    party.press(CY, "{F6}1bob\n");
    party.wait(20);
    party.at(CY).sees("Bob, press Enter to roll");
    party.at(BOB).sees("Waiting for Bob to roll");
}

#[test]
fn no_guest_is_sent_anothers_secret() {
    let mut party = party_with_code();
    party.press(CY, "{F6}1Cy\nowl\nw").sees("Waiting for Bob to roll");
    let keys = party.disks[BOB].get("MONOPLY.KEY").unwrap();
    let secret = u64::from_le_bytes(keys[keys.len() - 5 * 16 - 8..][..8].try_into().unwrap());
    let as_sent = postcard::to_slice(&secret, &mut [0; 10]).unwrap().to_vec();
    let has_secret = |bytes: Vec<u8>| bytes.windows(as_sent.len()).any(|window| window == as_sent);
    assert!(has_secret(party.host_plugs[0].traffic()), "Bob sends it to the host");
    assert!(!has_secret(party.plugs[1].traffic()));
}

#[test]
fn a_removed_guest_cannot_chat_or_come_back() {
    let mut party = party_with_code();
    party.press(HOST, "{Esc}i2x").sees("The code will change.");
    party.press(HOST, "y").sees("Waiting for Bob, who is not connected");
    party.at(BOB).sees("The host has removed you");
    party.press(BOB, "/Let me in\n").sees("was not sent");
    party.at(HOST).lacks("Let me in");
    party.restart(BOB);
    party.press(BOB, "{F6}1Bob\n").sees("The host has removed you");
    party.press(CY, "{F6}1Bob\nowl\n").sees("That is not the code");
}

#[test]
fn a_latecomer_watches_and_chats_until_it_is_removed() {
    let mut party = party_with_code();
    party.press(CY, "{F6}1Cy\nowl\n").sees("you can watch and chat");
    party.press(CY, "\n/Good luck\n").sees("Waiting for Bob to roll");
    party.at(BOB).sees("Cy: Good luck");
    party.press(BOB, "\n");
    party.at(CY).sees("Bob rolled");
    party.press(CY, "{F5}").sees("That is for a person whose turn it is");
    party.press(HOST, "{Esc}i").sees("Guests with no seat: 1");
    party.press(HOST, "wy");
    party.at(CY).sees("The host has removed you");
    party.at(BOB).lacks("removed");
}

#[test]
fn a_resumed_game_keeps_its_code_and_its_seats() {
    let mut party = Party::new(&new_disk(), 2, "owl");
    party.press(HOST, "{F5}1Ann\naDee\n");
    party.press(BOB, "{F6}1Bob\nowl\naEve\n");
    party.press(HOST, "s{Esc}sy ");
    party.at(BOB).sees("The host has saved the game");

    let mut links = CableLinks::new(party.host_plugs.clone());
    links.code = "new".into();
    party.machines[HOST] = ScriptedProgram::start_linked(&party.disks[HOST], links, program);
    party.restart(BOB);
    party.press(HOST, "{F5}1Ann\nl1");
    party.press(CY, "{F6}1Bob\nowl\n").sees("ask the host for it");
    party.press(CY, "{Esc}");
    party.press(BOB, "{F6}1Bob\n").sees("You have joined");
    party.at(HOST).lacks("not connected").sees("Dee at this keyboard");
    party.at(BOB).sees("Bob at this keyboard").sees("Eve at this keyboard");
}

#[test]
fn the_computer_keeps_a_seat_that_the_host_gave_it_when_the_game_is_resumed() {
    let mut party = Party::new(&new_disk(), 1, "");
    party.press(HOST, "{F5}1Ann\naDee\n");
    party.press(BOB, "{F6}1Bob\n");
    party.press(HOST, "s{Esc}l2ce");
    party.press(HOST, "{Esc}sy ");

    let links = CableLinks::new(party.host_plugs.clone());
    party.machines[HOST] = ScriptedProgram::start_linked(&party.disks[HOST], links, program);
    party.press(HOST, "{F5}1Ann\nl1").sees("Ann at this keyboard").sees("Dee").lacks("Dee at this keyboard");
}

#[test]
fn a_link_that_is_longer_than_a_row_is_shown_whole() {
    let mut links = CableLinks::new(cables::cable(&Clock::default(), 1).into_iter().take(1));
    links.link = format!("https://{}.example.org/#theend", "x".repeat(70));
    let mut host = ScriptedProgram::start_linked(&new_disk(), links, program);
    host.press("{F5}Ann\n").sees("too long for a square").sees("https://xxx").sees("/#theend");
}
