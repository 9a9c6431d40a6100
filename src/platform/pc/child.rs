//! Running another program.

use core::fmt;

use heapless::String;
use zerocopy::FromZeros;

use super::Pc;
use crate::dos::cpu::{FarPointer, Registers, offset_of};
use crate::dos::files;
use crate::dos::numbers::{CommandTail, ExecuteParameters, function};
use crate::machine::FileError;
use crate::text;

/// Runs a program that lies beside this one.
/// It gets this program's switches, and some more.
pub fn run_program(pc: &mut Pc, name: &str, more: &dyn fmt::Display) -> Result<(), FileError> {
    let arguments: String<126> = text::format(format_args!("{}{more}", pc.switches));
    // The child opens its own.
    pc.console = None;
    let mut tail = CommandTail { length: arguments.len() as u8, ..CommandTail::new_zeroed() };
    tail.text[..arguments.len()].copy_from_slice(arguments.as_bytes());
    tail.text[arguments.len()] = b'\r';
    let empty_control_block = [0_u8; 16];
    let parameters = ExecuteParameters {
        environment: 0,
        command_tail: FarPointer::to(&tail),
        file_control_blocks: [FarPointer::to(&empty_control_block); 2],
    };
    let path = pc.files.path(name)?;
    let (bx, dx) = (offset_of(&parameters), offset_of(path.as_ptr()));
    // SAFETY: DOS only reads these, and the child runs in memory of its own.
    unsafe { files::call(Registers { bx, dx, ..Registers::call(function::EXECUTE, 0) }) }.map(drop)
}
