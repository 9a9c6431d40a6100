//! A clock that runs down on the screen while a program waits.

use super::pane::Pane;
use super::rect::Rect;
use super::style::{Ink, Surface};
use crate::machine::{TICKS_PER_MINUTE, Ticks};

/// It counts the machine's ticks, so midnight and a wrong date do not affect it.
pub(crate) struct Countdown {
    pub(crate) left: Ticks,
    /// Where it is drawn. With no place, it is stopped.
    pub(crate) place: Option<(Rect, Surface)>,
    last_reading: Option<Ticks>,
}

impl Countdown {
    pub(crate) fn new(left: Ticks) -> Self {
        Self { left, place: None, last_reading: None }
    }

    pub(crate) fn stop(&mut self) {
        self.place = None;
        self.last_reading = None;
    }

    pub(super) fn advance(&mut self, now: Ticks) {
        if let Some(last_reading) = self.last_reading {
            self.left = self.left.saturating_sub(now - last_reading);
        }
        self.last_reading = Some(now);
    }

    /// Rounded up.
    fn seconds_left(&self) -> u32 {
        self.left.saturating_mul(60).div_ceil(TICKS_PER_MINUTE)
    }

    /// Returns `None` once the time is up.
    pub(super) fn time_to_next_second(&self) -> Option<Ticks> {
        let next_second = self.seconds_left().checked_sub(1)?;
        Some(self.left - next_second * TICKS_PER_MINUTE / 60)
    }

    pub(super) fn draw(&self, pane: &mut Pane) {
        const MAX_MINUTES_SHOWN: u32 = 999;
        pane.clear();
        match self.seconds_left() {
            0 => pane.center(0, Ink::Bad, text!("Time is up")),
            seconds => {
                let minutes = (seconds / 60).min(MAX_MINUTES_SHOWN);
                pane.center(0, Ink::Frame, text!("{minutes}:{:02} left", seconds % 60));
            }
        }
    }
}
