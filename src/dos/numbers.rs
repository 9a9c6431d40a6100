//! The numbers and structures of the DOS interface, shared by the programs and the kernel.

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::cpu::FarPointer;
pub(crate) use super::failure::error;

/// The numbers of the software interrupts.
pub(crate) mod interrupt {
    pub(crate) const VIDEO: u8 = 0x10;
    pub(crate) const DISK: u8 = 0x13;
    pub(crate) const KEYBOARD: u8 = 0x16;
    /// The BIOS calls it when Ctrl-Break is pressed.
    pub(crate) const CTRL_BREAK: u8 = 0x1B;
    pub(crate) const DOS: u8 = 0x21;
    /// DOS calls it when Ctrl-C is pressed.
    pub(crate) const CTRL_C: u8 = 0x23;
    /// DOS calls it when a disk fails.
    pub(crate) const CRITICAL_ERROR: u8 = 0x24;
    /// Resident programs answer on it.
    pub(crate) const MULTIPLEX: u8 = 0x2F;
    pub(crate) const MOUSE: u8 = 0x33;
}

/// INT 21h functions, chosen by AH.
pub(crate) mod function {
    pub(crate) const PRINT_STRING: u8 = 0x09;
    pub(crate) const SET_TRANSFER_AREA: u8 = 0x1A;
    pub(crate) const GET_DATE: u8 = 0x2A;
    pub(crate) const GET_TIME: u8 = 0x2C;
    pub(crate) const GET_VERSION: u8 = 0x30;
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

/// INT 33h functions, chosen by AX, and what they return.
pub(crate) mod mouse {
    pub(crate) const RESET: u16 = 0;
    pub(crate) const SHOW_POINTER: u16 = 1;
    pub(crate) const HIDE_POINTER: u16 = 2;
    pub(crate) const GET_PRESSES: u16 = 5;
    pub(crate) const GET_MOVEMENT: u16 = 11;

    /// What `RESET` returns if there is a mouse.
    pub(crate) const INSTALLED: u16 = 0xFFFF;
    /// The driver's coordinates in a text mode, across or down.
    pub(crate) const POINTS_PER_CELL: u16 = 8;
}

// File handles that are open when a program starts.
pub(crate) const STANDARD_OUTPUT: u16 = 1;
pub(crate) const STANDARD_ERROR: u16 = 2;

/// The 256 bytes that DOS puts before every program.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct ProgramSegmentPrefix {
    /// `int 20h`, which old programs jump to in order to exit.
    exit_instruction: [u8; 2],
    /// The first paragraph after the program's memory.
    pub(crate) end_segment: u16,
    /// Saved vectors and the table of open files, which are private to DOS.
    unused: [u8; 0x28],
    /// The segment of the environment, or zero if there is none.
    pub(crate) environment: u16,
    /// More private data, and two file control blocks.
    also_unused: [u8; 0x52],
    /// The program's arguments.
    pub(crate) command_tail: CommandTail,
}

/// A command line without the program's name. A carriage return follows it.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct CommandTail {
    /// The length of the text, without the carriage return.
    pub(crate) length: u8,
    /// In code page 437.
    pub(crate) text: [u8; 127],
}

/// The parameters of `EXECUTE`, at ES:BX.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct ExecuteParameters {
    /// The segment of the child's environment, or zero for a copy of the parent's.
    pub(crate) environment: u16,
    /// The address of the child's [`CommandTail`].
    pub(crate) command_tail: FarPointer,
    /// DOS copies 16 bytes from each of these into the child's prefix.
    pub(crate) file_control_blocks: [FarPointer; 2],
}

/// What `FIND_FIRST` and `FIND_NEXT` leave in the transfer area. What comes
/// before `attributes` is private to DOS, and is shown here as our kernel uses it.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub(crate) struct Search {
    /// The name to match, as a directory stores it.
    pub(crate) pattern: [u8; 11],
    /// The index in the directory where the search goes on.
    pub(crate) next_entry: U16,
    /// The rest of the private part.
    unused: [u8; 8],
    /// The attributes of the file that was found.
    pub(crate) attributes: u8,
    /// Two bytes each of time and date, and four of size.
    pub(crate) time_date_and_size: [u8; 8],
    /// The file's name with its dot, terminated by a zero byte.
    pub(crate) name: [u8; 13],
}
