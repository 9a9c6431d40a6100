//! A warning or an announcement, which is shown above the next prompt until a key is pressed.

use core::fmt::Display;

use super::glyphs::Paragraph;
use super::style::Surface;
use crate::machine::{TICKS_PER_SECOND, Ticks};

/// A message stays on screens that move on by themselves until it has been shown for this long.
pub(super) const SHORTEST_TIME: Ticks = 2 * TICKS_PER_SECOND;
/// A page that is drawn again keeps its message, unless that has been shown for this long.
pub(super) const TIME_ON_LIVE_PAGES: Ticks = 5 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Message {
    pub(super) text: Paragraph,
    /// It is `None` while there is no message.
    pub(super) surface: Option<Surface>,
    /// How long it has been on the screen.
    pub(super) age: Ticks,
}

impl Message {
    pub(super) fn set(&mut self, surface: Surface, text: &dyn Display) {
        self.text.set(text);
        self.surface = Some(surface);
        self.age = 0;
    }

    pub(super) fn clear(&mut self) {
        self.surface = None;
    }

    pub(super) fn clear_after(&mut self, age: Ticks) {
        if self.age >= age {
            self.clear();
        }
    }
}
