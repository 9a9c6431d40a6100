//! `cargo xtask bench`: what things cost on the PC, and runs too long for the tests.

mod landing;
mod skill;
mod words;

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use game_night::monopoly::{self, game::Game, save::Slot};
use game_night::records;

use crate::dist::Dist;
use crate::emulator::{Emulator, Qemu};
use crate::floppy::Image;
use crate::monopoly_player::KeyboardPlayer;
use crate::scripted::{Disk, Session};
use crate::setup::{self, QEMU};

const SEED: u64 = 1;
const SETTINGS: &str = "SEED=1\r\nANIMATION=OFF\r\n";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// Hangman's guessing and Elite's decoding
    Words,
    /// Where rolls end, against the published table
    Landing,
    /// The computer's Monopoly players against their targets
    Skill,
    /// Instruction counts and whole games, in QEMU
    Pc,
}

/// With no part named, it runs them all.
pub fn run(parts: &[Part]) -> Result<()> {
    let all = <Part as clap::ValueEnum>::value_variants();
    if parts.is_empty() { all } else { parts }.iter().try_for_each(|part| match part {
        Part::Words => words::run(),
        Part::Landing => landing::run(),
        Part::Skill => skill::run(),
        Part::Pc => on_pc(),
    })
}

fn on_pc() -> Result<()> {
    setup::ensure(&[QEMU])?;
    let mut image = Dist::build()?.floppy;
    image.add("GAMES.CFG", SETTINGS.as_bytes())?;
    let scratch = tempfile::tempdir()?;
    let floppy = scratch.path().join("floppy.img");
    for measure in [count_instructions, whole_game] {
        fs::write(&floppy, &image.0)?;
        measure(&floppy)?;
    }
    Ok(())
}

fn count_instructions(floppy: &Path) -> Result<()> {
    let mut qemu = crate::emulator::Pc::with_options(&["-icount", "shift=5,sleep=on"]).boot(floppy)?;
    qemu.wait_for("What shall we play?")?;
    let before = qemu.instructions()?;
    sleep(Duration::from_secs(2));
    println!(
        "\ninstructions, counted by QEMU\n{:>9}  waiting for a key, each second",
        (qemu.instructions()? - before) / 2
    );
    let steps = [
        ("1", "Load a game", Some("starting Monopoly from the launcher")),
        ("n4", "first name?", None),
        ("A", "[A ", Some("a letter of a name")),
        ("nn\nBob\nCy\nDee\n", "Free Parking (Y/N)?", None),
        ("n", "press Enter to roll", Some("starting a game")),
        ("o", "Other Business", Some("opening Other Business")),
        ("g", "Unsold properties", Some("listing 28 deeds")),
        (" c", "press Enter to roll", None),
        ("\n", "Ann rolled", Some("a roll, with no animation")),
        ("{F1}", "Help:", Some("opening help")),
    ];
    for (keys, then, what) in steps {
        let before = qemu.instructions()?;
        qemu.press(keys, then)?;
        sleep(Duration::from_millis(50));
        if let Some(what) = what {
            println!("{:>9}  {what}", qemu.instructions()? - before);
        }
    }
    Ok(())
}

/// Every screen of a four-player game must be the same in QEMU as on the host, and so must its end.
fn whole_game(floppy: &Path) -> Result<()> {
    let mut disk = Disk::with_assets();
    disk.put("GAMES.CFG", SETTINGS);
    let (mut host, mut qemu) = (Session::start(&disk, |machine| monopoly::run(machine, None)), Qemu::boot(floppy)?);
    qemu.wait_for("What shall we play?")?;
    qemu.press("1", "Load a game")?;
    let (started, (mut player, setup)) = (Instant::now(), KeyboardPlayer::start(4, SEED));
    let mut count = 0;
    for keys in [setup].into_iter().chain(std::iter::from_fn(|| player.next_keys())) {
        qemu.follow(&mut host, &keys)?;
        count += keys.len();
    }
    qemu.switch_off()?;
    let (name, mut saved) = (&Slot::AUTOSAVES[0].file(), Game::default());
    disk.put(name, Image(fs::read(floppy)?).file(name)?);
    ensure!(records::load(&mut disk, name, &mut saved).is_ok(), "the last autosave does not load");
    saved.saved_at = None;
    ensure!(saved == player.game, "the game ended differently in QEMU");
    let (rounds, seconds) = (player.game.position().round(), started.elapsed().as_secs());
    println!("\nA game for four: {rounds} rounds and {count} keys in {seconds} s, with every screen as on the host");
    Ok(())
}
