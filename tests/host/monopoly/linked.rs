//! Linked games on the screens, between machines in memory.

mod pages;
mod play;
mod protocol;
mod seats;
mod trouble;
mod version;
mod waiting;

use game_night::link::SILENCE_LIMIT;
use game_night::machine::Ticks;
use xtask::harness::cables::{self, CableLinks, Clock, Faults, Plug};
use xtask::harness::keys;
use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::{disk_with, new_disk, program};
use crate::snapshot;

const HOST: usize = 0;
const BOB: usize = 1;
const CY: usize = 2;
/// Long enough for a snapshot to cross a cable.
const SETTLING_TIME: Ticks = 16;

/// A host and its guests, each at Monopoly's title page to begin with.
struct Party {
    clock: Clock,
    machines: Vec<ScriptedProgram>,
    disks: Vec<Disk>,
    /// The guests' ends of their cables.
    plugs: Vec<Plug>,
    host_plugs: Vec<Plug>,
}

impl Party {
    fn new(host_disk: &Disk, guest_count: usize, code: &str) -> Self {
        let clock = Clock::default();
        let (host_plugs, plugs): (Vec<_>, Vec<_>) =
            (0..guest_count as u64).map(|seed| cables::cable(&clock, seed).into()).unzip();
        let mut links = CableLinks::new(host_plugs.clone());
        links.code = code.into();
        let mut machines = vec![ScriptedProgram::start_linked(host_disk, links, program)];
        let disks: Vec<Disk> = [host_disk.clone()].into_iter().chain(plugs.iter().map(|_| new_disk())).collect();
        machines.extend(plugs.iter().zip(&disks[BOB..]).map(|(plug, disk)| start_guest(plug, disk)));
        Self { clock, machines, disks, plugs, host_plugs }
    }

    /// Ann hosts a game that is on her disk, and the guests join it by their names.
    fn resume(disk: &Disk, guests: &[&str]) -> Self {
        let mut party = Self::new(disk, guests.len(), "");
        party.press(HOST, "{F5}1Ann\nl1");
        for (machine, name) in (BOB..).zip(guests) {
            party.press(machine, &format!("{{F6}}1{name}\n"));
        }
        party.press(HOST, "s{F3}{Esc}");
        party
    }

    fn with_bob(scenario: &str) -> Self {
        Self::resume(&disk_with(scenario), &["Bob"])
    }

    fn wait(&mut self, ticks: Ticks) {
        for _ in 0..ticks {
            self.clock.tick();
            self.machines.iter_mut().for_each(ScriptedProgram::tick);
        }
    }

    /// Presses each key once every machine has finished with the one before.
    fn press(&mut self, machine: usize, script: &str) -> &mut ScriptedProgram {
        for key in keys::parse(script) {
            self.machines[machine].type_ahead(vec![key]);
            self.wait(SETTLING_TIME);
        }
        self.at(machine)
    }

    fn at(&mut self, machine: usize) -> &mut ScriptedProgram {
        &mut self.machines[machine]
    }

    /// Pulls a guest's cable out or puts it back, and waits until both ends have noticed.
    fn set_unplugged(&mut self, guest: usize, is_unplugged: bool) {
        self.plugs[guest - BOB].set_faults(Faults { is_unplugged, ..Faults::default() });
        self.wait(SILENCE_LIMIT + SETTLING_TIME);
    }

    /// Switches a guest off and on again.
    fn restart(&mut self, guest: usize) {
        self.machines[guest] = start_guest(&self.plugs[guest - BOB], &self.disks[guest]);
    }
}

fn start_guest(plug: &Plug, disk: &Disk) -> ScriptedProgram {
    ScriptedProgram::start_linked(disk, CableLinks::new([plug.clone()]), program)
}

#[test]
fn the_host_gathers_people_guests_and_computers() {
    let mut party = Party::new(&new_disk(), 1, "");
    snapshot!("monopoly-link-port", party.press(HOST, "{F5}"));
    party.press(HOST, "1Ann\ns").sees("A game needs two players");
    party.press(BOB, "{F6}1ann\n").sees("That name has a seat already").sees("You have no seat yet");
    party.press(BOB, "aBob\naDee\n");
    party.press(HOST, "aEve\nch");
    snapshot!("monopoly-link-host", party.at(HOST));
    snapshot!("monopoly-link-guest", party.at(BOB));

    party.press(HOST, "p3r").lacks("Dee");
    party.at(BOB).lacks("Dee").sees("Eve");
    party.press(BOB, "/Ready!\n");
    party.at(HOST).sees("Bob: Ready!");
    party.press(HOST, "oo{Esc}").sees("Official rules");
    party.press(HOST, "s").sees("Ann, press Enter to roll");
    party.at(BOB).sees("Waiting for Ann to roll.");
    party.press(BOB, "{F9}").sees("Official rules");
}

#[test]
fn a_ninth_player_is_refused() {
    let mut party = Party::new(&new_disk(), 1, "");
    party.press(HOST, &format!("{{F5}}1Ann\n{}c", "ce".repeat(7))).sees("All eight seats are taken");
    party.press(BOB, "{F6}1Bob\n").sees("All eight seats are taken");
}

#[test]
fn a_guest_learns_nothing_until_it_gives_the_code() {
    let mut party = Party::new(&new_disk(), 1, "owl");
    party.press(HOST, "{F5}1Annabel\n");
    party.press(BOB, "{F6}1Bob\n").sees("This game has a code");
    party.press(BOB, "cat\n").sees("That is not the code");
    party.at(HOST).lacks("Bob");
    let has_heard_name = |party: &Party| party.plugs[0].traffic().windows(7).any(|bytes| bytes == b"Annabel");
    assert!(!has_heard_name(&party));
    party.press(BOB, "owl\n").sees("You have joined");
    assert!(has_heard_name(&party));
}

#[test]
fn the_serial_console_keeps_its_port() {
    let disk = new_disk();
    disk.put("GAMES.CFG", "SERIAL=ON");
    let mut party = Party::new(&disk, 1, "");
    party.press(HOST, "{F5}1").sees("The serial console is on COM1, and a link cannot share it.");
    party.press(HOST, "2").sees("no such serial port");
    party.press(HOST, "{Esc}").sees("(H)all of fame");
}

#[test]
fn a_guest_is_told_why_no_host_answers() {
    let mut party = Party::new(&new_disk(), 1, "");
    party.press(BOB, "{F6}1Bob\n").sees("Calling the host");
    party.wait(SILENCE_LIMIT);
    party.at(BOB).sees("The host does not answer. Check the connection");
    party.press(HOST, "{F6}1Ann\n");
    party.wait(SILENCE_LIMIT);
    party.at(BOB).sees("One of you must host");

    party.press(HOST, "{Esc}{F5}1Ann\n");
    party.wait(SILENCE_LIMIT);
    party.at(BOB).sees("You have joined");
    party.press(HOST, "{Esc}y").sees("(H)all of fame");
    party.at(BOB).sees("The host has left");
}
