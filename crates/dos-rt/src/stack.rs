//! Detecting a stack overflow at run time. The build also works out a bound on the stack, so this is a second check.

use core::sync::atomic::{AtomicU32, Ordering};

/// What runtime.s writes at the lowest address of the stack.
const GUARD: u32 = u32::from_le_bytes(*b"GARD");

linked! {
    static stack_guard: AtomicU32;
}

/// Panics, on a fresh stack, if the guard word has been overwritten.
pub fn check_guard() {
    if stack_guard.load(Ordering::SeqCst) == GUARD {
        return;
    }
    extern "C" fn overflowed() -> ! {
        panic!("the stack overflowed")
    }
    // SAFETY: the panic handler ends the program, and uses nothing that is on the old stack.
    unsafe { asm!("movl $stack_top, %esp", "calll {}", sym overflowed, options(att_syntax, noreturn)) }
}
