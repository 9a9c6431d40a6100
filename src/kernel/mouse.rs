//! A mouse driver, with just the INT 33h calls that our programs make.
//!
//! An interrupt only notes what the mouse did. The pointer moves when the program next calls, which is at once,
//! because the same interrupt wakes a program that is waiting.

mod ps2;
mod vmware;

use core::mem::offset_of;

use super::call::Reply;
use crate::dos::numbers::mouse;
use crate::dos::video;
use crate::machine::{COLUMNS, Cell, ROWS};

// The size of a cell, in the steps that a mouse counts. These are what DOS's drivers use.
const CELL_WIDTH: u16 = 8;
const CELL_HEIGHT: u16 = 16;
const WIDTH: u16 = COLUMNS as u16 * CELL_WIDTH;
const HEIGHT: u16 = ROWS as u16 * CELL_HEIGHT;

/// The pointer inverts the colors of its cell, apart from their brightness.
const POINTER_MASK: u8 = 0x77;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Device {
    None,
    /// It reports how far it has moved.
    Ps2,
    /// It reports where the host's own pointer is.
    Vmware,
}

/// A place on the screen, in steps from its top left corner.
#[derive(Clone, Copy)]
struct Position {
    x: u16,
    y: u16,
}

pub(super) struct Mouse {
    device: Device,
    position: Position,
    /// Where it was when the program last asked for its movement.
    reported: Position,
    /// Whether the left button was down in the last of VMware's packets.
    is_down: bool,
    /// A press of the left button that the program has not taken yet. The pointer stays there until it does.
    has_press: bool,
    is_shown: bool,
    /// How far the wheel has turned down since the program last asked.
    wheel: i8,
}

impl Mouse {
    pub(super) const fn new() -> Self {
        let center = Position { x: WIDTH / 2, y: HEIGHT / 2 };
        Self {
            device: Device::None,
            position: center,
            reported: center,
            is_down: false,
            has_press: false,
            is_shown: false,
            wheel: 0,
        }
    }

    /// Finds the mouse, if there is one, and switches it on.
    pub(super) fn attach(&mut self) {
        // VMware's pointer needs the PS/2 mouse too, for its interrupt.
        if ps2::enable() {
            self.device = if vmware::enable() { Device::Vmware } else { Device::Ps2 };
        }
        if self.device == Device::Ps2 {
            ps2::enable_wheel();
        }
    }

    /// Serves the call with this number in AX.
    pub(super) fn serve(&mut self, function: u16) -> Reply {
        if self.device == Device::None {
            // `RESET` is zero, which is also its answer for no mouse.
            return Reply::default();
        }
        if function == mouse::RESET {
            return self.reset();
        }
        let old_pointer = self.pointer();
        self.update();
        let mut reply = Reply::default();
        match function {
            mouse::SHOW_POINTER => self.is_shown = true,
            mouse::HIDE_POINTER => self.is_shown = false,
            mouse::GET_PRESSES => {
                reply.bx = Some(core::mem::take(&mut self.has_press).into());
                reply.cx = Some(self.position.x / CELL_WIDTH * mouse::POINTS_PER_CELL);
                reply.dx = Some(self.position.y / CELL_HEIGHT * mouse::POINTS_PER_CELL);
            }
            mouse::ENABLE_WHEEL => reply = Reply::ax(mouse::KNOWS_WHEEL),
            mouse::GET_STATE => reply.bx = Some(u16::from(core::mem::take(&mut self.wheel) as u8) << 8),
            mouse::GET_MOVEMENT => {
                reply.cx = Some(self.position.x.wrapping_sub(self.reported.x));
                reply.dx = Some(self.position.y.wrapping_sub(self.reported.y));
                self.reported = self.position;
            }
            _ => {}
        }
        let new_pointer = self.pointer();
        if new_pointer != old_pointer {
            invert(old_pointer);
            invert(new_pointer);
        }
        reply
    }

    /// Forgets the last program's pointer, and any clicks that were made while this one was loading.
    fn reset(&mut self) -> Reply {
        loop {
            self.has_press = false;
            self.update();
            if !self.has_press {
                break;
            }
        }
        self.reported = self.position;
        self.is_shown = false;
        self.wheel = 0;
        Reply::ax(mouse::INSTALLED)
    }

    /// Follows the mouse as far as its next press.
    fn update(&mut self) {
        while !self.has_press {
            if self.device == Device::Ps2 {
                let report = ps2::take_report();
                self.position.x = self.position.x.saturating_add_signed(report.right).min(WIDTH - 1);
                self.position.y = self.position.y.saturating_add_signed(report.down).min(HEIGHT - 1);
                self.has_press = report.was_pressed;
                self.wheel = self.wheel.saturating_add(report.wheel);
                return;
            }
            let Some(packet) = vmware::next_packet() else { return };
            self.position = Position { x: scale(packet.x, WIDTH), y: scale(packet.y, HEIGHT) };
            self.has_press = packet.is_down && !self.is_down;
            self.is_down = packet.is_down;
            self.wheel = self.wheel.saturating_add(packet.wheel);
            if self.has_press {
                // The jump to a tap is not movement, so a touch screen gets no pointer.
                self.reported = self.position;
            }
        }
    }

    /// Returns the index of the pointer's cell, if it is shown.
    fn pointer(&self) -> Option<u16> {
        self.is_shown.then_some(self.position.y / CELL_HEIGHT * COLUMNS as u16 + self.position.x / CELL_WIDTH)
    }
}

/// Draws the pointer on a cell, or erases it from there.
fn invert(cell_index: Option<u16>) {
    let Some(index) = cell_index else { return };
    let attribute = video::text_memory().plus(usize::from(index) * size_of::<Cell>() + offset_of!(Cell, attribute));
    // SAFETY: it is in text memory, which holds no Rust value.
    unsafe { attribute.write(&(attribute.read_byte() ^ POINTER_MASK)) };
}

/// Stops the BIOS from calling the driver, before the kernel's memory is reused.
pub(super) fn detach() {
    ps2::disable();
}

/// Returns the part of `length` that a fraction of 65,536 stands for.
fn scale(fraction: u16, length: u16) -> u16 {
    ((u32::from(fraction) * u32::from(length)) >> u16::BITS) as u16
}
