//! The serial ports, with eight data bits, no parity and one stop bit. Each is put back as it was when the program ends.
//!
//! [`Serial`] is COM1 as a console for text. [`LinkPort`] is either port as a link to another machine, and does not
//! lose the bytes that arrive while the program is busy.
//!
//! ```no_run
//! use core::fmt::Write;
//! use dos_rt::serial::{LinkPort, Serial};
//!
//! let mut log = Serial::com1(9600).expect("there is a COM1");
//! let mut cable = LinkPort::open(1, 9600).expect("there is a COM2");
//! cable.send(b"ping");
//! dos_rt::clock::sleep(dos_rt::clock::TICKS_PER_SECOND);
//! while let Some(byte) = cable.receive() {
//!     writeln!(log, "received {byte}")?;
//! }
//! # Ok::<(), core::fmt::Error>(())
//! ```

mod link_port;

pub use link_port::LinkPort;

use core::fmt::{self, Write};
use core::sync::atomic::{AtomicBool, Ordering};

use heapless::Deque;
use spin::Mutex;
use uart_16550::backend::PioBackend;
use uart_16550::{BaudRate, Config, Uart16550};

use crate::clock::{Clock, TICKS_PER_SECOND, Ticks};
use crate::cpu::{self, FarPointer, Port};

/// The port's I/O address, or zero if there is no serial port.
const COM1_PORT: FarPointer = FarPointer::bios(0x00);
/// The interrupt controller's register in which each set bit turns off an IRQ.
const PIC_MASK: Port = Port(0x21);
const SEND_TIMEOUT: Ticks = TICKS_PER_SECOND / 2;
const UART_FIFO_SIZE: usize = 16;

/// How COM1 was set up before this program first opened it. It is a static because a panic must restore it too.
static ORIGINAL: Mutex<Option<UartSettings>> = Mutex::new(None);

/// The same, for the port of an open [`LinkPort`].
static LINK_ORIGINAL: Mutex<Option<LinkSettings>> = Mutex::new(None);

/// In a program that never sets this, the compiler drops the code that restores the ports.
static WAS_OPENED: AtomicBool = AtomicBool::new(false);

struct LinkSettings {
    uart: UartSettings,
    vector: FarPointer,
    handler: FarPointer,
    /// The IRQ's bit of [`PIC_MASK`], or zero if the IRQ was on.
    mask_bit: u8,
}

/// Puts each port that this program has opened back as it was. No [`Serial`] may be used afterward.
pub(super) fn restore() {
    if !WAS_OPENED.load(Ordering::Relaxed) {
        return;
    }
    // The lock is held only if the program panicked while saving.
    if let Some(settings) = ORIGINAL.try_lock().and_then(|mut original| original.take()) {
        settings.restore();
    }
    restore_link_port();
}

fn restore_link_port() {
    let Some(settings) = LINK_ORIGINAL.try_lock().and_then(|mut original| original.take()) else { return };
    settings.uart.restore();
    // SAFETY: these are the handler and the mask that the IRQ had before.
    cpu::without_interrupts(|| unsafe {
        PIC_MASK.write(PIC_MASK.read() | settings.mask_bit);
        settings.vector.write(&settings.handler);
    });
}

/// A serial port. Text written to it is sent as UTF-8, with CR LF for each `\n`.
pub struct Serial {
    uart: Uart16550<PioBackend>,
    /// Bytes that have been taken from the UART, so that its own buffer does not overflow during a long send.
    received: Deque<u8, 32>,
}

impl Serial {
    /// Sets up COM1. Returns `None` if the PC has none.
    pub fn com1(baud: u32) -> Option<Self> {
        let port = COM1_PORT.read::<u16>();
        if port == 0 {
            return None;
        }
        ORIGINAL.try_lock()?.get_or_insert_with(|| UartSettings::capture(port));
        // SAFETY: the BIOS found a UART at this port. A crash report may open it a second time, but the first
        // `Serial` is never used after that.
        let mut uart = unsafe { Uart16550::new_port(port) }.ok()?;
        uart.init(Config { baud_rate: BaudRate::from_integer(baud), ..Config::DEFAULT }).ok()?;
        Some(Self { uart, received: Deque::new() })
    }

    /// Returns the bytes that have arrived since the last call.
    pub fn receive(&mut self) -> impl Iterator<Item = u8> {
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

/// The registers that `Uart16550::init` overwrites. That crate cannot read or set them without resetting the rest.
struct UartSettings {
    port: u16,
    divisor: [u8; 2],
    interrupt_enable: u8,
    line_control: u8,
    modem_control: u8,
    has_fifo_on: bool,
}

impl UartSettings {
    // The registers' offsets from the port.
    const DIVISOR_LOW: u16 = 0;
    const DIVISOR_HIGH: u16 = 1;
    const INTERRUPT_ENABLE: u16 = 1;
    const INTERRUPT_STATUS: u16 = 2;
    const FIFO_CONTROL: u16 = 2;
    const LINE_CONTROL: u16 = 3;
    const MODEM_CONTROL: u16 = 4;
    const LINE_STATUS: u16 = 5;

    /// While this bit of the line control is set, the first two registers are the divisor.
    const SELECT_DIVISOR: u8 = 0x80;
    /// A bit of the interrupt status.
    const FIFO_IS_ON: u8 = 0x80;
    /// A bit of the line status.
    const ALL_SENT: u8 = 0x40;

    fn capture(port: u16) -> Self {
        WAS_OPENED.store(true, Ordering::Relaxed);
        let register = |offset| Port(port + offset);
        // An interrupt handler, such as a mouse driver's, must not run while the divisor is selected.
        // SAFETY: the BIOS found a UART at this port, and a UART never touches memory.
        cpu::without_interrupts(|| unsafe {
            let line_control = register(Self::LINE_CONTROL).read();
            register(Self::LINE_CONTROL).write(line_control | Self::SELECT_DIVISOR);
            let divisor = [register(Self::DIVISOR_LOW).read(), register(Self::DIVISOR_HIGH).read()];
            register(Self::LINE_CONTROL).write(line_control & !Self::SELECT_DIVISOR);
            Self {
                port,
                divisor,
                interrupt_enable: register(Self::INTERRUPT_ENABLE).read(),
                line_control,
                modem_control: register(Self::MODEM_CONTROL).read(),
                has_fifo_on: register(Self::INTERRUPT_STATUS).read() & Self::FIFO_IS_ON != 0,
            }
        })
    }

    fn restore(self) {
        let register = |offset| Port(self.port + offset);
        // A change of speed would garble what is still being sent.
        let mut clock = Clock::default();
        let deadline = clock.ticks() + SEND_TIMEOUT;
        // SAFETY: as in `capture`.
        while unsafe { register(Self::LINE_STATUS).read() } & Self::ALL_SENT == 0 && clock.ticks() <= deadline {}

        // A handler that ran while the divisor is selected would read that in place of the waiting byte, forever.
        // SAFETY: as in `capture`.
        cpu::without_interrupts(|| unsafe {
            register(Self::INTERRUPT_ENABLE).write(0);
            register(Self::LINE_CONTROL).write(Self::SELECT_DIVISOR);
            register(Self::DIVISOR_LOW).write(self.divisor[0]);
            register(Self::DIVISOR_HIGH).write(self.divisor[1]);
            register(Self::LINE_CONTROL).write(self.line_control & !Self::SELECT_DIVISOR);
            register(Self::FIFO_CONTROL).write(self.has_fifo_on.into());
            register(Self::MODEM_CONTROL).write(self.modem_control);
            register(Self::INTERRUPT_ENABLE).write(self.interrupt_enable);
        });
    }
}
