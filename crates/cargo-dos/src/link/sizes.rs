//! A program's code, data and stack, beside their limits.

use std::fmt;

use anyhow::{Result, bail};

use super::data::DATA_SEGMENT_SIZE;
use super::elf::Elf;
use super::far::FarImage;
use super::refusal::{self, Cause, Refusal};
use super::stack::{self, INTERRUPT_RESERVE, Limits};

/// The bytes that one part of a program uses, and the most that it may.
#[derive(Clone, Copy)]
pub struct Usage {
    /// What it uses.
    pub bytes: u32,
    /// What it may use.
    pub limit: u32,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:>7} of {:<7}", self.bytes, self.limit)
    }
}

/// The limit on code or on data is what the other parts leave for it.
pub struct Sizes {
    /// The functions, as they have been rewritten.
    pub code: Usage,
    /// The statics and constants, with any heap.
    pub data: Usage,
    /// The deepest that the stack can get.
    pub stack: Usage,
    /// The bytes that it takes while it runs.
    pub memory: u32,
    /// The bytes of its data segment that the data and the stack take together.
    pub data_segment: u32,
    deepest_calls: Vec<String>,
    largest_functions: Vec<String>,
}

impl Sizes {
    pub(super) fn of(elf: &Elf, image: &FarImage, limits: Limits) -> Result<Self> {
        let memory_limit = limits.memory;
        let code = image.code_size as u32;
        let data = elf.symbol("bss_end")? - elf.data.address;
        let data_segment = elf.symbol("memory_end")?;
        let memory = image.memory_size(elf)? as u32;
        let code_limit = (code + memory_limit).saturating_sub(memory);
        // When it is the whole that is too large, the code's limit reports that.
        let data_limit =
            (data + DATA_SEGMENT_SIZE).saturating_sub(data_segment).min(data + memory_limit.saturating_sub(memory));
        let deepest = stack::deepest(elf, limits)?;
        Ok(Self {
            code: Usage { bytes: code, limit: code_limit },
            data: Usage { bytes: data, limit: data_limit },
            stack: Usage { bytes: deepest.bytes + INTERRUPT_RESERVE, limit: elf.symbol("stack_size")? },
            memory,
            data_segment,
            deepest_calls: deepest.calls,
            largest_functions: refusal::largest(
                elf.functions.iter().map(|function| (function.end - function.start, function.name.clone())).collect(),
            ),
        })
    }

    /// Fails if any part is over its limit.
    pub fn check(&self) -> Result<()> {
        for (part, Usage { bytes, limit }) in [("code", self.code), ("data", self.data)] {
            if bytes > limit {
                bail!(Refusal {
                    cause: Cause::Memory,
                    problem: format!("its {part} is {} bytes over the limit. The largest functions are", bytes - limit),
                    culprits: self.largest_functions.clone(),
                    advice: "Build with --release, use less code, or split it into several programs.".into(),
                });
            }
        }
        let Usage { bytes, limit } = self.stack;
        if bytes > limit {
            bail!(Refusal {
                cause: Cause::Stack,
                problem: format!("its stack is {} bytes over its stack_size. The deepest calls take", bytes - limit),
                culprits: self.deepest_calls.clone(),
                advice: format!(
                    "Raise stack_size in `dos_program!` to at least {bytes}, or move a large local into a static or a \
                    `far_cell!`."
                ),
            });
        }
        Ok(())
    }
}
