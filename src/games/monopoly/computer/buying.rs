//! Buying a deed from the bank, and bidding for one.

use super::answers::lowest_price;
use super::{ComputerPlayer, Level, dollars, money, raise_cash};
use crate::games::monopoly::rules::{HouseRule, Money, Move, PlayerId, Square};

/// No deed is valued at more dollars than this, before the `bidding` share.
const MAX_DEED_VALUE: i32 = 2000;
/// It lets a deed go to auction if nobody else has this much more than its price.
const AUCTION_MARGIN: Money = Money(206);
/// The percentage that it adds to the value of a favorite deed.
const FAVORITE_BONUS: i32 = 40;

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
        if self.strategy.skill != Level::Hard || position.rules().has(HouseRule::NoAuctions) {
            return false;
        }
        let richest = position.opponents(self.me).map(|other| position.player(other).cash).max().unwrap_or_default();
        richest < price + AUCTION_MARGIN && richest.min(price) < self.cash()
    }

    /// Returns the most that it would bid for one of the bank's deeds.
    pub fn bid_limit(&self, square: Square) -> Money {
        self.value_of(square).min(self.cash())
    }

    /// Returns the most that it would pay the bank for a deed, borrowing if need be.
    pub fn value_of(&self, square: Square) -> Money {
        let share = self.strategy.bidding + if self.strategy.favorites.contains(square) { FAVORITE_BONUS } else { 0 };
        let (value, affordable) = match self.strategy.skill {
            Level::Easy => (dollars(square.price()), dollars(self.cash())),
            _ => (
                self.break_even_price(square).max(dollars(square.price())),
                dollars(self.cash() + self.spare_loans()) - self.reserve() / 2,
            ),
        };
        money((value * share / 100).min(affordable))
    }

    /// Returns the price above which it would rather see a deed go to the rival who wants it most.
    #[inline(never)] // Holds an evaluator.
    fn break_even_price(&self, square: Square) -> i32 {
        let position = self.position;
        let interest = |&other: &PlayerId| {
            let other = position.player(other);
            ((other.deeds & square.group_squares()).len(), other.cash)
        };
        let Some(rival) = position.opponents(self.me).max_by_key(interest) else { return 0 };
        let rival_cash = dollars(position.player(rival).cash);

        let evaluator = self.evaluator();
        let if_i_buy = evaluator.purchase(self.me, rival, square);
        let if_rival_buys = evaluator.purchase(rival, self.me, square);
        let is_too_much = |price: i32| if_i_buy.gains(price).payer < if_rival_buys.gains(price.min(rival_cash)).payee;
        lowest_price(0..=MAX_DEED_VALUE, is_too_much).unwrap_or(MAX_DEED_VALUE)
    }
}
