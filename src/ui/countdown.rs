//! A clock that runs down on the screen while a program waits.

use super::{Ink, Rect, Surface, Ui};
use crate::machine::{TICKS_PER_MINUTE, Ticks};

/// It counts the machine's ticks, so midnight and a wrong date do not trouble it.
pub(crate) struct Countdown {
    pub(crate) left: Ticks,
    /// Where it shows. With no place, it is stopped.
    pub(crate) place: Option<(Rect, Surface)>,
    last_reading: Option<Ticks>,
}

impl Countdown {
    pub(crate) fn new(left: Ticks) -> Self {
        Self { left, place: None, last_reading: None }
    }

    pub(crate) fn stop(&mut self) {
        (self.place, self.last_reading) = (None, None);
    }
}

impl Ui<'_> {
    /// Runs the clock on and draws it. Gives the time until it next changes, if it will.
    pub(super) fn count_down(&mut self) -> Option<Ticks> {
        let countdown = self.countdown.as_mut()?;
        let ((area, surface), now) = (countdown.place?, self.machine.ticks());
        countdown.left = countdown.left.saturating_sub(now - countdown.last_reading.replace(now).unwrap_or(now));
        let (left, seconds) = (countdown.left, countdown.left.saturating_mul(60).div_ceil(TICKS_PER_MINUTE));
        let mut pane = self.pane(area, surface);
        pane.clear();
        match seconds {
            0 => pane.center(0, Ink::Bad, "Time is up"),
            _ => pane.center(0, Ink::Frame, format_args!("{}:{:02} left", seconds.min(59_999) / 60, seconds % 60)),
        }
        Some(left - seconds.checked_sub(1)? * TICKS_PER_MINUTE / 60)
    }
}
