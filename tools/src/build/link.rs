//! Turns the linker's ELF files into what DOS and the BIOS load.

use anyhow::Result;
pub use cargo_dos::link::{Elf, Function, Limits, Linked, Sizes, Unpacked, cpu};
use game_night::dos::executable::PARAGRAPH;

use super::memory::{DMA_BOUNDARY, GAME_LIMIT_UNDER_DOS, KERNEL_CODE_ADDRESS};

/// The deepest nesting in the source is a log line within a paragraph: five.
pub const PROGRAM_LIMITS: Limits =
    Limits { memory: GAME_LIMIT_UNDER_DOS, nested_pointer_calls: 8, interrupt_handlers: &[] };

pub const KERNEL_LIMITS: Limits = Limits {
    memory: DMA_BOUNDARY - KERNEL_CODE_ADDRESS,
    interrupt_handlers: &["dos_interrupt", "mouse_interrupt", "ignore_critical_error"],
    ..PROGRAM_LIMITS
};

/// The kind of file to make of a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// A plain image for the boot sector to load.
    Kernel,
    /// A packed `.EXE`.
    Exe,
}

impl Format {
    /// Returns the bytes of the file to put on the disk.
    pub fn file(self, program: Linked) -> Result<Vec<u8>> {
        match self {
            Self::Kernel => kernel(program),
            Self::Exe => program.into_packed_exe(),
        }
    }
}

/// The two boot sectors, which are assembled along with the kernel.
pub struct BootCode {
    pub boot_sector: Vec<u8>,
    pub master_boot: Vec<u8>,
}

/// Returns the bytes of the file to put on the disk.
pub fn image(elf: &Elf, format: Format) -> Result<Vec<u8>> {
    format.file(Linked::of(elf)?)
}

/// The kernel's first paragraph has a jump to its entry point, and then its data segment for entry.s to read.
fn kernel(program: Linked) -> Result<Vec<u8>> {
    const JUMP_FAR: u8 = 0xEA;
    let image = program.into_fixed_image(u16::try_from(KERNEL_CODE_ADDRESS as usize / PARAGRAPH)?)?;
    let mut file = vec![JUMP_FAR];
    for word in [image.entry_offset, image.entry_segment, image.data_segment] {
        file.extend(word.to_le_bytes());
    }
    file.resize(PARAGRAPH, 0);
    file.extend(image.bytes);
    Ok(file)
}
