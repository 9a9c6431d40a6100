//! VMware's absolute pointer, which QEMU has too. It says where the host's pointer is, so the emulator need not
//! capture the mouse, and a touch screen works.

use core::arch::asm;

const PORT: u32 = 0x5658;
/// Every request has this in EAX.
const MAGIC: u32 = 0x564D_5868;

// Requests, chosen by ECX.
const READ_WORDS: u32 = 39;
const GET_STATUS: u32 = 40;
const SEND_COMMAND: u32 = 41;

// Commands, chosen by EBX.
const ENABLE: u32 = 0x4541_4552;
const DISABLE: u32 = 0xF5;
const USE_ABSOLUTE_POSITIONS: u32 = 0x5342_4152;

/// The word that `ENABLE` puts in the queue.
const DEVICE_ID: u32 = 0x3442_554A;
/// The status after the queue has overflowed. Any other is the number of words in the queue.
const FAILED: u32 = 0xFFFF_0000;
/// The buttons, X, Y and the wheel.
const WORDS_PER_PACKET: u32 = 4;
const LEFT_BUTTON: u32 = 0x20;

pub(super) struct Packet {
    /// A fraction of the screen's width, out of 65,536.
    pub(super) x: u16,
    /// The same for its height.
    pub(super) y: u16,
    /// Whether the left button is down.
    pub(super) is_down: bool,
    /// How far the wheel has turned down.
    pub(super) wheel: i8,
}

/// Starts the pointer with an empty queue. Returns whether the PC has one.
pub(super) fn enable() -> bool {
    request(SEND_COMMAND, DISABLE);
    request(SEND_COMMAND, ENABLE);
    let [id, ..] = request(READ_WORDS, 1);
    request(SEND_COMMAND, USE_ABSOLUTE_POSITIONS);
    id == DEVICE_ID
}

pub(super) fn next_packet() -> Option<Packet> {
    let [status, ..] = request(GET_STATUS, 0);
    if status & FAILED == FAILED {
        enable();
        return None;
    }
    if status < WORDS_PER_PACKET {
        return None;
    }
    let [buttons, x, y, wheel] = request(READ_WORDS, WORDS_PER_PACKET);
    Some(Packet { x: x as u16, y: y as u16, is_down: buttons & LEFT_BUTTON != 0, wheel: wheel as i8 })
}

/// Returns EAX, EBX, ECX and EDX, where an emulator puts its answer.
#[inline(never)]
fn request(number: u32, argument: u32) -> [u32; 4] {
    let mut answer = [MAGIC, argument, number, PORT];
    // SAFETY: an emulator changes only these four registers. On a real PC, it reads a port that nothing uses.
    unsafe {
        asm!(
            "inl %dx, %eax",
            inout("eax") answer[0],
            inout("ebx") answer[1],
            inout("ecx") answer[2],
            inout("edx") answer[3],
            options(att_syntax, nomem, nostack),
        );
    }
    answer
}
