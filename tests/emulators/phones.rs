//! Guests who join a terminal by a link. `tools/web/tests/phones.spec.ts` has the tests that need a real browser.

mod invitation;
mod strangers;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use xtask::harness::emulator::{Emulator, Link, Phone};
use xtask::harness::phone_table::{PhoneTable, Played, start_host};

fn program() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_game-night"))
}

/// Returns the row that has every player's cash, once the game is waiting for someone.
fn cash_on_each_screen(table: &mut PhoneTable) -> Result<Vec<String>> {
    let screens = table.settled_screens()?;
    screens
        .iter()
        .map(|screen| screen.rows().into_iter().rfind(|row| row.contains("Cy $")).context("no cash"))
        .collect()
}

#[test]
fn phones_that_reload_drop_and_sleep_lose_no_move() -> Result<()> {
    let table = &mut PhoneTable::gather(program(), 2)?;
    table.host.terminal.type_keys("s")?;
    for turn in 0..6 {
        while !matches!(table.play_one_key()?, Played::Roll(_)) {}
        let phone = &mut table.phones[turn % 2];
        match turn % 3 {
            0 => phone.cut_off(),
            1 => phone.sleep(),
            _ => {}
        }
        // The game goes on meanwhile.
        table.host.terminal.press(&format!("/turn {turn}\n"), &format!("Ann: turn {turn}"))?;
        phone.come_back()?;
        // A key clears the message. Its effect must be over, or it would be taken for that of the next move.
        let chat = format!("Ann: turn {turn}");
        table.host.terminal.send_bytes(b"\x1B[H")?;
        table.host.terminal.wait_until("the message to go", |screen| !screen.says(&chat))?;
        for phone in &mut table.phones {
            phone.wait_for(&chat)?;
            phone.type_keys("{Home}")?;
            phone.wait_until("the message to go", |screen| !screen.says(&chat))?;
        }
    }
    let cash = cash_on_each_screen(table)?;
    assert!(!cash[0].contains("Bob $1,500") && cash.iter().all(|row| *row == cash[0]), "{cash:#?}");
    Ok(())
}

#[test]
fn a_phone_comes_back_to_its_open_page_and_is_told_of_its_turn() -> Result<()> {
    let PhoneTable { mut phones, mut host, link, data: _data } = PhoneTable::gather(program(), 1)?;
    let bob = &mut phones[0];
    host.terminal.press("s", "Ann, press Enter to roll")?;
    bob.wait_for("Waiting for Ann")?;
    bob.press("{F1}", "Help: Playing a linked game")?;
    assert!(!bob.received().is_turn);
    bob.sleep();
    host.terminal.wait_on("Ann's turn to end", |ann| {
        let screen = ann.screen()?;
        if let Some(key) = xtask::harness::screen_player::next_key(&screen) {
            ann.type_keys(key)?;
            ann.wait_until("the key's effect", |new| *new != screen)?;
        }
        Ok(screen.says("Waiting for Bob"))
    })?;
    bob.come_back()?;
    bob.wait_for("Help: Playing a linked game")?;
    bob.wait_on("Bob's turn", |bob| Ok(bob.received().is_turn))?;

    let mut second_tab = Phone::open(&link, 1)?;
    second_tab.wait_for("Help: Playing a linked game")?;
    bob.wait_on("the first tab to be told", |bob| Ok(bob.received().ending.as_deref() == Some("replaced")))
}

#[test]
fn a_phone_has_the_hosts_board_and_is_told_when_the_game_is_saved() -> Result<()> {
    let data = tempfile::tempdir()?;
    fs::write(data.path().join("A town.brd"), "Boardwalk = Dog Park")?;
    let mut host = start_host(program(), data.path(), "0")?;
    let mut bob = Phone::join(&Link::shown_by(&mut host.terminal)?, 1, "Bob")?;
    host.terminal.press("ow", "A town")?;
    host.terminal.press("{Esc}", "Press S when")?;
    host.terminal.type_keys("s")?;
    bob.wait_for("Dog Park")?;
    host.terminal.send_bytes(b"\x03")?;
    host.exit_code()?;
    bob.wait_on("the end", |bob| Ok(bob.received().ending.as_deref() == Some("hostStopped")))?;
    assert!(bob.screen()?.says("The host has saved the game"), "{}", bob.screen()?);
    Ok(())
}
