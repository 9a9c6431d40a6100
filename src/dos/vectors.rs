//! Keeps DOS from ending a game on Ctrl-C, or asking "Abort, Retry, Fail?" over it.

use core::arch::global_asm;

use portable_atomic::{AtomicU8, Ordering};
use spin::Mutex;

use super::cpu::FarPointer;

const CTRL_BREAK: u8 = 0x1B;
const CTRL_C: u8 = 0x23;
const CRITICAL_ERROR: u8 = 0x24;

/// One more than the code of the last critical error, or zero.
static LAST_ERROR: AtomicU8 = AtomicU8::new(0);

/// The vectors that we replaced, and what they held.
static REPLACED: Mutex<heapless::Vec<(u8, FarPointer), 3>> = Mutex::new(heapless::Vec::new());

// The handlers live in the data segment, so that CS finds our statics.
global_asm!(
    ".section .data.handlers, \"aw\"",
    ".global fail_critical_error, ignore_interrupt",
    "fail_critical_error:",
    "xchgw %ax, %di",
    "movb %al, %cs:{last_error}",
    "incb %cs:{last_error}",
    "xchgw %ax, %di",
    "movb $3, %al", // "Fail"
    "ignore_interrupt:",
    "iretw",
    last_error = sym LAST_ERROR,
    options(att_syntax),
);

unsafe extern "C" {
    safe static fail_critical_error: u8;
    safe static ignore_interrupt: u8;
}

/// The code of the critical error since the last call, if there was one.
pub(crate) fn take_critical_error() -> Option<u8> {
    LAST_ERROR.swap(0, Ordering::SeqCst).checked_sub(1)
}

pub(crate) fn hook() {
    let handlers =
        [(CTRL_BREAK, &ignore_interrupt), (CTRL_C, &ignore_interrupt), (CRITICAL_ERROR, &fail_critical_error)];
    *REPLACED.lock() = handlers
        .into_iter()
        .map(|(number, handler)| {
            let before = FarPointer::vector(number).read();
            // SAFETY: the handler suits the vector, and every exit calls `restore`.
            unsafe { FarPointer::vector(number).write(&FarPointer::to(handler)) };
            (number, before)
        })
        .collect();
}

pub(crate) fn restore() {
    for (number, before) in REPLACED.try_lock().iter().flat_map(|replaced| replaced.iter()) {
        // SAFETY: it is what the vector held.
        unsafe { FarPointer::vector(*number).write(before) };
    }
}
