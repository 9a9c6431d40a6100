//! What a player sees when a program fails: a report, on the screen and on COM1.

use core::fmt::{self, Write};
use core::panic::PanicInfo;

use portable_atomic::{AtomicBool, Ordering};
use uart_16550::backend::PioBackend;
use uart_16550::{Config, Uart16550};

use super::clock::Clock;
use super::cpu::FarPointer;
use super::video::Notice;
use super::{ExitCode, keyboard, process, speaker};

/// What runtime.s puts at the end of the stack.
const GUARD: u32 = u32::from_le_bytes(*b"GARD");
const WHITE_ON_RED: u8 = 0x4F;
/// Zero if there is no serial port.
const COM1_PORT: FarPointer = FarPointer::bios(0x00);

static CRASHED: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    static mut stack_guard: u32;
}

pub(crate) fn check_stack_guard() {
    // SAFETY: the linker script sets this word aside, aligned, inside our segment.
    if unsafe { (&raw const stack_guard).read_volatile() } == GUARD {
        return;
    }
    extern "C" fn overflowed() -> ! {
        panic!("the stack overflowed")
    }
    // SAFETY: the report needs a stack, and nothing on the old one is used again.
    unsafe { core::arch::asm!("movl $stack_top, %esp", "calll {}", sym overflowed, options(att_syntax, noreturn)) }
}

/// The panic handler of a DOS program.
pub fn end_program(info: &PanicInfo) -> ! {
    report(info, "Press any key to leave the program.");
    process::hand_back();
    ExitCode::Crash.exit()
}

/// Silences the speaker, says what went wrong, and waits for a key.
pub(crate) fn report(info: &PanicInfo, way_out: &str) {
    speaker::set(None);
    // If the report itself fails, go straight on to the way out.
    if CRASHED.swap(true, Ordering::SeqCst) {
        return;
    }
    let write = |out: &mut dyn Write| {
        writeln!(out, "Game Night has stopped, because of a fault in the program:\n\n{}", info.message())?;
        if let Some(location) = info.location() {
            writeln!(out, "at {}, line {}", location.file(), location.line())?;
        }
        writeln!(out, "\nGames that were saved are still on the disk.\n{way_out}")
    };
    // Neither has anywhere to report a failure.
    let _ = write(&mut Notice::new(WHITE_ON_RED, 4, 7));
    let _ = Serial::com1().map(|mut serial| write(&mut serial));
    keyboard::pause();
}

struct Serial(Uart16550<PioBackend>);

impl Serial {
    fn com1() -> Option<Self> {
        let port = Some(COM1_PORT.read::<u16>()).filter(|&port| port != 0)?;
        // SAFETY: the BIOS found a UART at this port, and nothing else of ours uses it.
        let mut uart = unsafe { Uart16550::new_port(port) }.ok()?;
        uart.init(Config::DEFAULT).ok()?;
        Some(Self(uart))
    }

    /// Gives up on a port that takes nothing, so that the way out stays open.
    fn send(&mut self, byte: u8) -> fmt::Result {
        let mut clock = Clock::default();
        let deadline = clock.ticks() + 9;
        while self.0.try_send_byte(byte).is_err() {
            if clock.ticks() > deadline {
                return Err(fmt::Error);
            }
        }
        Ok(())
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
