//! How many offers computers and bots may make in a turn. People have no limit.

use serde::{Deserialize, Serialize};

use super::error::SessionError;
use crate::games::monopoly::rules::{MAX_PLAYERS, PlayerId};

/// From one program to one opponent.
pub const MAX_OFFERS_PER_TURN: u8 = 3;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct OfferLimits {
    /// Whose turn `made_this_turn` counts.
    turn: Option<PlayerId>,
    /// By proposer, and then by responder.
    made_this_turn: [[u8; MAX_PLAYERS]; MAX_PLAYERS],
}

impl OfferLimits {
    /// Starts counting again if the turn has passed to another player.
    pub(super) fn follow_turn(&mut self, turn: PlayerId) {
        if self.turn != Some(turn) {
            self.turn = Some(turn);
            self.made_this_turn = Default::default();
        }
    }

    pub(super) fn is_possible(&self) -> bool {
        self.made_this_turn.as_flattened().iter().all(|&count| count <= MAX_OFFERS_PER_TURN)
    }

    pub(super) fn offers_left(&self, proposer: PlayerId, responder: PlayerId) -> u8 {
        MAX_OFFERS_PER_TURN - self.made_this_turn[proposer.index()][responder.index()]
    }

    pub(super) fn count_offer(&mut self, proposer: PlayerId, responder: PlayerId) -> Result<(), SessionError> {
        if self.offers_left(proposer, responder) == 0 {
            return Err(SessionError::TooManyOffers);
        }
        self.made_this_turn[proposer.index()][responder.index()] += 1;
        Ok(())
    }

    /// Lets an offer be made again, because it got no answer.
    pub(super) fn take_back_offer(&mut self, proposer: PlayerId, responder: PlayerId) {
        let count = &mut self.made_this_turn[proposer.index()][responder.index()];
        *count = count.saturating_sub(1);
    }
}
