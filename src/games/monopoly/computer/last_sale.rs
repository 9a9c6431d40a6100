//! Selling deeds to another player, as the last way to pay a debt.

use super::ComputerPlayer;
use crate::games::monopoly::rules::{Deal, Debt, Group, PlayerId, Squares};

impl ComputerPlayer<'_> {
    /// Returns a sale that would let it pay a debt that it cannot raise the cash for. It asks each opponent once.
    #[inline(never)] // Holds an evaluator.
    pub(super) fn find_last_sale(&self, debt: Debt) -> Option<Deal> {
        let evaluator = self.evaluator();
        let may_ask = |&buyer: &PlayerId| debt.creditor != buyer.into() && self.may_approach(buyer);
        let mut best = None;
        let mut best_gain = i32::MIN;
        for buyer in self.position.opponents(self.me).filter(may_ask) {
            for deeds in self.bundles_for_sale(buyer) {
                let deal = Deal::between(self.me, buyer).with_deeds(deeds, Squares::NONE);
                let Some(deal) = self.at_own_limit(&evaluator, &deal).filter(|deal| self.is_new_offer(deal)) else {
                    continue;
                };
                let gain = evaluator.deal(&deal).gains(deal.price()).payee;
                if gain > best_gain {
                    best = Some(deal);
                    best_gain = gain;
                }
            }
        }
        // A person is not bothered with a sale that is no good to them.
        best.filter(|deal| !self.view.people.contains(deal.responder.player) || self.is_good_advice(&evaluator, deal))
    }

    /// Returns its deeds of each group that a buyer has started or that it has whole, and its most expensive three.
    fn bundles_for_sale(&self, buyer: PlayerId) -> impl Iterator<Item = Squares> {
        /// It keeps the decision quick on a 386.
        const MAX_BUNDLES: usize = 3;
        let mine = self.deeds();
        let theirs = self.position.player(buyer).deeds;
        let groups = Group::ALL.into_iter().rev().map(Group::squares);
        let attractive = groups
            .filter(move |&group| mine.contains_all(group) || (mine.intersects(group) && theirs.intersects(group)));
        let last_three: Squares = mine.iter().skip(mine.len().saturating_sub(3)).collect();
        let bundles = attractive.map(move |group| group & mine).take(MAX_BUNDLES).chain([last_three]);
        bundles.filter(|deeds| !deeds.is_empty())
    }
}
