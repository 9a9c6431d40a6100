//! Playing from a terminal on COM1, which mirrors the screen and sends keys.

use core::fmt::{self, Write};

use crate::dos::clock::Clock;
use crate::dos::serial::Serial;
use crate::dos::video;
use crate::machine::{COLUMNS, Cell, Frame, Key, Ticks};
use crate::platform::ansi::{self, KeyDecoder};

/// The bytes of one key arrive within this time.
const KEY_TIMEOUT: Ticks = 1;
const BLANK: Cell = Cell { glyph: 0, attribute: 0 };

pub(super) struct SerialConsole {
    serial: Serial,
    /// Whether the terminal shows what text memory holds, as it does after the first frame.
    matches_screen: bool,
    /// A buffer for `show`. The stack's bound would count a local there once for each nested `dyn` call.
    shown_row: [Cell; COLUMNS],
    keys: KeyDecoder,
    clock: Clock,
    last_arrival: Ticks,
}

impl SerialConsole {
    /// Clears the terminal. Returns `None` if there is no working serial port.
    pub(super) fn open(baud: u32) -> Option<Self> {
        let mut serial = Serial::com1(baud)?;
        serial.write_str(ansi::BEGIN).ok()?;
        Some(Self {
            serial,
            matches_screen: false,
            shown_row: [BLANK; COLUMNS],
            keys: KeyDecoder::default(),
            clock: Clock::default(),
            last_arrival: 0,
        })
    }

    /// Sends the cells that have changed. Call it before the frame goes on the screen, which has the only copy of
    /// the last one.
    pub(super) fn show(&mut self, frame: &Frame) -> fmt::Result {
        for (row, cells) in frame.cells.iter().enumerate() {
            if self.matches_screen {
                video::read_row(row, &mut self.shown_row);
            }
            ansi::paint_row(&mut self.serial, row, cells, &self.shown_row)?;
        }
        self.matches_screen = true;
        ansi::place_cursor(&mut self.serial, frame.cursor)
    }

    /// Makes the next `show` send every cell, because text memory does not hold what was sent.
    pub(super) fn repaint_next(&mut self) {
        self.matches_screen = false;
        self.shown_row = [BLANK; COLUMNS];
    }

    pub(super) fn poll(&mut self) -> Option<Key> {
        let now = self.clock.ticks();
        for byte in self.serial.receive() {
            self.keys.push(byte);
            self.last_arrival = now;
        }
        let is_line_quiet = now > self.last_arrival + KEY_TIMEOUT;
        self.keys.take(is_line_quiet)
    }
}

impl Drop for SerialConsole {
    fn drop(&mut self) {
        // A terminal that has gone needs no resetting.
        let _ = self.serial.write_str(ansi::END);
    }
}
