//! Offers that were turned down. Everyone heard them, so they are part of the position.

use serde::{Deserialize, Serialize};

use super::{Deal, IllegalMove, PlayerId, Position, Squares};

pub const MAX_REJECTED_OFFERS: usize = 32;
/// A refusal is forgotten once the one who made it has this many hundreds more or less.
const CHANGE_OF_FORTUNE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RejectedOffer {
    pub proposer: PlayerId,
    pub responder: PlayerId,
    /// Of both sides.
    pub deeds: Squares,
    pub tries: u8,
    /// What the proposer last offered to pay with them. Less than nothing is a price asked.
    pub price: i16,
    /// The answerer's cash then, in hundreds.
    hundreds: u8,
}

impl Position {
    pub fn rejected_offers(&self) -> &[RejectedOffer] {
        &self.rejected_offers
    }

    /// How many offers a player has had a part in this turn, whether they were taken or refused.
    pub fn offers_this_turn(&self, player: PlayerId) -> u8 {
        self.offers_this_turn[player.index()]
    }

    pub(super) fn count_offer(&mut self, deal: &Deal) {
        for offer in &deal.offers() {
            self.offers_this_turn[offer.player.index()] = self.offers_this_turn(offer.player).saturating_add(1);
        }
    }

    fn hundreds(&self, player: PlayerId) -> u8 {
        u8::try_from(self.player(player).cash.0 / 100).unwrap_or(u8::MAX)
    }

    pub(super) fn note_refusal(
        &mut self,
        deal @ Deal { proposer: gives, responder: gets }: &Deal,
    ) -> Result<(), IllegalMove> {
        let (proposer, responder, deeds) = (gives.player, gets.player, gives.deeds | gets.deeds);
        if !self.is_playing(proposer) || !self.is_playing(responder) {
            return Err(IllegalMove::NotPlaying);
        }
        let known = self
            .rejected_offers
            .iter()
            .position(|old| (old.proposer, old.responder, old.deeds) == (proposer, responder, deeds));
        let tries = known.map_or(1, |place| self.rejected_offers.remove(place).tries.saturating_add(1));
        let price = (i64::from(gives.cash.0) - i64::from(gets.cash.0)).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        // With no room it goes unrecorded, and a computer makes no offer that would.
        let _ = self.rejected_offers.push(RejectedOffer {
            proposer,
            responder,
            deeds,
            tries,
            price,
            hundreds: self.hundreds(responder),
        });
        self.count_offer(deal);

        Ok(())
    }

    /// Forgets those that have been overtaken: by a change of fortune, or by these deeds changing hands.
    pub(super) fn forget_refusals(&mut self, passed: Squares) {
        if self.rejected_offers.is_empty() {
            return;
        }
        let groups = passed.with_whole_groups();
        for place in (0..self.rejected_offers.len()).rev() {
            let RejectedOffer { proposer, responder, deeds, hundreds, .. } = self.rejected_offers[place];
            let both_play = self.is_playing(proposer) && self.is_playing(responder);
            if !both_play
                || !(deeds & groups).is_empty()
                || self.hundreds(responder).abs_diff(hundreds) >= CHANGE_OF_FORTUNE
            {
                self.rejected_offers.remove(place);
            }
        }
    }
}
