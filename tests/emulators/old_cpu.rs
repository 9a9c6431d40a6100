//! What an 8086 or a 286 sees. No emulator here is one, so the check is decoded
//! as 8086 code, and then run with its failing branch forced.

use std::fs;

use anyhow::{Context, Result};
use game_night::dos::executable::Header;
use iced_x86::{Code, FlowControl, Mnemonic};
use xtask::build::link::{Function, cpu};
use xtask::harness::emulator::{Emulator, Qemu};
use zerocopy::FromBytes;

use crate::{DIST, Floppy};

const JUMP_ALWAYS: u8 = 0xEB;
/// `mov ax, 4C01h; int 21h`
const EXIT_TO_DOS: [u8; 5] = [0xB8, 0x01, 0x4C, 0xCD, 0x21];
/// `int 19h`
const REBOOT: [u8; 2] = [0xCD, 0x19];

/// Follows all that an old CPU can reach from `entry`, requiring 8086 code, and forces the branch that it takes.
fn force_failure(code: &mut [u8], entry: usize) -> Result<()> {
    let mut paths = vec![entry];
    let mut seen = Vec::new();
    let mut check = None;
    while let Some(at) = paths.pop() {
        if seen.contains(&at) {
            continue;
        }
        seen.push(at);
        let instruction = Function::decode("check", at as u32, &code[at..code.len().min(at + 15)]).instructions[0];
        assert!(cpu::runs_on_8086(&instruction), "{:?} at {at:#x}", instruction.code());
        let next = at + instruction.len();
        let target = Function::target_of(&instruction) as usize;
        let is_exit = code[..next].ends_with(&EXIT_TO_DOS) || code[..next].ends_with(&REBOOT);
        match instruction.flow_control() {
            // The boot sector's jump to its own copy.
            _ if instruction.code() == Code::Jmp_ptr1616 => paths.push(instruction.far_branch16().into()),
            _ if instruction.mnemonic() == Mnemonic::Jne && check.is_none() => {
                check = Some(at);
                paths.push(target);
            }
            FlowControl::ConditionalBranch | FlowControl::Call => paths.extend([next, target]),
            FlowControl::UnconditionalBranch => paths.push(target),
            FlowControl::Next | FlowControl::Interrupt if !is_exit => paths.push(next),
            _ => {}
        }
    }
    assert!(seen.len() > 15);
    code[check.context("there is no check")?] = JUMP_ALWAYS;
    Ok(())
}

#[test]
fn the_boot_sector_says_that_it_needs_a_386() -> Result<()> {
    let mut image = DIST.floppy.clone();
    force_failure(&mut image.0[..512], 0)?;
    let floppy = Floppy::of(&image)?;
    Qemu::boot(&floppy.path())?.wait_for("Game Night needs a 386 or later processor.").map(drop)
}

#[test]
fn every_program_says_that_it_needs_a_386() -> Result<()> {
    for (name, program) in DIST.dos_files.iter().filter(|(name, _)| name.ends_with(".EXE") || name.ends_with(".COM")) {
        says_that_it_needs_a_386(name, program.clone())?;
    }
    Ok(())
}

pub(crate) fn says_that_it_needs_a_386(name: &str, mut program: Vec<u8>) -> Result<()> {
    let (header, _) = Header::read_from_prefix(&program).ok().context("there is no header")?;
    let entry = header.image().start + usize::from(header.entry_segment) * 16 + usize::from(header.entry_offset);
    let folder = tempfile::tempdir()?;
    force_failure(&mut program, entry)?;
    fs::write(folder.path().join(name), program)?;
    let said = crate::dos::run_for_output(folder.path(), name)?;
    assert_eq!(said, ("This program needs a 386 or later processor.\r\n".into(), false));
    Ok(())
}
