//! The clock of a game with a time limit.

use crate::machine::{TICKS_PER_MINUTE, Ticks};
use crate::ui::{Console, Ink, Pane, Rect, Surface};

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

    pub(crate) fn stop(&mut self, now: Ticks) {
        self.advance(now);
        self.place = None;
        self.last_reading = None;
    }

    pub(super) fn advance(&mut self, now: Ticks) {
        if let Some(last_reading) = self.last_reading {
            self.left = self.left.saturating_sub(now - last_reading);
        }
        self.last_reading = self.place.map(|_| now);
    }

    /// Advances it and draws it. Returns the time until it next changes, if it will.
    pub(super) fn show(&mut self, console: &mut Console) -> Option<Ticks> {
        let (area, surface) = self.place?;
        self.advance(console.machine().ticks());
        self.draw(&mut console.pane(area, surface));
        self.time_to_next_second()
    }

    /// Rounded up.
    fn seconds_left(&self) -> u32 {
        self.left.saturating_mul(60).div_ceil(TICKS_PER_MINUTE)
    }

    /// Returns `None` once the time is up.
    fn time_to_next_second(&self) -> Option<Ticks> {
        let next_second = self.seconds_left().checked_sub(1)?;
        Some(self.left - next_second * TICKS_PER_MINUTE / 60)
    }

    fn draw(&self, pane: &mut Pane) {
        const MAX_MINUTES_SHOWN: u32 = 999;
        pane.clear();
        match self.seconds_left() {
            // Translators: at most 13 columns.
            0 => pane.center(0, Ink::Bad, text!("Time is up")),
            seconds => {
                let minutes = (seconds / 60).min(MAX_MINUTES_SHOWN);
                // Translators: minutes and seconds, with at most 7 columns besides them and the colon.
                pane.center(0, Ink::Frame, text!("{minutes}:{:02} left", seconds % 60));
            }
        }
    }
}
