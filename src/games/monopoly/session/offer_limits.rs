//! How many offers computers and bots may make. People have no limit.

use super::error::SessionError;
use crate::games::monopoly::rules::{Deal, MAX_PLAYERS, PlayerId, Position, Side};

/// From one program to one opponent.
pub const MAX_OFFERS_PER_TURN: u8 = 3;
/// How long a person who asks for quiet gets no offers from programs.
pub const QUIET_ROUNDS: u32 = 5;

#[derive(Default)]
pub(super) struct OfferLimits {
    /// Whose turn `made_this_turn` counts.
    turn: Option<PlayerId>,
    /// By proposer, and then by responder.
    made_this_turn: [[u8; MAX_PLAYERS]; MAX_PLAYERS],
    /// For each person, the round from which they want offers again.
    quiet_until: [u32; MAX_PLAYERS],
    /// For each person, the last round with an offer that completed no group.
    last_minor_offer: [u32; MAX_PLAYERS],
}

impl OfferLimits {
    /// Starts counting again if the turn has passed to another player.
    pub(super) fn follow_turn(&mut self, turn: PlayerId) {
        if self.turn != Some(turn) {
            self.turn = Some(turn);
            self.made_this_turn = Default::default();
        }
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

    pub(super) fn ask_for_quiet(&mut self, position: &Position, person: PlayerId) {
        self.quiet_until[person.index()] = position.round().saturating_add(QUIET_ROUNDS);
    }

    /// Returns whether a person is shown a program's offer. They see none while they
    /// want quiet, and only one a round that completes no group.
    pub(super) fn admit_offer_to_person(&mut self, position: &Position, deal: &Deal) -> bool {
        let person = deal.responder.player.index();
        let round = position.round();
        if round < self.quiet_until[person] {
            return false;
        }
        let completes_a_group =
            Side::BOTH.into_iter().any(|side| position.groups_completed(deal, side).next().is_some());
        if completes_a_group {
            return true;
        }
        let is_first_this_round = self.last_minor_offer[person] != round;
        self.last_minor_offer[person] = round;
        is_first_this_round
    }
}
