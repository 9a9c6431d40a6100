//! The running programs. They lie one after another above the kernel, each child above its parent.

use core::ops::Range;

use heapless::Vec;

use super::error::Error;
use super::file_calls::FileCalls;
use super::loader;
use crate::dos::cpu::{self, FarPointer};
use crate::dos::executable::PARAGRAPH;
use crate::dos::numbers::{CommandTail, ProgramSegmentPrefix, error};
use crate::fat::ShortName;

const MAX_PROCESSES: usize = 4;
const OUT_OF_MEMORY: Error = Error::Dos(error::OUT_OF_MEMORY);
/// The DOS error code for resizing memory that is not the program's.
const INVALID_BLOCK: u16 = 9;

unsafe extern "C" {
    /// From the linker script: the end of the kernel.
    safe static memory_end: u8;
}

pub(super) struct Process {
    /// The segments that it occupies, starting with its PSP.
    memory: Range<u16>,
    /// Where its registers are while a child of it runs.
    pub(super) suspended_stack: FarPointer,
    /// Where a search for files leaves what it finds.
    pub(super) transfer_area: FarPointer,
    /// The extended code of its last failed call.
    pub(super) last_error: u16,
    /// The exit code of its last child.
    pub(super) child_exit_code: u8,
}

/// The running program is last.
pub(super) struct Processes(Vec<Process, MAX_PROCESSES>);

impl Processes {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    /// Returns the program that is making the call.
    pub(super) fn running(&mut self) -> &mut Process {
        self.0.last_mut().expect("a program is running")
    }

    /// Loads a program as a child of the running one, if there is one. Returns the stack that starts it.
    pub(super) fn start(
        &mut self,
        files: &mut FileCalls,
        name: ShortName,
        tail: &CommandTail,
    ) -> Result<FarPointer, Error> {
        let first_free = self.0.last().map_or(end_of_kernel(), |parent| parent.memory.end);
        // SAFETY: the kernel and all the processes are below `first_free`.
        let loaded = unsafe { loader::load(files, name, tail, first_free..end_of_memory()) }?;
        // As in DOS, the transfer area starts out on top of the command tail.
        let tail_offset = core::mem::offset_of!(ProgramSegmentPrefix, command_tail) as u16;
        let process = Process {
            transfer_area: FarPointer::new(loaded.memory.start, tail_offset),
            memory: loaded.memory,
            suspended_stack: loaded.stack,
            last_error: 0,
            child_exit_code: 0,
        };
        self.0.push(process).map_err(|_| OUT_OF_MEMORY)?;
        Ok(loaded.stack)
    }

    /// Returns the parent of the running program.
    pub(super) fn parent(&mut self) -> Option<&mut Process> {
        self.0.iter_mut().nth_back(1)
    }

    /// Frees the memory of the running program.
    pub(super) fn end(&mut self) {
        self.0.pop();
    }

    /// Changes the size of the running program's memory, which starts at `segment`.
    pub(super) fn resize(&mut self, segment: u16, paragraphs: u16) -> Result<(), Error> {
        let memory = &mut self.running().memory;
        if segment != memory.start {
            return Err(Error::Dos(INVALID_BLOCK));
        }
        if paragraphs > end_of_memory() - memory.start {
            return Err(OUT_OF_MEMORY);
        }
        memory.end = memory.start + paragraphs;
        Ok(())
    }
}

/// Returns the first segment after the kernel.
fn end_of_kernel() -> u16 {
    cpu::data_segment() + cpu::offset_of(&memory_end).div_ceil(PARAGRAPH as u16)
}

/// Returns the first segment after conventional memory.
fn end_of_memory() -> u16 {
    const MEMORY_SIZE_IN_KB: FarPointer = FarPointer::bios(0x13);
    const PARAGRAPHS_PER_KB: u16 = 1024 / PARAGRAPH as u16;
    MEMORY_SIZE_IN_KB.read::<u16>() * PARAGRAPHS_PER_KB
}
