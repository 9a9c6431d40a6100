//! Interrupt handlers that stop DOS from ending the program on Ctrl-C, or asking "Abort, Retry, Fail?".

use core::sync::atomic::{AtomicU8, Ordering};

use heapless::Vec;
use spin::Mutex;

use crate::cpu::FarPointer;
use crate::numbers::interrupt;

/// One more than the code of the first critical error in a call, or zero. Any later ones follow from the first.
static ERROR_CODE: AtomicU8 = AtomicU8::new(0);
static ERROR_DRIVE: AtomicU8 = AtomicU8::new(0);

/// Each interrupt that is hooked, with its original handler.
static ORIGINALS: Mutex<Vec<(u8, FarPointer), 3>> = Mutex::new(Vec::new());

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

/// Installs the handlers, unless they are installed already.
pub(crate) fn hook() {
    let handlers = [
        (interrupt::CTRL_BREAK, &raw const ignore_interrupt),
        (interrupt::CTRL_C, &raw const ignore_interrupt),
        (interrupt::CRITICAL_ERROR, &raw const fail_critical_error),
    ];
    let mut originals = ORIGINALS.lock();
    for (number, handler) in handlers {
        let vector = FarPointer::vector(number);
        if originals.push((number, vector.read())).is_ok() {
            // SAFETY: the handler follows this interrupt's conventions, and every exit calls `restore`.
            unsafe { vector.write(&FarPointer::to(handler)) };
        }
    }
}

/// Puts back the original handlers.
pub(crate) fn restore() {
    // The lock is held only if the program panicked in `hook`.
    let Some(mut originals) = ORIGINALS.try_lock() else { return };
    while let Some((number, handler)) = originals.pop() {
        // SAFETY: this is the handler that the vector held before.
        unsafe { FarPointer::vector(number).write(&handler) };
    }
}
