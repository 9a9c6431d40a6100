//! Drives and BIOSes that misbehave: USB sticks as drive 00h, bad sectors, and slow saves.

use std::fs;

use anyhow::{Context, Result};
use game_night::fat::{Geometry, SECTOR_SIZE};
use game_night::games::manifest::{ELITE, HANGMAN, MONOPOLY};
use game_night::kernel::drive::Status;
use xtask::build::floppy::{Image, KERNEL};
use xtask::build::media::Medium;
use xtask::build::memory::{self, KB};
use xtask::harness::emulator::{Attachment, Emulator, Pc, Qemu, ReadFault, UsbBios};
use xtask::harness::scripted::ScriptedProgram;

use crate::{DIST, Floppy, MENU, host_disk};

const CYLINDER_SIZE: usize = 2 * 18 * SECTOR_SIZE;

/// Returns the offset on the 1.44 MB floppy of a point halfway through a file.
fn middle_of(name: &str) -> Result<usize> {
    let file = DIST.floppy.file(name)?;
    let sector = file.chunks(SECTOR_SIZE).nth(file.len() / SECTOR_SIZE / 2);
    let number = DIST.floppy.0.chunks(SECTOR_SIZE).position(|found| Some(found) == sector);
    Ok(number.context("it is not on the disk")? * SECTOR_SIZE)
}

#[test]
fn a_usb_stick_boots_and_saves_however_the_bios_presents_it_as_a_floppy() -> Result<()> {
    // The medium, the sectors that are hidden, the heads, the sectors on a track, and whether there is LBA.
    let cases = [
        (Medium::HardDisk, 0, 64, 32, false),
        (Medium::HardDisk, 0, 2, 18, true),
        (Medium::HardDisk, 0, 255, 63, false),
        (Medium::HardDisk, 63, 64, 32, false),
        (Medium::HardDisk, 63, 2, 18, false),
        (Medium::HardDisk, 63, 7, 5, true),
        (Medium::Floppy1440, 0, 4, 18, false),
        (Medium::Floppy720, 0, 2, 36, false),
    ];
    for (medium, hidden_sectors, heads, sectors_per_track, has_lba) in cases {
        let bios = UsbBios { hidden_sectors, geometry: Geometry { sectors_per_track, heads }, has_lba };
        let disk = Floppy::of(&DIST.image(medium)?)?;
        let pc = Pc { attachment: Attachment::UsbAsFloppy(bios), ..Pc::default() };
        let mut qemu = disk.boot_on(&pc).with_context(|| format!("{medium:?} with {bios:?}"))?;
        qemu.press("s", "Sound is OFF")?;
        qemu.press("{Esc}", "safe to switch off")?;
        drop(qemu);
        let image = Image(fs::read(disk.path())?);
        assert_eq!(image.file("GAMES.CFG")?, b"SOUND=OFF\r\n", "{bios:?}");
        Floppy::of(&Image(image.volume().to_vec()))?.check()?;
    }
    Ok(())
}

#[test]
fn a_damaged_kernel_or_partition_is_named_and_not_run() -> Result<()> {
    let mut image = DIST.floppy.clone();
    image.0[middle_of(KERNEL)?] ^= 1;
    let floppy = Floppy::of(&image)?;
    Pc::default().boot(&floppy.path())?.wait_for("could not read KERNEL.SYS")?;

    let mut image = DIST.image(Medium::HardDisk)?;
    image.put(image.0.len() - image.volume().len(), &[0; SECTOR_SIZE]);
    let disk = Floppy::of(&image)?;
    Pc { attachment: Attachment::Ide, ..Pc::default() }.boot(&disk.path())?.wait_for("could not read its partition")?;
    Ok(())
}

#[test]
fn a_read_that_stops_at_a_corrected_sector_is_not_taken_as_whole() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    for name in [KERNEL, "GAMES.COM"] {
        let fault = ReadFault { cylinder: (middle_of(name)? / CYLINDER_SIZE) as u8, status: Status::CORRECTED };
        floppy.boot_on(&Pc { read_fault: Some(fault), ..Pc::default() })?;
    }
    Ok(())
}

#[test]
fn a_bad_sector_in_a_game_is_named_even_when_the_menu_had_to_free_its_memory() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let fault =
        ReadFault { cylinder: (middle_of("MONOPOLY.EXE")? / CYLINDER_SIZE) as u8, status: Status::BAD_CHECKSUM };
    let least_kb = memory::needed_to_boot(DIST.kernel_memory, DIST.program_memory).div_ceil(KB) as u16;
    for memory_kb in [Pc::default().memory_kb, least_kb] {
        let mut qemu = floppy.boot_on(&Pc { read_fault: Some(fault), memory_kb, ..Pc::default() })?;
        qemu.press("1", "MONOPOLY.EXE did not start: the disk is damaged")?;
    }
    Ok(())
}

#[test]
fn a_disk_that_is_put_in_between_two_writes_of_a_save_gets_none_of_it() -> Result<()> {
    let mut other = Medium::Floppy1440.formatted();
    other.add("OTHER.DAT", &vec![7; 1_000_000])?;
    // A setting is one sector. It is followed by a sector of each FAT, and then by the directory.
    for written in 2..=4 {
        let floppy = Floppy::of(&DIST.floppy)?;
        let spare = Floppy::of(&other)?;
        let mut qemu = floppy.boot_on(&Pc { writes_before_swap: Some(written), ..Pc::default() })?;
        qemu.type_keys("s")?;
        qemu.wait_on("the slow write", Qemu::is_held_after_a_write)?;
        qemu.change_medium(&spare.path(), false)?;
        qemu.wait_for("the disk was changed")?;
        qemu.insert(&floppy.path(), false)?;
        qemu.press("r{Esc}", "safe to switch off")?;
        qemu.press(" ", MENU)?;
        drop(qemu);
        assert!(fs::read(spare.path())? == other.0, "after {written} sectors");
        assert_eq!(floppy.get("GAMES.CFG")?, b"SOUND=OFF\r\n");
        floppy.check()?;
    }
    Ok(())
}

#[test]
fn keys_that_are_typed_during_a_save_are_kept() -> Result<()> {
    const SETTINGS: &str = "SEED=1\r\nANIMATION=OFF\r\nSOUND=OFF";
    // A game, its key in the menu, the keys that lead to its first save, and three keys to type during that.
    let cases = [
        (&MONOPOLY, "1", "n2A\nB\nn{F2}", "o{Esc}\n"),
        (&HANGMAN, "2", "cy e", "aoi"),
        (&ELITE, "3", "mysticalninja\nhi{F5}", "you"),
    ];
    for (game, menu_key, before, during) in cases {
        let floppy = Floppy::with_settings(SETTINGS)?;
        let mut qemu = floppy.boot_on(&Pc { keys_before_write: Some(3), ..Pc::default() })?;
        let run = game.run;
        let mut host = ScriptedProgram::start(&host_disk(SETTINGS), move |machine| run(machine, None));
        qemu.type_keys(menu_key)?;
        qemu.agree(&host)?;

        qemu.type_keys(before)?;
        qemu.wait_on("the slow write", Qemu::is_held_after_a_write)?;
        assert!(qemu.screen()?.says("Saving..."), "{}", game.title);
        let without_keys = host.press(before).screen().clone();
        assert_ne!(host.press(during).screen(), &without_keys);
        qemu.type_keys(during)?;
        qemu.agree(&host)?;
    }
    Ok(())
}
