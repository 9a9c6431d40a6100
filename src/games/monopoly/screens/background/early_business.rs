//! Business that a player has chosen while waiting, and that is put to the session once the rules allow it.

use crate::games::monopoly::rules::{Plan, Position, Squares};
use crate::games::monopoly::session::{Action, Answer, SessionError};

pub(super) struct Business {
    pub(super) answer: Answer,
    /// What the seat owned when this was chosen.
    deeds: Squares,
    estate: Plan,
}

impl Business {
    pub(super) fn new(answer: &Answer, position: &Position) -> Self {
        Self { answer: *answer, deeds: position.player(answer.seat).deeds, estate: Plan::of(position, answer.seat) }
    }

    /// A plan says how every deed should end up, so it would undo any other change since it was made.
    pub(super) fn check_not_late(&self, position: &Position) -> Result<(), SessionError> {
        let is_unchanged = position.player(self.answer.seat).deeds == self.deeds
            && position.mortgaged() & self.deeds == self.estate.mortgaged & self.deeds
            && self.deeds.iter().all(|deed| position.buildings(deed) == self.estate.buildings(deed));
        if is_unchanged || !matches!(self.answer.action, Action::Rearrange(_)) {
            Ok(())
        } else {
            Err(SessionError::Late)
        }
    }
}
