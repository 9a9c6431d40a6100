//! An auction cannot be backed out of after its first bid, by any route.

use xtask::harness::scripted::{Disk, ScriptedProgram};

use super::{SAVE, SHORTAGE, disk_with, new_disk, resume, start};

/// Starts the program, presses some keys and stops it dead. Returns the program, restarted on its autosave.
fn interrupt_and_resume(disk: &Disk, keys: &str) -> ScriptedProgram {
    start(disk).press(keys);
    let mut game = start(disk);
    game.press("y").sees("Resumed the autosave");
    game
}

fn disk_with_seed_6() -> Disk {
    let disk = new_disk();
    disk.put("GAMES.CFG", "SEED=6\nANIMATION=OFF");
    disk
}

/// Starts a game against a hard computer, declines Reading Railroad and bids $150.
const BID_150: &str = "n2Ann\n{Tab}hn\nnt150\n";

#[test]
fn escape_after_a_bid_only_offers_to_pass() {
    let mut game = start(&disk_with_seed_6());
    game.press(BID_150).sees("Auction of Reading Railroad").sees("bids $170");
    game.press("{Esc}").sees("the auction must go on").press("n").sees("the least bid is $171");
    game.press("{Esc}y").sees("won Reading Railroad at auction for $170");
    game.press("y").sees("Other Business").sees("Ann $1,500").press("r").sees("Ann owns no properties");
}

#[test]
fn undo_saving_and_the_pause_menu_are_out_of_reach_until_it_is_over() {
    let disk = disk_with_seed_6();
    let mut game = start(&disk);
    game.press(BID_150);
    let files = disk.contents();
    for key in ["{F4}", "{F2}", "{Esc}{Esc}"] {
        game.press(key).sees("bids $170").lacks("Paused");
    }
    assert_eq!(disk.contents(), files);
    game.press("p{F4}").sees("Nothing to undo").lacks("Buy Reading Railroad");
}

#[test]
fn an_interrupted_game_resumes_at_the_same_bid() {
    let mut game = interrupt_and_resume(&disk_with_seed_6(), BID_150);
    game.sees("bids $170").sees("Ann, the least bid is $171");
    game.press("{Esc}").lacks("Call off").press("y").sees("won Reading Railroad at auction for $170");
}

#[test]
fn an_interruption_neither_frees_the_highest_bidder_nor_readmits_one_who_passed() {
    let disk = disk_with("players Ann Bob Cy; play; roll 1 2");
    let mut game = interrupt_and_resume(&disk, "yntpt900\n");
    game.sees("Cy bids $900").sees("passed").press("p").sees("Cy won Baltic Avenue at auction for $900");
}

#[test]
fn the_auction_of_a_house_survives_an_interruption_too() {
    let bidding = "yob10\n1\ny1t250\n";
    let mut game = interrupt_and_resume(&disk_with(SHORTAGE), bidding);
    game.sees("Ann bids $250").press("p1\n").sees("Ann paid $250:");
    let mut game = interrupt_and_resume(&disk_with(SHORTAGE), &format!("{bidding}p"));
    game.sees("Where, Ann?").press("{Esc}").sees("Ann paid $250:");
}

#[test]
fn before_the_first_bid_it_can_still_be_called_off() {
    let scenario = "players Ann Bob Cy; play; roll 1 2";
    resume(scenario).press("ntp{Esc}").sees("Call off this auction").press("yy").sees("Ann bought Baltic Avenue");
    interrupt_and_resume(&disk_with(scenario), "yntp").press("{Esc}").sees("Call off this auction");
}

#[test]
fn a_save_with_an_open_auction_still_loads() {
    let disk = new_disk();
    disk.put(SAVE, include_bytes!("../../fixtures/monopoly-2-auction.GAM"));
    start(&disk).press("y").sees("bids $225").sees("Ann, the least bid is $226");
}
