//! What the players have said about offers, and how they have answered them. Everyone at the table has heard it.

use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{Deal, Event, MAX_PLAYERS, PlayerId, Seats, Squares};

/// After a computer's offer, a person gets no other for this many rounds.
pub const ROUNDS_BETWEEN_OFFERS: u32 = 3;
/// A person who has refused this many offers in a row then gets them less often.
const REFUSALS_BEFORE_LONG_PAUSES: u8 = 7;
const LONG_PAUSE_ROUNDS: u32 = 12;
/// How long a person who asks for quiet gets no offers.
pub const QUIET_ROUNDS: u32 = 5;

/// Saves store the fields in this order. All zeros is the start of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manners {
    not_for_sale: Squares,
    want_no_offers: Seats,
    /// For each person, the round from which they may get an offer again.
    next_offer_round: [u32; MAX_PLAYERS],
    /// For each person, the deeds of the offers that they have refused, until those groups change.
    refused: [Squares; MAX_PLAYERS],
    /// The seats that have ever answered with a price of their own.
    name_prices: Seats,
    /// For each seat, how many negotiations in a row others have opened with it in vain.
    failures: [u8; MAX_PLAYERS],
}

impl Manners {
    /// Returns the deeds that their owners have marked. No computer asks for these.
    pub fn not_for_sale(&self) -> Squares {
        self.not_for_sale
    }

    pub fn wants_offers(&self, person: PlayerId) -> bool {
        !self.want_no_offers.contains(person)
    }

    /// Returns whether a computer may make any offer to a person in this round.
    pub fn may_approach(&self, person: PlayerId, round: u32) -> bool {
        self.wants_offers(person) && round >= self.next_offer_round[person.index()]
    }

    /// Returns whether a computer may suggest these deeds to a person. It never comes back
    /// with deeds that were refused, so nobody gets a better price by waiting.
    pub fn may_suggest(&self, deal: &Deal) -> bool {
        let was_refused =
            !deal.deeds().is_empty() && self.refused[deal.responder.player.index()].contains_all(deal.deeds());
        !was_refused && !deal.responder.deeds.intersects(self.not_for_sale)
    }

    pub fn names_prices(&self, seat: PlayerId) -> bool {
        self.name_prices.contains(seat)
    }

    pub fn failures(&self, seat: PlayerId) -> u8 {
        self.failures[seat.index()]
    }

    pub(super) fn set_for_sale(&mut self, deeds: Squares, is_for_sale: bool) {
        self.not_for_sale = if is_for_sale { self.not_for_sale - deeds } else { self.not_for_sale | deeds };
    }

    pub(super) fn set_wants_offers(&mut self, person: PlayerId, wants_offers: bool) {
        let others = self.want_no_offers.without(person);
        self.want_no_offers = if wants_offers { others } else { others.with(person) };
    }

    pub(super) fn pause_offers(&mut self, person: PlayerId, round: u32, rounds: u32) {
        let rounds = if self.failures(person) >= REFUSALS_BEFORE_LONG_PAUSES { LONG_PAUSE_ROUNDS } else { rounds };
        self.next_offer_round[person.index()] = round.saturating_add(rounds);
    }

    pub(super) fn record_refusal_by_person(&mut self, deal: &Deal) {
        self.refused[deal.responder.player.index()] |= deal.deeds();
        self.record_failure(deal.responder.player);
    }

    pub(super) fn record_counter_offer(&mut self, seat: PlayerId) {
        self.name_prices |= seat.into();
    }

    pub(super) fn record_failure(&mut self, responder: PlayerId) {
        let failures = &mut self.failures[responder.index()];
        *failures = failures.saturating_add(1);
    }

    pub(super) fn record_deal(&mut self, responder: PlayerId) {
        self.failures[responder.index()] = 0;
    }

    /// Forgets what was said about deeds that have changed hands.
    pub(super) fn follow(&mut self, event: Event) {
        let Event::DeedsPassed { deeds, .. } = event else { return };
        self.not_for_sale -= deeds;
        let groups = deeds.with_whole_groups();
        for refused in &mut self.refused {
            *refused -= groups;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_come_less_often_after_many_refusals_until_one_is_accepted() {
        let person = PlayerId::FIRST;
        let next_round_after_an_offer = |manners: &mut Manners| {
            manners.pause_offers(person, 0, ROUNDS_BETWEEN_OFFERS);
            (0..).find(|&round| manners.may_approach(person, round))
        };
        let manners = &mut Manners::default();
        for _ in 0..7 {
            assert_eq!(next_round_after_an_offer(manners), Some(3));
            manners.record_failure(person);
        }
        assert_eq!(next_round_after_an_offer(manners), Some(12));
        manners.record_deal(person);
        assert_eq!(next_round_after_an_offer(manners), Some(3));
    }
}
