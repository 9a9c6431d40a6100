//! Links that drop, and guests that come back.

use game_night::games::monopoly::save::Slot;
use game_night::machine::Key;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use xtask::harness::keys;

use super::{BOB, CY, HOST, Party};
use crate::monopoly::{MIDDLE, SAVE, disk_with, saved_game, start};
use crate::snapshot;

const BOBS_TURN: &str = "players Ann Bob; own Ann 39; own Bob 1; play; roll 4 6; end";

#[test]
fn an_offer_survives_a_pulled_cable_and_a_restart() {
    let disk = disk_with("players Ann Bob Cy; own Bob 1; play");
    let mut party = Party::resume(&disk, &["Bob", "Cy"]);
    party.press(HOST, "{F6}270{Tab}{Down} \n");
    party.set_unplugged(BOB, true);
    party.at(BOB).sees("The host does not answer");
    party.at(CY).sees("No longer connected: Bob.").sees("Waiting for Bob, who is not connected.");
    snapshot!("monopoly-link-lost", party.at(HOST));
    party.set_unplugged(BOB, false);
    party.at(BOB).sees("Bob, what do you say to Ann?");

    party.restart(BOB);
    party.press(BOB, "{F6}1bob\n");
    party.wait(40);
    party.at(CY).sees("Back in the game: Bob.");
    party.press(BOB, "a").sees("Bob $1,570");
    party.at(HOST).sees("Ann, press Enter to roll").sees("Ann $1,430");
}

#[test]
fn the_host_plays_a_lost_seat_and_gives_it_back() {
    let mut party = Party::with_bob(BOBS_TURN);
    party.press(BOB, "{Esc}sy");
    assert!(party.at(BOB).has_ended());
    snapshot!("monopoly-link-players", party.press(HOST, "{Esc}i2"));
    party.press(HOST, "t").sees("Bob, press Enter to roll");

    party.restart(BOB);
    party.press(BOB, "{F6}1Bob\n").sees("ask the host for it");
    party.at(HOST).sees("A guest asks to play for Bob.");
    party.press(HOST, "{Esc}i2g").sees("Waiting for Bob to roll.");
    party.at(BOB).sees("Bob, press Enter to roll");
}

#[test]
fn a_guest_whose_seat_is_taken_while_it_trades_just_watches() {
    let mut party = Party::with_bob(BOBS_TURN);
    party.press(BOB, "{F6}100");
    party.press(HOST, "{Esc}i2t");
    party.press(BOB, "\n").sees("Waiting for Bob to roll.");
    party.at(HOST).sees("Bob, press Enter to roll");
}

#[test]
fn the_hosts_save_goes_on_at_one_keyboard() {
    let disk = disk_with("players Ann Bob; play; roll 4 6; end; roll 1 2");
    let mut party = Party::resume(&disk, &["Bob"]);
    party.press(BOB, "yn");
    assert_eq!(saved_game(&disk, &Slot::AUTOSAVES[0].file()).position().round(), 2);
    party.press(HOST, "{Esc}sy ");
    assert!(party.at(HOST).has_ended());
    party.at(BOB).sees("The host has saved the game");
    assert_eq!(saved_game(&disk, SAVE).position().round(), 2);

    start(&disk).press("y").sees("Ann, press Enter to roll").sees("Bob $1,440");
}

#[test]
fn random_keys_on_three_machines_crash_none() {
    let letters = "abcdefghiklmnoprtuy123 /\n\n\n\n\n\n".chars().flat_map(|letter| keys::parse(&letter.to_string()));
    let keys: Vec<Key> = letters.chain(keys::special()).chain([Key::Escape; 3]).collect();
    for seed in 0..3 {
        let mut random = Xoshiro128StarStar::seed_from_u64(seed);
        let mut party = Party::resume(&disk_with(MIDDLE), &["Bob", "Cy"]);
        party.press(HOST, "{Esc}i4cn");
        for _ in 0..800 {
            let machine = random.next_u32() as usize % party.machines.len();
            if !party.at(machine).has_ended() {
                party.at(machine).type_ahead(vec![keys[random.next_u32() as usize % keys.len()]]);
            } else if machine != HOST {
                party.restart(machine);
                party.press(machine, if machine == BOB { "{F6}1Bob\n" } else { "{F6}1Cy\n" });
            }
            party.wait(random.next_u32() % 3);
        }
        assert!(party.plugs.iter().all(|plug| !plug.traffic().is_empty()));
    }
}
