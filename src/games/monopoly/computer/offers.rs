//! Looking for a deal to suggest. It makes one offer, and only if the hint would tell the other side to accept.

use super::answers::Idea;
use super::candidates::{Candidate, Candidates, take_best};
use super::evaluator::{Evaluator, Gains, WIN};
use super::strategy::Suggests;
use super::{ComputerPlayer, Level};
use crate::games::monopoly::rules::{Deal, PlayerId, RejectedOffer, Squares};
use crate::games::monopoly::session::{MAX_OFFERS_PER_TURN, View};

/// An offer to a person has at most this many deeds on each side.
const MAX_DEEDS_A_SIDE: usize = 3;
/// `easy` and `normal` point it out when a person offers them this many dollars more than is fair.
const MAX_OVERPAYMENT: i32 = 50;

/// Returns whether some deeds of one group are all that a player lacks of a group that they have started.
fn completes_group(owned: Squares, added: Squares) -> bool {
    let group = added.with_whole_groups();
    owned.intersects(group) && (owned | added).contains_all(group)
}

impl ComputerPlayer<'_> {
    /// Returns an offer to make.
    #[inline(never)] // Holds the list of candidates.
    pub(super) fn find_offer(&self) -> Option<Deal> {
        let mut candidates = Candidates::new();
        for other in self.position.opponents(self.me).filter(|&other| self.may_approach(other)) {
            self.sample_candidates(other, &mut candidates, |candidate| {
                self.is_worth_asking(candidate) && self.is_new_offer(&self.deal_of(candidate))
            });
        }
        if candidates.is_empty() {
            return None;
        }
        let evaluator = self.evaluator();
        for candidate in &mut candidates {
            let Gains { payer, payee } = self.gains_at_printed_prices(&evaluator, candidate);
            // One on one, the gains add up to nothing. The more even a swap is, the less cash it takes.
            candidate.score = if self.seeks_even_swaps() { WIN - payer.abs() } else { payer + payee };
        }
        for _ in 0..self.strategy.deals_priced {
            let best = take_best(&mut candidates)?;
            if let Some(offer) = self.fair_offer(&evaluator, &self.deal_of(&best)) {
                return Some(offer);
            }
        }
        None
    }

    /// One on one, a deal helps both players only in that it gives each of them a whole group.
    fn seeks_even_swaps(&self) -> bool {
        self.is_duel() && self.strategy.own_deals.duel_margin < 0
    }

    /// Returns whether it may make its one offer of this turn to an opponent.
    pub(super) fn may_approach(&self, other: PlayerId) -> bool {
        let View { manners, people, offers_left, .. } = self.view;
        offers_left[other.index()] == MAX_OFFERS_PER_TURN
            && (!people.contains(other) || manners.may_approach(other, self.position.round()))
    }

    fn is_worth_asking(&self, candidate: &Candidate) -> bool {
        let is_person = self.view.people.contains(candidate.other);
        if self.seeks_even_swaps() {
            // The railroads and the utilities count here, though nothing is built on them.
            let theirs = self.position.player(candidate.other).deeds;
            return is_person
                && completes_group(self.deeds(), candidate.gets)
                && completes_group(theirs, candidate.gives);
        }
        match self.strategy.suggests {
            _ if candidate.completes_mine => true,
            Suggests::Anything => true,
            _ if !is_person => self.strategy.skill != Level::Easy,
            Suggests::StartedGroups => {
                self.deeds().intersects(candidate.gets.with_whole_groups())
                    || self.position.player(candidate.other).deeds.intersects(candidate.gives.with_whole_groups())
            }
            Suggests::OwnGroups => false,
        }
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

    /// Returns its own offers that a program has turned down.
    pub(super) fn rejections_by(&self, other: PlayerId) -> impl Iterator<Item = &RejectedOffer> {
        let rejected = self.position.rejected_offers().iter();
        rejected.filter(move |offer| offer.proposer == self.me && offer.responder == other)
    }

    pub(super) fn rejection_of(&self, deal: &Deal) -> Option<&RejectedOffer> {
        self.rejections_by(deal.responder.player).find(|offer| offer.deeds == deal.deeds())
    }

    /// Returns the gains from a candidate, at the price that is nearest to the printed one and can be paid.
    #[inline(never)] // Holds an appraisal.
    pub(super) fn gains_at_printed_prices(&self, evaluator: &Evaluator, candidate: &Candidate) -> Gains {
        let deal = self.deal_of(candidate);
        let (lowest, highest) = self.payable_prices(&deal).into_inner();
        evaluator.deal(&deal).gains(self.printed_difference(&deal).min(highest).max(lowest))
    }

    /// Returns a deal that it proposes at its own limit, if that is legal.
    pub(super) fn at_own_limit(&self, evaluator: &Evaluator, deal: &Deal) -> Option<Deal> {
        let offer = deal.with_price(-self.limit(evaluator, &deal.reversed(), Idea::Mine)?);
        self.position.check_deal(&offer).is_ok().then_some(offer)
    }

    /// Returns a deal at its own limit, if a hint would tell the other side to accept that.
    fn fair_offer(&self, evaluator: &Evaluator, deal: &Deal) -> Option<Deal> {
        let most = -self.needed_price(evaluator, &deal.reversed(), Idea::Mine)?;
        // One check takes a tenth of the time of a search, which matters when there are several deals to price.
        if self.strategy.deals_priced > 1 && !self.helps_responder(evaluator, &deal.with_price(most)) {
            return None;
        }
        let least = self.advised_price(evaluator, deal).filter(|&least| least <= most)?;
        let offer = deal.with_price(if self.asks_advised_price(deal.responder.player) { least } else { most });
        self.position.check_deal(&offer).is_ok().then_some(offer)
    }

    #[inline(never)] // Holds an appraisal.
    fn helps_responder(&self, evaluator: &Evaluator, offer: &Deal) -> bool {
        let terms = self.adviser_of(offer.responder.player).terms(evaluator, offer, Idea::Theirs);
        terms.are_met(&evaluator.deal(offer), offer.price())
    }

    /// Returns whether a hint would tell an offer's responder to accept it.
    pub(super) fn is_good_advice(&self, evaluator: &Evaluator, offer: &Deal) -> bool {
        self.advised_price(evaluator, offer).is_some_and(|limit| offer.price() >= limit)
    }

    /// Before it accepts another program's offer for deeds of a group that a person has started, returns a sale
    /// of them to that person. Its price is the lowest that beats the offer.
    #[inline(never)] // Holds an evaluator.
    pub(super) fn better_offer(&self, rival_offer: &Deal) -> Option<Deal> {
        let people = self.view.people;
        if people.contains(rival_offer.proposer.player) {
            return None;
        }
        let seller = ComputerPlayer::new(View { rival_offer: Some(rival_offer), ..self.view }, self.strategy);
        people.iter().filter(|&person| self.may_approach(person)).find_map(|person| {
            let needed = rival_offer.responder.deeds & self.position.player(person).deeds.with_whole_groups();
            let sale = Deal::between(self.me, person).with_deeds(needed, Squares::NONE);
            if needed.is_empty() || !self.is_new_offer(&sale) {
                return None;
            }
            seller.at_own_limit(&self.evaluator(), &sale)
        })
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
}
