//! Clicks, where a mouse driver answers INT 33h.

use super::cpu::{self, FarPointer, Registers};
use crate::machine::Key;

const RESET: u16 = 0;
const SHOW_POINTER: u16 = 1;
const HIDE_POINTER: u16 = 2;
const GET_PRESSES: u16 = 5;
const GET_MOVEMENT: u16 = 11;
const INSTALLED: u16 = 0xFFFF;
/// In text modes the driver counts this many to a column or a row.
const POINTS_PER_CELL: u16 = 8;

pub(crate) struct Mouse {
    /// Until then there is no pointer, so that it does not blot a keyboard player's screen.
    has_moved: bool,
    is_shown: bool,
}

fn call(function: u16) -> Registers {
    // SAFETY: these functions answer in registers, and touch only the screen.
    unsafe { cpu::interrupt::<0x33>(Registers { ax: function, ..Registers::default() }) }
}

impl Mouse {
    pub(crate) fn find() -> Option<Self> {
        let has_handler = FarPointer::vector(0x33).read::<u32>() != 0;
        (has_handler && call(RESET).ax == INSTALLED).then_some(Self { has_moved: false, is_shown: false })
    }

    /// Shows the pointer, and gives any press of the left button.
    pub(crate) fn poll(&mut self) -> Option<Key> {
        if !self.has_moved {
            let movement = call(GET_MOVEMENT);
            self.has_moved = movement.cx != 0 || movement.dx != 0;
        }
        if self.has_moved && !self.is_shown {
            call(SHOW_POINTER);
            self.is_shown = true;
        }
        let presses = call(GET_PRESSES);
        let [column, row] = [presses.cx, presses.dx].map(|points| (points / POINTS_PER_CELL) as u8);
        (presses.bx > 0).then_some(Key::Click { column, row })
    }

    /// The driver puts back what was under its pointer, so it must be hidden before anything is drawn.
    pub(crate) fn hide(&mut self) {
        if core::mem::take(&mut self.is_shown) {
            call(HIDE_POINTER);
        }
    }
}
