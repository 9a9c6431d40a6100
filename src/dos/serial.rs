//! COM1: where a crash is reported, and where a terminal can play.

use core::fmt::{self, Write};

use uart_16550::backend::PioBackend;
use uart_16550::{BaudRate, Config, Uart16550};
use zerocopy::IntoBytes;

use super::clock::Clock;
use super::cpu::FarPointer;
use super::screen_buffer::ScreenBuffer;
use crate::machine::{COLUMNS, Cell, Frame, Key, Ticks};
use crate::platform::ansi::{self, Keys};

/// Zero if there is no serial port.
const COM1_PORT: FarPointer = FarPointer::bios(0x00);
const PATIENCE: Ticks = 9;

pub(crate) struct Serial {
    uart: Uart16550<PioBackend>,
    clock: Clock,
    keys: Keys,
    last_arrival: Ticks,
}

impl Serial {
    pub(crate) fn com1(baud: u32) -> Option<Self> {
        let port = Some(COM1_PORT.read::<u16>()).filter(|&port| port != 0)?;
        // SAFETY: the BIOS found a UART at this port, and only one of these is in use at a time.
        let mut uart = unsafe { Uart16550::new_port(port) }.ok()?;
        uart.init(Config { baud_rate: BaudRate::from_integer(baud), ..Config::DEFAULT }).ok()?;
        Some(Self { uart, clock: Clock::default(), keys: Keys::default(), last_arrival: 0 })
    }

    /// Gives up on a port that takes nothing, so that it cannot hang a game.
    fn send(&mut self, byte: u8) -> fmt::Result {
        let mut deadline = None;
        while self.uart.try_send_byte(byte).is_err() {
            self.receive();
            let now = self.clock.ticks();
            if now > *deadline.get_or_insert(now + PATIENCE) {
                return Err(fmt::Error);
            }
        }
        Ok(())
    }

    /// A port that has gone reads as endless bytes, so it takes no more than a UART holds.
    fn receive(&mut self) {
        for _ in 0..16 {
            let Ok(byte) = self.uart.try_receive_byte() else { return };
            self.keys.push(byte);
            self.last_arrival = self.clock.ticks();
        }
    }
}

impl Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().try_for_each(|byte| {
            if byte == b'\n' {
                self.send(b'\r')?;
            }
            self.send(byte)
        })
    }
}

/// A terminal that shows what the screen does.
pub(crate) struct Console {
    serial: Serial,
    is_blank: bool,
}

impl Console {
    pub(crate) fn open(baud: u32) -> Option<Self> {
        let mut serial = Serial::com1(baud)?;
        serial.write_str(ansi::BEGIN).ok()?;
        Some(Self { serial, is_blank: true })
    }

    pub(crate) fn show(&mut self, frame: &Frame) -> fmt::Result {
        let mut shown = [Cell { glyph: 0, attribute: 0 }; COLUMNS];
        for (row, cells) in frame.cells.iter().enumerate() {
            if !self.is_blank {
                ScreenBuffer::Sent.address().plus(row * size_of_val(cells)).read_into(shown.as_mut_bytes());
            }
            ansi::paint_row(&mut self.serial, row, cells, &shown)?;
        }
        ScreenBuffer::Sent.fill_from(FarPointer::to(&frame.cells));
        self.is_blank = false;
        ansi::place_cursor(&mut self.serial, frame.cursor)
    }

    pub(crate) fn poll(&mut self) -> Option<Key> {
        self.serial.receive();
        let is_line_quiet = !self.serial.keys.is_empty() && self.serial.clock.ticks() > self.serial.last_arrival + 1;
        self.serial.keys.take(is_line_quiet)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // It is going in any case.
        let _ = self.serial.write_str(ansi::END);
    }
}
