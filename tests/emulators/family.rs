//! Monopoly's options and computer players, by real keys.

use anyhow::{Context, Result, bail};
use xtask::harness::emulator::{Emulator, Pc};
use xtask::harness::scripted::ScriptedProgram;

use crate::monopoly::{game_in, start};
use crate::{Floppy, host_disk};

const SETTINGS: &str = "SEED=2\r\nANIMATION=OFF\r\nSOUND=OFF";

/// Answers each prompt with its key from `answers`, or else with Enter, until the screen has `goal`.
fn play_until(
    emulator: &mut impl Emulator,
    host: &mut ScriptedProgram,
    answers: &[(&str, &str)],
    goal: &str,
) -> Result<()> {
    const MAX_PROMPTS: usize = 200;
    for _ in 0..MAX_PROMPTS {
        if host.screen().says(goal) {
            return Ok(());
        }
        let answer = answers.iter().find(|(prompt, _)| host.screen().says(prompt));
        emulator.follow(host, answer.map_or("\n", |(_, key)| key))?;
    }
    bail!("{goal:?} did not show after {MAX_PROMPTS} prompts:{:?}", host.screen())
}

#[test]
fn eight_play_official_rules_with_an_auction_a_trade_and_an_undo_and_resume_from_a_second_slot() -> Result<()> {
    let floppy = Floppy::with_settings(SETTINGS)?;
    let disk = host_disk(SETTINGS);
    let mut qemu = floppy.boot()?;
    let host = &mut start(&mut qemu, &disk)?;
    qemu.follow(host, "ooqw{Esc}n8A\nB\nC\nD\nE\nF\nG\nH\nn")?;
    play_until(&mut qemu, host, &[("which tax", "p")], "(N)o, auction it")?;
    qemu.follow(host, "n23ppppppp")?;
    host.sees("at auction for £60");
    let other = if host.screen().says("A's turn") { 2 } else { 1 };
    qemu.follow(host, &format!("{{F6}}{other}25\na{{F4}}"))?;
    host.sees("Undid the deal");
    qemu.follow(
        host,
        &format!(
            "{{F6}}{other}30\na{{F7}}{{Left}}{{Esc}}{{F5}}{{Esc}}{{F10}}{{Down}}{{Esc}}{{F3}}{{Home}}{{Esc}}{{Esc}}a2"
        ),
    )?;
    qemu.switch_off()?;

    let mut qemu = floppy.boot()?;
    start(&mut qemu, &disk)?;
    qemu.press("2", "Resumed the saved game in MONOPLY2.GAM")?;
    qemu.press("{F2}", "Saved in MONOPLY2.GAM")?;
    assert_eq!(game_in(floppy.get("MONOPLY2.GAM")?)?, game_in(disk.get("MONOPLY2.GAM").context("the host saved")?)?);
    floppy.check()
}

#[test]
fn a_timed_short_game_runs_past_midnight_to_its_chart() -> Result<()> {
    let floppy = Floppy::with_settings(SETTINGS)?;
    let mut qemu = floppy.boot_on(&Pc { time: "23:52:00", ..Pc::on_its_own_clock() })?;
    qemu.press("1", "(H)all of fame")?;
    qemu.press("osp15\n2{Esc}", "New games")?;
    qemu.press("n2Ann\nn", "left")?;
    qemu.wait_for("Time is up")?;
    let answers = [("which tax", "p"), ("what do you say", "r"), ("(R)oll", "r"), ("other business", "n")];
    qemu.wait_on("the tally", |qemu| {
        let screen = qemu.screen()?;
        if !screen.says("Final tally")
            && let Some((prompt, key)) = answers.iter().find(|(prompt, _)| screen.says(prompt))
        {
            qemu.type_keys(key)?;
            // A second `R`, typed while the game is saving, would start a rematch.
            qemu.wait_until("the key's effect", |now| !now.says(prompt) || now.rows()[4..17] != screen.rows()[4..17])?;
        }
        Ok(screen.says("Time ran out"))
    })?;
    qemu.press("c", "Everyone's worth")?;
    Ok(())
}

#[test]
fn a_seeded_game_of_computers_ends_as_it_does_on_the_host() -> Result<()> {
    let floppy = Floppy::with_settings(SETTINGS)?;
    let disk = host_disk(SETTINGS);
    let mut qemu = floppy.boot()?;
    let host = &mut start(&mut qemu, &disk)?;
    qemu.follow(host, "oorr1112223344{Esc}n4n")?;
    host.sees("wins!");
    assert_eq!(game_in(floppy.get("MONOPLY.AU1")?)?, game_in(disk.get("MONOPLY.AU1").context("the host saved")?)?);
    Ok(())
}
