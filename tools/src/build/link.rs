//! Turns the linker's ELF files into what DOS and the BIOS load.

use anyhow::{Result, anyhow};
pub use cargo_dos::link::{Elf, Function, Limits, Linked, Sizes, Unpacked, cpu};
use game_night::dos::executable::{Header, PARAGRAPH};
use zerocopy::FromBytes;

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
    /// A packed image for the boot sector to load.
    Kernel,
    /// A packed `.EXE`.
    Exe,
}

impl Format {
    /// Returns the bytes of the file to put on the disk.
    pub fn file(self, program: Linked) -> Result<Vec<u8>> {
        match self {
            Self::Kernel => kernel(&program.into_packed_exe()?),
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

/// The kernel is a packed program with a paragraph of code in place of its header. That starts the stub as DOS would.
fn kernel(executable: &[u8]) -> Result<Vec<u8>> {
    const MOVE_TO_AX: u8 = 0xB8;
    const MOVE_AX_TO_SS: [u8; 2] = [0x8E, 0xD0];
    const MOVE_TO_SP: u8 = 0xBC;
    const JUMP_FAR: u8 = 0xEA;
    let (header, _) = Header::read_from_prefix(executable).map_err(|_| anyhow!("it has no header"))?;
    let segment = u16::try_from(KERNEL_CODE_ADDRESS as usize / PARAGRAPH)?;
    let mut file = vec![MOVE_TO_AX];
    file.extend((segment + header.stack_segment.get()).to_le_bytes());
    file.extend(MOVE_AX_TO_SS);
    file.push(MOVE_TO_SP);
    file.extend(header.stack_pointer.to_bytes());
    file.push(JUMP_FAR);
    file.extend(header.entry_offset.to_bytes());
    file.extend(segment.to_le_bytes());
    file.resize(PARAGRAPH, 0);
    file.extend(&executable[header.image()]);
    Ok(file)
}
