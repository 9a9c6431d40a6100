//! Offers that were turned down. Everyone heard them, so they are part of the position.

use serde::{Deserialize, Serialize};

use super::{Deal, IllegalMove, PlayerId, Position, Squares};

pub const MAX_REFUSALS: usize = 32;
/// A refusal is forgotten once the one who made it has this many hundreds more or less.
const CHANGE_OF_FORTUNE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RejectedOffer {
    pub proposer: PlayerId,
    pub answerer: PlayerId,
    /// Of both sides.
    pub deeds: Squares,
    pub tries: u8,
    /// What the proposer last offered to pay with them. Less than nothing is a price asked.
    pub price: i16,
    /// The answerer's cash then, in hundreds.
    hundreds: u8,
}

impl Position {
    pub fn refusals(&self) -> &[RejectedOffer] {
        &self.refusals
    }

    /// How many offers a player has had a part in this turn, whether they were taken or refused.
    pub fn offers_heard(&self, player: PlayerId) -> u8 {
        self.offers_heard[player.index()]
    }

    pub(super) fn count_offer(&mut self, deal: &Deal) {
        for offer in &deal.0 {
            self.offers_heard[offer.giver.index()] = self.offers_heard(offer.giver).saturating_add(1);
        }
    }

    fn hundreds(&self, player: PlayerId) -> u8 {
        u8::try_from(self.player(player).cash.0 / 100).unwrap_or(u8::MAX)
    }

    pub(super) fn note_refusal(&mut self, deal @ Deal([gives, gets]): &Deal) -> Result<(), IllegalMove> {
        let (proposer, answerer, deeds) = (gives.giver, gets.giver, gives.deeds.or(gets.deeds));
        if !self.is_playing(proposer) || !self.is_playing(answerer) {
            return Err(IllegalMove::NotPlaying);
        }
        let known =
            self.refusals.iter().position(|old| (old.proposer, old.answerer, old.deeds) == (proposer, answerer, deeds));
        let tries = known.map_or(1, |place| self.refusals.remove(place).tries.saturating_add(1));
        let price = (i64::from(gives.cash.0) - i64::from(gets.cash.0)).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        // With no room it goes unrecorded, and a computer makes no offer that would.
        let _ = self.refusals.push(RejectedOffer {
            proposer,
            answerer,
            deeds,
            tries,
            price,
            hundreds: self.hundreds(answerer),
        });
        self.count_offer(deal);

        Ok(())
    }

    /// Forgets those that have been overtaken: by a change of fortune, or by these deeds changing hands.
    pub(super) fn forget_refusals(&mut self, passed: Squares) {
        if self.refusals.is_empty() {
            return;
        }
        let groups = passed.widened_to_groups();
        for place in (0..self.refusals.len()).rev() {
            let RejectedOffer { proposer, answerer, deeds, hundreds, .. } = self.refusals[place];
            let both_play = self.is_playing(proposer) && self.is_playing(answerer);
            if !both_play
                || !deeds.and(groups).is_empty()
                || self.hundreds(answerer).abs_diff(hundreds) >= CHANGE_OF_FORTUNE
            {
                self.refusals.remove(place);
            }
        }
    }
}
