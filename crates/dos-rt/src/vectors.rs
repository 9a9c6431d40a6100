//! Interrupt handlers that stop DOS from ending the program on Ctrl-C, or asking "Abort, Retry, Fail?".

use core::sync::atomic::{AtomicU8, AtomicU32, Ordering};

use crate::cpu::FarPointer;
use crate::numbers::interrupt;

/// One more than the code of the first critical error in a call, or zero. Any later ones follow from the first.
static ERROR_CODE: AtomicU8 = AtomicU8::new(0);
static ERROR_DRIVE: AtomicU8 = AtomicU8::new(0);

const HOOKED: [u8; 3] = [interrupt::CTRL_BREAK, interrupt::CTRL_C, interrupt::CRITICAL_ERROR];
/// The far address of the handler that each had before.
static ORIGINALS: [AtomicU32; HOOKED.len()] = [const { AtomicU32::new(0) }; _];

// The handlers are in the data segment, so that they can reach a static through CS.
#[cfg(dos)]
core::arch::global_asm!(
    ".section .data.handlers, \"aw\"",
    ".global fail_critical_error, ignore_interrupt",
    "fail_critical_error:",
    "cmpb $0, %cs:{code}",
    "jne 2f",
    "movb %al, %cs:{drive}",
    "xchgw %ax, %di", // DI holds the error's code.
    "movb %al, %cs:{code}",
    "incb %cs:{code}",
    "xchgw %ax, %di",
    "2:",
    "movb $3, %al", // The answer "Fail".
    "ignore_interrupt:",
    "iretw",
    code = sym ERROR_CODE,
    drive = sym ERROR_DRIVE,
    options(att_syntax),
);

linked! {
    static fail_critical_error: u8;
    static ignore_interrupt: u8;
}

/// A disk failure that DOS has reported.
pub(crate) struct CriticalError {
    pub(crate) code: u8,
    /// Drive A is 0.
    pub(crate) drive: u8,
}

/// Returns the first critical error since the last call.
pub(crate) fn take_critical_error() -> Option<CriticalError> {
    // The handler runs only during a DOS call, so it cannot come between these steps.
    let code = ERROR_CODE.load(Ordering::Relaxed).checked_sub(1)?;
    ERROR_CODE.store(0, Ordering::Relaxed);
    Some(CriticalError { code, drive: ERROR_DRIVE.load(Ordering::Relaxed) })
}

/// Installs the handlers, at the start of the program.
pub(crate) fn hook() {
    for (&number, original) in HOOKED.iter().zip(&ORIGINALS) {
        let handler = if number == interrupt::CRITICAL_ERROR { &fail_critical_error } else { &ignore_interrupt };
        let vector = FarPointer::vector(number);
        original.store(vector.read(), Ordering::Relaxed);
        // SAFETY: the handler follows this interrupt's conventions, and every exit calls `restore`.
        unsafe { vector.write(&FarPointer::to(handler)) };
    }
}

/// Puts back the original handlers.
pub(crate) fn restore() {
    for (&number, original) in HOOKED.iter().zip(&ORIGINALS) {
        // SAFETY: this is the handler that the vector held before, since `hook` runs before anything can exit.
        unsafe { FarPointer::vector(number).write(&original.load(Ordering::Relaxed)) };
    }
}
