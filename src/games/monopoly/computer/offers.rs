//! Looking for a deal to suggest. How it goes about that depends on the opponent.

use super::answers::Idea;
use super::candidates::{Candidate, Candidates, take_best};
use super::evaluator::{Evaluator, Gains, WIN};
use super::{ComputerPlayer, Intent, Level};
use crate::games::monopoly::rules::{Deal, PlayerId};
use crate::games::monopoly::session::{MAX_OFFERS_PER_TURN, View};

/// An offer to a person has at most this many deeds on each side.
const MAX_DEEDS_A_SIDE: usize = 3;
/// `easy` and `normal` point it out when a person offers them this many dollars more than is fair.
const MAX_OVERPAYMENT: i32 = 50;

/// After this many questions in a row that led to no deal, it expects no more mistakes from a player.
const MAX_FAILURES: u8 = 30;
/// Even a deal that changes little may be misjudged by this much.
const LEAST_MISJUDGMENT: i32 = WIN * 50 / 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Approach {
    /// One offer a turn, at its own limit, and only if it is good for the other side too. People get no other kind.
    FairOffer,
    /// For a program that only accepts or refuses.
    RisingOffers,
    /// For a program that names prices, which may be mistaken.
    PriceQuestions,
}

impl ComputerPlayer<'_> {
    /// Returns an offer to make or a price to ask, or the borrowing that must come before an offer.
    #[inline(never)] // Holds the list of candidates.
    pub(super) fn find_offer(&self) -> Option<Intent> {
        let mut candidates = Candidates::new();
        let size = self.strategy.deals_judged;
        for other in self.position.opponents(self.me) {
            if let Some(approach) = self.approach(other) {
                self.sample_candidates(other, size, &mut candidates, |candidate| self.is_allowed(approach, candidate));
            }
        }
        if candidates.is_empty() {
            return None;
        }
        let evaluator = self.evaluator();
        for candidate in &mut candidates {
            candidate.score = self.score(&evaluator, candidate);
        }
        for place in 0..self.strategy.deals_priced {
            let best = take_best(&mut candidates).filter(|best| best.score > 0)?;
            let intent = match self.approach(best.other)? {
                Approach::FairOffer => self.fair_offer(&evaluator, &self.deal_of(&best)).map(Intent::Offer),
                // Trying extra deeds takes long, so only the two best candidates get that.
                Approach::RisingOffers if place < 2 => self.rising_offer(&evaluator, &best),
                Approach::RisingOffers => self.offer_next_price(&evaluator, &best),
                Approach::PriceQuestions => self.price_question(&evaluator, &best).map(Intent::AskPrice),
            };
            if intent.is_some() {
                return intent;
            }
        }
        None
    }

    /// Returns how it would approach an opponent now, if at all.
    fn approach(&self, other: PlayerId) -> Option<Approach> {
        let View { manners, people, offers_left, .. } = self.view;
        let offers_left = offers_left[other.index()];
        if people.contains(other) || !self.strategy.bargains {
            (offers_left == MAX_OFFERS_PER_TURN && self.may_approach(other)).then_some(Approach::FairOffer)
        } else if offers_left == 0 {
            None
        } else if manners.names_prices(other) {
            Some(Approach::PriceQuestions)
        } else {
            Some(Approach::RisingOffers)
        }
    }

    pub(super) fn may_approach(&self, other: PlayerId) -> bool {
        !self.view.people.contains(other) || self.view.manners.may_approach(other, self.position.round())
    }

    /// Returns whether it may offer a deal once, at one price.
    pub(super) fn is_new_offer(&self, deal: &Deal) -> bool {
        if self.view.people.contains(deal.responder.player) {
            self.view.manners.may_suggest(deal)
                && deal.offers().iter().all(|offer| offer.deeds.len() <= MAX_DEEDS_A_SIDE)
        } else {
            self.rejection_of(deal).is_none()
        }
    }

    fn is_allowed(&self, approach: Approach, candidate: &Candidate) -> bool {
        match approach {
            Approach::FairOffer => {
                let is_worth_asking = candidate.completes_mine
                    || self.strategy.is_talkative
                    || (self.strategy.skill != Level::Easy && !self.view.people.contains(candidate.other));
                is_worth_asking && self.is_new_offer(&self.deal_of(candidate))
            }
            Approach::RisingOffers => self.may_offer_again(candidate),
            // Each candidate belongs to one of a turn's questions, so none is asked twice.
            Approach::PriceQuestions => {
                let offers_left = self.view.offers_left[candidate.other.index()];
                candidate.luck % u32::from(MAX_OFFERS_PER_TURN) == u32::from(offers_left - 1)
            }
        }
    }

    /// Estimates what a candidate is worth to it. It drops one whose score is not positive.
    fn score(&self, evaluator: &Evaluator, candidate: &Candidate) -> i32 {
        let deal = self.deal_of(candidate);
        match self.approach(candidate.other) {
            Some(Approach::RisingOffers) => self.score_of_rising_offer(evaluator, candidate),
            approach => {
                let (lowest, highest) = self.payable_prices(&deal).into_inner();
                let price = self.printed_difference(&deal).min(highest).max(lowest);
                let Gains { payer, payee } = evaluator.deal(&deal).gains(price);
                let is_hopeful = approach == Some(Approach::PriceQuestions) && self.hopes_for_mistakes(candidate.other);
                if !is_hopeful {
                    return payer + payee;
                }
                // The more a deal changes, the more the other side may misjudge it.
                let change = payer.abs() + payee.abs() + LEAST_MISJUDGMENT;
                payer + payee + change * (candidate.luck / 4 % 100) as i32 / 100
            }
        }
    }

    /// Once opponents have long named only sound prices, it tests just one of them each round, to keep its turns short.
    fn hopes_for_mistakes(&self, other: PlayerId) -> bool {
        let mut opponents = self.position.opponents(self.me);
        let chosen = self.position.round() as usize % opponents.clone().count();
        self.view.manners.failures(other) < MAX_FAILURES || opponents.nth(chosen) == Some(other)
    }

    /// Returns a deal at its own limit, if a hint would tell the other side to accept that.
    pub(super) fn fair_offer(&self, evaluator: &Evaluator, deal: &Deal) -> Option<Deal> {
        let offer = deal.with_price(-self.limit(evaluator, &deal.reversed(), Idea::Mine)?);
        (self.position.check_deal(&offer).is_ok() && self.is_good_advice(evaluator, &offer)).then_some(offer)
    }

    /// Returns whether a hint would tell an offer's responder to accept it.
    pub(super) fn is_good_advice(&self, evaluator: &Evaluator, offer: &Deal) -> bool {
        self.advised_price(evaluator, offer).is_some_and(|limit| offer.price() >= limit)
    }

    /// Returns the lowest price that a hint would tell a deal's responder to accept.
    fn advised_price(&self, evaluator: &Evaluator, deal: &Deal) -> Option<i32> {
        // The evaluator brings the network, so this is right in training too.
        ComputerPlayer::adviser(View { seat: deal.responder.player, ..self.view }).limit(evaluator, deal, Idea::Theirs)
    }

    /// Returns a counter-offer that is better for a person who offers far too much. `hard` takes what it is offered.
    #[inline(never)] // Holds an evaluator.
    pub(super) fn fairer_deal(&self, offer: &Deal) -> Option<Deal> {
        if self.strategy.skill == Level::Hard || !self.view.people.contains(offer.proposer.player) {
            return None;
        }
        let evaluator = self.evaluator();
        let own_limit = self.limit(&evaluator, offer, Idea::Theirs)?;
        let their_limit = self.advised_price(&evaluator, &offer.reversed()).map(|price| -price);
        let fair_price = their_limit.map_or(own_limit, |theirs| theirs.max(own_limit));
        let counter = offer.with_price(fair_price).reversed();
        (offer.price() > fair_price + MAX_OVERPAYMENT && self.position.check_deal(&counter).is_ok()).then_some(counter)
    }

    /// Returns a deal to ask the price of, if there is any price that it would agree to.
    fn price_question(&self, evaluator: &Evaluator, candidate: &Candidate) -> Option<Deal> {
        let deal = self.deal_of(candidate);
        let best_case = deal.with_price(*self.payable_prices(&deal).start());
        self.position.check_deal(&best_case).ok()?;
        let reversed = best_case.reversed();
        self.terms(evaluator, &reversed, Idea::Mine)
            .are_met(&evaluator.deal(&reversed), reversed.price())
            .then_some(deal)
    }
}
