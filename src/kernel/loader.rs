//! Checks a program's file, and reads it into memory.
//!
//! It loads only our packed programs, whose stubs check the rest of the file and apply their own relocations.

use core::ops::Range;

use zerocopy::{FromBytes, FromZeros};

use super::call::SavedRegisters;
use super::error::Error;
use super::file_calls::{self, FileCalls};
use crate::dos::cpu::FarPointer;
use crate::dos::executable::{self, Header, PAGE, PARAGRAPH, SIGNATURE};
use crate::dos::numbers::{CommandTail, ProgramSegmentPrefix, error};
use crate::fat::{OpenFile, ShortName};

const PSP_SIZE: usize = size_of::<ProgramSegmentPrefix>();
const DAMAGED: Error = Error::Dos(error::INVALID_FORMAT);

/// A program that is ready to run.
pub(super) struct Loaded {
    /// The segments that it occupies, starting with its PSP.
    pub(super) memory: Range<u16>,
    /// Where the registers that start it are.
    pub(super) stack: FarPointer,
}

/// Loads an `.EXE`, whatever its name ends in, at the start of `free_memory`.
///
/// # Safety
/// Nothing may be using the segments in `free_memory`.
pub(super) unsafe fn load(
    calls: &mut FileCalls,
    name: ShortName,
    command_tail: &CommandTail,
    free_memory: Range<u16>,
) -> Result<Loaded, Error> {
    let mut file = calls.files.volume.open(name, false)?;
    let header = read_header(calls, &mut file)?;
    let paragraphs = (PSP_SIZE + header.memory_size()).div_ceil(PARAGRAPH);
    if paragraphs > free_memory.len() {
        return Err(Error::Dos(error::OUT_OF_MEMORY));
    }
    let memory = free_memory.start..free_memory.start + paragraphs as u16;
    let psp = FarPointer::new(memory.start, 0);
    let image = psp.plus(PSP_SIZE);

    let mut prefix = ProgramSegmentPrefix::new_zeroed();
    prefix.end_segment = memory.end;
    prefix.command_tail = *command_tail;
    let entry = FarPointer::new(image.segment + header.entry_segment.get(), header.entry_offset.get());
    let stack_offset = header.stack_pointer.get() - size_of::<SavedRegisters>() as u16;
    let stack = FarPointer::new(image.segment + header.stack_segment.get(), stack_offset);

    file.seek(header.image().start as u32);
    let read = |chunk: &mut [u8]| Ok(calls.files.volume.read(&mut file, chunk)?);
    // SAFETY: the PSP and the image are in the free memory, and `read_header` has checked that the stack is too.
    unsafe {
        file_calls::read_far(calls.buffer, image, header.image().len(), read)?;
        psp.write(&prefix);
        stack.write(&SavedRegisters::at_start(entry, psp.segment));
    }
    Ok(Loaded { memory, stack })
}

fn read_header(calls: &mut FileCalls, file: &mut OpenFile) -> Result<Header, Error> {
    let page = calls.buffer.first_chunk_mut::<PAGE>().expect("the buffer holds a page");
    if calls.files.volume.read(file, page)? < PAGE || executable::first_page_sum(page) != 0 {
        return Err(DAMAGED);
    }
    let (header, _) = Header::read_from_prefix(page).map_err(|_| DAMAGED)?;

    let stack_pointer = usize::from(header.stack_pointer);
    let stack_top = usize::from(header.stack_segment) * PARAGRAPH + stack_pointer;
    let is_valid = header.signature == SIGNATURE
        && header.relocation_count == 0
        && header.image().end <= file.size() as usize
        && usize::from(header.entry_segment) * PARAGRAPH < header.image().len()
        && stack_pointer >= size_of::<SavedRegisters>()
        && stack_top <= header.memory_size();
    if is_valid { Ok(header) } else { Err(DAMAGED) }
}
