//! A program's code, data and stack, beside their limits.

use std::fmt;

use anyhow::{Result, ensure};

use super::Linked;
use super::stack::{self, Limits};

/// What a program's data and stack share.
const SEGMENT_SIZE: u32 = 64 * 1024;

/// The bytes that the BIOS, a mouse driver and DOS may put on a program's stack, all at once.
const INTERRUPT_RESERVE: u32 = 1024;

/// The bytes that one part of a program uses, and the most that it may.
#[derive(Clone, Copy)]
pub struct Usage {
    pub bytes: u32,
    pub limit: u32,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:>7} of {:<7}", self.bytes, self.limit)
    }
}

/// The limit on code or on data is what the other parts leave for it.
pub struct Sizes {
    pub code: Usage,
    pub data: Usage,
    pub stack: Usage,
    /// The bytes that it takes while it runs.
    pub memory: u32,
    /// The bytes of its data segment that the data and the stack take together.
    pub data_segment: u32,
    deepest_calls: Vec<String>,
}

impl Sizes {
    /// Measures a program.
    pub fn of(program: &Linked, limits: Limits) -> Result<Self> {
        let memory_limit = limits.memory;
        let Linked { elf, image } = program;
        let code = image.code_size as u32;
        let data = elf.symbol("bss_end")? - elf.data.address;
        let data_segment = elf.symbol("memory_end")?;
        let memory = image.memory_size(elf)? as u32;
        let code_limit = (code + memory_limit).saturating_sub(memory);
        // When it is the whole that is too large, the code's limit reports that.
        let data_limit =
            (data + SEGMENT_SIZE).saturating_sub(data_segment).min(data + memory_limit.saturating_sub(memory));
        let deepest = stack::deepest(elf, limits)?;
        Ok(Self {
            code: Usage { bytes: code, limit: code_limit },
            data: Usage { bytes: data, limit: data_limit },
            stack: Usage { bytes: deepest.bytes + INTERRUPT_RESERVE, limit: elf.symbol("stack_size")? },
            memory,
            data_segment,
            deepest_calls: deepest.calls,
        })
    }

    /// Fails if any part is over its limit.
    pub fn check(&self) -> Result<()> {
        for (part, Usage { bytes, limit }) in [("code", self.code), ("data", self.data)] {
            ensure!(bytes <= limit, "its {part} is {} bytes over the limit", bytes - limit);
        }
        let Usage { bytes, limit } = self.stack;
        let calls = self.deepest_calls.join("\n  ");
        ensure!(bytes <= limit, "its stack is {} bytes over its stack_size, through:\n  {calls}", bytes - limit);
        Ok(())
    }
}
