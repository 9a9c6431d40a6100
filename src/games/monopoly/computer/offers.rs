//! Choosing the best idea for a deal, and putting a price on it.

use heapless::Vec;

use super::answers::{ROUND_SUM, least_price};
use super::evaluator::{Evaluator, Gains, dollars};
use super::ideas::{Idea, Ideas};
use super::{ComputerPlayer, Intent, raise_cash};
use crate::games::monopoly::rules::{Deal, Group, MAX_REJECTED_OFFERS, Money, Move, Side, Squares};

const SMALL_PREMIUM: i32 = 5;
/// After this many refusals of a swap with extras, it offers only the plain one.
const MAX_TRIES_WITH_EXTRAS: u8 = 3;
/// These two keep a decision quick on a 386.
const MAX_PRICED: usize = 4;
const MAX_WITH_EXTRAS: usize = 2;

fn take_best(ideas: &mut Ideas, is_wanted: impl Fn(&Idea) -> bool) -> Option<Idea> {
    let best = (0..ideas.len()).filter(|&place| is_wanted(&ideas[place])).max_by_key(|&place| ideas[place].promise)?;
    Some(ideas.swap_remove(best))
}

impl ComputerPlayer<'_> {
    /// An offer to make, or the borrowing that must come before it.
    #[inline(never)] // Or its ideas would stay on the stack.
    pub(super) fn bargain(&self) -> Option<Intent> {
        let ideas = &mut Ideas::new();
        self.gather_ideas(ideas);
        if ideas.is_empty() {
            return None;
        }
        let evaluator = Evaluator::new(self.position, self.weights);
        ideas.iter_mut().for_each(|idea| idea.promise = self.promise(&evaluator, idea));
        let mut swaps = Vec::<Idea, MAX_WITH_EXTRAS>::new();
        while !swaps.is_full()
            && let Some(swap) = take_best(ideas, |idea| self.may_add_extras(idea))
        {
            swaps.extend([swap]);
        }
        ideas.extend(swaps.iter().copied());
        for swap in swaps {
            let mut wider = self.with_extras(&evaluator, swap);
            if wider.deeds() != swap.deeds() {
                wider.promise = self.promise(&evaluator, &wider);
                // With no room, the plain swap will do.
                let _ = ideas.push(wider);
            }
        }
        (0..MAX_PRICED).find_map(|_| self.price(&evaluator, &take_best(ideas, |idea| idea.promise > 0)?))
    }

    /// About what it would gain, once the other side has had its share.
    fn promise(&self, evaluator: &Evaluator, idea: &Idea) -> i32 {
        let deal = self.deal_of(idea);
        let Gains { payer, payee } = evaluator.deal(&deal).gains(self.printed_price(&deal));
        let promise = if payee < 0 { (payer + payee / 2).max(payer / 2) } else { (payer + payee) / 2 };
        let tries = self.refusal(idea).map_or(0, |refused| refused.tries);
        (0..tries).fold(promise, |promise, _| promise * self.weights.score_after_rejection / 100)
    }

    pub(super) fn completes_a_group(&self, deal: &Deal, side: Side) -> bool {
        self.position.groups_completed(deal, side).next().is_some()
    }

    /// One who gains a group may well throw in more, or take deeds in place of cash.
    fn may_add_extras(&self, idea: &Idea) -> bool {
        let is_wider = |deeds: Squares| deeds != idea.deeds() && deeds.contains_all(idea.deeds());
        let wider = self.refusals_by(idea.other).filter(|refused| is_wider(refused.deeds));
        self.is_cunning()
            && self.position.rejected_offers().len() < MAX_REJECTED_OFFERS
            && Side::BOTH.into_iter().all(|side| self.completes_a_group(&self.deal_of(idea), side))
            && wider.fold(0, |tries, refused| refused.tries.saturating_add(tries)) < MAX_TRIES_WITH_EXTRAS
    }

    /// Adds either side's deeds of each other group, where that gains something at a price it can pay.
    fn with_extras(&self, evaluator: &Evaluator, mut idea: Idea) -> Idea {
        let position = self.position;
        let (mine, theirs) = (position.player(self.me).deeds, position.player(idea.other).deeds);
        let gain = |idea: &Idea| {
            let deal = self.deal_of(idea);
            let price = self.modest_price(&deal);
            if price > self.ceiling(&deal) { i32::MIN / 2 - price } else { evaluator.deal(&deal).gains(price).payer }
        };
        let (taken, mut best) = (idea.deeds() | position.built(), gain(&idea));
        let groups = Group::ALL.into_iter().map(Group::squares).filter(|group| (*group & taken).is_empty());
        // A second look, as what it gives may pay for what it could not afford.
        for group in groups.clone().chain(groups) {
            let without = Idea { gives: (idea.gives - group), gets: (idea.gets - group), ..idea };
            let getting = Idea { gets: (without.gets | (theirs & group)), ..without };
            for next in [getting, Idea { gives: (without.gives | (mine & group)), ..without }] {
                if next.deeds() != idea.deeds()
                    && let gain = gain(&next)
                    && gain > best
                {
                    (best, idea) = (gain, next);
                }
            }
        }
        idea
    }

    /// What evens a deal up at printed prices, with something on top unless it completes the other's group.
    fn printed_price(&self, deal: &Deal) -> i32 {
        let [gives, gets] = deal.offers().map(|offer| dollars(self.position.printed_value(offer.deeds)));
        gets - gives + if self.completes_a_group(deal, Side::Responder) { 0 } else { self.weights.premium }
    }

    /// The printed price, but asking only for what the other would hardly miss.
    fn modest_price(&self, deal: &Deal) -> i32 {
        let most = dollars(self.position.player(deal.responder.player).cash) * self.weights.modest_share / 100;
        self.printed_price(deal).max(-most / ROUND_SUM * ROUND_SUM)
    }

    /// The most that it could pay, after borrowing on the deeds that it keeps.
    fn ceiling(&self, deal: &Deal) -> i32 {
        self.prices(deal).end() + dollars(self.loans_on(self.spare_deeds() - deal.proposer.deeds))
    }

    /// Only someone who has refused nothing yet is asked much more than the printed price.
    fn keen_price(&self, idea: &Idea, deal: &Deal) -> i32 {
        let discount = match self.completes_a_group(deal, Side::Responder) {
            true if self.refusals_by(idea.other).next().is_some() => 0,
            true => {
                dollars(self.position.printed_value(idea.gives)) * self.weights.markup / 100 / ROUND_SUM * ROUND_SUM
            }
            false => self.weights.premium - SMALL_PREMIUM,
        };
        self.printed_price(deal) - discount
    }

    /// It haggles upwards: from a keen price, by way of the printed one, to what it would take in the other's place.
    fn price(&self, evaluator: &Evaluator, idea: &Idea) -> Option<Intent> {
        let (position, weights, deal) = (self.position, self.weights, self.deal_of(idea));
        let (appraisal, payable, ceiling) = (evaluator.deal(&deal), self.prices(&deal), self.ceiling(&deal));
        let floor = self.refusal(idea).map_or(i32::MIN, |refused| i32::from(refused.price) + ROUND_SUM);
        let printed = self.printed_price(&deal);
        // For a mortgaged deed it will go up to the full price, but it never asks more than half.
        let face = printed + dollars(position.printed_value(idea.gets & position.mortgaged()));
        let fair = least_price((*payable.start()).max(-2500)..=ceiling.min(2500), |price| {
            self.is_fair(appraisal.gains(price), weights.fair_share)
        });
        let swapped = [self.modest_price(&deal), printed.max(0)].into_iter().filter(|_| !idea.gets.is_empty());
        let prices = [self.keen_price(idea, &deal), printed, face].into_iter().chain(swapped).chain(fair);
        let price =
            prices.map(|price| price.max(*payable.start())).filter(|price| (floor..=ceiling).contains(price)).min()?;
        let Gains { payer: mine, payee: theirs } = appraisal.gains(price);
        if mine < weights.min_gain_to_offer || mine * 100 < theirs * weights.offer_share {
            return None;
        }
        if price <= *payable.end() {
            return Some(Intent::Offer(deal.with_price(price)));
        }
        let wanted = self.cash() + Money((price - payable.end()) as u32);
        let plan = raise_cash::raise(position, self.me, wanted).filter(|plan| {
            plan.keeps_buildings(position) && ((plan.mortgaged & idea.gives) - position.mortgaged()).is_empty()
        });
        plan.filter(|_| mine >= weights.borrow_to_offer && self.refusal(idea).is_none())
            .map(|plan| Intent::Make(Move::Rearrange(plan)))
    }
}
