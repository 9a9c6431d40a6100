//! Ending a game by agreement, before anyone has won it outright.

use serde::{Deserialize, Serialize};

use super::questions::{Question, QuestionKind};
use crate::games::monopoly::rules::{PlayerId, Position, Seats};

/// Every player who is still in the game must agree. The position does not change, so they can play on later.
#[derive(Serialize, Deserialize)]
pub(super) struct EndingVote {
    undecided: Seats,
}

impl EndingVote {
    pub(super) fn new(position: &Position, proposer: PlayerId) -> Self {
        Self { undecided: position.opponents(proposer).collect() }
    }

    pub(super) fn is_possible(&self, position: &Position) -> bool {
        self.undecided.iter().all(|seat| position.is_playing(seat))
    }

    pub(super) fn agree(&mut self, seat: PlayerId) {
        self.undecided = self.undecided.without(seat);
    }

    /// Returns `None` once everyone has agreed.
    pub(super) fn question(&self) -> Option<Question> {
        self.undecided.iter().next().map(|seat| Question { seat, kind: QuestionKind::AgreeToEnd })
    }
}
