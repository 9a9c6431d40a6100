//! Turns the linker's ELF files into what DOS and the BIOS load, and checks them.

mod addresses;
mod call_filter;
mod code;
pub mod cpu;
mod elf;
mod far;
mod pack;
mod rewrite;
mod sizes;
mod stack;

use anyhow::Result;
use game_night::dos::executable::PARAGRAPH;

pub use elf::{BootCode, Elf, Function};
pub use pack::Unpacked;
pub use sizes::{Format, Sizes, Usage};

use super::memory::KERNEL_CODE_ADDRESS;
use code::JUMP_FAR;
use far::{FarAddress, FarImage};

/// A program whose code has been rewritten, which is the slow step of both measuring it and making its file.
pub struct Linked<'a> {
    elf: &'a Elf,
    image: FarImage,
}

impl<'a> Linked<'a> {
    pub fn of(elf: &'a Elf) -> Result<Self> {
        for function in &elf.functions {
            cpu::require_386(function)?;
        }
        Ok(Self { elf, image: FarImage::of(elf)? })
    }

    /// Returns the bytes of the file to put on the disk.
    pub fn into_file(self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Kernel => kernel(self.elf, self.image),
            Format::Exe => Unpacked::of_image(self.image)?.pack(self.elf),
        }
    }
}

/// Returns the bytes of the file to put on the disk.
pub fn image(elf: &Elf, format: Format) -> Result<Vec<u8>> {
    Linked::of(elf)?.into_file(format)
}

/// The kernel is always loaded at the same address, so its relocations are applied here.
///
/// Its first paragraph has a jump to its entry point, and then its data segment for entry.s to read.
fn kernel(elf: &Elf, mut image: FarImage) -> Result<Vec<u8>> {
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
