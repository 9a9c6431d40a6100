//! Turns the linker's ELF file into what DOS loads, and checks it.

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

pub use elf::{Elf, Function};
pub use pack::Unpacked;
pub use sizes::{Sizes, Usage};
pub use stack::Limits;

use far::FarImage;

/// A program whose code has been rewritten, which is the slow step of both measuring it and making its file.
pub struct Linked<'a> {
    elf: &'a Elf,
    image: FarImage,
}

/// A program's memory, ready to run at one address with no loader.
pub struct FixedImage {
    /// The code, the far text, and the start of the data segment.
    pub bytes: Vec<u8>,
    /// CS at the start.
    pub entry_segment: u16,
    /// IP at the start.
    pub entry_offset: u16,
    /// What DS, ES and SS must hold.
    pub data_segment: u16,
}

impl<'a> Linked<'a> {
    /// Rewrites a program's code. Fails if a 386 in real mode could not run it.
    pub fn of(elf: &'a Elf) -> Result<Self> {
        for function in &elf.functions {
            cpu::require_386(function)?;
        }
        Ok(Self { elf, image: FarImage::of(elf)? })
    }

    /// Returns the `.EXE` file.
    pub fn into_exe(self) -> Result<Vec<u8>> {
        Unpacked::of_image(self.image)?.pack(self.elf)
    }

    /// Returns the program as it must be in memory if it starts at the segment `base`.
    pub fn into_fixed_image(mut self, base: u16) -> Result<FixedImage> {
        self.image.relocate(base);
        let entry = self.image.address_of(self.elf.symbol("start")?)?;
        Ok(FixedImage {
            entry_segment: base + entry.segment,
            entry_offset: entry.offset,
            data_segment: base + self.image.data_segment(),
            bytes: self.image.bytes,
        })
    }
}
