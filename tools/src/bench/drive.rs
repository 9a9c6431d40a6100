//! How long a real floppy drive would keep a player waiting: QEMU's sector trace, through a model of the drive.

mod model;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use game_night::games::manifest::GAMES;
use game_night::machine::Language;
use tempfile::TempDir;

use super::{SEED, SETTINGS};
use crate::build::dist::Dist;
use crate::build::floppy::Image;
use crate::build::translations;
use crate::harness::emulator::{Emulator, Pc, Qemu, Transfer};
use crate::harness::monopoly_player::KeyboardPlayer;
use crate::run::setup::{self, QEMU};
use model::Drive;

/// The menu has this in every language.
const MENU: &str = "(3) ";
const HANGMAN_MENU: &str = "H A N G M A N";
/// A step is over once the program has waited for a key for this many timer ticks, which is a third of a second.
const QUIET_TICKS: u32 = 6;
/// The autosaves that are timed. The first may have to create its file.
const AUTOSAVES: u32 = 3;

#[derive(clap::Args)]
pub(super) struct Options {
    /// For `drive`: time this 1.44 MB image, and build nothing
    #[arg(long)]
    image: Option<PathBuf>,
    /// For `drive`: list each row's reads and writes, as a first sector and a count
    #[arg(long)]
    transfers: bool,
}

/// The drive's work for one step.
#[derive(Default)]
struct Cost {
    time: Duration,
    transfers: Vec<Transfer>,
}

/// A PC that has booted a fresh copy of the floppy.
struct TimedPc {
    qemu: Qemu,
    drive: Drive,
    /// How many transfers earlier steps have been charged for.
    charged: usize,
    _scratch: TempDir,
}

impl TimedPc {
    /// Returns the PC at the menu, and the cost of getting there.
    fn boot(image: &Image) -> Result<(Self, Cost)> {
        let scratch = TempDir::new()?;
        let floppy = scratch.path().join("floppy.img");
        fs::write(&floppy, &image.0)?;
        // The kernel empties its cache after an idle second, so the clock must not depend on the host's speed.
        let qemu = Pc { traces_floppy: true, ..Pc::with_options(&["-icount", "shift=3,sleep=on"]) }.boot(&floppy)?;
        let mut pc = Self { qemu, drive: Drive::default(), charged: 0, _scratch: scratch };
        let cost = pc.press("", MENU)?;
        Ok((pc, cost))
    }

    /// Presses keys, and returns the cost until `expected` shows and the program is idle.
    fn press(&mut self, keys: &str, expected: &str) -> Result<Cost> {
        self.qemu.press(keys, expected)?;
        let mut busy_at = self.qemu.ticks()?;
        self.qemu.wait_on("the program to be idle", |qemu| {
            let now = qemu.ticks()?;
            if !qemu.is_waiting_for_a_key()? {
                busy_at = now;
            }
            Ok(now - busy_at >= QUIET_TICKS)
        })?;
        let transfers = self.qemu.transfers()?.split_off(self.charged);
        self.charged += transfers.len();
        Ok(Cost { time: self.drive.time(&transfers), transfers })
    }
}

impl Options {
    fn report(&self, cost: &Cost, budget_seconds: u64, what: &str) {
        let count = |is_write| -> usize {
            cost.transfers.iter().filter(|run| run.is_write == is_write).map(|run| run.sectors.len()).sum()
        };
        let verdict = if cost.time > Duration::from_secs(budget_seconds) { "  OVER BUDGET" } else { "" };
        let seconds = cost.time.as_secs_f64();
        let commands = cost.transfers.len();
        println!(
            "{seconds:>9.1} {budget_seconds:>9} {commands:>9} {:>9} {:>9}  {what}{verdict}",
            count(false),
            count(true)
        );
        if self.transfers {
            let list: Vec<String> = cost.transfers.iter().map(Transfer::to_string).collect();
            println!("{:>11}{}", "", list.join(", "));
        }
    }
}

pub(super) fn run(options: &Options) -> Result<()> {
    setup::ensure(&[QEMU])?;
    let mut image = match &options.image {
        Some(path) => Image(fs::read(path).with_context(|| format!("{} cannot be read", path.display()))?),
        None => Dist::build()?.floppy,
    };
    image.add("GAMES.CFG", SETTINGS.as_bytes())?;
    println!("\n  seconds    budget  commands      read   written  on a 1.44 MB drive");
    monopoly(&image, options)?;
    hangman(&image, options)?;
    languages(&image, options)
}

/// Reports the most that any language adds to the loading of each game.
fn languages(image: &Image, options: &Options) -> Result<()> {
    for (number, game) in (1..).zip(GAMES) {
        let time_to_load = |language: Language| -> Result<Cost> {
            let mut image = image.clone();
            image.add("GAMES.CFG", format!("{SETTINGS}LANGUAGE={language}\r\n").as_bytes())?;
            let (mut pc, _) = TimedPc::boot(&image)?;
            pc.qemu.press(&format!("{number}"), "")?;
            pc.qemu.wait_until("the game", |screen| screen.says(" F1 ") && !screen.says(MENU))?;
            pc.press("", "")
        };
        let english = time_to_load(Language::ENGLISH)?;
        let mut slowest = Cost::default();
        for language in translations::languages()? {
            let cost = time_to_load(language)?;
            if cost.time > slowest.time {
                slowest = cost;
            }
        }
        slowest.time = slowest.time.saturating_sub(english.time);
        options.report(&slowest, 1, &format!("what the slowest language adds to loading {}", game.title));
    }
    Ok(())
}

fn monopoly(image: &Image, options: &Options) -> Result<()> {
    let (mut pc, power_on) = TimedPc::boot(image)?;
    options.report(&power_on, 5, "power-on to the menu");
    options.report(&pc.press("1", "(H)all of fame")?, 11, "menu to Monopoly's title");

    let (mut player, setup) = KeyboardPlayer::start(2, SEED);
    pc.press(&setup, "press Enter to roll")?;
    let mut autosaves = Vec::new();
    for round in 1..=AUTOSAVES {
        let mut keys = String::new();
        while player.game.position().round() <= round {
            keys += &player.next_keys().context("the game ended early")?;
        }
        autosaves.push(pc.press(&keys, "")?);
    }
    pc.press("{F2}", "Saved in")?;
    pc.press(&player.next_keys().context("the game ended early")?, "")?;
    options.report(&pc.press("{F2}", "Saved in")?, 2, "saving over a game");
    options.report(&autosaves.remove(0), 2, "a game's first autosave");
    let slowest = autosaves.into_iter().max_by_key(|cost| cost.time).unwrap_or_default();
    options.report(&slowest, 2, "a later autosave");
    Ok(())
}

fn hangman(image: &Image, options: &Options) -> Result<()> {
    let (mut pc, _) = TimedPc::boot(image)?;
    options.report(&pc.press("2", HANGMAN_MENU)?, 6, "menu to Hangman's menu");
    pc.press("c", "The computer sets the words")?;
    options.report(&pc.press("y", "Press any key")?, 3, "the computer picks three words");
    pc.press(" ", "Type a letter")?;
    options.report(&pc.press("e", "")?, 0, "a Hangman guess");

    // A new start, so that no word list has been read yet.
    let (mut pc, _) = TimedPc::boot(image)?;
    pc.press("2", HANGMAN_MENU)?;
    options.report(&pc.press("gwalrus\n", "I try")?, 4, "the computer's first guess");
    Ok(())
}
