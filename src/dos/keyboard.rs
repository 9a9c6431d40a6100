//! Keys from the BIOS, by the two calls that every PC has.

use super::cpu::{self, FarPointer, Registers, ZERO_FLAG, high, low};
use crate::machine::Key;
use crate::platform::keyboard_layout::{KeyTranslator, Press, Typed};
use crate::text::cp437;

const READ_KEY: u8 = 0x00;
const PEEK_KEY: u8 = 0x01;

fn call(function: u8) -> Registers {
    // SAFETY: neither function touches our memory.
    unsafe { cpu::interrupt::<0x16>(Registers::call(function, 0)) }
}

fn poll() -> Option<u16> {
    (call(PEEK_KEY).flags & ZERO_FLAG == 0).then(|| call(READ_KEY).ax)
}

pub(crate) fn poll_with(translator: &mut KeyTranslator) -> Option<Key> {
    const SHIFT_STATE: FarPointer = FarPointer::bios(0x17);
    const CAPS_LOCK: u8 = 0x40;
    let code = poll()?;
    match translator.press(Press {
        scan: high(code),
        american: low(code),
        caps_lock: SHIFT_STATE.read::<u8>() & CAPS_LOCK != 0,
    }) {
        Typed::Character(character) => Some(Key::Char(character)),
        Typed::AsReported => Some(decode(code)),
        Typed::Nothing => None,
    }
}

/// Waits for a fresh key, ignoring any that were typed ahead.
pub(crate) fn pause() {
    while poll().is_some() {}
    while poll().is_none() {
        cpu::halt();
    }
}

fn decode(code: u16) -> Key {
    match (low(code), high(code)) {
        (0x08, _) => Key::Backspace,
        (b'\t', _) => Key::Tab,
        (b'\r', _) => Key::Enter,
        (0x1B, _) => Key::Escape,
        (0, scan @ 0x3B..=0x44) => Key::Function(scan - 0x3A),
        (0, 0x47) => Key::Home,
        (0, 0x48) => Key::Up,
        (0, 0x49) => Key::PageUp,
        (0, 0x4B) => Key::Left,
        (0, 0x4D) => Key::Right,
        (0, 0x4F) => Key::End,
        (0, 0x50) => Key::Down,
        (0, 0x51) => Key::PageDown,
        (0, 0x53) => Key::Delete,
        (..0x20 | 0x7F, _) => Key::Other,
        (character, _) => Key::Char(cp437::decode(character)),
    }
}
