//! Finding out what the program is running under.

use crate::cpu::{self, Registers, low};
use crate::numbers::{function, interrupt};

/// Returns whether this is DOS 3 or later, and not a loader with only some of its functions.
pub fn is_real_dos() -> bool {
    // SAFETY: it writes no memory.
    let result = unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::GET_VERSION, 0)) };
    // Where this function is missing, the error code reads as version 1.
    low(result.ax) >= 3
}

/// Returns the number of the code page that DOS uses for keys and names. Before DOS 3.3 it is always 437.
pub fn code_page() -> u16 {
    const CODE_PAGE: u8 = 0x66;
    const GET: u8 = 0x01;
    // SAFETY: it writes no memory. A DOS that lacks the function leaves BX as it is.
    unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers { bx: 437, ..Registers::call(CODE_PAGE, GET) }) }.bx
}

/// Returns whether DOS has loaded `KEYB`, which gives the keyboard a national layout.
pub fn has_keyb() -> bool {
    const KEYB: u8 = 0xAD;
    const INSTALLATION_CHECK: u8 = 0x80;
    const INSTALLED: u8 = 0xFF;
    if !is_real_dos() {
        return false;
    }
    // SAFETY: DOS has a handler for this interrupt, and the check writes no memory.
    let result = unsafe { cpu::interrupt::<{ interrupt::MULTIPLEX }>(Registers::call(KEYB, INSTALLATION_CHECK)) };
    low(result.ax) == INSTALLED
}
