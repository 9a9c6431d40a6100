//! Answering an offer.

use core::ops::RangeInclusive;

use super::{ComputerPlayer, Evaluator, Gains, MAX_DOLLARS, dollars};
use game_night::games::monopoly::rules::{Deal, Decision, Money, Side};

/// The prices that it suggests are multiples of this many dollars.
pub(super) const PRICE_STEP: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Accept,
    /// The same deeds at another price. The responder is the proposer of this deal.
    Counter(Deal),
    Refuse,
}

/// Returns the lowest multiple of [`PRICE_STEP`] in a range that is enough, by binary search.
/// Every price above one that is enough must be enough too.
pub(super) fn lowest_price(prices: RangeInclusive<i32>, is_enough: impl Fn(i32) -> bool) -> Option<i32> {
    let mut low = (prices.start() + PRICE_STEP - 1).div_euclid(PRICE_STEP);
    let mut high = prices.end().div_euclid(PRICE_STEP);
    if low > high || !is_enough(high * PRICE_STEP) {
        return None;
    }
    while low < high {
        let middle = (low + high).div_euclid(2);
        if is_enough(middle * PRICE_STEP) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Some(high * PRICE_STEP)
}

impl ComputerPlayer<'_> {
    /// Answers a legal deal in which it is the responder.
    pub(super) fn answer(&self, deal: &Deal) -> Answer {
        let position = self.position;
        let (mut min_price, max_price) = self.payable_prices(deal).into_inner();
        if let Decision::Debt(debt) = position.decision()
            && position.worth(debt.debtor).liquid() < debt.amount
        {
            if debt.creditor == self.me.into() {
                return Answer::Refuse;
            }
            // It does not give its deeds away just before it goes bankrupt.
            if debt.debtor == self.me {
                min_price = min_price.max(self.price_to_cover(debt.amount, deal));
            }
        }

        let evaluator = Evaluator::new(position, self.weights);
        let appraisal = evaluator.deal(deal);
        let share = if self.completes_a_group(deal, Side::Responder) {
            self.weights.fair_share
        } else {
            self.weights.minor_deal_share
        };
        let is_enough = |price| price >= min_price && self.is_fair(appraisal.gains(price), share);

        let price = dollars(deal.proposer.cash) - dollars(deal.responder.cash);
        // `dollars` would understate what it is asked to pay.
        let asks_too_much = deal.responder.cash.0 > MAX_DOLLARS;
        if !asks_too_much && is_enough(price) {
            return Answer::Accept;
        }
        match lowest_price(min_price.max(price + 1)..=max_price, is_enough) {
            Some(price) => Answer::Counter(deal.with_price(price).reversed()),
            None => Answer::Refuse,
        }
    }

    /// Returns the lowest price at which it could pay a debt after accepting a deal.
    fn price_to_cover(&self, debt: Money, deal: &Deal) -> i32 {
        let gives = deal.responder.deeds;
        let gets = deal.proposer.deeds;
        let needed = debt + self.loans_on(gives) + self.position.interest_on_receiving(gets);
        let available = self.position.worth(self.me).liquid() + self.loans_on(gets);
        dollars(needed) - dollars(available)
    }

    /// Returns whether the payee gains enough to bother, and at least `share` percent of what the payer gains.
    pub(super) fn is_fair(&self, Gains { payer, payee }: Gains, share: i32) -> bool {
        payee >= self.weights.min_gain_to_accept.max(1) && payee * 100 >= payer * share
    }

    /// Returns the prices that the two sides have the cash for. The responder pays a negative price.
    pub(super) fn payable_prices(&self, deal: &Deal) -> RangeInclusive<i32> {
        let [proposer_cash, responder_cash] = deal.sides().map(|(gives, gets)| {
            let cash = self.position.player(gives.player).cash + self.position.forced_sale_proceeds(gives.deeds);
            dollars(cash) - dollars(self.position.interest_on_receiving(gets.deeds))
        });
        -responder_cash..=proposer_cash
    }
}
