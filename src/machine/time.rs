//! Timer ticks and calendar dates.

pub use dos_rt::clock::{DateTime, TICKS_PER_SECOND, Ticks};

/// The ticks in a minute, rounded down.
pub const TICKS_PER_MINUTE: Ticks = 1092;

/// How long to wait for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Forever,
    /// The screen moves on by itself after this long.
    Pause(Ticks),
    /// The program needs a key or mail, but has work to do if none comes for this long.
    Idle(Ticks),
}

impl Limit {
    pub fn ticks(self) -> Option<Ticks> {
        match self {
            Self::Forever => None,
            Self::Pause(ticks) | Self::Idle(ticks) => Some(ticks),
        }
    }

    pub(crate) fn at_most(self, other: Option<Ticks>) -> Self {
        match (self, other) {
            (_, None) => self,
            (Self::Forever, Some(other)) => Self::Idle(other),
            (Self::Pause(ticks), Some(other)) => Self::Pause(ticks.min(other)),
            (Self::Idle(ticks), Some(other)) => Self::Idle(ticks.min(other)),
        }
    }

    pub(crate) fn reduced_by(self, time: Ticks) -> Self {
        self.at_most(self.ticks().map(|ticks| ticks.saturating_sub(time)))
    }
}
