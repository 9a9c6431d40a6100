//! The real floppy and the real DOS files, in QEMU, DOSBox and Bochs. A missing emulator fails its tests.

mod build;
mod devices;
mod disk;
mod dos;
mod dos_quirks;
mod drives;
mod elite;
mod examples;
mod family;
mod faults;
mod hangman;
mod hardware;
mod images;
mod languages;
mod letters;
mod linked;
mod memory;
mod monopoly;
mod mouse;
mod old_cpu;
mod packing;
mod phones;
mod release;
mod released;
mod segment_limits;
mod serial_port;
mod terminal;
mod web;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use xtask::build::dist::Dist;
use xtask::build::floppy::Image;
use xtask::harness::deadline::output;
use xtask::harness::emulator::{Bochs, DosBox, Emulator, Pc, Qemu};
use xtask::harness::scripted::Disk;
use xtask::shell::command;

const MENU: &str = "What shall we play?";

/// Built once, for all the tests.
static DIST: LazyLock<Dist> = LazyLock::new(|| Dist::build().unwrap());

/// A copy of the boot floppy, which mtools reads and writes.
struct Floppy(TempDir);

impl Floppy {
    fn of(image: &Image) -> Result<Self> {
        let floppy = Self(TempDir::new()?);
        fs::write(floppy.path(), &image.0)?;
        Ok(floppy)
    }

    fn with_settings(settings: &str) -> Result<Self> {
        let floppy = Self::of(&DIST.floppy)?;
        floppy.put("GAMES.CFG", settings.as_bytes())?;
        Ok(floppy)
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("floppy.img")
    }

    fn mtools(&self, program: &str, arguments: &[&str]) -> Result<String> {
        output(command(program)?.current_dir(&self.0).args(["-i", "floppy.img"]).args(arguments))
    }

    fn put(&self, name: &str, contents: &[u8]) -> Result<()> {
        fs::write(self.0.path().join("in"), contents)?;
        self.mtools("mcopy", &["-o", "in", &format!("::{name}")])?;
        Ok(())
    }

    fn get(&self, name: &str) -> Result<Vec<u8>> {
        self.mtools("mcopy", &["-n", &format!("::{name}"), "out"])?;
        Ok(fs::read(self.0.path().join("out"))?)
    }

    /// Fails unless `fsck.fat` finds no problem.
    fn check(&self) -> Result<()> {
        let report = output(command("fsck.fat")?.arg("-n").arg(self.path()))?;
        // A clean report has the version and the totals.
        ensure!(report.lines().count() == 2, report);
        Ok(())
    }

    /// Boots in QEMU, as far as the menu.
    fn boot(&self) -> Result<Qemu> {
        self.boot_on(&Pc::default())
    }

    fn boot_on(&self, pc: &Pc) -> Result<Qemu> {
        let mut qemu = pc.boot(&self.path())?;
        qemu.wait_for(MENU)?;
        Ok(qemu)
    }
}

/// Returns a disk in memory with the same files as `Floppy::with_settings`, apart from the programs.
fn host_disk(settings: &str) -> Disk {
    let disk = Disk::with_assets().into_floppy();
    disk.put("GAMES.CFG", settings);
    disk
}

/// Cuts the power, and fails if Bochs saw an offset past a segment's end.
fn check_limits(bochs: Bochs) -> Result<()> {
    let log = bochs.switch_off()?;
    ensure!(log.contains("Booting from"), "Bochs did not boot:\n{log}");
    ensure!(!log.contains("beyond limit") && !log.contains("limit violation"), "a segment was overrun:\n{log}");
    Ok(())
}

/// Copies the DOS files into a folder.
fn install(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (name, contents) in &DIST.dos_files {
        fs::write(folder.join(name), contents)?;
    }
    Ok(())
}

/// Waits for the lines that `echo before` and `echo after` leave around a program.
/// One look is not enough, because DOSBox may be halfway through drawing a frame.
fn wait_for_dos_screen(dosbox: &mut DosBox) -> Result<()> {
    dosbox.wait_until("the screen that DOS had", |screen| {
        screen.rows().iter().map(|row| row.trim()).take(2).eq(["before", "after"])
    })?;
    Ok(())
}
