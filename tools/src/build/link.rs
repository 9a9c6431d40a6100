//! Turns the linker's ELF files into what DOS and the BIOS load, and checks them.

pub mod cpu;
mod elf;
mod endings;
mod far;
mod outline;
mod pack;
mod rewrite;
mod shorten;
mod sizes;
mod stack;

use anyhow::Result;
use game_night::dos::executable::PARAGRAPH;

pub use elf::{BootCode, Elf, Function};
pub use pack::Unpacked;
pub use sizes::{Format, Sizes, Usage};

use super::memory::KERNEL_CODE_ADDRESS;
use far::{FarAddress, FarImage};

const JUMP_FAR: u8 = 0xEA;

/// Returns the bytes of the file to put on the disk.
pub fn image(elf: &Elf, format: Format) -> Result<Vec<u8>> {
    for function in &elf.functions {
        cpu::require_386(function)?;
    }
    match format {
        Format::Kernel => kernel(elf),
        Format::Exe => Unpacked::of(elf)?.pack(elf),
    }
}

/// The kernel is always loaded at the same address, so its relocations are applied here.
///
/// Its first paragraph has a jump to its entry point, and then its data segment for entry.s to read.
fn kernel(elf: &Elf) -> Result<Vec<u8>> {
    let mut image = FarImage::of(elf)?;
    let base = u16::try_from(KERNEL_CODE_ADDRESS as usize / PARAGRAPH)?;
    image.relocate(base);
    let FarAddress { segment, offset } = image.address_of(elf.symbol("start")?)?;

    let mut file = vec![JUMP_FAR];
    for word in [offset, base + segment, base + image.data_segment()] {
        file.extend(word.to_le_bytes());
    }
    file.resize(PARAGRAPH, 0);
    file.extend(image.bytes);
    Ok(file)
}
