//! A PS/2 mouse, through the BIOS. Many BIOSes present a USB mouse as one too.
//!
//! A wheel adds a fourth byte to each packet, which not every BIOS passes on. So such a mouse is read at its port.

use core::sync::atomic::{AtomicBool, AtomicI8, AtomicI16, AtomicU8, AtomicU32, Ordering};

use spin::Mutex;

use crate::dos::cpu::{self, FarPointer, Port, Registers, high, offset_of, pair};

const SYSTEM_INTERRUPT: u8 = 0x15;
/// The value of AH for every call on the mouse.
const POINTING_DEVICE: u8 = 0xC2;
// Its functions, chosen by AL.
const SET_ENABLED: u8 = 0x00;
const SET_SAMPLE_RATE: u8 = 0x02;
const GET_DEVICE_ID: u8 = 0x04;
const INITIALIZE: u8 = 0x05;
const SET_HANDLER: u8 = 0x07;
/// In bytes: the buttons, and the movement in each direction.
const PACKET_SIZE: u8 = 3;
/// The BIOS's numbers for 200, 100 and 80 samples a second. Setting them in turn switches a wheel on.
const WHEEL_RATES: [u8; 3] = [6, 5, 4];
const ID_WITH_WHEEL: u8 = 3;
/// IRQ 12.
const MOUSE_VECTOR: FarPointer = FarPointer::vector(0x74);

/// The BIOS's list of the devices that it found at power-on.
const EQUIPMENT: FarPointer = FarPointer::bios(0x10);
const HAS_MOUSE_BIT: u8 = 0x04;
/// The keyboard controller's status. It reads as all ones on a PC that has no PS/2 ports.
const CONTROLLER_STATUS: Port = Port(0x64);

// What the handler has seen since the last `take_report`.
static RIGHT: AtomicI16 = AtomicI16::new(0);
static DOWN: AtomicI16 = AtomicI16::new(0);
static WAS_PRESSED: AtomicBool = AtomicBool::new(false);
static WHEEL: AtomicI8 = AtomicI8::new(0);
/// The last four bytes from the port, and how many of them are of a packet that is not whole yet.
static PACKET: AtomicU32 = AtomicU32::new(0);
static BYTE_COUNT: AtomicU8 = AtomicU8::new(0);
/// The BIOS's handler of IRQ 12, while ours takes its place.
static BIOS_HANDLER: Mutex<Option<FarPointer>> = Mutex::new(None);
/// The first byte of the last packet. Bit 0 is the left button, and bits 4 and 5 are the signs of the movement.
static LAST_STATUS: AtomicU8 = AtomicU8::new(0);

core::arch::global_asm!(
    include_str!("ps2.s"),
    wheel = sym WHEEL,
    packet = sym PACKET,
    byte_count = sym BYTE_COUNT,
    right = sym RIGHT,
    down = sym DOWN,
    was_pressed = sym WAS_PRESSED,
    last_status = sym LAST_STATUS,
    options(att_syntax),
);

unsafe extern "C" {
    safe static handle_mouse_packet: u8;
    safe static handle_mouse_byte: u8;
}

/// The mouse's movement in steps, up to any press of its left button.
pub(super) struct Report {
    pub(super) right: i16,
    pub(super) down: i16,
    pub(super) was_pressed: bool,
    /// How far the wheel has turned down.
    pub(super) wheel: i8,
}

/// Starts the mouse's interrupts. Returns whether there is a mouse.
pub(super) fn enable() -> bool {
    call(INITIALIZE, pair(PACKET_SIZE, 0)).is_some()
        && call(SET_HANDLER, offset_of(&raw const handle_mouse_packet)).is_some()
        && call(SET_ENABLED, pair(1, 0)).is_some()
}

/// Switches on the wheel of a mouse that is enabled, if it has one.
pub(super) fn enable_wheel() {
    disable();
    // A BIOS that cannot say whether this worked would be left with packets that it misreads.
    let has_wheel = call(GET_DEVICE_ID, 0).is_some()
        && WHEEL_RATES.iter().all(|&rate| call(SET_SAMPLE_RATE, pair(rate, 0)).is_some())
        && call(GET_DEVICE_ID, 0).map(high) == Some(ID_WITH_WHEEL);
    // The BIOS may need its own handler to hear the mouse's reply to this.
    call(SET_ENABLED, pair(1, 0));
    if has_wheel {
        *BIOS_HANDLER.lock() = Some(MOUSE_VECTOR.read());
        set_handler(FarPointer::to(&raw const handle_mouse_byte));
    }
}

pub(super) fn disable() {
    if let Some(handler) = BIOS_HANDLER.try_lock().and_then(|mut handler| handler.take()) {
        set_handler(handler);
    }
    call(SET_ENABLED, 0);
}

fn set_handler(handler: FarPointer) {
    // SAFETY: it is the BIOS's handler of this interrupt, or ours, which writes only the statics above.
    cpu::without_interrupts(|| unsafe { MOUSE_VECTOR.write(&handler) });
}

/// Returns what the mouse has done since the last call.
pub(super) fn take_report() -> Report {
    cpu::without_interrupts(|| {
        let report = Report {
            right: RIGHT.load(Ordering::Relaxed),
            down: DOWN.load(Ordering::Relaxed),
            was_pressed: WAS_PRESSED.load(Ordering::Relaxed),
            wheel: WHEEL.load(Ordering::Relaxed),
        };
        WHEEL.store(0, Ordering::Relaxed);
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

/// Returns BX if the call succeeded. With no mouse the BIOS is not asked, since it would wait for one to answer.
fn call(function: u8, bx: u16) -> Option<u16> {
    let request = is_present().then_some(Registers { bx, ..Registers::call(POINTING_DEVICE, function) })?;
    // SAFETY: these functions write only the BIOS's own data, and the handler writes only the statics above.
    let answer = unsafe { cpu::interrupt::<SYSTEM_INTERRUPT>(request) };
    (!answer.carry()).then_some(answer.bx)
}
