//! Monopoly's options and computer players, by real keys.

use anyhow::Result;
use xtask::harness::emulator::{Emulator, Pc};
use xtask::harness::scripted::ScriptedProgram;

use crate::monopoly::{game_in, start};
use crate::{Floppy, host_disk};

const SETTINGS: &str = "SEED=2\r\nANIMATION=OFF\r\nSOUND=OFF";

/// Presses the key that goes with the first of these texts that is on the host's screen, until `goal` is there.
fn muddle(
    emulator: &mut impl Emulator,
    host: &mut ScriptedProgram,
    answers: &[(&str, &str)],
    goal: &str,
) -> Result<()> {
    while !host.screen().says(goal) {
        emulator
            .follow(host, answers.iter().find(|answer| host.screen().says(answer.0)).map_or("\n", |answer| answer.1))?;
    }
    Ok(())
}

#[test]
fn eight_play_official_rules_with_an_auction_a_trade_and_an_undo_and_resume_from_a_second_slot() -> Result<()> {
    let (floppy, disk) = (Floppy::with_settings(SETTINGS)?, host_disk(SETTINGS));
    let mut qemu = floppy.boot()?;
    let host = &mut start(&mut qemu, &disk)?;
    qemu.follow(host, "ooq{Esc}n8A\nB\nC\nD\nE\nF\nG\nH\nn")?;
    muddle(&mut qemu, host, &[("which tax", "p")], "(N)o, auction it")?;
    qemu.follow(host, "n23ppppppp")?;
    host.sees("at auction for $60");
    let other = if host.screen().says("A's turn") { 2 } else { 1 };
    qemu.follow(host, &format!("{{F6}}{other}25\na{{F4}}"))?;
    host.sees("Undid the deal");
    qemu.follow(host, &format!("{{F6}}{other}30\na{{F7}}{{Left}}{{Esc}}{{F5}}{{Esc}}{{Esc}}a2"))?;
    qemu.switch_off()?;

    let mut qemu = floppy.boot()?;
    start(&mut qemu, &disk)?;
    qemu.press("2", "Resumed the saved game in MONOPLY2.GAM")?;
    qemu.press("{F2}", "Saved in MONOPLY2.GAM")?;
    assert_eq!(game_in(floppy.get("MONOPLY2.GAM")?)?, game_in(disk.get("MONOPLY2.GAM").unwrap_or_default())?);
    floppy.check()
}

#[test]
fn a_timed_short_game_runs_past_midnight_to_its_chart() -> Result<()> {
    let floppy = Floppy::with_settings(SETTINGS)?;
    let mut qemu = floppy.boot_on(&Pc { time: "23:52:00", ..Pc::on_its_own_clock() })?;
    qemu.press("1", "Load a game")?;
    qemu.press("osp15\n2{Esc}", "New games")?;
    qemu.press("n2Ann\nn", "left")?;
    qemu.wait_for("Time is up")?;
    qemu.wait_on("the tally", |qemu| {
        let screen = qemu.screen()?;
        let key = [
            ("Final tally", ""),
            ("which tax", "p"),
            ("what do you say", "r"),
            ("(R)oll", "r"),
            ("other business", "n"),
        ]
        .into_iter()
        .find(|answer| screen.says(answer.0));
        qemu.press(key.map_or("", |answer| answer.1), "").map(|_| screen.says("Time ran out"))
    })?;
    qemu.press("c", "Everyone's worth").map(drop)
}

#[test]
fn a_seeded_game_of_computers_ends_as_it_does_on_the_host() -> Result<()> {
    let (floppy, disk) = (Floppy::with_settings(SETTINGS)?, host_disk(SETTINGS));
    let mut qemu = floppy.boot()?;
    let host = &mut start(&mut qemu, &disk)?;
    qemu.follow(host, "oorr1112223344{Esc}n4n")?;
    host.sees("wins!");
    assert_eq!(game_in(floppy.get("MONOPLY.AU1")?)?, game_in(disk.get("MONOPLY.AU1").unwrap_or_default())?);
    Ok(())
}
