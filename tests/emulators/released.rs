//! In QEMU, every kind of file that the first release saved loads, and its games go as they did.

use anyhow::{Context, Result};
use xtask::harness::emulator::{Emulator, Qemu};
use xtask::harness::recording::{Program, Recording};
use xtask::harness::scripted::Disk;

use crate::{DIST, Floppy};

/// Starts a recording's program, from a floppy that has the recording's files.
fn boot(name: &str) -> Result<(Floppy, Qemu, Recording)> {
    let recording = Recording::load(name)?;
    let floppy = Floppy::of(&DIST.floppy)?;
    for (name, contents) in &recording.files {
        floppy.put(name, contents)?;
    }
    if let Some(name) = recording.missing_file {
        floppy.mtools("mdel", &[&format!("::{name}")])?;
    }
    let mut qemu = floppy.boot()?;
    let menu_key = match recording.program {
        Program::Monopoly => "1",
        Program::Hangman => "2",
        Program::Elite => "3",
    };
    qemu.type_keys(menu_key)?;
    Ok((floppy, qemu, recording))
}

/// Plays the first steps of a recording. Every screen must match the host's, and the last step's
/// position is read from the floppy itself.
fn replay(name: &str, step_count: usize) -> Result<()> {
    let (floppy, mut qemu, recording) = boot(name)?;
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
    for name in ["resume-debt", "resume-auction", "resume-autosave"] {
        replay(name, 4)?;
    }
    // These options start a timed game, whose clock cannot match the host's. So compare the Options page instead.
    let (_floppy, mut qemu, recording) = boot("resume-options")?;
    qemu.follow(&mut recording.start().0, "h o")?;
    qemu.wait_for("$2,222").map(drop)
}

#[test]
fn the_word_games_saves_load() -> Result<()> {
    // Far enough to begin the next game, which takes its words from HANGMAN2.USE.
    replay("resume-hangman", 48)?;
    replay("resume-elite", 2)
}

#[test]
fn a_seeded_game_goes_as_it_did() -> Result<()> {
    replay("monopoly-turbo-two", 20)
}
