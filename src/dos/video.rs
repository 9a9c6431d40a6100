//! Text memory and the cursor, and putting back the screen that we found.

use spin::Mutex;

use super::cpu::{self, FarPointer, Port, Registers, high, low, pair};
use super::screen_buffer::ScreenBuffer;
use crate::machine::{COLUMNS, Cell, Frame, ROWS};

const SET_MODE: u8 = 0x00;
const SET_CURSOR_SHAPE: u8 = 0x01;
const SET_CURSOR_PLACE: u8 = 0x02;
const GET_CURSOR: u8 = 0x03;
const GET_MODE: u8 = 0x0F;
const SET_BLINKING: u16 = 0x1003;
const LOAD_SHORT_FONT: u16 = 0x1112;

const COLOR_TEXT: u8 = 3;
const GRAY_TEXT: u8 = 2;
const MONOCHROME_TEXT: u8 = 7;
const HIDDEN_CURSOR: u16 = 0x2000;

const PAGE_START: FarPointer = FarPointer::bios(0x4E);
const CONTROLLER_PORT: FarPointer = FarPointer::bios(0x63);
/// The BIOS's copy of the CGA or MDA mode register.
const MODE_CONTROL: FarPointer = FarPointer::bios(0x65);
/// Zero on adapters older than the EGA.
const LAST_ROW: FarPointer = FarPointer::bios(0x84);
const MONOCHROME_CONTROLLER: u16 = 0x3B4;
const BLINK_BIT: u8 = 0x20;
const ROW_BYTES: usize = COLUMNS * size_of::<Cell>();

/// The screen as DOS had it. A static, because a crash must restore it too.
static FOUND: Mutex<FoundScreen> =
    Mutex::new(FoundScreen { mode: 0, page: 0, tall: false, blinking: false, cursor_place: 0, cursor_shape: 0 });

struct FoundScreen {
    mode: u8,
    page: u8,
    /// In 43 or 50 rows. The 25 that end at the cursor are kept.
    tall: bool,
    blinking: bool,
    cursor_place: u16,
    cursor_shape: u16,
}

impl FoundScreen {
    fn is_text(&self) -> bool {
        matches!(self.mode, GRAY_TEXT | COLOR_TEXT | MONOCHROME_TEXT)
    }

    fn suits_us(&self) -> bool {
        self.is_text() && self.page == 0 && !self.tall
    }
}

fn call(registers: Registers) -> Registers {
    // SAFETY: the functions used here touch only the adapter and the BIOS's data.
    unsafe { cpu::interrupt::<0x10>(registers) }
}

pub(crate) fn is_monochrome() -> bool {
    CONTROLLER_PORT.read::<u16>() == MONOCHROME_CONTROLLER
}

fn text_memory() -> FarPointer {
    FarPointer::new(if is_monochrome() { 0xB000 } else { 0xB800 }, 0)
}

pub(crate) fn set_text_mode() {
    call(Registers::call(SET_MODE, if is_monochrome() { MONOCHROME_TEXT } else { COLOR_TEXT }));
}

/// Remembers the screen, and makes it 80 by 25 with sixteen background colors.
pub(crate) fn take_over() {
    let found = &mut *FOUND.lock();
    let mode = call(Registers::call(GET_MODE, 0));
    (found.mode, found.page) = (low(mode.ax) & 0x7F, high(mode.bx));
    found.tall = usize::from(LAST_ROW.read::<u8>()) >= ROWS;
    found.blinking = MODE_CONTROL.read::<u8>() & BLINK_BIT != 0;

    let cursor = call(Registers { bx: pair(found.page, 0), ..Registers::call(GET_CURSOR, 0) });
    let rows_lost = high(cursor.dx).saturating_sub(ROWS as u8 - 1);
    (found.cursor_place, found.cursor_shape) = (cursor.dx - pair(rows_lost, 0), cursor.cx);
    let start = usize::from(PAGE_START.read::<u16>()) + usize::from(rows_lost) * ROW_BYTES;
    ScreenBuffer::Found.fill_from(text_memory().plus(start));

    if !found.suits_us() {
        set_text_mode();
    }
    set_blinking(false);
}

pub(crate) fn restore() {
    // Locked only if we crashed while taking over.
    let Some(found) = FOUND.try_lock() else { return };
    if !found.suits_us() {
        call(Registers::call(SET_MODE, found.mode));
    }
    if !found.is_text() {
        return;
    }
    if found.tall {
        call(Registers { ax: LOAD_SHORT_FONT, ..Registers::default() });
    }
    // SAFETY: text memory holds no Rust value.
    unsafe { ScreenBuffer::Found.copy_to(text_memory()) };
    set_blinking(found.blinking);
    set_cursor(found.cursor_place, found.cursor_shape);
}

/// With blinking off, an attribute's top bit brightens the background.
fn set_blinking(on: bool) {
    call(Registers { ax: SET_BLINKING, bx: on.into(), ..Registers::default() });
    if LAST_ROW.read::<u8>() == 0 {
        // A CGA or an MDA ignores that call.
        let control = MODE_CONTROL.read::<u8>() & !BLINK_BIT | if on { BLINK_BIT } else { 0 };
        // SAFETY: this is the adapter's mode register, and the BIOS's copy of it.
        unsafe {
            Port(CONTROLLER_PORT.read::<u16>() + 4).write(control);
            MODE_CONTROL.write(&control);
        }
    }
}

fn set_cursor(place: u16, shape: u16) {
    call(Registers { dx: place, ..Registers::call(SET_CURSOR_PLACE, 0) });
    call(Registers { cx: shape, ..Registers::call(SET_CURSOR_SHAPE, 0) });
}

pub(crate) fn show(frame: &Frame) {
    // SAFETY: text memory holds no Rust value.
    unsafe { text_memory().write(&frame.cells) };
    match frame.cursor {
        Some((column, row)) => set_cursor(pair(row, column), if is_monochrome() { 0x0B0C } else { 0x0607 }),
        None => set_cursor(0, HIDDEN_CURSOR),
    }
}

/// Writes straight to the screen, for when there may be no room for a [`Frame`].
pub(crate) struct Notice {
    attribute: u8,
    margin: usize,
    column: usize,
    row: usize,
}

impl Notice {
    /// Clears the screen, to write from this column and row.
    pub(crate) fn new(color_attribute: u8, column: usize, row: usize) -> Self {
        let attribute = if is_monochrome() { 0x07 } else { color_attribute };
        for row in 0..ROWS {
            // SAFETY: text memory holds no Rust value.
            unsafe { text_memory().plus(row * ROW_BYTES).write(&[Cell { glyph: b' ', attribute }; COLUMNS]) };
        }
        set_cursor(0, HIDDEN_CURSOR);
        Self { attribute, margin: column, column, row }
    }
}

impl core::fmt::Write for Notice {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        for glyph in text.bytes() {
            if glyph == b'\n' || self.column == COLUMNS {
                (self.column, self.row) = (self.margin, self.row + 1);
            }
            if glyph != b'\n' && self.row < ROWS {
                let place = text_memory().plus(self.row * ROW_BYTES + self.column * size_of::<Cell>());
                // SAFETY: it is on the screen, and text memory holds no Rust value.
                unsafe { place.write(&Cell { glyph, attribute: self.attribute }) };
                self.column += 1;
            }
        }
        Ok(())
    }
}
