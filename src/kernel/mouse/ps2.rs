//! A PS/2 mouse, through the BIOS. Many BIOSes present a USB mouse as one too.

use core::sync::atomic::{AtomicBool, AtomicI16, AtomicU8, Ordering};

use crate::dos::cpu::{self, FarPointer, Port, Registers, offset_of, pair};

const SYSTEM_INTERRUPT: u8 = 0x15;
/// The value of AH for every call on the mouse.
const POINTING_DEVICE: u8 = 0xC2;
// Its functions, chosen by AL.
const SET_ENABLED: u8 = 0x00;
const INITIALIZE: u8 = 0x05;
const SET_HANDLER: u8 = 0x07;
/// In bytes: the buttons, and the movement in each direction.
const PACKET_SIZE: u8 = 3;

/// The BIOS's list of the devices that it found at power-on.
const EQUIPMENT: FarPointer = FarPointer::bios(0x10);
const HAS_MOUSE_BIT: u8 = 0x04;
/// The keyboard controller's status. It reads as all ones on a PC that has no PS/2 ports.
const CONTROLLER_STATUS: Port = Port(0x64);

// What the handler has seen since the last `take_report`.
static RIGHT: AtomicI16 = AtomicI16::new(0);
static DOWN: AtomicI16 = AtomicI16::new(0);
static WAS_PRESSED: AtomicBool = AtomicBool::new(false);
/// The first byte of the last packet. Bit 0 is the left button, and bits 4 and 5 are the signs of the movement.
static LAST_STATUS: AtomicU8 = AtomicU8::new(0);

// The BIOS makes a far call to this for each packet. It is in the data segment, so that it can reach a static through CS.
core::arch::global_asm!(
    ".section .data.mouse_handler, \"aw\"",
    ".global handle_mouse_packet",
    "handle_mouse_packet:",
    "pushw %bp",
    "movw %sp, %bp", // The BIOS has pushed the status at 12(%bp), X at 10(%bp) and Y at 8(%bp).
    "pushw %ax",
    "movb 12(%bp), %al",
    "xchgb %al, %cs:{last_status}",
    "cmpb $0, %cs:{was_pressed}", // Movement after a press must not change where the press was.
    "jne 2f",
    "notb %al",
    "andb 12(%bp), %al",
    "andb $1, %al",
    "movb %al, %cs:{was_pressed}",
    "movb 10(%bp), %al",
    "btw $4, 12(%bp)",
    "sbbb %ah, %ah",
    "addw %ax, %cs:{right}",
    "movb 8(%bp), %al",
    "btw $5, 12(%bp)",
    "sbbb %ah, %ah",
    "subw %ax, %cs:{down}", // A mouse counts upward.
    "2:",
    "popw %ax",
    "popw %bp",
    "lretw",
    right = sym RIGHT,
    down = sym DOWN,
    was_pressed = sym WAS_PRESSED,
    last_status = sym LAST_STATUS,
    options(att_syntax),
);

unsafe extern "C" {
    safe static handle_mouse_packet: u8;
}

/// The mouse's movement in steps, up to any press of its left button.
pub(super) struct Report {
    pub(super) right: i16,
    pub(super) down: i16,
    pub(super) was_pressed: bool,
}

/// Starts the mouse's interrupts. Returns whether there is a mouse.
pub(super) fn enable() -> bool {
    call(INITIALIZE, pair(PACKET_SIZE, 0))
        && call(SET_HANDLER, offset_of(&raw const handle_mouse_packet))
        && call(SET_ENABLED, pair(1, 0))
}

pub(super) fn disable() {
    call(SET_ENABLED, 0);
}

/// Returns what the mouse has done since the last call.
pub(super) fn take_report() -> Report {
    cpu::without_interrupts(|| {
        let report = Report {
            right: RIGHT.load(Ordering::Relaxed),
            down: DOWN.load(Ordering::Relaxed),
            was_pressed: WAS_PRESSED.load(Ordering::Relaxed),
        };
        RIGHT.store(0, Ordering::Relaxed);
        DOWN.store(0, Ordering::Relaxed);
        WAS_PRESSED.store(false, Ordering::Relaxed);
        report
    })
}

/// SeaBIOS lists a mouse on every PC, so the ports are checked too.
fn is_present() -> bool {
    // SAFETY: reading this port has no effect.
    EQUIPMENT.read_byte() & HAS_MOUSE_BIT != 0 && unsafe { CONTROLLER_STATUS.read() } != u8::MAX
}

/// Returns whether the call succeeded. With no mouse the BIOS is not asked, since it would wait for one to answer.
fn call(function: u8, bx: u16) -> bool {
    if !is_present() {
        return false;
    }
    let request = Registers { bx, ..Registers::call(POINTING_DEVICE, function) };
    // SAFETY: these functions write only the BIOS's own data, and the handler writes only the statics above.
    !unsafe { cpu::interrupt::<SYSTEM_INTERRUPT>(request) }.carry()
}
