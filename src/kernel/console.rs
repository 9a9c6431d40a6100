//! Text from the kernel: what programs print, and the kernel's own messages.

use core::fmt::Write;

use crate::dos::cpu::{self, Registers};
use crate::dos::keyboard;
use crate::dos::numbers::interrupt;
use crate::dos::video::Notice;

const YELLOW_ON_BLACK: u8 = 0x0E;
const WHITE_ON_RED: u8 = 0x4F;

/// Prints a character at the cursor.
pub(super) fn print(character: u8) {
    const TELETYPE: u8 = 0x0E;
    const GRAY_ON_FIRST_PAGE: u16 = 0x0007;
    let request = Registers { bx: GRAY_ON_FIRST_PAGE, ..Registers::call(TELETYPE, character) };
    // SAFETY: it writes only the screen and the BIOS's own data.
    unsafe { cpu::interrupt::<{ interrupt::VIDEO }>(request) };
}

/// Clears the screen, shows the parts of a message, and waits for a key.
pub(super) fn show_and_wait(parts: &[&str]) {
    show(Notice::new(YELLOW_ON_BLACK, 25, 10), parts);
    keyboard::pause();
}

/// Shows why the kernel has stopped, sends that to COM1, and waits for a key.
pub(super) fn report_crash(cause: &str) {
    let parts = [
        "Game Night has stopped because of a bug:\n\n",
        cause,
        "\n\nGames that were saved are still on the disk.\nPress any key to start again.\n",
    ];
    show(Notice::new(WHITE_ON_RED, 4, 7), &parts);
    send_to_com1(&parts);
    keyboard::pause();
}

fn show(mut notice: Notice, parts: &[&str]) {
    for part in parts {
        // Writing to the screen cannot fail.
        let _ = notice.write_str(part);
    }
}

/// This uses the BIOS, which is far smaller than a driver. It stops when the port is missing or times out.
fn send_to_com1(parts: &[&str]) {
    const SERIAL_INTERRUPT: u8 = 0x14;
    const SET_UP: u8 = 0x00;
    const SEND: u8 = 0x01;
    const BAUD_9600_8N1: u8 = 0xE3;
    const TIMED_OUT: u16 = 0x8000;
    // SAFETY: both functions use only the port in DX, where zero is COM1.
    let call = |function, argument| unsafe { cpu::interrupt::<SERIAL_INTERRUPT>(Registers::call(function, argument)) };

    call(SET_UP, BAUD_9600_8N1);
    for part in parts {
        for byte in part.bytes() {
            if byte == b'\n' {
                call(SEND, b'\r');
            }
            if call(SEND, byte).ax & TIMED_OUT != 0 {
                return;
            }
        }
    }
}
