//! The deals that a baseline offers and accepts.

use std::cmp::Ordering;

use game_night::games::monopoly::rules::{Deal, Money, Offer, PlayerId, Side, Square, Squares};
use game_night::games::monopoly::session::{MAX_OFFERS_PER_TURN, Session};

use super::Baseline::{Eager, Haggler, Steady};
use super::{BaselinePlayer, USUAL_RESERVE, completing_streets, dollars, price};

/// The most cash that `steady` pays or asks in a swap.
const STEADY_MAX_PAYMENT: i32 = 200;
/// The cash that `haggler` keeps in a deal that it does not badly want.
const HAGGLER_RESERVE: i32 = 100;
/// `eager` wants to gain more than this at printed prices.
const EAGER_MIN_GAIN: i32 = 25;

impl BaselinePlayer<'_> {
    /// Returns an offer to the first opponent who has not had one this turn.
    pub(super) fn next_offer(&self, session: &Session) -> Option<Deal> {
        if self.baseline == Eager {
            return None;
        }
        let completing = completing_streets(self.deeds());
        for other in self.position.seats() {
            let wanted = completing & self.position.player(other).deeds;
            if !wanted.is_empty()
                && session.offers_left(self.me, other) == MAX_OFFERS_PER_TURN
                && let Some(deal) = self.offer(other, wanted)
            {
                return Some(deal);
            }
        }
        None
    }

    /// Returns a deal for one of `wanted`, which are the opponent's streets that would complete its groups.
    fn offer(&self, other: PlayerId, wanted: Squares) -> Option<Deal> {
        let legal_deal = |gives: Squares, gets: Square, payment: i32| {
            let deal = Deal::between(self.me, other).with_deeds(gives, gets.into()).with_price(payment);
            self.position.check_deal(&deal).is_ok().then_some(deal)
        };
        let they_want = completing_streets(self.position.player(other).deeds) & self.deeds();
        let pairs = wanted.iter().flat_map(|gets| they_want.iter().map(move |gives| (gives, gets)));
        let mut swaps = pairs.filter(|(gives, gets)| gives.group() != gets.group());

        if self.baseline == Steady {
            let keeps_reserve =
                |deal: &Deal, side| deal[side].cash == Money::ZERO || self.cash_after(deal, side) >= USUAL_RESERVE;
            return swaps.find_map(|(gives, gets)| {
                let payment = price(gets) - price(gives);
                if payment.abs() > STEADY_MAX_PAYMENT {
                    return None;
                }
                let deal = legal_deal(gives.into(), gets, payment)?;
                Side::BOTH.into_iter().all(|side| keeps_reserve(&deal, side)).then_some(deal)
            });
        }
        let purchase = |gets| {
            let deal = legal_deal(Squares::NONE, gets, price(gets) * 9 / 8)?;
            (self.cash_after(&deal, Side::Proposer) >= HAGGLER_RESERVE).then_some(deal)
        };
        swaps.find_map(|(gives, gets)| legal_deal(gives.into(), gets, 0)).or_else(|| wanted.iter().find_map(purchase))
    }

    fn cash_after(&self, deal: &Deal, side: Side) -> i32 {
        let gives = &deal[side];
        let gets = &deal[side.other()];
        dollars(self.position.player(gives.player).cash + gets.cash)
            - dollars(gives.cash + self.position.interest_on_receiving(gets.deeds))
    }

    /// Returns an offer's worth at printed prices. Only `eager` counts a mortgaged deed as half.
    fn value(&self, offer: &Offer) -> i32 {
        match self.baseline {
            Eager => dollars(offer.cash + self.position.printed_value(offer.deeds)),
            Steady | Haggler => dollars(offer.cash) + offer.deeds.iter().map(price).sum::<i32>(),
        }
    }

    /// Returns whether it accepts a deal in which it is the responder.
    pub(super) fn accepts(&self, deal: &Deal) -> bool {
        let cash_left = self.cash_after(deal, Side::Responder);
        if cash_left < 0 {
            return false;
        }
        let gets = self.value(&deal.proposer);
        let gives = self.value(&deal.responder);
        let groups_completed = |side| self.position.groups_completed(deal, side).count();
        match self.baseline {
            Steady => {
                let payment = dollars(deal.responder.cash) - dollars(deal.proposer.cash);
                Side::BOTH.into_iter().all(|side| groups_completed(side) > 0)
                    && gets >= gives
                    && payment <= STEADY_MAX_PAYMENT
                    && cash_left >= USUAL_RESERVE
            }
            Haggler => {
                let groups_broken = self.position.groups_broken(deal, Side::Responder).count();
                match groups_completed(Side::Responder).cmp(&groups_broken) {
                    Ordering::Greater => gives <= 2 * gets,
                    Ordering::Equal => cash_left >= HAGGLER_RESERVE && gets > gives,
                    Ordering::Less => false,
                }
            }
            Eager => gets - gives > EAGER_MIN_GAIN,
        }
    }
}
