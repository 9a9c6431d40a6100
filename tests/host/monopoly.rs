//! Turbo Monopoly, and ways to set a game up for its tests.

mod auctions;
mod autosave;
mod boards;
mod business;
mod characters;
mod clicks;
mod computers;
mod deal_pages;
mod debts;
mod endings;
mod family;
mod following;
mod lines_of_play;
mod linked;
mod manners;
mod menus;
mod notation;
mod options;
mod pace;
mod properties;
mod random_keys;
mod saves;
mod scenarios;
mod session;
mod slots;
mod spanish;
mod tables;
mod turns;

use game_night::games::monopoly::session::game::Game;
use game_night::machine::Machine;
use game_night::storage::records;
use xtask::harness::scripted::{Disk, ScriptedProgram};

const SAVE: &str = "MONOPLY.GAM";

fn program(machine: &mut dyn Machine) {
    game_night::games::monopoly::run(machine, None);
}

fn start(disk: &Disk) -> ScriptedProgram {
    ScriptedProgram::start(disk, program)
}

fn new_disk() -> Disk {
    let disk = Disk::with_assets();
    disk.put("GAMES.CFG", "SEED=1\nANIMATION=OFF");
    disk
}

/// Returns the game at the end of a scenario, which has `;` between its lines.
fn scenario_game(scenario: &str) -> Game {
    xtask::monopoly::referee::play(&scenario.replace(';', "\n")).unwrap()
}

/// Returns a disk whose saved game is the end of a scenario.
fn disk_with(scenario: &str) -> Disk {
    let mut disk = new_disk();
    records::store(&mut disk, SAVE, 1, &scenario_game(scenario)).unwrap();
    disk
}

/// Resumes a scenario, and clears the message that says so.
fn resume(scenario: &str) -> ScriptedProgram {
    let mut session = start(&disk_with(scenario));
    session.press("y{F3}{Esc}");
    session
}

fn saved_game(disk: &Disk, name: &str) -> Game {
    let mut saved = Game::default();
    records::load(&mut disk.clone(), name, &mut saved).unwrap();
    saved.saved_at = None;
    saved
}

/// Four players, well into a game.
const MIDDLE: &str = "players Ann Bob Cy Dee; pot 325; cash Ann 1240; cash Bob 310; cash Cy 1020; cash Dee 702;\
    own Ann 5 15 16 18 19; own Bob 1 3 25 32 39; own Cy 6 21 23 24; own Dee 9 11 28 37; mortgaged 5 28 32;\
    houses 16 3; houses 18 3; houses 19 4; houses 1 2; houses 3 3; houses 21 5; houses 23 4; houses 24 4;\
    at Ann 19; jailed Bob 1; at Cy 19; at Dee 24; play";

/// The bank has one house left, and both players could build.
const SHORTAGE: &str = "rules official; players Ann Bob; own Ann 1 3 6 8 9 11 13 14 37 39; own Bob 16 18 19; houses 1 4;\
    houses 3 4; houses 6 4; houses 8 4; houses 9 4; houses 11 4; houses 13 4; houses 14 3; play";
