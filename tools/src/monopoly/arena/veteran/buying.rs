//! Buying a deed from the bank, and bidding for one.

use super::answers::lowest_price;
use super::{ComputerPlayer, Evaluator, dollars, money, raise_cash};
use game_night::games::monopoly::rules::{HouseRule, Money, Move, PlayerId, Square};

/// No deed is valued at more dollars than this, before the `bidding` weight.
const MAX_DEED_VALUE: i32 = 2000;

impl ComputerPlayer<'_> {
    pub(super) fn decide_purchase(&self, square: Square) -> Move {
        let price = square.price();
        if self.value_of(square) < price || self.expects_cheap_auction(price) {
            return Move::Decline;
        }
        if self.cash() >= price {
            return Move::Buy;
        }
        match raise_cash::raise(self.position, self.me, price) {
            Some(plan) if plan.keeps_buildings(self.position) => Move::Rearrange(plan),
            _ => Move::Decline,
        }
    }

    /// Returns whether the others are so short of cash that an auction is a better way to get a deed of this price.
    fn expects_cheap_auction(&self, price: Money) -> bool {
        let position = self.position;
        if position.rules().has(HouseRule::NoAuctions) {
            return false;
        }
        let richest = position.opponents(self.me).map(|other| position.player(other).cash).max().unwrap_or_default();
        richest < price + money(self.weights.auction_margin) && richest.min(price) < self.cash()
    }

    /// Returns the most that it would bid for one of the bank's deeds.
    pub(super) fn bid_limit(&self, square: Square) -> Money {
        self.value_of(square).min(self.cash())
    }

    /// Returns the price above which it would rather see a deed go to the rival who wants it most.
    pub(super) fn value_of(&self, square: Square) -> Money {
        let position = self.position;
        let interest = |&other: &PlayerId| {
            let other = position.player(other);
            ((other.deeds & square.group_squares()).len(), other.cash)
        };
        let Some(rival) = position.opponents(self.me).max_by_key(interest) else { return Money::ZERO };
        let rival_cash = dollars(position.player(rival).cash);

        let evaluator = Evaluator::new(position, self.weights);
        let if_i_buy = evaluator.purchase(self.me, rival, square);
        let if_rival_buys = evaluator.purchase(rival, self.me, square);
        let is_too_much = |price: i32| if_i_buy.gains(price).payer < if_rival_buys.gains(price.min(rival_cash)).payee;
        let break_even = lowest_price(0..=MAX_DEED_VALUE, is_too_much).unwrap_or(MAX_DEED_VALUE);

        let value = break_even * self.weights.bidding / 100;
        let affordable = dollars(self.cash() + self.spare_loans()) - self.reserve() / 2;
        money(value.min(affordable))
    }
}
