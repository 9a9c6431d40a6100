//! The contents of a text screen.

use zerocopy::{FromBytes, Immutable, IntoBytes};

/// The width of the screen, in characters.
pub const COLUMNS: usize = 80;
/// The height of the screen, in characters.
pub const ROWS: usize = 25;

/// One character on the screen, laid out as in the PC's text memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable)]
#[repr(C, align(2))]
pub struct Cell {
    /// A character of code page 437.
    pub glyph: u8,
    /// The background color in the high four bits, and the foreground in the low four.
    ///
    /// In each color, 1 is blue, 2 is green, 4 is red and 8 is bright. So `0x1E` is yellow on blue.
    pub attribute: u8,
}

impl Cell {
    /// Returns the color of the character, from 0 to 15.
    pub fn foreground(self) -> u8 {
        self.attribute & 0xF
    }

    /// Returns the color behind the character, from 0 to 15.
    pub fn background(self) -> u8 {
        self.attribute >> 4
    }

    /// Sets all of `cells` to this one. On the PC it is several times as fast as `slice::fill`.
    #[inline(always)]
    pub fn fill(self, cells: &mut [Self]) {
        // SAFETY: it writes exactly the slice, which is in the data segment. ES is that segment too.
        #[cfg(dos)]
        unsafe {
            core::arch::asm!(
                "rep stosw",
                in("ax") u16::from_le_bytes([self.glyph, self.attribute]),
                inout("di") crate::cpu::offset_of(cells.as_mut_ptr()) => _,
                inout("cx") cells.len() as u16 => _,
                options(att_syntax, nostack, preserves_flags),
            );
        }
        #[cfg(not(dos))]
        cells.fill(self);
    }
}

/// The contents of a whole screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The characters, by row and then by column.
    pub cells: [[Cell; COLUMNS]; ROWS],
    /// The column and row of the blinking cursor, or `None` to hide it.
    pub cursor: Option<(u8, u8)>,
}

impl Frame {
    /// An empty screen with no cursor.
    pub const BLACK: Self = Self { cells: [[Cell { glyph: 0, attribute: 0 }; COLUMNS]; ROWS], cursor: None };
}
