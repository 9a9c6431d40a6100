//! Starting and ending programs. Memory is a stack of them, above the kernel.

use zerocopy::{FromZeros, IntoBytes};

use super::{Failure, Kernel, Process, SavedRegisters, Sequel, files};
use crate::dos::cpu::{self, FarPointer, INTERRUPT_FLAG, low, offset_of};
use crate::dos::executable::{Header, PARAGRAPH, SIGNATURE};
use crate::dos::numbers::{CommandTail, ExecuteParameters, ProgramSegmentPrefix, error};
use crate::fat::{OpenFile, ShortName};

const MEMORY_IN_KB: FarPointer = FarPointer::bios(0x13);
const PSP_SIZE: usize = size_of::<ProgramSegmentPrefix>();

const NO_ROOM: Failure = Failure::Dos(error::OUT_OF_MEMORY);
const DAMAGED: Failure = Failure::Dos(error::INVALID_FORMAT);

unsafe extern "C" {
    /// From the linker script: the end of the kernel.
    safe static memory_end: u8;
}

/// Where a program has been loaded.
struct Placement {
    entry: FarPointer,
    stack: FarPointer,
    end_segment: u16,
}

fn first_free_segment() -> u16 {
    cpu::data_segment() + offset_of(&memory_end).div_ceil(PARAGRAPH as u16)
}

fn room_from(segment: u16) -> usize {
    (usize::from(MEMORY_IN_KB.read::<u16>()) * 1024).saturating_sub(usize::from(segment) * PARAGRAPH)
}

fn size_in_memory(header: &Header) -> usize {
    PSP_SIZE + header.image().len() + usize::from(header.least_extra_paragraphs) * PARAGRAPH
}

impl Kernel<'_> {
    pub(super) fn execute(&mut self, saved: &SavedRegisters, stack: FarPointer) -> Result<FarPointer, Failure> {
        if low(saved.ax.word) != 0 {
            return Err(Failure::Dos(error::INVALID_FUNCTION));
        }
        let parameters: ExecuteParameters = FarPointer::new(saved.es, saved.bx.word).read();
        let (name, tail): (_, CommandTail) = (files::name_at(saved.address())?, parameters.command_tail.read());
        match self.load(name, Sequel::Resume(stack), &tail) {
            // On a small machine the launcher gives up its memory, if that would be enough.
            Err(Failure::Dos(error::OUT_OF_MEMORY))
                if size_in_memory(&self.open_program(name)?.1) <= room_from(first_free_segment()) =>
            {
                self.forget_programs();
                Ok(self.load(name, Sequel::Launcher, &tail).unwrap_or_else(|_| self.start_launcher()))
            }
            result => result,
        }
    }

    fn open_program(&mut self, name: ShortName) -> Result<(OpenFile, Header), Failure> {
        let (mut file, mut header) = (self.volume.open(name, false)?, Header::new_zeroed());
        self.volume.read(&mut file, header.as_mut_bytes())?;
        Ok((file, header))
    }

    /// Loads an `.EXE`, whatever its name ends in, and gives the stack that starts it.
    pub(super) fn load(&mut self, name: ShortName, sequel: Sequel, tail: &CommandTail) -> Result<FarPointer, Failure> {
        let psp_segment = self.state.processes.last().map_or(first_free_segment(), |process| process.end_segment);
        let (mut file, header) = self.open_program(name)?;
        let placed = self.load_exe(&mut file, &header, psp_segment, room_from(psp_segment))?;
        let mut prefix = ProgramSegmentPrefix::new_zeroed();
        prefix.end_segment = placed.end_segment;
        prefix.command_tail = *tail;
        let saved = SavedRegisters {
            ds: psp_segment,
            es: psp_segment,
            resume_at: placed.entry,
            flags: INTERRUPT_FLAG,
            ..SavedRegisters::new_zeroed()
        };
        let stack =
            FarPointer { offset: placed.stack.offset.wrapping_sub(size_of::<SavedRegisters>() as u16), ..placed.stack };
        // SAFETY: both are in the new program's memory.
        unsafe {
            FarPointer::new(psp_segment, 0).write(&prefix);
            stack.write(&saved);
        }
        let process = Process { end_segment: placed.end_segment, sequel };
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
        let size = size_in_memory(header);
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

    /// Ends the running program, and gives the stack to go on with.
    pub(super) fn exit(&mut self) -> FarPointer {
        self.close_all();
        match self.state.processes.pop().map(|process| process.sequel) {
            Some(Sequel::Resume(stack)) => stack,
            Some(Sequel::Launcher) => self.start_launcher(),
            _ => self.rest(),
        }
    }
}
