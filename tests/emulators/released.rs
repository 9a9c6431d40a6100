//! In QEMU, every kind of file that the first release saved loads, and its games go as they did.

use anyhow::{Context, Result};
use xtask::harness::emulator::Emulator;
use xtask::harness::recording::{Program, Recording};
use xtask::harness::scripted::Disk;

use crate::{DIST, Floppy};

/// Plays the first steps of a recording. Every screen must match the host's, and the last step's
/// position is read from the floppy itself.
fn replay(name: &str, step_count: usize) -> Result<()> {
    let recording = Recording::load(name)?;
    let floppy = Floppy::of(&DIST.floppy)?;
    for (name, contents) in &recording.files {
        floppy.put(name, contents)?;
    }
    let mut qemu = floppy.boot()?;
    let menu_key = match recording.program {
        Program::Monopoly => "1",
        Program::Hangman => "2",
        Program::Elite => "3",
    };
    qemu.type_keys(menu_key)?;
    let (mut host, host_disk) = recording.start();
    let steps = &recording.steps[..step_count];
    for step in steps {
        qemu.follow(&mut host, &step.script()).context(name.to_string())?;
        step.check(&host, &host_disk).context(name.to_string())?;
    }
    qemu.switch_off()?;

    let saved = Disk::default();
    for file in host_disk.names().iter().filter(|file| file.ends_with(".GAM") || file.contains(".AU")) {
        saved.put(file, floppy.get(file)?);
    }
    steps[step_count - 1].check(&host, &saved).context(name.to_string())
}

#[test]
fn monopolys_saves_autosaves_options_and_hall_of_fame_load() -> Result<()> {
    for name in ["resume-debt", "resume-auction", "resume-autosave", "resume-options"] {
        replay(name, 4)?;
    }
    Ok(())
}

#[test]
fn the_word_games_saves_load() -> Result<()> {
    // Far enough to begin the next game, which takes its words from HANGMAN2.USE.
    replay("resume-hangman", 48)?;
    replay("resume-elite", 2)
}

#[test]
fn a_seeded_game_goes_as_it_did() -> Result<()> {
    replay("monopoly-each-level", 20)
}
