//! Who plays a seat.

use serde::{Deserialize, Serialize};

/// How well a computer player plays. Saves store the variant's position, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

/// The session treats these differently only to be considerate to people, and to stop programs from looping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatKind {
    /// May undo, may call off an auction that has no bid, and may make any number of offers.
    Person,
    /// One of the game's own players. It is invited to build after a deal or
    /// rent, and the position remembers its refused offers.
    Computer,
    /// Any other program, such as one of the arena's baselines.
    Bot,
}
