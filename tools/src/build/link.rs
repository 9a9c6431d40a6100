//! Turns the linker's ELF files into what DOS and the BIOS load, and checks them.

pub mod cpu;
mod elf;
mod far;
mod shorten;
mod stack;

use std::fmt;

use anyhow::{Result, ensure};
use game_night::dos::executable::SPARE_MEMORY;

pub use elf::{BootCode, Elf, Function};

const SEGMENT: u32 = 0x1_0000;
/// The least that a PC must have.
const MEMORY: u32 = 512 * 1024;
/// Up to the end of the kernel, and of a program's prefix.
const KERNEL_ROOM: u32 = 52 * 1024;
/// What the BIOS, a mouse driver and DOS may put on a program's stack, all at once.
const INTERRUPT_ROOM: u32 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Loaded at 600h, and wholly below the DMA boundary at 10000h.
    Kernel,
    /// An `.EXE`, with far calls.
    Exe,
}

#[derive(Clone, Copy)]
pub struct Use {
    pub bytes: u32,
    pub limit: u32,
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:>7} of {:<7}", self.bytes, self.limit)
    }
}

/// A limit on code or data is what the other two leave for it.
pub struct Sizes {
    pub code: Use,
    pub data: Use,
    pub stack: Use,
    /// All that it takes when loaded.
    pub memory: u32,
    deepest_calls: Vec<String>,
}

impl Sizes {
    pub fn of(elf: &Elf, format: Format) -> Result<Self> {
        let code = if format == Format::Exe { far::code_size(elf)? } else { elf.code.bytes.len() as u32 };
        let data = elf.symbol("bss_end")? - elf.data.address;
        let used = elf.symbol("memory_end")?;
        let room = if format == Format::Kernel { KERNEL_ROOM - 0x700 } else { SEGMENT };
        let with_spare = |bytes: u32| Use { bytes, limit: (bytes + room).saturating_sub(used) };
        let far = elf.far_text.len() as u32 + elf.symbol("far_memory_size").unwrap_or(0) + SPARE_MEMORY as u32;
        let deepest = stack::deepest(elf)?;
        Ok(Self {
            code: if format == Format::Exe {
                Use { bytes: code, limit: MEMORY - KERNEL_ROOM - SEGMENT - far }
            } else {
                with_spare(code)
            },
            data: with_spare(data),
            stack: Use { bytes: deepest.bytes + INTERRUPT_ROOM, limit: elf.symbol("stack_size")? },
            memory: used + if format == Format::Kernel { 0x600 } else { 0x120 + code + far },
            deepest_calls: deepest.calls,
        })
    }

    pub fn check(&self) -> Result<()> {
        for (part, Use { bytes, limit }) in [("code", self.code), ("data", self.data)] {
            ensure!(bytes <= limit, "its {part} is {} bytes over the limit", bytes - limit);
        }
        let Use { bytes, limit } = self.stack;
        let calls = self.deepest_calls.join("\n  ");
        ensure!(bytes <= limit, "its stack is {} bytes over its stack_size, through:\n  {calls}", bytes - limit);
        Ok(())
    }
}

/// The bytes of the file to put on the disk.
pub fn image(elf: &Elf, format: Format) -> Result<Vec<u8>> {
    for function in &elf.functions {
        cpu::require_386(function)?;
    }
    if format == Format::Exe {
        return far::executable(elf);
    }
    let mut bytes = elf.code.bytes.clone();
    bytes.resize((elf.data.address - elf.code.address) as usize, 0);
    bytes.extend(&elf.data.bytes);
    Ok(bytes)
}
