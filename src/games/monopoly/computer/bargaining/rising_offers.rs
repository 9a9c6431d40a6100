//! Bargaining with a program that never names a price: it starts low, and offers more after each refusal.

use crate::games::monopoly::computer::answers::{Idea, PRICE_STEP};
use crate::games::monopoly::computer::candidates::Candidate;
use crate::games::monopoly::computer::evaluator::{Evaluator, Gains, WIN};
use crate::games::monopoly::computer::{ComputerPlayer, dollars, money, raise_cash};
use crate::games::monopoly::rules::{Deal, Group, MAX_REJECTED_OFFERS, Squares};
use crate::games::monopoly::session::Action;

/// How often it offers the same deeds, until the position changes.
const MAX_TRIES: u8 = 5;
/// After this many rejections of a deal with extra deeds, it offers only the plain deal.
const MAX_TRIES_WITH_EXTRAS: u32 = 3;
/// The percentage of a candidate's score that is left after each rejection.
const SCORE_AFTER_REJECTION: i32 = 53;
/// The dollars above the printed price that it offers for a deed, at first and then.
const OPENING_PREMIUM: i32 = 5;
const PREMIUM: i32 = 30;
/// The percentage that it first adds to the printed price of a deed that completes the buyer's group.
const MARKUP: i32 = 110;
/// The percentage of a player's cash that counts as a small amount to ask for.
const MODEST_SHARE: i32 = 23;
/// The lowest gain for which it borrows in order to make an offer.
const GAIN_TO_BORROW: i32 = WIN / 10;
/// Below any real gain, with room to subtract a price.
const UNAFFORDABLE: i32 = i32::MIN / 2;

/// Rounds toward zero.
fn round_price(price: i32) -> i32 {
    price / PRICE_STEP * PRICE_STEP
}

impl ComputerPlayer<'_> {
    /// The position remembers only so many rejected offers, and one that it cannot
    /// remember would be repeated forever. So the room goes to the likeliest deals.
    pub(super) fn may_offer_again(&self, candidate: &Candidate) -> bool {
        if let Some(rejected) = self.rejection_of(&self.deal_of(candidate)) {
            return rejected.tries < MAX_TRIES;
        }
        let remembered = self.position.rejected_offers();
        match (candidate.completes_mine, candidate.completes_theirs) {
            (true, true) => remembered.len() < MAX_REJECTED_OFFERS,
            (true, false) => remembered.len() < MAX_REJECTED_OFFERS / 2,
            (false, _) => {
                let own = remembered.iter().filter(|offer| offer.proposer == self.me).count();
                remembered.len() < MAX_REJECTED_OFFERS
                    && own < MAX_REJECTED_OFFERS / 2 / self.position.solvent_players().count()
            }
        }
    }

    /// Estimates what it would gain, once the other side has had its share.
    pub(super) fn score_of_rising_offer(&self, evaluator: &Evaluator, candidate: &Candidate) -> i32 {
        let deal = self.deal_of(candidate);
        let Gains { payer, payee } = evaluator.deal(&deal).gains(self.printed_price(candidate));
        let mut score = if payee < 0 { (payer + payee / 2).max(payer / 2) } else { (payer + payee) / 2 };
        if self.printed_price(candidate) > self.max_price(&deal) && !candidate.completes_mine {
            return 0;
        }
        for _ in 0..self.rejection_of(&deal).map_or(0, |rejected| rejected.tries) {
            score = score * SCORE_AFTER_REJECTION / 100;
        }
        score
    }

    /// Returns the next offer for a candidate, or the borrowing that it needs.
    pub(super) fn rising_offer(&self, evaluator: &Evaluator, candidate: &Candidate) -> Option<Action> {
        if self.may_add_extras(candidate) {
            let larger = self.with_extras(evaluator, *candidate);
            if let Some(action) = self.offer_next_price(evaluator, &larger) {
                return Some(action);
            }
        }
        self.offer_next_price(evaluator, candidate)
    }

    /// A player who gains a group may well give more deeds for it, and one who gives a group may take deeds for it.
    fn may_add_extras(&self, candidate: &Candidate) -> bool {
        let has_extras = |deeds: Squares| deeds != candidate.deeds() && deeds.contains_all(candidate.deeds());
        let rejections = self.rejections_by(candidate.other).filter(|rejected| has_extras(rejected.deeds));
        let is_short = self.printed_price(candidate) > *self.payable_prices(&self.deal_of(candidate)).end();
        candidate.completes_mine
            && (candidate.completes_theirs || is_short)
            && self.position.rejected_offers().len() < MAX_REJECTED_OFFERS
            && rejections.map(|rejected| u32::from(rejected.tries)).sum::<u32>() < MAX_TRIES_WITH_EXTRAS
    }

    /// Adds either side's deeds of each other group, if that gains something at a price that it can pay.
    fn with_extras(&self, evaluator: &Evaluator, plain: Candidate) -> Candidate {
        let mine = self.deeds();
        let theirs = self.position.player(plain.other).deeds;
        let gain_from = |candidate: &Candidate| {
            let deal = self.deal_of(candidate);
            let price = self.modest_price(candidate);
            if price > self.max_price(&deal) { UNAFFORDABLE - price } else { evaluator.deal(&deal).gains(price).payer }
        };
        let excluded = plain.deeds() | self.position.built();
        let groups = Group::ALL.into_iter().map(Group::squares).filter(|group| !group.intersects(excluded));

        let mut best = plain;
        let mut best_gain = gain_from(&best);
        for group in groups {
            let getting = Candidate { gets: best.gets | (theirs & group), ..best };
            let giving = Candidate { gives: best.gives | (mine & group), ..best };
            for candidate in [getting, giving] {
                if candidate.deeds() == best.deeds() {
                    continue;
                }
                let gain = gain_from(&candidate);
                if gain > best_gain {
                    best = candidate;
                    best_gain = gain;
                }
            }
        }
        best
    }

    /// Returns the difference in printed prices, plus a premium unless the deal completes a group for the responder.
    fn printed_price(&self, candidate: &Candidate) -> i32 {
        self.printed_difference(&self.deal_of(candidate)) + if candidate.completes_theirs { 0 } else { PREMIUM }
    }

    /// Returns the printed price, but asks for only a small part of the responder's cash.
    fn modest_price(&self, candidate: &Candidate) -> i32 {
        let max_asked = dollars(self.position.player(candidate.other).cash) * MODEST_SHARE / 100;
        self.printed_price(candidate).max(-round_price(max_asked))
    }

    /// Returns the most that it could pay, after borrowing on the spare deeds that it keeps.
    fn max_price(&self, deal: &Deal) -> i32 {
        self.payable_prices(deal).end() + dollars(self.position.loans_on(self.spare_deeds() - deal.proposer.deeds))
    }

    /// Returns the price of a first offer, which is in its own favor.
    fn opening_price(&self, candidate: &Candidate) -> i32 {
        let discount = if !candidate.completes_theirs {
            PREMIUM - OPENING_PREMIUM
        } else if self.rejections_by(candidate.other).next().is_none() {
            // Only a player who has rejected nothing yet is asked for much more than the printed price.
            round_price(dollars(self.position.printed_value(candidate.gives)) * MARKUP / 100)
        } else {
            0
        };
        self.printed_price(candidate) - discount
    }

    /// Returns the lowest of its usual prices that is above any that was rejected.
    fn next_price(&self, candidate: &Candidate, deal: &Deal) -> Option<i32> {
        let min_payable = *self.payable_prices(deal).start();
        let min_price = self.rejection_of(deal).map_or(i32::MIN, |rejected| i32::from(rejected.price) + PRICE_STEP);
        let allowed = min_price..=self.max_price(deal);

        let printed = self.printed_price(candidate);
        // It will pay up to the full price for a mortgaged deed, though it never asks for more than half.
        let full = printed + dollars(self.position.printed_value(candidate.gets & self.position.mortgaged()));
        // If it gets deeds, it may ask for less cash than the printed price, or for none.
        let gets_deeds = !candidate.gets.is_empty();
        let modest = gets_deeds.then(|| self.modest_price(candidate));
        let asking_nothing = gets_deeds.then_some(printed.max(0));

        [Some(self.opening_price(candidate)), Some(printed), Some(full), modest, asking_nothing]
            .into_iter()
            .flatten()
            .map(|price| price.max(min_payable))
            .filter(|price| allowed.contains(price))
            .min()
    }

    /// Like [`rising_offer`](Self::rising_offer), but with no extra deeds.
    pub(super) fn offer_next_price(&self, evaluator: &Evaluator, candidate: &Candidate) -> Option<Action> {
        let deal = self.deal_of(candidate);
        let price = self.next_price(candidate, &deal)?;
        let gains = evaluator.deal(&deal).gains(price);
        if !self.terms(evaluator, &deal.reversed(), Idea::Mine).allow(gains.reversed()) {
            return None;
        }
        let shortfall = price - self.payable_prices(&deal).end();
        if shortfall <= 0 {
            let is_within_limit = -price >= self.limit(evaluator, &deal.reversed(), Idea::Mine)?;
            return is_within_limit.then_some(Action::Offer(deal.with_price(price)));
        }
        if gains.payer < GAIN_TO_BORROW || self.rejection_of(&deal).is_some_and(|rejected| rejected.tries > 1) {
            return None;
        }
        let plan = raise_cash::raise(self.position, self.me, self.cash() + money(shortfall))?;
        let new_mortgages = plan.mortgaged - self.position.mortgaged();
        (plan.keeps_buildings(self.position) && !new_mortgages.intersects(candidate.gives))
            .then_some(Action::Rearrange(plan))
    }
}
