//! What a player sees when a program fails: a report, on the screen and on COM1.

use core::fmt::Write;
use core::panic::PanicInfo;

use portable_atomic::{AtomicBool, Ordering};

use super::serial::Serial;
use super::video::Notice;
use super::{keyboard, process, speaker};
use crate::platform::pc::ExitCode;

/// What runtime.s puts at the end of the stack.
const GUARD: u32 = u32::from_le_bytes(*b"GARD");
const WHITE_ON_RED: u8 = 0x4F;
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
        writeln!(out, "\nGames that were saved are still on the disk.\n{way_out}")
    };
    // Neither has anywhere to report a failure.
    let _ = write(&mut Notice::new(WHITE_ON_RED, 4, 7));
    let _ = Serial::com1(9600).map(|mut serial| write(&mut serial));
    keyboard::pause();
}
