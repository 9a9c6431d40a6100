//! When a game saves by itself. This is the one rule for all the games.
//!
//! | change | on a floppy | anywhere else |
//! | --- | --- | --- |
//! | typing | after a pause | after a short pause |
//! | a computer's step | after a pause | before a person is next waited for |
//! | a person's move | after a pause | before the next wait |
//! | a milestone | before the next wait | before the next wait |
//!
//! A pause is time in which a person is waited for, and presses no key.

use crate::machine::{TICKS_PER_SECOND, Ticks};

const PAUSE_ON_FLOPPY: Ticks = 3 * TICKS_PER_SECOND;
const PAUSE_IN_TYPING: Ticks = TICKS_PER_SECOND;

/// What has happened since the last save, from the least urgent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Typing,
    ComputerStep,
    Move,
    /// The end of a round, a word or a game.
    Milestone,
}

impl Change {
    /// Returns the time until this must be saved. `pause` is how long a person has been waited for, if one is.
    pub(crate) fn time_until_save(self, is_floppy: bool, pause: Option<Ticks>) -> Option<Ticks> {
        let pause_needed = match self {
            Self::Milestone => return Some(0),
            _ if is_floppy => PAUSE_ON_FLOPPY,
            Self::Move => return Some(0),
            Self::ComputerStep => 0,
            Self::Typing => PAUSE_IN_TYPING,
        };
        Some(pause_needed.saturating_sub(pause?))
    }
}
