//! What a session holds besides its game. A save and a guest's snapshot both have it, with its fields in this order.

use heapless::Deque;
use serde::{Deserialize, Serialize};

use super::bidding::Bidding;
use super::ending::EndingVote;
use super::negotiation::Negotiation;
use super::offer_limits::OfferLimits;
use super::shortage::Construction;
use crate::games::monopoly::rules::{Decision, PlayerId, Position};

/// The optional fields are the procedures that interrupt a turn. Several can be
/// open at once, as when a plan needs an auction. The first that is open asks
/// the question, and the later ones wait for it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Procedures {
    pub(super) offer_limits: OfferLimits,
    pub(super) ending: Option<EndingVote>,
    pub(super) negotiation: Option<Negotiation>,
    pub(super) bidding: Option<Bidding>,
    pub(super) construction: Option<Construction>,
    /// The turn ends as soon as its last plan has been carried out.
    pub(super) is_ending_turn: bool,
    /// Players who just received deeds or rent. Each computer among them may build, in this order.
    pub(super) may_build: Deque<PlayerId, 2>,
}

impl Procedures {
    /// Checks procedures that came from a file, or from another machine.
    pub(super) fn are_possible(&self, position: &Position, can_bid_aloud: bool) -> bool {
        let has_builders = !self.may_build.is_empty();
        let is_building_or_bidding = self.bidding.is_some() || self.construction.is_some();
        let is_in_a_turn = is_building_or_bidding || self.is_ending_turn || has_builders;
        let open_count =
            u8::from(self.ending.is_some()) + u8::from(self.negotiation.is_some()) + u8::from(is_in_a_turn);
        let may_end_turn = !has_builders && matches!(position.decision(), Decision::EndTurn { .. });
        open_count <= 1
            && (may_end_turn || !self.is_ending_turn)
            && self.may_build.iter().all(|&seat| position.is_playing(seat))
            && self.offer_limits.is_possible()
            && self.ending.as_ref().is_none_or(|vote| vote.is_possible(position))
            && self.negotiation.as_ref().is_none_or(|negotiation| negotiation.is_possible(position))
            && self.bidding.as_ref().is_none_or(|bidding| bidding.is_possible(position, can_bid_aloud))
            && self.construction.as_ref().is_none_or(|construction| construction.is_possible(position))
    }
}
