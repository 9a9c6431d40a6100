//! The boot disk: the kernel, the launcher, and the floppy as a FAT volume.

use anyhow::Result;
use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use xtask::harness::emulator::{Emulator, Qemu};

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

    (0..20).try_for_each(|number| floppy.put(&format!("A long name {number}"), &[0; 3000]))?;
    floppy.mtools("mdel", &["::A long name 3", "::A long name 9"])?;
    floppy.put("monopoly.exe", &program)?;
    floppy.boot()?.press("1", "Load a game").map(drop)
}

#[test]
fn a_missing_launcher_is_named() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.mtools("mdel", &["::GAMES.COM"])?;
    Qemu::boot(&floppy.path())?.wait_for("GAMES.COM did not start").map(drop)
}

#[test]
fn each_disk_fault_is_named_and_the_game_is_saved_on_retry() -> Result<()> {
    let floppy = Floppy::with_settings("ANIMATION=OFF")?;
    let (full, crowded, spare) = (
        Floppy::of(&Medium::Floppy1440.formatted())?,
        Floppy::of(&Medium::Floppy1440.formatted())?,
        Floppy::of(&Medium::Floppy1440.formatted())?,
    );
    full.put("BIG", &vec![0; 2840 * 512])?;
    (0..223).try_for_each(|number| crowded.put(&number.to_string(), b""))?;
    let unformatted = Floppy::of(&Image(vec![0xF6; 1_474_560]))?;

    let mut qemu = floppy.boot()?;
    qemu.press("1", "Load a game")?;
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
    qemu.press("r", MENU)?;
    qemu.switch_off()?;
    assert_eq!(spare.get("MONOPLY.GAM")?.len(), 7168);
    assert_eq!(full.mtools("mdir", &["-b"])?, "::/BIG\n");
    [floppy, full, crowded, spare].iter().try_for_each(Floppy::check)
}

#[test]
fn with_no_seed_two_games_differ() -> Result<()> {
    let save = || {
        let floppy = Floppy::of(&DIST.floppy)?;
        let mut qemu = floppy.boot()?;
        qemu.press("1", "Load a game")?;
        qemu.press("n2A\nB\nn{F2}", "Saved in")?;
        qemu.switch_off()?;
        floppy.get("MONOPLY.GAM")
    };
    assert!(save()? != save()?);
    Ok(())
}
