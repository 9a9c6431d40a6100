//! Playing from a terminal on COM1, which mirrors the screen and sends keys.

use core::fmt::{self, Write};

use crate::dos::clock::Clock;
use crate::dos::far::FarDeque;
use crate::dos::serial::Serial;
use crate::machine::{COLUMNS, Cell, Frame, Key, ROWS, Ticks};
use crate::platform::ansi::{self, KeyDecoder};

/// The bytes of one key arrive within this time.
const KEY_TIMEOUT: Ticks = 1;
const BLANK: Cell = Cell { glyph: 0, attribute: 0 };

pub(super) struct SerialConsole {
    serial: Serial,
    /// The rows that the terminal shows, from the top. It is empty until the first frame is sent.
    shown_rows: FarDeque<[Cell; COLUMNS], ROWS>,
    /// A buffer for `show`. The stack's bound would count a local there once for each nested `dyn` call.
    replaced_row: [Cell; COLUMNS],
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
            shown_rows: far_deque![[Cell; COLUMNS]; ROWS],
            replaced_row: [BLANK; COLUMNS],
            keys: KeyDecoder::default(),
            clock: Clock::default(),
            last_arrival: 0,
        })
    }

    /// Sends the cells that have changed since the last frame.
    pub(super) fn show(&mut self, frame: &Frame) -> fmt::Result {
        for (row, cells) in frame.cells.iter().enumerate() {
            // The queue holds one screen, so the row that drops out is the one that this row replaces.
            // During the first frame none drops out, and `replaced_row` stays blank.
            self.shown_rows.push_back_in_place(cells, &mut self.replaced_row);
            ansi::paint_row(&mut self.serial, row, cells, &self.replaced_row)?;
        }
        ansi::place_cursor(&mut self.serial, frame.cursor)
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
