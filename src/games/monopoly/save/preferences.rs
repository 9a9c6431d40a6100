//! What the Options page remembers.

use serde::{Deserialize, Serialize};

use crate::dos::far::Text;
use crate::games::monopoly::rules::{HouseRule, Rules};
use crate::games::monopoly::session::BoardName;
use crate::games::monopoly::session::game::Computers;
use crate::machine::Ticks;
use crate::storage::records::{Body, SaveError, SaveFormat};

pub(crate) const FILE: &str = "MONOPLY.OPT";

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Preferences {
    pub(crate) rules: Rules,
    pub(crate) computers: Computers,
    /// Otherwise bidding is done aloud, unless a computer is playing.
    pub(crate) bids_in_turn: bool,
    pub(crate) speed: Speed,
    pub(crate) board: BoardName,
    /// The computer players make no remarks.
    pub(crate) hides_remarks: bool,
}

/// How fast the computer's turns are shown.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub(crate) enum Speed {
    Slow,
    #[default]
    Steady,
    Fast,
    Instant,
}

impl Speed {
    pub(crate) fn name(self) -> Text {
        match self {
            // Translators: this and the next three are speeds, in at most 9 columns.
            Self::Slow => text!("slow"),
            Self::Steady => text!("steady"),
            Self::Fast => text!("fast"),
            Self::Instant => text!("instant"),
        }
    }

    /// Returns the next faster speed, wrapping around to the slowest.
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Slow => Self::Steady,
            Self::Steady => Self::Fast,
            Self::Fast => Self::Instant,
            Self::Instant => Self::Slow,
        }
    }

    /// Returns how long each step of a turn stays on the screen.
    pub(crate) fn pause(self) -> Ticks {
        match self {
            Self::Slow => 36,
            Self::Steady => 16,
            Self::Fast => 5,
            Self::Instant => 0,
        }
    }
}

impl Preferences {
    /// Returns how the menus show the switch for remarks.
    pub(crate) fn remarks(&self) -> Text {
        // Translators: each is a setting, in at most 4 columns.
        if self.hides_remarks { text!("off") } else { text!("ON") }
    }
}

impl SaveFormat for Preferences {
    const SIGNATURE: [u8; 8] = *b"GN-OPTNS";
    const VERSION: u16 = 2;

    fn read(&mut self, body: &mut Body) -> Result<(), SaveError> {
        body.read_into(self)?;
        // In version 1 the official rules did not shuffle the decks. They count as official with or without the pot.
        let was_official =
            self.rules.with(HouseRule::FreeParkingPot, false) == Rules::OFFICIAL.with(HouseRule::ShuffledDecks, false);
        if body.version == 1 && was_official {
            self.rules = self.rules.with(HouseRule::ShuffledDecks, true);
        }
        Ok(())
    }

    fn is_legal(&self) -> bool {
        self.rules.is_legal() && self.board.is_valid()
    }
}
