//! The memory budget, and how the menu makes way for a game.

use std::fs;

use anyhow::Result;
use xtask::build::media::Medium;
use xtask::build::memory::{self, DATA_SEGMENT_BUDGET, DOS_FREE_MEMORY, KB};
use xtask::harness::emulator::{DosBox, Emulator, Pc};

use crate::{DIST, Floppy, MENU, install};

const MONOPOLY_TITLE: &str = "(H)all of fame";
const DISK_PROMPT: &str = "Put the disk with the menu back in";

/// Many BIOSes keep the last kilobyte, and the budget allows for that.
fn pc_with(bytes: u32) -> Pc {
    Pc { memory_kb: (bytes.div_ceil(KB) - 1) as u16, ..Pc::default() }
}

/// Returns the least memory that runs Monopoly. The menu must then free its packed copy too.
fn least_to_boot() -> u32 {
    memory::needed_to_boot(DIST.kernel_memory, DIST.program_memory)
}

fn play_monopoly_and_return(pc: &mut impl Emulator) -> Result<()> {
    pc.wait_for(MENU)?;
    pc.press("1", MONOPOLY_TITLE)?;
    pc.press("n2A\nB\nn", "press Enter to roll")?;
    pc.press("{F2}", "Saved in")?;
    pc.press("{Esc}eynq", MENU)?;
    Ok(())
}

#[test]
fn every_data_segment_is_within_its_budget() {
    assert!(DIST.fullest_data_segment <= DATA_SEGMENT_BUDGET, "one has {} bytes", DIST.fullest_data_segment);
}

#[test]
fn a_pc_with_640_kb_plays_monopoly_and_returns_to_the_menu() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    // It has 4 KB less, because the BIOS and the harness keep the top of memory.
    let mut qemu = floppy.boot()?;
    play_monopoly_and_return(&mut qemu)?;
    qemu.press("2", "H A N G M A N")?;
    Ok(())
}

#[test]
fn with_too_little_memory_the_menu_says_so() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.boot_on(&pc_with(least_to_boot() - 2 * KB))?.press("1", "not enough free memory")?;
    Ok(())
}

#[test]
fn a_menu_that_gave_up_its_packed_copy_asks_for_its_disk_and_keeps_its_state() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let blank = Floppy::of(&Medium::Floppy1440.formatted())?;
    let mut qemu = floppy.boot_on(&pc_with(least_to_boot()))?;
    // The disk cannot store this setting, so only the menu's state has it.
    qemu.insert(&floppy.path(), true)?;
    qemu.press("s", "write-protected")?;
    qemu.press("j", "Sound is OFF")?;
    let vectors = qemu.memory(0, 1024)?;

    qemu.press("1", MONOPOLY_TITLE)?;
    qemu.insert(&blank.path(), true)?;
    qemu.press("{Esc}", DISK_PROMPT)?;
    qemu.insert(&floppy.path(), true)?;
    qemu.press("\n", "Sound is OFF")?;
    assert!(qemu.memory(0, 1024)? == vectors);

    qemu.press("1", MONOPOLY_TITLE)?;
    qemu.eject()?;
    qemu.press("{Esc}", DISK_PROMPT)?;
    qemu.press("{Esc}", "safe to switch off")?;
    Ok(())
}

#[test]
fn dos_with_570_kb_free_or_with_the_least_plays_monopoly_and_gets_its_screen_back() -> Result<()> {
    /// What DOSBox has free, less the overhead of `loadfix`. The report from `mem` confirms it.
    const FREE_IN_DOSBOX_KB: u32 = 631;
    for free_kb in [DOS_FREE_MEMORY / KB, memory::needed_under_dos(DIST.program_memory).div_ceil(KB)] {
        let folder = tempfile::tempdir()?;
        install(folder.path())?;
        let take_memory = format!("loadfix -{}", FREE_IN_DOSBOX_KB - free_kb);
        let commands = [&take_memory, "mem > MEM.TXT", "cls", "echo before", "GAMES", "echo after", "pause"];
        let mut dosbox = DosBox::start(folder.path(), &commands)?;
        play_monopoly_and_return(&mut dosbox)?;
        dosbox.type_keys("{Esc}")?;
        crate::wait_for_dos_screen(&mut dosbox)?;
        let report = fs::read_to_string(folder.path().join("MEM.TXT"))?;
        assert!(report.contains(&format!(" {free_kb} Kb free conventional")), "{report}");
    }
    Ok(())
}
