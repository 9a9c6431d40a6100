//! `cargo xtask bench`: what things cost on the PC, and runs too long for the tests.

mod drive;
mod elite;
mod landing;
mod link;
pub mod outside;
mod pc;
mod phones;
mod rebuild;
mod skill;
mod web;
mod windows;
mod words;

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use game_night::games::monopoly;
use game_night::games::monopoly::save::Slot;
use game_night::games::monopoly::session::game::Game;
use game_night::storage::records;
use game_night::text::translation::is_for_a_language;

use crate::build::dist::Dist;
use crate::build::floppy::Image;
use crate::build::media::Medium;
use crate::harness::emulator::{Emulator, Qemu};
use crate::harness::monopoly_player::KeyboardPlayer;
use crate::harness::scripted::{Disk, ScriptedProgram};
use crate::run::setup::{self, QEMU};

const SEED: u64 = 1;
const SETTINGS: &str = "SEED=1\r\nANIMATION=OFF\r\n";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Part {
    /// Hangman's guessing and Elite's decoding
    Words,
    /// Elite's decoding of other people's leet
    Leet,
    /// Where rolls end, against the published table
    Landing,
    /// The computer's Monopoly players against their targets
    Skill,
    /// Instruction counts and whole games, in QEMU
    Pc,
    /// Hangman with a list of 60,000 words, in QEMU
    LongList,
    /// Linked games over bad cables, and between two PCs in QEMU
    Link,
    /// A terminal that hosts seven phones: the page's size, a whole game, and idle CPU
    Phones,
    /// The time that a real floppy drive would take
    Drive,
    /// The web page's size, start-up time and idle CPU, in Chromium
    Web,
    /// The terminal program for Windows, linked with MinGW and run under Wine
    Windows,
    /// Projects that use cargo-dos: hello world's size and build time, and five crates in DOSBox and Bochs
    Outside,
    /// That each crate builds from its package
    Packages,
    /// That a second build, in another directory, gives the same bytes
    Rebuild,
}

#[derive(clap::Args)]
pub struct Bench {
    /// With none, it runs them all
    parts: Vec<Part>,
    #[command(flatten)]
    drive: drive::Options,
}

impl Bench {
    /// Returns whether any of the parts does much work on the host.
    pub fn needs_fast_code(&self) -> bool {
        let is_light = |part: &Part| {
            matches!(
                part,
                Part::Leet
                    | Part::LongList
                    | Part::Phones
                    | Part::Drive
                    | Part::Web
                    | Part::Windows
                    | Part::Outside
                    | Part::Packages
                    | Part::Rebuild
            )
        };
        self.parts.is_empty() || !self.parts.iter().all(is_light)
    }

    pub fn run(&self) -> Result<()> {
        let parts = if self.parts.is_empty() { Part::value_variants() } else { &self.parts };
        for part in parts {
            match part {
                Part::Words => words::run()?,
                Part::Leet => elite::run()?,
                Part::Landing => landing::run()?,
                Part::Skill => skill::run()?,
                Part::Pc => on_pc()?,
                Part::LongList => with_long_list()?,
                Part::Link => link::run()?,
                Part::Phones => phones::run()?,
                Part::Drive => drive::run(&self.drive)?,
                Part::Web => web::run()?,
                Part::Windows => windows::run()?,
                Part::Outside => outside::run()?,
                Part::Packages => outside::from_packages()?,
                Part::Rebuild => rebuild::run()?,
            }
        }
        Ok(())
    }
}

fn on_pc() -> Result<()> {
    setup::ensure(&[QEMU])?;
    let dist = Dist::build()?;
    let mut image = dist.floppy.clone();
    let scratch = tempfile::tempdir()?;
    image.add("GAMES.CFG", SETTINGS.as_bytes())?;
    let floppy = scratch.path().join("floppy.img");
    pc::run(&dist, &image, &floppy)?;
    fs::write(&floppy, &image.0)?;
    whole_game(&floppy)
}

fn with_long_list() -> Result<()> {
    setup::ensure(&[QEMU])?;
    let mut dist = Dist::build()?;
    // The list needs their room.
    dist.dos_files.retain(|(name, _)| !is_for_a_language(name));
    let mut image = dist.image(Medium::Floppy1440)?;
    image.add("GAMES.CFG", SETTINGS.as_bytes())?;
    pc::long_list::run(&image, &tempfile::tempdir()?.path().join("floppy.img"))
}

/// Every screen of a four-player game must be the same in QEMU as on the host, and so must its end.
fn whole_game(floppy: &Path) -> Result<()> {
    let mut disk = Disk::with_assets();
    disk.put("GAMES.CFG", SETTINGS);
    let mut host = ScriptedProgram::start(&disk, |machine| monopoly::run(machine, None));
    let mut qemu = Qemu::boot(floppy)?;
    qemu.wait_for("What shall we play?")?;
    qemu.press("1", "(H)all of fame")?;
    let started = Instant::now();
    let (mut player, setup) = KeyboardPlayer::start(4, SEED);
    let mut key_count = 0;
    for keys in [setup].into_iter().chain(std::iter::from_fn(|| player.next_keys())) {
        qemu.follow(&mut host, &keys)?;
        key_count += keys.len();
    }
    qemu.switch_off()?;
    let name = &Slot::AUTOSAVES[0].file();
    let mut saved = Game::default();
    disk.put(name, Image(fs::read(floppy)?).file(name)?);
    ensure!(records::load(&mut disk, name, &mut saved).is_ok(), "the last autosave does not load");
    saved.saved_at = None;
    ensure!(saved == player.game, "the game ended differently in QEMU");
    let rounds = player.game.position().round();
    let seconds = started.elapsed().as_secs();
    println!(
        "\nA game for four: {rounds} rounds and {key_count} keys in {seconds} s, with every screen as on the host"
    );
    Ok(())
}
