//! The video adapter: modes, text memory and the cursor. Most programs need only [`screen`](crate::screen).

use core::fmt;

use zerocopy::IntoBytes;

use crate::cpu::{self, FarPointer, Port, Registers, high, low, pair};
use crate::frame::{COLUMNS, Cell, Frame, ROWS};
use crate::numbers::interrupt;

// INT 10h functions, chosen by AH.
const SET_MODE: u8 = 0x00;
const SET_CURSOR_SHAPE: u8 = 0x01;
const SET_CURSOR_POSITION: u8 = 0x02;
const GET_CURSOR: u8 = 0x03;
const GET_MODE: u8 = 0x0F;
// INT 10h functions, chosen by AX.
const SET_BLINKING: u16 = 0x1003;
const GET_ATTRIBUTE_REGISTER: u16 = 0x1007;
const LOAD_8X8_FONT: u16 = 0x1112;
const GET_ADAPTER: u16 = 0x1A00;

// The text modes that have 80 columns.
const GRAY_TEXT: u8 = 2;
const COLOR_TEXT: u8 = 3;
const MONOCHROME_TEXT: u8 = 7;
/// `GET_MODE` sets this bit if the last change of mode did not clear the screen.
const KEEP_SCREEN_BIT: u8 = 0x80;

// Variables in the BIOS data area.
/// The offset of the visible page in text memory.
const PAGE_START: FarPointer = FarPointer::bios(0x4E);
/// The first I/O port of the CRT controller.
const CONTROLLER_PORT: FarPointer = FarPointer::bios(0x63);
/// A copy of the CGA's or MDA's mode register.
const MODE_CONTROL: FarPointer = FarPointer::bios(0x65);
/// The number of rows less one, or zero on an adapter older than the EGA.
const LAST_ROW: FarPointer = FarPointer::bios(0x84);

const MONOCHROME_CONTROLLER_PORT: u16 = 0x3B4;
/// The mode register's port, counted from the controller's.
const MODE_PORT_OFFSET: u16 = 4;
const BLINK_BIT: u8 = 0x20;

const MONOCHROME_SEGMENT: u16 = 0xB000;
const COLOR_SEGMENT: u16 = 0xB800;
pub(crate) const GRAY_ON_BLACK: u8 = 0x07;
pub(super) const ROW_BYTES: usize = COLUMNS * size_of::<Cell>();
pub(super) const SCREEN_BYTES: usize = ROWS * ROW_BYTES;

pub(super) fn call(registers: Registers) -> Registers {
    // SAFETY: the functions that this crate calls write only the adapter and the BIOS's own data.
    unsafe { cpu::interrupt::<{ interrupt::VIDEO }>(registers) }
}

pub(super) fn is_monochrome() -> bool {
    CONTROLLER_PORT.read::<u16>() == MONOCHROME_CONTROLLER_PORT
}

/// Returns the address of the first page's first cell.
pub fn text_memory() -> FarPointer {
    FarPointer::new(if is_monochrome() { MONOCHROME_SEGMENT } else { COLOR_SEGMENT }, 0)
}

/// Returns the address of the visible page's first cell.
pub(super) fn visible_page() -> FarPointer {
    text_memory().plus(PAGE_START.read::<u16>().into())
}

/// Switches to 80 by 25 characters, which clears the screen.
pub fn set_text_mode() {
    call(Registers::call(SET_MODE, if is_monochrome() { MONOCHROME_TEXT } else { COLOR_TEXT }));
}

/// Switches to 320 by 200 pixels in 256 colors, which clears the screen.
#[cfg(feature = "embedded-graphics")]
pub(crate) fn set_graphics_mode() {
    const VGA_256_COLORS: u8 = 0x13;
    call(Registers::call(SET_MODE, VGA_256_COLORS));
}

/// A video mode.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    number: u8,
    /// The visible page.
    pub(super) page: u8,
    /// Whether it has 43 or 50 rows.
    is_tall: bool,
}

impl Mode {
    pub(super) fn current() -> Self {
        let result = call(Registers::call(GET_MODE, 0));
        let is_tall = usize::from(LAST_ROW.read_byte()) >= ROWS;
        Self { number: low(result.ax) & !KEEP_SCREEN_BIT, page: high(result.bx), is_tall }
    }

    /// Returns whether it is a text mode with 80 columns.
    pub(super) fn is_text(self) -> bool {
        matches!(self.number, GRAY_TEXT | COLOR_TEXT | MONOCHROME_TEXT)
    }

    /// Returns whether it shows 80 by 25 characters from the first page.
    pub(super) fn is_standard(self) -> bool {
        self.is_text() && self.page == 0 && !self.is_tall
    }

    /// Switches to this mode, on its first page.
    pub(super) fn set(self) {
        call(Registers::call(SET_MODE, self.number));
        if self.is_text() && self.is_tall {
            call(Registers { ax: LOAD_8X8_FONT, ..Registers::default() });
        }
    }
}

pub(crate) fn is_vga() -> bool {
    const VGA_MONOCHROME: u8 = 7;
    const VGA_COLOR: u8 = 8;
    // An older BIOS ignores the call, and leaves BX at zero.
    matches!(low(call(Registers { ax: GET_ADAPTER, ..Registers::default() }).bx), VGA_MONOCHROME | VGA_COLOR)
}

pub(super) fn is_blinking() -> bool {
    const VGA_MODE_REGISTER: u16 = 0x10;
    const VGA_BLINK_BIT: u8 = 0x08;
    // Some VGA BIOSes, such as QEMU's, do not keep `MODE_CONTROL` up to date. Older adapters cannot be read.
    if is_vga() {
        let result = call(Registers { ax: GET_ATTRIBUTE_REGISTER, bx: VGA_MODE_REGISTER, ..Registers::default() });
        high(result.bx) & VGA_BLINK_BIT != 0
    } else {
        MODE_CONTROL.read_byte() & BLINK_BIT != 0
    }
}

/// Chooses what an attribute's top bit does: it makes the character blink, or else brightens the background.
pub(super) fn set_blinking(is_on: bool) {
    call(Registers { ax: SET_BLINKING, bx: is_on.into(), ..Registers::default() });
    // A CGA or an MDA ignores that call.
    if LAST_ROW.read_byte() == 0 {
        let other_bits = MODE_CONTROL.read_byte() & !BLINK_BIT;
        let control = if is_on { other_bits | BLINK_BIT } else { other_bits };
        // SAFETY: these are the adapter's mode register, and the BIOS's copy of it.
        unsafe {
            Port(CONTROLLER_PORT.read::<u16>() + MODE_PORT_OFFSET).write(control);
            MODE_CONTROL.write(&control);
        }
    }
}

/// The hardware cursor.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    column: u8,
    pub(super) row: u8,
    /// Its first scan line in the high byte, and its last in the low.
    shape: u16,
}

impl Cursor {
    const HIDDEN: Self = Self { column: 0, row: 0, shape: 0x2000 };

    fn underline(column: u8, row: u8) -> Self {
        Self { column, row, shape: if is_monochrome() { pair(11, 12) } else { pair(6, 7) } }
    }

    pub(super) fn current(page: u8) -> Self {
        let result = call(Registers { bx: pair(page, 0), ..Registers::call(GET_CURSOR, 0) });
        Self { column: low(result.dx), row: high(result.dx), shape: result.cx }
    }

    pub(super) fn set(self) {
        call(Registers { dx: pair(self.row, self.column), ..Registers::call(SET_CURSOR_POSITION, 0) });
        call(Registers { cx: self.shape, ..Registers::call(SET_CURSOR_SHAPE, 0) });
    }
}

pub(super) fn show(frame: &Frame) {
    // SAFETY: text memory is the size of a frame or more, and holds no Rust value.
    unsafe { text_memory().write(&frame.cells) };
    place_cursor(frame);
}

pub(super) fn show_with(frame: &Frame, mut substitute: impl FnMut(u8) -> u8) {
    for (row, cells) in frame.cells.iter().enumerate() {
        let mut cells = *cells;
        for cell in &mut cells {
            cell.glyph = substitute(cell.glyph);
        }
        // SAFETY: the row is in text memory, which holds no Rust value.
        unsafe { text_memory().plus(row * ROW_BYTES).write(&cells) };
    }
    place_cursor(frame);
}

fn place_cursor(frame: &Frame) {
    match frame.cursor {
        Some((column, row)) => Cursor::underline(column, row).set(),
        None => Cursor::HIDDEN.set(),
    }
}

/// Copies a row of the first page into `cells`.
pub fn read_row(row: usize, cells: &mut [Cell; COLUMNS]) {
    text_memory().plus(row * ROW_BYTES).read_into(cells.as_mut_bytes());
}

pub(crate) fn clear(attribute: u8) {
    for row in 0..ROWS {
        // SAFETY: the row is in text memory, which holds no Rust value.
        unsafe { text_memory().plus(row * ROW_BYTES).write(&[Cell { glyph: b' ', attribute }; COLUMNS]) };
    }
}

/// Writes text straight to the screen, for when there may be no room for a [`Frame`].
pub struct Notice {
    attribute: u8,
    left_margin: usize,
    column: usize,
    row: usize,
}

impl Notice {
    /// Clears the screen. Text will start at this column and row.
    pub fn new(color_attribute: u8, column: usize, row: usize) -> Self {
        let attribute = if is_monochrome() { GRAY_ON_BLACK } else { color_attribute };
        clear(attribute);
        Cursor::HIDDEN.set();
        Self { attribute, left_margin: column, column, row }
    }
}

impl fmt::Write for Notice {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for glyph in text.chars().map(crate::cp437::encode_lossy) {
            if glyph == b'\n' || self.column == COLUMNS {
                self.column = self.left_margin;
                self.row += 1;
            }
            if glyph != b'\n' && self.row < ROWS {
                let address = text_memory().plus(self.row * ROW_BYTES + self.column * size_of::<Cell>());
                // SAFETY: the cell is in text memory, which holds no Rust value.
                unsafe { address.write(&Cell { glyph, attribute: self.attribute }) };
                self.column += 1;
            }
        }
        Ok(())
    }
}
