//! The boot disk: the kernel, the launcher, and the floppy as a FAT volume.

use anyhow::Result;
use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use xtask::harness::emulator::{Emulator, Qemu};

use crate::monopoly::game_in;
use crate::{DIST, Floppy, MENU};

#[test]
fn the_floppy_is_an_ordinary_volume_with_a_hidden_kernel() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.check()?;
    for (name, contents) in &DIST.dos_files {
        assert!(&floppy.get(name)? == contents, "{name}");
    }
    assert!(!floppy.mtools("mdir", &[])?.contains("KERNEL") && floppy.mtools("mdir", &["-a"])?.contains("KERNEL"));
    Ok(())
}

#[test]
fn it_boots_in_dirty_ram_keeps_the_sound_switch_and_says_when_to_switch_off() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let mut qemu = floppy.boot()?;
    assert_eq!(qemu.memory(0x9_0000, 4)?, [0xA5; 4]);
    qemu.press("s", "Sound is OFF")?;
    qemu.press("{Esc}", "safe to switch off")?;
    qemu.wait_on("a halt", Qemu::is_halted)?;
    qemu.press(" ", "Sound is OFF")?;
    qemu.switch_off()?;
    assert_eq!(floppy.get("GAMES.CFG")?, b"SOUND=OFF\r\n");
    floppy.check()
}

#[test]
fn a_program_that_mtools_put_there_in_pieces_is_found() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let program = floppy.get("MONOPOLY.EXE")?;
    floppy.mtools("mdel", &["::MONOPOLY.EXE"])?;
    floppy.put("HANGMAN2.EXE", &program[..9000])?;
    let mut qemu = floppy.boot()?;
    qemu.press("1", "MONOPOLY.EXE is missing, so")?;
    qemu.press("\n2", "HANGMAN2.EXE did not start: the file is damaged")?;
    qemu.switch_off()?;

    for number in 0..20 {
        floppy.put(&format!("A long name {number}"), &[0; 3000])?;
    }
    floppy.mtools("mdel", &["::A long name 3", "::A long name 9"])?;
    floppy.put("monopoly.exe", &program)?;
    floppy.boot()?.press("1", "(H)all of fame")?;
    Ok(())
}

#[test]
fn a_missing_launcher_is_named() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.mtools("mdel", &["::GAMES.COM"])?;
    Qemu::boot(&floppy.path())?.wait_for("GAMES.COM did not start")?;
    Ok(())
}

#[test]
fn each_disk_fault_is_named_and_the_game_is_saved_on_retry() -> Result<()> {
    let floppy = Floppy::with_settings("ANIMATION=OFF")?;
    let blank = || Floppy::of(&Medium::Floppy1440.formatted());
    let spare = blank()?;
    // This leaves seven free sectors, and a save needs fourteen.
    let full = blank()?;
    full.put("BIG", &vec![0; 2840 * 512])?;
    // The root directory has 224 entries, and the label takes one.
    let crowded = blank()?;
    for number in 0..223 {
        crowded.put(&number.to_string(), b"")?;
    }
    let unformatted = Floppy::of(&Image(vec![0xF6; 1_474_560]))?;

    let mut qemu = floppy.boot()?;
    qemu.press("1", "(H)all of fame")?;
    qemu.press("n2A\nB\nn", "press Enter to roll")?;
    qemu.eject()?;
    qemu.press("osy ", "there is no disk in the drive")?;
    let faults = [
        (&floppy, true, "the disk is write-protected"),
        (&full, false, "the disk is full."),
        (&crowded, false, "no room for another file name"),
        (&unformatted, false, "not formatted for DOS"),
    ];
    for (disk, is_protected, cause) in faults {
        qemu.insert(&disk.path(), is_protected)?;
        qemu.press("r", cause)?;
    }
    qemu.insert(&spare.path(), false)?;
    // Monopoly needs the memory of the menu's packed copy.
    qemu.press("r", "Put the disk with the menu back in")?;
    qemu.insert(&floppy.path(), false)?;
    qemu.press("\n", MENU)?;
    qemu.switch_off()?;
    assert_eq!(spare.get("MONOPLY.GAM")?.len(), 7168);
    assert_eq!(full.mtools("mdir", &["-b"])?, "::/BIG\n");
    for disk in [floppy, full, crowded, spare] {
        disk.check()?;
    }
    Ok(())
}

/// Boots twice with these settings, starts a game each time, and returns the two seeds.
fn start_two_games(settings: &str) -> Result<[u64; 2]> {
    let mut seeds = [0; 2];
    let mut last_tick = 0;
    for seed in &mut seeds {
        let floppy = Floppy::with_settings(settings)?;
        let mut qemu = floppy.boot()?;
        qemu.press("1", "(H)all of fame")?;
        // Both clocks start alike, and unlike a person, a script can press every key at the same tick again.
        qemu.wait_on("a later tick", |qemu| Ok(qemu.ticks()? > last_tick))?;
        qemu.press("n2A\nB\nn{F2}", "Saved in")?;
        last_tick = qemu.ticks()?;
        qemu.switch_off()?;
        *seed = game_in(floppy.get("MONOPLY.GAM")?)?.id().seed;
    }
    Ok(seeds)
}

#[test]
fn with_no_seed_two_games_differ() -> Result<()> {
    let [first, second] = start_two_games("")?;
    assert_ne!(first, second);
    Ok(())
}

/// This also shows that the test above compares nothing else that changes, such as a save's time.
#[test]
fn with_one_seed_two_games_are_the_same() -> Result<()> {
    let [first, second] = start_two_games("SEED=5")?;
    assert_eq!(first, second);
    Ok(())
}
