//! Offers that were turned down. Everyone heard them, so they are part of the position.

use serde::{Deserialize, Serialize};

use super::{Deal, IllegalMove, PlayerId, Position, Squares};

pub const MAX_REJECTED_OFFERS: usize = 32;
/// A rejected offer is forgotten once the responder's cash has changed by this many hundreds of dollars.
const CASH_CHANGE_TO_FORGET: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RejectedOffer {
    pub proposer: PlayerId,
    pub responder: PlayerId,
    /// The deeds of both sides.
    pub deeds: Squares,
    /// How many times an offer with these deeds was turned down.
    pub tries: u8,
    /// The dollars that the proposer last offered. It is negative if the proposer asked to be paid.
    pub price: i16,
    /// The responder's cash at the time, in hundreds of dollars.
    responder_cash: u8,
}

impl Position {
    pub fn rejected_offers(&self) -> &[RejectedOffer] {
        &self.rejected_offers
    }

    /// Returns how many offers a player has made or received this turn.
    pub fn offers_this_turn(&self, player: PlayerId) -> u8 {
        self.offers_this_turn[player.index()]
    }

    pub(super) fn count_offer(&mut self, deal: &Deal) {
        for player in deal.players() {
            let count = &mut self.offers_this_turn[player.index()];
            *count = count.saturating_add(1);
        }
    }

    fn cash_in_hundreds(&self, player: PlayerId) -> u8 {
        u8::try_from(self.player(player).cash.0 / 100).unwrap_or(u8::MAX)
    }

    pub(super) fn record_rejection(&mut self, deal: &Deal) -> Result<(), IllegalMove> {
        let [proposer, responder] = deal.players();
        if !self.is_playing(proposer) || !self.is_playing(responder) {
            return Err(IllegalMove::NotPlaying);
        }
        let deeds = deal.deeds();
        let is_same =
            |old: &RejectedOffer| old.proposer == proposer && old.responder == responder && old.deeds == deeds;
        let tries = match self.rejected_offers.iter().position(is_same) {
            Some(index) => self.rejected_offers.remove(index).tries.saturating_add(1),
            None => 1,
        };
        let price = i64::from(deal.proposer.cash.0) - i64::from(deal.responder.cash.0);
        let price = price.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let responder_cash = self.cash_in_hundreds(responder);
        // If the list is full, the offer is not recorded. A computer player makes no new offers then.
        self.rejected_offers.push(RejectedOffer { proposer, responder, deeds, tries, price, responder_cash }).ok();
        self.count_offer(deal);
        Ok(())
    }

    /// Forgets the offers that are out of date, given the deeds that have just changed hands.
    pub(super) fn forget_stale_offers(&mut self, transferred: Squares) {
        if self.rejected_offers.is_empty() {
            return;
        }
        let changed_groups = transferred.with_whole_groups();
        for index in (0..self.rejected_offers.len()).rev() {
            let offer = self.rejected_offers[index];
            let is_stale = !self.is_playing(offer.proposer)
                || !self.is_playing(offer.responder)
                || offer.deeds.intersects(changed_groups)
                || self.cash_in_hundreds(offer.responder).abs_diff(offer.responder_cash) >= CASH_CHANGE_TO_FORGET;
            if is_stale {
                self.rejected_offers.remove(index);
            }
        }
    }
}
