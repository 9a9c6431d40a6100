//! Counts the instructions that the stub takes to check and unpack a program.
//!
//! The program is patched to wait for a key just before its stub runs, and to halt just after.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use game_night::dos::executable::{HEADER_SIZE, Header, PARAGRAPH, StubHeader};
use game_night::games::manifest::{self, Program};
use zerocopy::{FromBytes, IntoBytes};

use super::counting_pc;
use crate::build::dist::{Dist, read_elf};
use crate::build::link::Unpacked;
use crate::build::memory::{DMA_BOUNDARY, PC_MEMORY};
use crate::harness::emulator::{Emulator, Qemu};

/// `int 16h; nop`. The kernel starts a program with AH = 0, which waits for a key.
const WAIT_FOR_KEY: [u8; 3] = [0xCD, 0x16, 0x90];
/// `hlt`, and a jump back to it.
const HALT: [u8; 3] = [0xF4, 0xEB, 0xFD];

pub(super) fn cost(dist: &Dist, program: &Program, floppy: &Path) -> Result<u64> {
    let file = patched(program)?;
    let mut image = dist.floppy.clone();
    image.add(manifest::LAUNCHER.file, &file)?;
    fs::write(floppy, &image.0)?;
    let mut qemu = counting_pc().boot(floppy)?;

    // The kernel's buffers also hold the file's end, but they are below the DMA boundary.
    let last_paragraph: &[u8; PARAGRAPH] = file.last_chunk().context("the file is empty")?;
    let is_loaded = |qemu: &mut Qemu| -> Result<bool> {
        Ok(qemu
            .memory(DMA_BOUNDARY as usize, (PC_MEMORY - DMA_BOUNDARY) as usize)?
            .as_chunks()
            .0
            .contains(last_paragraph))
    };
    qemu.wait_on("the program to load", |qemu| Ok(is_loaded(qemu)? && qemu.is_halted()?))?;
    let before = qemu.instructions()?;
    qemu.press(" ", "")?;
    // A key or a tick takes far fewer instructions than the file has bytes.
    qemu.wait_on("the stub", |qemu| Ok(qemu.instructions()? > before + file.len() as u64 && qemu.is_halted()?))?;
    Ok(qemu.instructions()? - before)
}

fn patched(program: &Program) -> Result<Vec<u8>> {
    let mut elf = read_elf(program.binary)?;
    let mut unpacked = Unpacked::of(&elf)?;
    let original = unpacked.pack(&elf)?;
    let (stub_header, _) = StubHeader::read_from_prefix(&original[HEADER_SIZE..]).map_err(|_| anyhow!("no stub"))?;
    let entry = usize::from(stub_header.entry_segment) * PARAGRAPH + usize::from(stub_header.entry_offset);
    unpacked.bytes[entry..][..HALT.len()].copy_from_slice(&HALT);

    // The three bytes before the stub's entry point are a jump that only the menu uses.
    let new_entry = elf.symbol("stub_start")? as usize - WAIT_FOR_KEY.len();
    elf.stub.as_mut().context("no stub")?[new_entry..][..WAIT_FOR_KEY.len()].copy_from_slice(&WAIT_FOR_KEY);
    let mut file = unpacked.pack(&elf)?;
    let (mut header, _) = Header::read_from_prefix(&file).map_err(|_| anyhow!("no header"))?;
    header.entry_offset -= WAIT_FOR_KEY.len() as u16;
    header.checksum = header.checksum.get().wrapping_add(WAIT_FOR_KEY.len() as u16).into();
    file[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    Ok(file)
}
