//! The serial port COM1.

use core::fmt::{self, Write};

use heapless::Deque;
use uart_16550::backend::PioBackend;
use uart_16550::{BaudRate, Config, Uart16550};

use super::clock::{Clock, TICKS_PER_SECOND, Ticks};
use super::cpu::FarPointer;

/// The port's I/O address, or zero if there is no serial port.
const COM1_PORT: FarPointer = FarPointer::bios(0x00);
const SEND_TIMEOUT: Ticks = TICKS_PER_SECOND / 2;
const UART_FIFO_SIZE: usize = 16;

/// A serial port. Text written to it is sent as UTF-8, with CR LF for each `\n`.
pub(crate) struct Serial {
    uart: Uart16550<PioBackend>,
    /// Bytes that have been taken from the UART, so that its own buffer does not overflow during a long send.
    received: Deque<u8, 32>,
}

impl Serial {
    /// Sets up COM1. Returns `None` if the PC has none.
    pub(crate) fn com1(baud: u32) -> Option<Self> {
        let port = COM1_PORT.read::<u16>();
        if port == 0 {
            return None;
        }
        // SAFETY: the BIOS found a UART at this port. A crash report may open it a second time, but the first
        // `Serial` is never used after that.
        let mut uart = unsafe { Uart16550::new_port(port) }.ok()?;
        uart.init(Config { baud_rate: BaudRate::from_integer(baud), ..Config::DEFAULT }).ok()?;
        Some(Self { uart, received: Deque::new() })
    }

    /// Returns the bytes that have arrived since the last call.
    pub(crate) fn receive(&mut self) -> impl Iterator<Item = u8> {
        self.empty_fifo();
        core::iter::from_fn(|| self.received.pop_front())
    }

    /// Fails after a timeout, so that a dead port cannot hang the program.
    fn send(&mut self, byte: u8) -> fmt::Result {
        let mut clock = Clock::default();
        let mut deadline = None;
        while self.uart.try_send_byte(byte).is_err() {
            self.empty_fifo();
            let now = clock.ticks();
            if now > *deadline.get_or_insert(now + SEND_TIMEOUT) {
                return Err(fmt::Error);
            }
        }
        Ok(())
    }

    fn empty_fifo(&mut self) {
        // A port that has been removed reads as endless bytes, so this loop needs a limit.
        for _ in 0..UART_FIFO_SIZE {
            let Ok(byte) = self.uart.try_receive_byte() else { return };
            // If the queue is full the byte is lost, as a key is when the BIOS's buffer is full.
            let _ = self.received.push_back(byte);
        }
    }
}

impl Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            if byte == b'\n' {
                self.send(b'\r')?;
            }
            self.send(byte)?;
        }
        Ok(())
    }
}
