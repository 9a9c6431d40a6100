//! A program that fails, and what every exit leaves behind.

use anyhow::Result;
use xtask::build::dist::read_elf;
use xtask::build::link::{self, Format};
use xtask::harness::emulator::{Emulator, Qemu};

use crate::{DIST, Floppy, MENU};

/// Returns the interrupt vector table.
fn vectors(qemu: &mut Qemu) -> Result<Vec<u8>> {
    qemu.memory(0, 1024)
}

#[test]
fn a_panic_or_an_overflow_is_reported_in_silence_with_a_way_out() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.put("MONOPOLY.EXE", &link::image(&read_elf("crash")?, Format::Exe)?)?;
    for (key, cause) in [("p", "asked to fail with 42"), ("s", "the stack overflowed")] {
        let mut qemu = floppy.boot()?;
        let before = vectors(&mut qemu)?;
        qemu.press("1", "Loading")?;
        qemu.wait_on("the speaker", |qemu| qemu.is_sounding())?;
        assert!(vectors(&mut qemu)? != before);

        qemu.type_keys(key)?;
        let screen = qemu.wait_for_whole_screen("Press any key to leave")?;
        assert!(screen.says(cause), "{screen}");
        assert!(!qemu.is_sounding()?);
        qemu.wait_on("COM1", |qemu| Ok(qemu.com1()?.ends_with("leave the program.\r\n")))?;
        assert!(qemu.com1()?.split_whitespace().eq(screen.to_string().split_whitespace()));

        qemu.press(" ", MENU)?;
        assert!(vectors(&mut qemu)? == before);
    }
    Ok(())
}

#[test]
fn leaving_restores_the_vectors_and_waiting_halts() -> Result<()> {
    const CTRL_BREAK_SEGMENT: std::ops::Range<usize> = 0x1B * 4 + 2..0x1C * 4;
    let floppy = Floppy::of(&DIST.floppy)?;
    let mut qemu = floppy.boot()?;
    let before = vectors(&mut qemu)?;
    qemu.press("1", "(H)all of fame")?;
    qemu.wait_on("a halt", Qemu::is_halted)?;
    qemu.press("{Esc}", MENU)?;
    assert!(vectors(&mut qemu)? == before);
    qemu.press("{Esc}", "safe to switch off")?;
    assert_eq!(vectors(&mut qemu)?[CTRL_BREAK_SEGMENT], [0x00, 0xF0], "it is the BIOS's again");
    Ok(())
}
