//! DOS's own numbers, shared by the programs that ask and the kernel that answers.

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::cpu::FarPointer;

/// The numbers of the software interrupts.
pub(crate) mod interrupt {
    pub(crate) const VIDEO: u8 = 0x10;
    pub(crate) const KEYBOARD: u8 = 0x16;
    /// The BIOS calls it when Ctrl-Break is pressed.
    pub(crate) const CTRL_BREAK: u8 = 0x1B;
    pub(crate) const DOS: u8 = 0x21;
    /// DOS calls it when Ctrl-C is pressed.
    pub(crate) const CTRL_C: u8 = 0x23;
    /// DOS calls it when a disk fails.
    pub(crate) const CRITICAL_ERROR: u8 = 0x24;
    pub(crate) const MOUSE: u8 = 0x33;
}

/// INT 21h functions, chosen by AH.
pub(crate) mod function {
    pub(crate) const PRINT_STRING: u8 = 0x09;
    pub(crate) const SET_TRANSFER_AREA: u8 = 0x1A;
    pub(crate) const GET_DATE: u8 = 0x2A;
    pub(crate) const GET_TIME: u8 = 0x2C;
    pub(crate) const CREATE: u8 = 0x3C;
    pub(crate) const OPEN: u8 = 0x3D;
    pub(crate) const CLOSE: u8 = 0x3E;
    pub(crate) const READ: u8 = 0x3F;
    pub(crate) const WRITE: u8 = 0x40;
    pub(crate) const DELETE: u8 = 0x41;
    pub(crate) const SEEK: u8 = 0x42;
    pub(crate) const EXECUTE: u8 = 0x4B;
    pub(crate) const EXIT: u8 = 0x4C;
    pub(crate) const FIND_FIRST: u8 = 0x4E;
    pub(crate) const FIND_NEXT: u8 = 0x4F;
    pub(crate) const RENAME: u8 = 0x56;
    pub(crate) const GET_EXTENDED_ERROR: u8 = 0x59;
}

/// What a failed call leaves in AX, or tells `GET_EXTENDED_ERROR`.
pub(crate) mod error {
    pub(crate) const INVALID_FUNCTION: u16 = 1;
    pub(crate) const FILE_NOT_FOUND: u16 = 2;
    pub(crate) const PATH_NOT_FOUND: u16 = 3;
    pub(crate) const TOO_MANY_FILES: u16 = 4;
    pub(crate) const ACCESS_DENIED: u16 = 5;
    pub(crate) const INVALID_HANDLE: u16 = 6;
    pub(crate) const OUT_OF_MEMORY: u16 = 8;
    pub(crate) const INVALID_FORMAT: u16 = 11;
    pub(crate) const NO_MORE_FILES: u16 = 18;
    pub(crate) const DIRECTORY_FULL: u16 = 82;
    pub(crate) const CRITICAL_ERROR: u16 = 83;
}

/// What DOS tells the INT 24h handler in DI when a disk fails.
pub(crate) mod critical {
    pub(crate) const WRITE_PROTECTED: u8 = 0;
    pub(crate) const NOT_READY: u8 = 2;
    pub(crate) const BAD_DATA: u8 = 4;
    pub(crate) const UNKNOWN_MEDIA: u8 = 7;
    pub(crate) const DISK_CHANGED: u8 = 15;
}

pub(crate) const STANDARD_OUTPUT: u16 = 1;
pub(crate) const STANDARD_ERROR: u16 = 2;

/// The 256 bytes that DOS puts before every program.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct ProgramSegmentPrefix {
    exit_instruction: [u8; 2],
    pub(crate) end_segment: u16,
    unused: [u8; 0x28],
    /// The segment of the environment, or zero if there is none.
    pub(crate) environment: u16,
    also_unused: [u8; 0x52],
    pub(crate) command_tail: CommandTail,
}

/// A command line without the program's name. A carriage return follows it.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct CommandTail {
    pub(crate) length: u8,
    pub(crate) text: [u8; 127],
}

/// What `EXECUTE` is given at ES:BX.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct ExecuteParameters {
    /// Zero for a copy of the parent's.
    pub(crate) environment: u16,
    pub(crate) command_tail: FarPointer,
    pub(crate) file_control_blocks: [FarPointer; 2],
}

/// What `FIND_FIRST` and `FIND_NEXT` leave in the transfer area. What comes
/// before `attributes` is private to DOS, and is shown here as our kernel uses it.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Search {
    pub(crate) pattern: [u8; 11],
    pub(crate) next_entry: U16,
    unused: [u8; 8],
    pub(crate) attributes: u8,
    pub(crate) time_date_and_size: [u8; 8],
    /// It ends in a zero.
    pub(crate) name: [u8; 13],
}
