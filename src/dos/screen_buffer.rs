//! Whole screens, kept beyond the program's code so that they take none of its 64 KB.

use super::cpu::{self, FarPointer};
use super::executable::{PARAGRAPH, SPARE_MEMORY};
use super::process;
use crate::machine::{COLUMNS, Cell, ROWS};

const SCREEN_BYTES: usize = ROWS * COLUMNS * size_of::<Cell>();

#[derive(Clone, Copy)]
pub(crate) enum ScreenBuffer {
    /// The screen as DOS had it.
    Found,
    /// What a terminal on the serial port shows.
    Sent,
    Covered,
    CoveredAgain,
}

impl ScreenBuffer {
    pub(crate) fn address(self) -> FarPointer {
        const {
            assert!(
                (Self::CoveredAgain as usize + 1) * SCREEN_BYTES <= SPARE_MEMORY
                    && SCREEN_BYTES.is_multiple_of(PARAGRAPH)
            )
        };
        FarPointer::new(process::end_segment() - (SPARE_MEMORY / PARAGRAPH) as u16, 0)
            .plus(self as usize * SCREEN_BYTES)
    }

    pub(crate) fn fill_from(self, screen: FarPointer) {
        // SAFETY: the `.EXE`'s header asks for this memory, and no Rust value lives there.
        unsafe { cpu::copy(screen, self.address(), SCREEN_BYTES) };
    }

    /// # Safety
    /// A screen's worth of memory must be the caller's to change.
    pub(crate) unsafe fn copy_to(self, screen: FarPointer) {
        // SAFETY: the caller's promise.
        unsafe { cpu::copy(self.address(), screen, SCREEN_BYTES) };
    }
}
