//! The numbers and structures of the DOS interface, for calls through [`cpu::interrupt`](crate::cpu::interrupt).

use zerocopy::little_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::cpu::FarPointer;
pub use crate::failure::error;

/// The numbers of the software interrupts.
#[allow(missing_docs, reason = "each is named for its job")]
pub mod interrupt {
    pub const VIDEO: u8 = 0x10;
    pub const DISK: u8 = 0x13;
    pub const KEYBOARD: u8 = 0x16;
    /// The BIOS calls it when Ctrl-Break is pressed.
    pub const CTRL_BREAK: u8 = 0x1B;
    pub const DOS: u8 = 0x21;
    /// DOS calls it when Ctrl-C is pressed.
    pub const CTRL_C: u8 = 0x23;
    /// DOS calls it when a disk fails.
    pub const CRITICAL_ERROR: u8 = 0x24;
    /// Resident programs answer on it.
    pub const MULTIPLEX: u8 = 0x2F;
    pub const MOUSE: u8 = 0x33;
}

/// INT 21h functions, chosen by AH.
#[allow(missing_docs, reason = "each is named for its job")]
pub mod function {
    pub const PRINT_STRING: u8 = 0x09;
    pub const GET_CURRENT_DRIVE: u8 = 0x19;
    pub const SET_TRANSFER_AREA: u8 = 0x1A;
    pub const GET_DATE: u8 = 0x2A;
    pub const GET_TIME: u8 = 0x2C;
    pub const GET_VERSION: u8 = 0x30;
    pub const CREATE: u8 = 0x3C;
    pub const OPEN: u8 = 0x3D;
    pub const CLOSE: u8 = 0x3E;
    pub const READ: u8 = 0x3F;
    pub const WRITE: u8 = 0x40;
    pub const DELETE: u8 = 0x41;
    pub const SEEK: u8 = 0x42;
    pub const ALLOCATE_MEMORY: u8 = 0x48;
    pub const FREE_MEMORY: u8 = 0x49;
    pub const EXECUTE: u8 = 0x4B;
    pub const EXIT: u8 = 0x4C;
    pub const FIND_FIRST: u8 = 0x4E;
    pub const FIND_NEXT: u8 = 0x4F;
    pub const RENAME: u8 = 0x56;
    pub const GET_EXTENDED_ERROR: u8 = 0x59;
}

/// INT 33h functions, chosen by AX, and what they return.
#[allow(missing_docs, reason = "each is named for its job")]
pub mod mouse {
    pub const RESET: u16 = 0;
    pub const SHOW_POINTER: u16 = 1;
    pub const HIDE_POINTER: u16 = 2;
    pub const GET_STATE: u16 = 3;
    pub const GET_PRESSES: u16 = 5;
    pub const GET_MOVEMENT: u16 = 11;
    /// From CuteMouse. After this call, `GET_STATE` has the wheel's movement in BH.
    pub const ENABLE_WHEEL: u16 = 0x11;

    /// What `ENABLE_WHEEL` returns if the driver knows it.
    pub const KNOWS_WHEEL: u16 = 0x574D;
    /// What `RESET` returns if there is a mouse.
    pub const INSTALLED: u16 = 0xFFFF;
    /// The driver's coordinates in a text mode, across or down.
    pub const POINTS_PER_CELL: u16 = 8;
}

/// The handle of standard output, which is open when a program starts.
pub const STANDARD_OUTPUT: u16 = 1;
/// The handle of standard error.
pub const STANDARD_ERROR: u16 = 2;

/// The 256 bytes that DOS puts before every program.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct ProgramSegmentPrefix {
    /// `int 20h`, which old programs jump to in order to exit.
    exit_instruction: [u8; 2],
    /// The first paragraph after the program's memory.
    pub end_segment: u16,
    /// Saved vectors and the table of open files, which are private to DOS.
    unused: [u8; 0x28],
    /// The segment of the environment, or zero if there is none.
    pub environment: u16,
    /// More private data, and two file control blocks.
    also_unused: [u8; 0x52],
    /// The program's arguments.
    pub command_tail: CommandTail,
}

/// A command line without the program's name. A carriage return follows it.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct CommandTail {
    /// The length of the text, without the carriage return.
    pub length: u8,
    /// In code page 437.
    pub text: [u8; 127],
}

/// The parameters of `EXECUTE`, at ES:BX.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct ExecuteParameters {
    /// The segment of the child's environment, or zero for a copy of the parent's.
    pub environment: u16,
    /// The address of the child's [`CommandTail`].
    pub command_tail: FarPointer,
    /// DOS copies 16 bytes from each of these into the child's prefix.
    pub file_control_blocks: [FarPointer; 2],
}

/// What `FIND_FIRST` and `FIND_NEXT` leave in the transfer area. What comes
/// before `attributes` is private to DOS, and differs between its versions.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Search {
    /// The name to match, as a directory stores it.
    pub pattern: [u8; 11],
    /// The index in the directory where the search goes on.
    pub next_entry: U16,
    /// The rest of the private part.
    unused: [u8; 8],
    /// The attributes of the file that was found.
    pub attributes: u8,
    /// Two bytes each of time and date, and four of size.
    pub time_date_and_size: [u8; 8],
    /// The file's name with its dot, terminated by a zero byte.
    pub name: [u8; 13],
}
