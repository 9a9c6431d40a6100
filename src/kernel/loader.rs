//! Starting and ending programs. Memory is a stack of them, above the kernel.

use zerocopy::{FromZeros, IntoBytes};

use super::{Failure, Kernel, Process, Saved, files};
use crate::executable::{Header, PARAGRAPH, SIGNATURE};
use crate::fat::{OpenFile, ShortName};
use crate::pc::cpu::{self, FarPointer, INTERRUPT_FLAG, low, offset_of};
use crate::pc::dos::numbers::{ExecuteParameters, ProgramSegmentPrefix, error};

const MEMORY_IN_KB: FarPointer = FarPointer::bios(0x13);
const PSP_SIZE: usize = size_of::<ProgramSegmentPrefix>();

const NO_ROOM: Failure = Failure::Dos(error::OUT_OF_MEMORY);
const DAMAGED: Failure = Failure::Dos(error::INVALID_FORMAT);

unsafe extern "C" {
    /// From the linker script: the end of the kernel.
    safe static memory_end: u8;
}

/// What a program inherits from the one that starts it.
pub(super) struct Parent {
    stack: FarPointer,
    command_tail: FarPointer,
}

/// Where a program has been loaded.
struct Placement {
    entry: FarPointer,
    stack: FarPointer,
    end_segment: u16,
}

fn top_segment() -> u16 {
    MEMORY_IN_KB.read::<u16>() * (1024 / PARAGRAPH as u16)
}

impl Kernel<'_> {
    pub(super) fn execute(&mut self, saved: &Saved, stack: FarPointer) -> Result<FarPointer, Failure> {
        if low(saved.ax.word) != 0 {
            return Err(Failure::Dos(error::INVALID_FUNCTION));
        }
        let parameters: ExecuteParameters = FarPointer::new(saved.es, saved.bx.word).read();
        self.load(files::name_at(saved.address())?, Some(Parent { stack, command_tail: parameters.command_tail }))
    }

    /// Loads an `.EXE`, whatever its name ends in, and gives the stack that starts it.
    pub(super) fn load(&mut self, name: ShortName, parent: Option<Parent>) -> Result<FarPointer, Failure> {
        let above_kernel = cpu::data_segment() + offset_of(&memory_end).div_ceil(PARAGRAPH as u16);
        let psp_segment = self.state.processes.last().map_or(above_kernel, |process| process.end_segment);
        let room = usize::from(top_segment().saturating_sub(psp_segment)) * PARAGRAPH;

        let file = &mut self.volume.open(name, false)?;
        let mut header = Header::new_zeroed();
        self.volume.read(file, header.as_mut_bytes())?;
        let placed = self.load_exe(file, &header, psp_segment, room)?;

        let mut prefix = ProgramSegmentPrefix::new_zeroed();
        prefix.end_segment = placed.end_segment;
        if let Some(parent) = &parent {
            prefix.command_tail = parent.command_tail.read();
        }
        let saved = Saved {
            ds: psp_segment,
            es: psp_segment,
            resume_at: placed.entry,
            flags: INTERRUPT_FLAG,
            ..Saved::new_zeroed()
        };
        let stack = FarPointer { offset: placed.stack.offset.wrapping_sub(size_of::<Saved>() as u16), ..placed.stack };
        // SAFETY: both are in the new program's memory.
        unsafe {
            FarPointer::new(psp_segment, 0).write(&prefix);
            stack.write(&saved);
        }
        let process = Process { end_segment: placed.end_segment, parent_stack: parent.map(|parent| parent.stack) };
        self.state.processes.push(process).map_err(|_| NO_ROOM)?;
        // As in DOS, it starts as the second half of the prefix.
        self.state.transfer_area = FarPointer::new(psp_segment, 0x80);
        Ok(stack)
    }

    fn load_exe(&mut self, file: &mut OpenFile, header: &Header, psp: u16, room: usize) -> Result<Placement, Failure> {
        let image = header.image();
        if header.signature != SIGNATURE || image.is_empty() || image.end > file.size() as usize {
            return Err(DAMAGED);
        }
        let size = PSP_SIZE + image.len() + usize::from(header.least_extra_paragraphs) * PARAGRAPH;
        if size > room {
            return Err(NO_ROOM);
        }
        let base = FarPointer::new(psp, 0).plus(PSP_SIZE);
        let in_image = |segment: u16, offset: u16| FarPointer::new(base.segment.wrapping_add(segment), offset);
        file.seek(image.start as u32);
        // SAFETY: it fits the free memory.
        unsafe { self.read_far(file, base, image.len()) }?;

        file.seek(header.relocations_at.get().into());
        let mut batch = [FarPointer::new(0, 0); 64];
        let mut left = usize::from(header.relocation_count);
        while left > 0 {
            let batch = &mut batch[..left.min(64)];
            left -= batch.len();
            if self.volume.read(file, batch.as_mut_bytes())? < size_of_val(batch) {
                return Err(DAMAGED);
            }
            for place in batch {
                let at = usize::from(place.segment) * PARAGRAPH + usize::from(place.offset);
                if at + 2 > image.len() {
                    return Err(DAMAGED);
                }
                let word = base.plus(at);
                // SAFETY: it is inside the image.
                unsafe { word.write(&word.read::<u16>().wrapping_add(base.segment)) };
            }
        }
        Ok(Placement {
            entry: in_image(header.entry_segment.get(), header.entry_offset.get()),
            stack: in_image(header.stack_segment.get(), header.stack_pointer.get()),
            end_segment: psp + size.div_ceil(PARAGRAPH) as u16,
        })
    }

    /// Ends the running program, and gives its parent's stack if it has one.
    pub(super) fn exit(&mut self) -> Option<FarPointer> {
        self.close_all();
        self.state.processes.pop()?.parent_stack
    }
}
