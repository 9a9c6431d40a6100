//! Asking the BIOS about a floppy drive, when DOS's own error is too vague.

use crate::cpu::{self, FarPointer, Registers, high, pair};
use crate::memory_block::MemoryBlock;
use crate::numbers::interrupt;

const SECTOR_SIZE: usize = 512;
/// DOS's number for drive B.
pub(super) const LAST_FLOPPY: u8 = 1;
/// The top two bits are the number of floppy drives, less one.
const EQUIPMENT: FarPointer = FarPointer::bios(0x10);
/// The first attempt may only report that the disk has changed, or fail while the motor starts.
const MAX_ATTEMPTS: u8 = 3;

// INT 13h functions, chosen by AH.
const RESET: u8 = 0x00;
const READ: u8 = 0x02;

/// Reads the boot sector in a DOS drive, where 0 is A. Returns the BIOS's status if it is a floppy and that fails.
/// With no memory free for the sector, it does not try.
#[inline(never)] // Its registers would be in the frame of every file call.
pub(super) fn boot_sector_error(drive: u8) -> Option<u8> {
    if drive > LAST_FLOPPY {
        return None;
    }
    // A single drive is both A and B.
    let drive = drive.min(EQUIPMENT.read_byte() >> 6);

    // A transfer cannot cross a 64 KB boundary. If the first buffer does, the second does not.
    let buffers = MemoryBlock::new(2 * SECTOR_SIZE)?;
    let first = buffers.address();
    let low_address = first.segment << 4;
    let crosses_boundary = low_address.checked_add(SECTOR_SIZE as u16 - 1).is_none();
    let buffer = if crosses_boundary { first.plus(SECTOR_SIZE) } else { first };

    let reset = Registers { dx: drive.into(), ..Registers::call(RESET, 0) };
    let cylinder_and_sector = pair(0, 1);
    let read = Registers { ax: pair(READ, 1), cx: cylinder_and_sector, es: buffer.segment, bx: buffer.offset, ..reset };
    let mut status = 0;
    for _ in 0..MAX_ATTEMPTS {
        // SAFETY: the BIOS writes its own data, and one sector into a block that this function owns.
        let result = unsafe {
            cpu::interrupt::<{ interrupt::DISK }>(reset);
            cpu::interrupt::<{ interrupt::DISK }>(read)
        };
        if !result.carry() {
            return None;
        }
        status = high(result.ax);
    }
    Some(status)
}
