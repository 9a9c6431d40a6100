//! The other Bochs tests pass if its log reports no overrun of a segment. This proves that it would report one.

use anyhow::Result;
use xtask::build::floppy::Image;
use xtask::harness::emulator::{Bochs, Emulator, boot_floppy};

use crate::{Floppy, check_limits};

/// Boots a sector that runs `access`, and then shows "!@" whether or not that faulted.
fn run_in_bochs(access: &[u8]) -> Result<Bochs> {
    let set_up: [&[u8]; _] = [
        &[0x31, 0xC0, 0x8E, 0xD8],             // xor ax, ax; mov ds, ax
        &[0xC7, 0x06, 0x30, 0x00, 0x40, 0x7C], // mov word [0Ch * 4], 7C40h: the stack fault's vector
        &[0xA3, 0x32, 0x00],                   // mov [0Ch * 4 + 2], ax
        &[0xC7, 0x06, 0x34, 0x00, 0x40, 0x7C], // mov word [0Dh * 4], 7C40h: the general protection fault's
        &[0xA3, 0x36, 0x00],                   // mov [0Dh * 4 + 2], ax
    ];
    let finish: [&[u8]; _] = [
        &[0xB8, b'!', 0x0E, 0xCD, 0x10], // mov ax, 0E00h + '!'; int 10h
        &[0xB8, b'@', 0x0E, 0xCD, 0x10], // mov ax, 0E00h + '@'; int 10h
        &[0xFB, 0xF4, 0xEB, 0xFD],       // sti; again: hlt; jmp again
    ];
    const FINISH_OFFSET: usize = 0x40;
    const NOP: u8 = 0x90;
    let mut code = [&set_up.concat(), access].concat();
    code.resize(FINISH_OFFSET, NOP);
    code.extend(finish.concat());

    let floppy = Floppy::of(&Image(boot_floppy(code)))?;
    let mut bochs = Bochs::boot(&floppy.path())?;
    bochs.wait_for("!@")?;
    Ok(bochs)
}

#[test]
fn the_last_word_of_a_segment_passes_the_check() -> Result<()> {
    // mov ax, [0FFFEh]
    check_limits(run_in_bochs(&[0xA1, 0xFE, 0xFF])?)
}

#[test]
fn each_kind_of_overrun_fails_the_check() -> Result<()> {
    let overruns: [(&str, &[u8]); _] = [
        ("mov ax, [0FFFFh]", &[0xA1, 0xFF, 0xFF]),
        ("mov [10000h], al", &[0x67, 0xA2, 0x00, 0x00, 0x01, 0x00]),
        ("mov ss:[10000h], al", &[0x36, 0x67, 0xA2, 0x00, 0x00, 0x01, 0x00]),
    ];
    for (instruction, code) in overruns {
        let error = check_limits(run_in_bochs(code)?).expect_err(instruction);
        assert!(error.to_string().starts_with("a segment was overrun"), "{instruction}: {error}");
    }
    Ok(())
}
