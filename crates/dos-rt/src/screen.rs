//! Drawing on the whole screen, as 80 by 25 characters. The [`keyboard`](super::keyboard) module has an example.

use core::fmt::{self, Display, Write};

use spin::{Mutex, MutexGuard};

use crate::font::{self, Font};
pub use crate::frame::{COLUMNS, Cell, Frame, ROWS};
use crate::{cp437, saved_screen, video};

// SAFETY: start-up fills this section with zeros, which are a blank frame in an unlocked mutex.
#[cfg_attr(dos, unsafe(link_section = ".frame"))]
static FRAME: Mutex<Frame> = Mutex::new(Frame::BLACK);

/// The screen in an 80 by 25 text mode, with a [`Frame`] to draw on.
///
/// What was on the screen before comes back when this is dropped, or when the program ends. That takes 4 KB of
/// DOS's free memory. Without it, the screen is left blank.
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
        if !saved_screen::take().is_standard() {
            video::set_text_mode();
        }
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

    /// Like [`show`](Self::show), but the screen gets the glyph that `substitute` returns for each of the frame's.
    pub fn show_with(&self, substitute: impl FnMut(u8) -> u8) {
        video::show_with(&self.frame, substitute);
    }

    /// Lets `edit` change the shapes of characters until the screen is closed. It runs with interrupts off.
    ///
    /// Returns `false` and does nothing on a CGA or an MDA, and on an EGA that has only 64 KB or 200 lines.
    pub fn change_font(&mut self, edit: impl FnOnce(&Font)) -> bool {
        font::change(edit)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        saved_screen::restore();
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
