//! The link and the session go on under every page, and no move is lost when a link drops.

use game_night::machine::{TICKS_PER_SECOND, Ticks};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use xtask::harness::cables::Faults;
use xtask::harness::{keys, screen_player};

use super::{BOB, CY, HOST, Party};
use crate::monopoly::{disk_with, new_disk};

const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];
/// Long enough for a guest to call again and to get a snapshot.
const REJOINING_TIME: Ticks = 4 * TICKS_PER_SECOND;

/// The keys that open a page while a machine waits, and what must stay on the screen.
const PAGES: [(&str, &str); 11] = [
    ("{F6}", "With whom?"),
    ("{F1}", "Help: "),
    ("{F1}{Right}", "Help: "),
    ("{F3}", "What has happened"),
    ("{F5}", "'s estate"),
    ("{F7}", "Look around"),
    ("{F9}", "Turbo rules"),
    ("{F10}", "Whole groups"),
    ("{F10}\n", " owns"),
    ("/half a li", "half a li"),
    ("{Esc}", "The others play on"),
];
const HOSTS_PAGES: [(&str, &str); 4] = [
    ("{Esc}a", "Save in which slot?"),
    ("{Esc}a{F1}", "Help: "),
    ("{Esc}s", "stop it for everyone"),
    ("{Esc}i2", "Who should play for Bob?"),
];

/// The keys that prepare a move at one's own turn, the keys that make it, and the cash that it leaves.
const MOVES: [(&str, &str, &str); 6] = [
    ("{F5}m", "\n", "$1,530"),
    ("{F5}m{F1}", " \n", "$1,530"),
    ("om1\n", "y", "$1,530"),
    ("ob1\n2", "\n", "$1,400"),
    ("{F6}3125", "\n", "$1,375"),
    ("oh31175", "\n", "$1,425"),
];

/// Everyone owns something, and the machines before this one have had their turns.
fn party_at_turn_of(machine: usize) -> Party {
    let [first, second] = [[BOB, CY], [HOST, CY], [HOST, BOB]][machine].map(|other| NAMES[other]);
    let deeds = format!("own {} 1 3; own {first} 37; own {second} 39", NAMES[machine]);
    let turns = "; roll 4 6; end".repeat(machine);
    Party::resume(&disk_with(&format!("players Ann Bob Cy; {deeds}; play{turns}")), &["Bob", "Cy"])
}

fn below(random: &mut impl Rng, bound: u32) -> u32 {
    random.next_u32() % bound
}

impl Party {
    /// Ends a guest's connection at once, as a network can, and keeps it from calling again.
    pub(super) fn cut(&mut self, guest: usize) {
        self.plugs[guest - BOB].set_faults(Faults { is_unplugged: true, ..Faults::default() });
        self.plugs[guest - BOB].cut();
    }

    pub(super) fn mend(&mut self, guest: usize) {
        self.plugs[guest - BOB].set_faults(Faults::default());
        self.wait(REJOINING_TIME);
    }

    fn drop_and_rejoin(&mut self, guest: usize, random: &mut impl Rng) {
        self.cut(guest);
        self.wait(1 + below(random, 3 * TICKS_PER_SECOND));
        self.mend(guest);
    }

    /// Answers every question on a machine, and fails unless that includes a roll.
    fn play_turn(&mut self, machine: usize) {
        self.at(machine).sees("press Enter to roll");
        for _ in 0..20 {
            let Some(key) = screen_player::next_key(self.at(machine).screen()) else { return };
            self.press(machine, key);
        }
        panic!("the turn did not end:{:?}", self.at(machine).screen());
    }

    /// Returns the line below the board, which has everyone's cash.
    fn cash_line(&mut self, machine: usize) -> String {
        self.at(machine).screen().rows().pop().unwrap()
    }
}

#[test]
fn the_others_move_chat_drop_and_rejoin_under_each_page() {
    let mut random = Xoshiro128StarStar::seed_from_u64(1);
    let at_host = PAGES.iter().chain(&HOSTS_PAGES).map(|page| ([HOST, BOB, CY], page));
    let at_guest = PAGES.iter().map(|page| ([BOB, CY, HOST], page));
    for ([reader, first, second], (opening_keys, text)) in at_host.chain(at_guest) {
        let mut party = party_at_turn_of(first);
        party.press(reader, opening_keys).sees(text);

        party.press(first, "/Hello\n");
        party.at(second).sees(&format!("{}: Hello", NAMES[first]));
        party.at(reader).sees(&format!("{}: Hello", NAMES[first]));
        party.drop_and_rejoin(BOB + below(&mut random, 2) as usize, &mut random);
        party.play_turn(first);
        party.drop_and_rejoin(BOB + below(&mut random, 2) as usize, &mut random);
        party.play_turn(second);

        party.at(reader).sees(text).sees("The game is waiting for you.");
        for _ in 0..3 {
            if !party.at(reader).screen().says("press Enter to roll") {
                party.press(reader, "{Esc}");
            }
        }
        party.at(reader).sees("press Enter to roll");
        assert_eq!(
            [party.cash_line(first), party.cash_line(second)],
            [party.cash_line(reader), party.cash_line(reader)]
        );
    }
}

/// The link is cut before the last key, while the move is on its way, or while the host's reply is.
#[test]
fn a_move_is_made_exactly_once_whenever_the_link_drops() {
    let mut random = Xoshiro128StarStar::seed_from_u64(2);
    for (mover, guest) in [(BOB, BOB), (HOST, CY)] {
        for (preparing_keys, final_keys, cash) in MOVES {
            for ticks_before_cut in [None, Some(0), Some(1), Some(2), Some(3)] {
                let mut party = party_at_turn_of(mover);
                party.press(mover, preparing_keys);
                party.press(CY, "/Hurry\n");
                party.drop_and_rejoin(guest, &mut random);

                if ticks_before_cut.is_none() {
                    party.cut(guest);
                    party.wait(2 * TICKS_PER_SECOND);
                }
                party.at(mover).type_ahead(keys::parse(final_keys));
                if let Some(ticks) = ticks_before_cut {
                    party.wait(ticks);
                    party.cut(guest);
                }
                party.wait(below(&mut random, 2 * TICKS_PER_SECOND));
                party.mend(guest);
                if party.at(CY).screen().says("what do you say to") {
                    party.press(CY, "a");
                }
                for machine in [HOST, BOB, CY] {
                    party.at(machine).sees(&format!("{} {cash}", NAMES[mover])).lacks("what do you say to");
                }
            }
        }
    }
}

#[test]
fn a_guest_is_told_that_its_move_is_kept_and_why_a_late_one_is_not_made() {
    let mut party = party_at_turn_of(BOB);
    party.press(BOB, "{Esc}e");
    party.cut(BOB);
    party.press(BOB, "y").sees("Your move will be sent.");
    party.press(HOST, "{Esc}i2t{Esc}l2ry");
    party.mend(BOB);
    party.at(BOB).sees("That was not done, because the game has moved on.");
}

#[test]
fn a_plan_outlasts_the_debt_that_it_was_made_for() {
    let mut party = Party::with_bob("players Ann Bob; cash Ann 1; own Ann 39; own Bob 3; play; roll 1 2");
    party.press(HOST, "a");
    party.press(BOB, "fy").sees("Waiting for Ann to end the turn.");
    party.at(HOST).sees("Ann's estate");
    party.press(HOST, "\n").sees("Ann $201");
}

#[test]
fn a_guest_rejoins_while_the_host_reads_the_final_pages() {
    let mut party = Party::with_bob("players Ann Bob; cash Bob 1; own Ann 3; play; roll 4 6; end; roll 1 2");
    party.press(BOB, "dy ").sees("Ann wins");
    party.wait(REJOINING_TIME);
    party.press(HOST, "c").sees("Page 2 of 4");
    party.restart(BOB);
    party.press(BOB, "{F6}1Bob\n");
    party.wait(REJOINING_TIME);
    party.at(BOB).sees("Ann wins");
    party.at(HOST).sees("Page 2 of 4");
}

#[test]
fn guests_join_under_the_lobbys_pages_and_undo_nothing_there() {
    let mut party = Party::new(&new_disk(), 2, "");
    party.press(HOST, "{F5}1Ann\naDe");
    party.press(BOB, "{F6}1Bob\n").sees("You have joined");
    party.press(HOST, "e\n{End}{Left}");
    party.press(CY, "{F6}1Cy\n").sees("Dee");
    party.press(HOST, "\n").sees("Options for new games");
    party.press(BOB, "aEve\n");
    party.at(CY).sees("Eve");
}

#[test]
fn the_host_saves_a_guests_move_while_it_reads_a_page() {
    let disk = disk_with("players Ann Bob; play; roll 4 6; end");
    let mut party = Party::resume(&disk, &["Bob"]);
    party.press(HOST, "{F1}");
    party.press(BOB, "\n");
    party.at(HOST).sees("Help: ");
    let saved = crate::monopoly::saved_game(&disk, "MONOPLY.AU1");
    assert_ne!(saved.position(), crate::monopoly::saved_game(&disk, "MONOPLY.GAM").position());
}
