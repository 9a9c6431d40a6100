//! Memory from DOS, for what a program can do without.

use crate::cpu::{self, FarPointer, Registers};
use crate::executable::PARAGRAPH;
use crate::numbers::{function, interrupt};

/// Dropping it gives the memory back.
pub(crate) struct MemoryBlock {
    segment: u16,
}

impl MemoryBlock {
    /// Returns `None` if DOS has too little free.
    pub(crate) fn new(size: usize) -> Option<Self> {
        let request =
            Registers { bx: size.div_ceil(PARAGRAPH) as u16, ..Registers::call(function::ALLOCATE_MEMORY, 0) };
        // SAFETY: DOS writes only its own records.
        let result = unsafe { cpu::interrupt::<{ interrupt::DOS }>(request) };
        (!result.carry()).then(|| Self { segment: result.ax })
    }

    pub(crate) fn address(&self) -> FarPointer {
        FarPointer::new(self.segment, 0)
    }
}

impl Drop for MemoryBlock {
    fn drop(&mut self) {
        let request = Registers { es: self.segment, ..Registers::call(function::FREE_MEMORY, 0) };
        // SAFETY: DOS writes only its own records.
        unsafe { cpu::interrupt::<{ interrupt::DOS }>(request) };
    }
}
