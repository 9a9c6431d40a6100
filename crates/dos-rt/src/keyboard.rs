//! Reading keys. This is `examples/piano.rs`:
//!
//! ```no_run
#![doc = include_str!("../examples/piano.rs")]
//! ```

use crate::cp437;
use crate::cpu::{self, FarPointer, Registers, ZERO_FLAG, high, low};
pub use crate::key::Key;
use crate::numbers::interrupt;
use crate::stack;

// The two INT 16h functions that every BIOS has.
const READ_KEY: u8 = 0x00;
const PEEK_KEY: u8 = 0x01;
/// Added to either function, it tells apart the keys that an enhanced keyboard has twice, such as the two `/`.
const ENHANCED: u8 = 0x10;
/// The enhanced functions report this as the character of the separate arrows and editing keys.
const SEPARATE_KEY: u8 = 0xE0;

/// The scan codes of the keys that type no character.
mod scan_code {
    pub(super) const F1: u8 = 0x3B;
    pub(super) const F10: u8 = 0x44;
    pub(super) const HOME: u8 = 0x47;
    pub(super) const UP: u8 = 0x48;
    pub(super) const PAGE_UP: u8 = 0x49;
    pub(super) const LEFT: u8 = 0x4B;
    pub(super) const RIGHT: u8 = 0x4D;
    pub(super) const END: u8 = 0x4F;
    pub(super) const DOWN: u8 = 0x50;
    pub(super) const PAGE_DOWN: u8 = 0x51;
    pub(super) const DELETE: u8 = 0x53;
    /// The last that the original functions report. Later ones include F11 and Alt+Tab.
    pub(super) const LAST_ORIGINAL: u8 = 0x84;
}

/// Returns the next key, if one has been pressed.
pub fn poll() -> Option<Key> {
    poll_keystroke().map(Keystroke::key)
}

/// Halts the CPU until a key is pressed, and returns it.
pub fn wait() -> Key {
    stack::check_guard();
    loop {
        if let Some(key) = poll() {
            return key;
        }
        cpu::halt();
    }
}

/// Discards the keys that were typed ahead, and waits for another.
pub fn pause() {
    while poll_keystroke().is_some() {}
    while poll_keystroke().is_none() {
        cpu::halt();
    }
}

/// Returns whether Caps Lock is on.
pub fn is_caps_lock_on() -> bool {
    const SHIFT_STATE: FarPointer = FarPointer::bios(0x17);
    const CAPS_LOCK: u8 = 0x40;
    SHIFT_STATE.read_byte() & CAPS_LOCK != 0
}

/// A key press, as the BIOS reports it.
#[derive(Clone, Copy)]
pub struct Keystroke {
    /// Identifies the key by its position. It is E0h for the keypad's `/` and Enter, and zero for Alt and a number.
    pub scan_code: u8,
    /// The character in code page 437, or zero if there is none.
    pub character: u8,
}

/// Like [`poll`], for a program that needs scan codes.
pub fn poll_keystroke() -> Option<Keystroke> {
    let variant = if is_enhanced() { ENHANCED } else { 0 };
    while call(PEEK_KEY + variant).flags & ZERO_FLAG == 0 {
        let result = call(READ_KEY + variant);
        let scan_code = high(result.ax);
        let character = match low(result.ax) {
            SEPARATE_KEY if scan_code >= scan_code::HOME => 0,
            character => character,
        };
        if character != 0 || scan_code <= scan_code::LAST_ORIGINAL {
            return Some(Keystroke { scan_code, character });
        }
    }
    None
}

/// Returns whether the BIOS has found a keyboard with 101 keys or more.
fn is_enhanced() -> bool {
    const KEYBOARD_STATE: FarPointer = FarPointer::bios(0x96);
    const IS_ENHANCED: u8 = 0x10;
    KEYBOARD_STATE.read_byte() & IS_ENHANCED != 0
}

fn call(function: u8) -> Registers {
    // SAFETY: these functions write only the BIOS's own data.
    unsafe { cpu::interrupt::<{ interrupt::KEYBOARD }>(Registers::call(function, 0)) }
}

impl Keystroke {
    /// Returns the key that this stands for.
    pub fn key(self) -> Key {
        match self.character {
            0 => self.special_key(),
            cp437::BACKSPACE => Key::Backspace,
            b'\t' => Key::Tab,
            b'\r' => Key::Enter,
            cp437::ESCAPE => Key::Escape,
            code if code.is_ascii_control() => Key::Other,
            code => Key::Char(cp437::decode(code)),
        }
    }

    fn special_key(self) -> Key {
        match self.scan_code {
            code @ scan_code::F1..=scan_code::F10 => Key::Function(code - scan_code::F1 + 1),
            scan_code::HOME => Key::Home,
            scan_code::UP => Key::Up,
            scan_code::PAGE_UP => Key::PageUp,
            scan_code::LEFT => Key::Left,
            scan_code::RIGHT => Key::Right,
            scan_code::END => Key::End,
            scan_code::DOWN => Key::Down,
            scan_code::PAGE_DOWN => Key::PageDown,
            scan_code::DELETE => Key::Delete,
            _ => Key::Other,
        }
    }
}
