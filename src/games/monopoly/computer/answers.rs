//! Answering an offer.

use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::ComputerPlayer;
use super::evaluator::{Evaluator, Gains, dollars};
use crate::games::monopoly::rules::{Deal, Decision, Group, Side};

/// Prices are multiples of this.
pub(super) const ROUND_SUM: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Accept,
    /// The same deeds at another price, as the answerer offers them.
    Counter(Deal),
    Refuse(Objection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objection {
    BreaksMyGroup(Group),
    CompletesYourGroup(Group),
    /// No price that the proposer could pay would make it worth while.
    NotWorthAnyPrice,
    /// One of the two would still be unable to pay a debt.
    CouldNotPayDebt,
    /// The proposer is about to go bankrupt to the answerer.
    GetsItAllAnyway,
}

/// The least round sum in a range that is enough. Any greater one must be enough too.
pub(super) fn least_price(prices: RangeInclusive<i32>, is_enough: impl Fn(i32) -> bool) -> Option<i32> {
    let (mut low, mut high) = (-(-prices.start()).div_euclid(ROUND_SUM), prices.end().div_euclid(ROUND_SUM));
    if low > high || !is_enough(high * ROUND_SUM) {
        return None;
    }
    while low < high {
        let middle = (low + high).div_euclid(2);
        if is_enough(middle * ROUND_SUM) { high = middle } else { low = middle + 1 }
    }
    Some(high * ROUND_SUM)
}

impl ComputerPlayer<'_> {
    /// The first of the deal's players proposes it, and the rules must allow it.
    pub fn answer(&self, deal: &Deal) -> Answer {
        let (position, [theirs, mine]) = (self.position, &deal.offers());
        let evaluator = Evaluator::new(position, self.weights);
        let (appraisal, mut prices) = (evaluator.deal(deal), self.prices(deal));
        let mut objection = self.objection(deal);
        if let Decision::Debt(debt) = position.decision()
            && position.worth(debt.debtor).liquid() < debt.amount
        {
            if debt.creditor == self.me.into() {
                return Answer::Refuse(Objection::GetsItAllAnyway);
            }
            // It does not give its deeds away on its way out of the game.
            if debt.debtor == self.me {
                let needed = debt.amount + self.loans_on(mine.deeds) + position.interest_on_receiving(theirs.deeds);
                let least = dollars(needed) - dollars(position.worth(self.me).liquid() + self.loans_on(theirs.deeds));
                (prices, objection) = (least.max(*prices.start())..=*prices.end(), Objection::CouldNotPayDebt);
            }
        }
        let share = if self.completes_a_group(deal, Side::Responder) {
            self.weights.fair_share
        } else {
            self.weights.minor_deal_share
        };
        let is_enough = |price| price >= *prices.start() && self.is_fair(appraisal.gains(price), share);
        let price = dollars(theirs.cash) - dollars(mine.cash);
        if mine.cash.0 == dollars(mine.cash) as u32 && is_enough(price) {
            return Answer::Accept;
        }
        let counter = least_price((price + 1).max(*prices.start())..=*prices.end(), is_enough);
        counter.map_or(Answer::Refuse(objection), |price| Answer::Counter(deal.with_price(price).reversed()))
    }

    /// Whether the payee gains enough, in itself and beside the payer.
    pub(super) fn is_fair(&self, Gains { payer, payee }: Gains, share: i32) -> bool {
        payee >= self.weights.min_gain_to_accept.max(1) && payee * 100 >= payer * share
    }

    /// What the first of a deal's players could pay, or be paid.
    pub(super) fn prices(&self, deal: &Deal) -> RangeInclusive<i32> {
        let [payer, payee] = deal.sides().map(|(gives, gets)| {
            let cash = self.position.player(gives.player).cash + self.position.forced_sale_proceeds(gives.deeds);
            dollars(cash) - dollars(self.position.interest_on_receiving(gets.deeds))
        });
        -payee..=payer
    }

    fn objection(&self, deal: &Deal) -> Objection {
        let broken = self.position.groups_broken(deal, Side::Responder).next().map(Objection::BreaksMyGroup);
        broken
            .or(self.position.groups_completed(deal, Side::Proposer).next().map(Objection::CompletesYourGroup))
            .unwrap_or(Objection::NotWorthAnyPrice)
    }
}
