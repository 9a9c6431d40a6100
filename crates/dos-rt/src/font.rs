//! Changing the shapes of characters, on an EGA or a VGA.
//!
//! The adapter has room for several fonts. A changed one is a copy in its second block, so the font that the BIOS or
//! DOS loaded into the first stays as it is.

use core::sync::atomic::{AtomicBool, Ordering};

use crate::cpu::{self, FarPointer, Port, Registers, high, low};
use crate::video;

/// A character's rows of pixels from the top, with the leftmost pixel in the top bit. A font of 14 rows uses the first 14.
pub type Glyph = [u8; 16];

// INT 10h functions.
const SELECT_BLOCKS: u16 = 0x1103;
const ALTERNATE_SELECT: u16 = 0x1200;
const GET_EGA_INFO: u16 = 0x10;
/// It names a block twice: for bright characters, and for the others.
const SECOND_BLOCK_FOR_ALL: u16 = 0b0101;
const GLYPH_HEIGHT: FarPointer = FarPointer::bios(0x85);

const FIRST_BLOCK: FarPointer = FarPointer::new(0xA000, 0);
const SECOND_BLOCK: FarPointer = FarPointer::new(0xA400, 0);
const BYTES_PER_GLYPH: usize = 32;

static IS_CHANGED: AtomicBool = AtomicBool::new(false);

/// The font, while [`Screen::change_font`](crate::screen::Screen::change_font) is changing it.
pub struct Font(());

impl Font {
    /// Returns the shape that a code had before any change.
    pub fn original(&self, code: u8) -> Glyph {
        FIRST_BLOCK.plus(usize::from(code) * BYTES_PER_GLYPH).read()
    }

    /// Gives a code another shape.
    pub fn set(&self, code: u8, glyph: &Glyph) {
        // SAFETY: this is the adapter's memory, which holds no Rust value.
        unsafe { SECOND_BLOCK.plus(usize::from(code) * BYTES_PER_GLYPH).write(glyph) };
    }
}

pub(crate) fn change(edit: impl FnOnce(&Font)) -> bool {
    if !can_change() {
        return false;
    }
    // A mouse driver must not draw its pointer while text memory is out of reach.
    cpu::without_interrupts(|| {
        map_memory(Memory::Fonts);
        // SAFETY: both blocks are the adapter's memory, which holds no Rust value.
        unsafe { cpu::copy(FIRST_BLOCK, SECOND_BLOCK, 256 * BYTES_PER_GLYPH) };
        edit(&Font(()));
        map_memory(Memory::Text);
    });
    select(SECOND_BLOCK_FOR_ALL);
    IS_CHANGED.store(true, Ordering::Relaxed);
    true
}

/// Goes back to the original font, if it was changed.
pub(crate) fn restore() {
    if IS_CHANGED.load(Ordering::Relaxed) {
        select(0);
    }
}

fn select(blocks: u16) {
    video::call(Registers { ax: SELECT_BLOCKS, bx: blocks, ..Registers::default() });
}

fn can_change() -> bool {
    // BL becomes the adapter's memory, from 0 for 64 KB to 3. An older adapter leaves it as it is.
    let info = video::call(Registers { ax: ALTERNATE_SELECT, bx: GET_EGA_INFO, ..Registers::default() }).bx;
    let has_second_block = matches!(low(info), 1..=3);
    // A PC can have an older adapter as well, and be using that.
    let is_in_use = (high(info) != 0) == video::is_monochrome();
    has_second_block && is_in_use && matches!(GLYPH_HEIGHT.read_byte(), 14..=16)
}

enum Memory {
    Text,
    Fonts,
}

/// Chooses which of the adapter's memory the CPU reaches. An EGA's registers cannot be read, so text gets the standard values.
fn map_memory(memory: Memory) {
    const SEQUENCER: u16 = 0x3C4;
    const GRAPHICS_CONTROLLER: u16 = 0x3CE;
    let (planes_to_write, memory_mode, plane_to_read, graphics_mode, address) = match memory {
        // Characters and attributes alternate between planes 0 and 1, at B000h or B800h.
        Memory::Text => (0b0011, 0x03, 0, 0x10, if video::is_monochrome() { 0x0A } else { 0x0E }),
        // All of plane 2, at A000h.
        Memory::Fonts => (0b0100, 0x07, 2, 0x00, 0x04),
    };
    set_register(SEQUENCER, 2, planes_to_write);
    set_register(SEQUENCER, 4, memory_mode);
    set_register(GRAPHICS_CONTROLLER, 4, plane_to_read);
    set_register(GRAPHICS_CONTROLLER, 5, graphics_mode);
    set_register(GRAPHICS_CONTROLLER, 6, address);
}

fn set_register(port: u16, index: u8, value: u8) {
    // SAFETY: these registers affect only the adapter's own memory.
    unsafe {
        Port(port).write(index);
        Port(port + 1).write(value);
    }
}
