//! Detecting a stack overflow at run time. The build also works out a bound on the stack, so this is a second check.

/// What runtime.s writes at the lowest address of the stack.
const GUARD: u32 = u32::from_le_bytes(*b"GARD");

unsafe extern "C" {
    static mut stack_guard: u32;
}

/// Panics, on a fresh stack, if the guard word has been overwritten.
pub(crate) fn check_guard() {
    // SAFETY: the linker script reserves this word, aligned, in the data segment.
    if unsafe { (&raw const stack_guard).read_volatile() } == GUARD {
        return;
    }
    extern "C" fn overflowed() -> ! {
        panic!("the stack overflowed")
    }
    // SAFETY: the panic handler ends the program, and uses nothing that is on the old stack.
    unsafe { core::arch::asm!("movl $stack_top, %esp", "calll {}", sym overflowed, options(att_syntax, noreturn)) }
}
