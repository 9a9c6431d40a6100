//! The mouse, if a driver is installed. DOSBox has one.
//!
//! ```no_run
//! use dos_rt::keyboard::Key;
//! use dos_rt::mouse::Mouse;
//!
//! let mut mouse = Mouse::detect().expect("there is a mouse");
//! let (column, row) = loop {
//!     if let Some(Key::Click { column, row }) = mouse.poll() {
//!         break (column, row);
//!     }
//!     dos_rt::cpu::halt();
//! };
//! mouse.hide();
//! dos_rt::print(format_args!("You clicked column {column} of row {row}.\n"));
//! ```

use crate::cpu::{self, FarPointer, Registers};
use crate::key::Key;
use crate::numbers::interrupt;
use crate::numbers::mouse::{
    ENABLE_WHEEL, GET_MOVEMENT, GET_PRESSES, GET_STATE, HIDE_POINTER, INSTALLED, KNOWS_WHEEL, POINTS_PER_CELL, RESET,
    SHOW_POINTER,
};

/// Where the mouse is, and which of its buttons are down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// From 0 to 639, in text and in graphics. So a character is 8 wide, and a pixel of mode 13h is 2.
    pub x: u16,
    /// From 0 to 199. So a character is 8 high.
    pub y: u16,
    /// Whether the left button is down.
    pub left: bool,
    /// Whether the right button is down.
    pub right: bool,
}

/// The mouse driver. Detect it after changing the video mode, and hide its pointer before the program ends.
pub struct Mouse {
    /// The pointer stays hidden until the mouse moves, so that it is not in a keyboard user's way.
    has_moved: bool,
    is_shown: bool,
    has_wheel: bool,
}

impl Mouse {
    /// Resets the driver. Returns `None` if there is no driver or no mouse.
    pub fn detect() -> Option<Self> {
        let has_handler = FarPointer::vector(interrupt::MOUSE).read::<u32>() != 0;
        if !has_handler {
            return None;
        }
        let mouse = Self { has_moved: false, is_shown: false, has_wheel: false };
        (mouse.call(RESET).ax == INSTALLED)
            .then(|| Self { has_wheel: mouse.call(ENABLE_WHEEL).ax == KNOWS_WHEEL, ..mouse })
    }

    /// Returns how far the wheel has turned down since the last call. Call it before [`poll`](Self::poll), which may
    /// clear the driver's count.
    pub fn take_wheel(&self) -> i8 {
        if self.has_wheel { (self.call(GET_STATE).bx >> 8) as i8 } else { 0 }
    }

    /// Returns where the mouse is now. This clears the count that [`take_wheel`](Self::take_wheel) reads.
    pub fn state(&self) -> State {
        let state = self.call(GET_STATE);
        State { x: state.cx, y: state.dx, left: state.bx & 1 != 0, right: state.bx & 2 != 0 }
    }

    /// Shows the pointer, and returns any press of the left button since the last call.
    pub fn poll(&mut self) -> Option<Key> {
        if !self.has_moved {
            let movement = self.call(GET_MOVEMENT);
            self.has_moved = movement.cx != 0 || movement.dx != 0;
        }
        if self.has_moved && !self.is_shown {
            self.call(SHOW_POINTER);
            self.is_shown = true;
        }
        let presses = self.call(GET_PRESSES);
        let column = (presses.cx / POINTS_PER_CELL) as u8;
        let row = (presses.dx / POINTS_PER_CELL) as u8;
        (presses.bx > 0).then_some(Key::Click { column, row })
    }

    /// Hides the pointer. Call it before drawing, because the driver restores the cell that was under the pointer.
    pub fn hide(&mut self) {
        if self.is_shown {
            self.call(HIDE_POINTER);
            self.is_shown = false;
        }
    }

    fn call(&self, function: u16) -> Registers {
        // SAFETY: `detect` found a handler. The functions above write only the screen and the driver's own data.
        unsafe { cpu::interrupt::<{ interrupt::MOUSE }>(Registers { ax: function, ..Registers::default() }) }
    }
}
