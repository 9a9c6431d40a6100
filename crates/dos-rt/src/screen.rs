//! Drawing on the whole screen, as 80 by 25 characters. The [`keyboard`](super::keyboard) module has an example.

use core::fmt::{self, Display, Write};

use spin::{Mutex, MutexGuard};

use crate::cp437;
use crate::cpu;
use crate::far::Slots;
pub use crate::frame::{COLUMNS, Cell, Frame, ROWS};
use crate::video::{self, Cursor, Mode, ROW_BYTES};

// SAFETY: start-up fills this section with zeros, which are a blank frame in an unlocked mutex.
#[cfg_attr(dos, unsafe(link_section = ".frame"))]
static FRAME: Mutex<Frame> = Mutex::new(Frame::BLACK);

/// It is a static because a panic must restore the screen too.
static SAVED: Mutex<Option<SavedScreen>> = Mutex::new(None);

/// The screen in an 80 by 25 text mode, with a [`Frame`] to draw on.
///
/// What was on the screen before comes back when this is dropped, or when the program ends.
pub struct Screen {
    frame: MutexGuard<'static, Frame>,
}

impl Screen {
    /// Saves the screen, and switches to 80 by 25 characters with 16 background colors.
    ///
    /// # Panics
    /// Panics if another `Screen` exists.
    pub fn open() -> Self {
        let frame = FRAME.try_lock().expect("the screen is already open");
        let saved = SavedScreen::capture();
        if !saved.mode.is_standard() {
            video::set_text_mode();
        }
        *SAVED.lock() = Some(saved);
        video::set_blinking(false);
        Self { frame }
    }

    /// Returns whether the adapter has color.
    pub fn has_color(&self) -> bool {
        !video::is_monochrome()
    }

    /// Returns the frame. Changes to it appear at the next [`show`](Self::show).
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    /// Writes one line of text on the frame, in the colors of a [`Cell::attribute`]. What is off the screen is cut.
    pub fn put(&mut self, column: usize, row: usize, attribute: u8, text: impl Display) {
        if let Some(cells) = self.frame.cells.get_mut(row).and_then(|cells| cells.get_mut(column..)) {
            // The only failure is reaching the edge.
            let _ = write!(RowWriter { cells: cells.iter_mut(), attribute }, "{text}");
        }
    }

    /// Copies the frame to the screen.
    pub fn show(&self) {
        video::show(&self.frame);
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

struct RowWriter<'a> {
    cells: core::slice::IterMut<'a, Cell>,
    attribute: u8,
}

impl Write for RowWriter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let cell = self.cells.next().ok_or(fmt::Error)?;
            *cell = Cell { glyph: cp437::encode_lossy(character), attribute: self.attribute };
        }
        Ok(())
    }
}

/// Restores the screen that [`Screen::open`] saved, if that has not been done yet.
pub(super) fn restore() {
    // The lock is held only if the program panicked while saving.
    if let Some(saved) = SAVED.try_lock().and_then(|mut saved| saved.take()) {
        saved.restore();
    }
}

/// The screen as it was before the program changed it.
struct SavedScreen {
    mode: Mode,
    was_blinking: bool,
    cursor: Cursor,
    /// From a taller screen, these are the 25 rows that end at the cursor.
    cells: Slots<[[Cell; COLUMNS]; ROWS], 1>,
}

impl SavedScreen {
    fn capture() -> Self {
        let mode = Mode::current();
        let mut cursor = Cursor::current(mode.page);
        let first_row = cursor.row.saturating_sub(ROWS as u8 - 1);
        cursor.row -= first_row;

        let cells = __far_slots!([[Cell; COLUMNS]; ROWS], 1);
        let source = video::visible_page().plus(usize::from(first_row) * ROW_BYTES);
        // SAFETY: the slot is the size of a screen, and nothing else owns it. `plus` leaves room in the segment.
        unsafe { cpu::copy(source, cells.address(0), ROWS * ROW_BYTES) };
        Self { mode, was_blinking: video::is_blinking(), cursor, cells }
    }

    fn restore(self) {
        if !self.mode.is_standard() {
            self.mode.set();
        }
        if self.mode.is_text() {
            // SAFETY: text memory is the size of a screen or more, and holds no Rust value.
            unsafe { cpu::copy(self.cells.address(0), video::text_memory(), ROWS * ROW_BYTES) };
            video::set_blinking(self.was_blinking);
            self.cursor.set();
        }
    }
}
