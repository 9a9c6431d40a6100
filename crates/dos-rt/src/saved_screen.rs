//! Keeps what was on the screen while a program draws on all of it.
//!
//! The copy is in memory from DOS, and not in the program's own. With none to spare, as under a parent that keeps
//! the screen itself, the program still runs, and leaves the screen blank.

use core::sync::atomic::{AtomicBool, Ordering};

use spin::Mutex;

use crate::frame::ROWS;
use crate::memory_block::MemoryBlock;
use crate::video::{self, Cursor, Mode, ROW_BYTES, SCREEN_BYTES};
use crate::{cpu, font};

/// It is a static because a panic must restore the screen too.
static SAVED: Mutex<Option<SavedScreen>> = Mutex::new(None);
/// In a program that never sets this, the compiler drops the code that depends on it.
static WAS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Saves the screen, and returns its mode. Panics if it is saved already.
pub(crate) fn take() -> Mode {
    assert!(SAVED.lock().is_none(), "the screen is already open");
    let saved = SavedScreen::capture();
    let mode = saved.mode;
    *SAVED.lock() = Some(saved);
    WAS_TAKEN.store(true, Ordering::Relaxed);
    mode
}

/// Returns whether [`take`] has ever been called.
pub(crate) fn was_taken() -> bool {
    WAS_TAKEN.load(Ordering::Relaxed)
}

/// Restores the screen that [`take`] saved, if that has not been done yet.
pub(crate) fn restore() {
    // The lock is held only if the program panicked while saving.
    if was_taken()
        && let Some(saved) = SAVED.try_lock().and_then(|mut saved| saved.take())
    {
        saved.restore();
    }
}

/// The screen as it was before the program changed it.
struct SavedScreen {
    mode: Mode,
    was_blinking: bool,
    cursor: Cursor,
    /// Its cells. From a taller screen, these are the 25 rows that end at the cursor.
    copy: Option<MemoryBlock>,
}

impl SavedScreen {
    fn capture() -> Self {
        let mode = Mode::current();
        let mut cursor = Cursor::current(mode.page);
        let first_row = cursor.row.saturating_sub(ROWS as u8 - 1);
        cursor.row -= first_row;

        let copy = MemoryBlock::new(SCREEN_BYTES);
        if let Some(block) = &copy {
            let source = video::visible_page().plus(usize::from(first_row) * ROW_BYTES);
            // SAFETY: the block is the size of a screen, and nothing else owns it. `plus` leaves room in the segment.
            unsafe { cpu::copy(source, block.address(), SCREEN_BYTES) };
        }
        Self { mode, was_blinking: video::is_blinking(), cursor, copy }
    }

    fn restore(self) {
        font::restore();
        if !self.mode.is_standard() || !Mode::current().is_standard() {
            self.mode.set();
        }
        if self.mode.is_text() {
            match &self.copy {
                // SAFETY: text memory is the size of a screen or more, and holds no Rust value.
                Some(block) => unsafe { cpu::copy(block.address(), video::text_memory(), SCREEN_BYTES) },
                None => video::clear(video::GRAY_ON_BLACK),
            }
            video::set_blinking(self.was_blinking);
            self.cursor.set();
        }
    }
}
