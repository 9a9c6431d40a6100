//! Turns the linker's ELF file into what DOS loads, and checks it.

mod addresses;
mod call_filter;
mod code;
pub mod cpu;
mod data;
mod elf;
mod far;
mod order;
mod pack;
mod plain;
mod refusal;
mod rewrite;
mod sizes;
mod stack;

use anyhow::Result;

pub use elf::{Elf, Function};
pub use pack::Unpacked;
pub use refusal::{Cause, Refusal};
pub use sizes::{Sizes, Usage};
pub use stack::Limits;

use far::FarImage;

/// A program whose code has been rewritten, which is the slow step of both measuring it and making its file.
pub struct Linked<'a> {
    elf: &'a Elf,
    image: FarImage,
}

impl<'a> Linked<'a> {
    /// Rewrites a program's code. Fails with a [`Refusal`] if a 386 in real mode could not run it.
    ///
    /// Only a program that allows recursion checks its stack as it runs.
    pub fn of(elf: &'a Elf) -> Result<Self> {
        data::check(elf)?;
        Ok(Self { elf, image: FarImage::of(elf, elf.allows_recursion())? })
    }

    /// Like [`of`](Self::of), but any program checks its stack as it runs.
    pub fn with_stack_checks(elf: &'a Elf) -> Result<Self> {
        data::check(elf)?;
        Ok(Self { elf, image: FarImage::of(elf, true)? })
    }

    /// Measures the program.
    pub fn sizes(&self, limits: Limits) -> Result<Sizes> {
        Sizes::of(self.elf, &self.image, limits)
    }

    /// Returns the `.EXE` file, which is packed unless that would make it larger.
    pub fn into_exe(self) -> Result<Vec<u8>> {
        let needs_stub = self.elf.symbol("resident_segment").is_ok();
        let plain = plain::executable(self.elf, &self.image)?;
        let packed = self.into_packed_exe()?;
        Ok(if needs_stub || packed.len() < plain.len() { packed } else { plain })
    }

    /// Returns the `.EXE` file, packed.
    pub fn into_packed_exe(self) -> Result<Vec<u8>> {
        Unpacked::of_image(self.image)?.pack(self.elf)
    }
}
