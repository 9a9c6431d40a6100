//! Detecting a stack overflow at run time. The build also works out a bound on the stack, so this is a second check.

use core::sync::atomic::{AtomicU32, Ordering};

/// What runtime.s writes at the lowest address of the stack.
const GUARD: u32 = u32::from_le_bytes(*b"GARD");

linked! {
    static stack_guard: AtomicU32;
}

/// Panics if the stack has overflowed, and so overwritten the guard word at its end.
///
/// The runtime calls this when `main` returns, and in [`keyboard::wait`](crate::keyboard::wait).
pub fn check_guard() {
    #[cfg(dos)]
    if stack_guard.load(Ordering::SeqCst) != GUARD {
        stack_overflow();
    }
}

/// Panics on a fresh stack, since nothing on the old one is used again. The checks that the build adds call it too.
#[cfg(dos)]
#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn stack_overflow() -> ! {
    extern "C" fn report() -> ! {
        panic!("the stack overflowed")
    }
    core::arch::naked_asm!("movl $stack_top, %esp", "calll {}", sym report, options(att_syntax))
}
