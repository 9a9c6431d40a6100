//! A serial port whose bytes are received by an interrupt handler.
//!
//! At 9,600 baud a byte arrives every millisecond, and a UART with no FIFO holds only one. Drawing a page takes far
//! longer than that, so polling would lose most of them. The FIFO is left off, so every UART is driven in one way.

use core::sync::atomic::{AtomicU8, AtomicU16, Ordering};

use uart_16550::backend::PioBackend;
use uart_16550::spec::registers::IER;
use uart_16550::{BaudRate, Config, Uart16550};

use super::{COM1_PORT, LINK_ORIGINAL, LinkSettings, PIC_MASK, SEND_TIMEOUT, UartSettings};
use crate::clock::Clock;
use crate::cpu::{self, FarPointer};

/// The interrupt controller sends IRQ 0 to this vector, and each later IRQ to the next.
const FIRST_IRQ_VECTOR: u8 = 8;

/// The UART's I/O address.
static ADDRESS: AtomicU16 = AtomicU16::new(0);
/// A ring of bytes. The handler writes at `HEAD`, and the program reads at `TAIL`.
static RING: [AtomicU8; 256] = [const { AtomicU8::new(0) }; _];
static HEAD: AtomicU8 = AtomicU8::new(0);
static TAIL: AtomicU8 = AtomicU8::new(0);

// The handler is in the data segment, so that it can reach a static through CS.
#[cfg(dos)]
core::arch::global_asm!(
    ".section .data.serial_handler, \"aw\"",
    ".global receive_serial_bytes",
    "receive_serial_bytes:",
    "pushw %ax",
    "pushw %bx",
    "pushw %dx",
    "2:",
    "movw %cs:{address}, %dx",
    "addw $5, %dx", // The line status.
    "inb %dx, %al",
    "cmpb $0xFF, %al", // A port that has been removed reads as endless bytes.
    "je 3f",
    "testb $1, %al", // A byte is waiting.
    "jz 3f",
    "subw $5, %dx",
    "inb %dx, %al",
    "movzbw %cs:{head}, %bx",
    "movb %al, %cs:{ring}(%bx)",
    "incb %bl",
    "cmpb %cs:{tail}, %bl", // If the ring is full, the byte is lost.
    "je 2b",
    "movb %bl, %cs:{head}",
    "jmp 2b",
    "3:",
    "movb $0x20, %al", // Tell the interrupt controller that this interrupt is over.
    "outb %al, $0x20",
    "popw %dx",
    "popw %bx",
    "popw %ax",
    "iretw",
    address = sym ADDRESS,
    ring = sym RING,
    head = sym HEAD,
    tail = sym TAIL,
    options(att_syntax),
);

linked! {
    static receive_serial_bytes: u8;
}

/// A serial port that keeps up to 255 bytes as they arrive.
///
/// Only one can be open at a time. Dropping it puts the UART and its interrupt back as they were.
pub struct LinkPort(Uart16550<PioBackend>);

impl LinkPort {
    /// Sets up COM1 for index 0, or COM2 for index 1. Returns `None` if the PC has no such port.
    pub fn open(index: usize, baud: u32) -> Option<Self> {
        let address = COM1_PORT.plus(index * size_of::<u16>()).read::<u16>();
        let mut original = LINK_ORIGINAL.try_lock().filter(|original| original.is_none() && address != 0)?;
        // The BIOS lists ports in the order that it finds them, so the IRQ goes by the address: 3F8h or 3E8h has 4.
        let irq = if address & 0x100 != 0 { 4 } else { 3 };
        let vector = FarPointer::vector(FIRST_IRQ_VECTOR + irq);
        // SAFETY: the BIOS found a UART at this port.
        let uart = unsafe { Uart16550::new_port(address) }.ok()?;

        ADDRESS.store(address, Ordering::Relaxed);
        TAIL.store(HEAD.load(Ordering::Relaxed), Ordering::Relaxed);
        let irq_bit = 1 << irq;
        // SAFETY: the handler follows an IRQ's conventions, and every exit calls `serial::restore`.
        cpu::without_interrupts(|| unsafe {
            let mask = PIC_MASK.read();
            let uart = UartSettings::capture(address);
            *original = Some(LinkSettings { uart, vector, handler: vector.read(), mask_bit: mask & irq_bit });
            vector.write(&FarPointer::to(&raw const receive_serial_bytes));
            PIC_MASK.write(mask & !irq_bit);
        });
        drop(original);

        let mut port = Self(uart);
        let baud_rate = BaudRate::from_integer(baud);
        let config = Config { baud_rate, interrupts: IER::DATA_READY, fifo_trigger_level: None, ..Config::DEFAULT };
        port.0.init(config).ok()?;
        Some(port)
    }

    /// Returns the next byte that has arrived, if there is one.
    pub fn receive(&mut self) -> Option<u8> {
        let tail = TAIL.load(Ordering::Relaxed);
        if tail == HEAD.load(Ordering::Acquire) {
            return None;
        }
        let byte = RING[usize::from(tail)].load(Ordering::Relaxed);
        TAIL.store(tail.wrapping_add(1), Ordering::Release);
        Some(byte)
    }

    /// Sends bytes. Gives up after a timeout, so that a dead port cannot hang the program.
    pub fn send(&mut self, mut bytes: &[u8]) {
        let mut clock = Clock::default();
        let deadline = clock.ticks() + SEND_TIMEOUT;
        while !bytes.is_empty() && clock.ticks() <= deadline {
            bytes = &bytes[self.0.send_bytes(bytes)..];
        }
    }
}

impl Drop for LinkPort {
    fn drop(&mut self) {
        super::restore_link_port();
    }
}
