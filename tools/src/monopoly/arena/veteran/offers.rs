//! Choosing the best candidate for a deal, and putting a price on it.

use heapless::Vec;

use super::answers::{PRICE_STEP, lowest_price};
use super::candidates::{Candidate, Candidates};
use super::{Appraisal, ComputerPlayer, Evaluator, Gains, Intent, dollars, money, raise_cash};
use game_night::games::monopoly::rules::{Deal, Group, MAX_REJECTED_OFFERS, Move, Side, Squares};

/// The dollars above the printed price in a first offer for a deed.
const OPENING_PREMIUM: i32 = 5;
/// A fair price is searched for up to this many dollars, in either direction.
const MAX_FAIR_PRICE: i32 = 2500;
/// After this many rejections of a swap with extra deeds, it offers only the plain swap.
const MAX_TRIES_WITH_EXTRAS: u8 = 3;
/// How many candidates it works out a price for. This keeps a decision quick on a 386.
const MAX_PRICED: usize = 4;
/// How many swaps it tries adding extra deeds to, for the same reason.
const MAX_WITH_EXTRAS: usize = 2;
/// Below any real gain, with room to subtract a price.
const UNAFFORDABLE: i32 = i32::MIN / 2;

/// Removes and returns the wanted candidate with the highest score.
fn take_best(candidates: &mut Candidates, is_wanted: impl Fn(&Candidate) -> bool) -> Option<Candidate> {
    let wanted = candidates.iter().enumerate().filter(|(_, candidate)| is_wanted(candidate));
    let (best, _) = wanted.max_by_key(|(_, candidate)| candidate.score)?;
    Some(candidates.swap_remove(best))
}

/// Rounds toward zero.
fn round_price(price: i32) -> i32 {
    price / PRICE_STEP * PRICE_STEP
}

impl ComputerPlayer<'_> {
    /// Returns an offer to make, or the borrowing that must come before one.
    pub(super) fn find_offer(&self) -> Option<Intent> {
        let mut candidates = Candidates::new();
        self.list_candidates(&mut candidates);
        if candidates.is_empty() {
            return None;
        }
        let evaluator = Evaluator::new(self.position, self.weights);
        for candidate in &mut candidates {
            candidate.score = self.score(&evaluator, candidate);
        }
        self.add_swaps_with_extras(&evaluator, &mut candidates);
        for _ in 0..MAX_PRICED {
            let best = take_best(&mut candidates, |candidate| candidate.score > 0)?;
            if let Some(intent) = self.make_offer(&evaluator, &best) {
                return Some(intent);
            }
        }
        None
    }

    /// Estimates what it would gain, once the other side has had its share.
    fn score(&self, evaluator: &Evaluator, candidate: &Candidate) -> i32 {
        let deal = self.deal_of(candidate);
        let Gains { payer, payee } = evaluator.deal(&deal).gains(self.printed_price(&deal));
        let mut score = if payee < 0 { (payer + payee / 2).max(payer / 2) } else { (payer + payee) / 2 };
        let tries = self.rejection_of(candidate).map_or(0, |rejected| rejected.tries);
        for _ in 0..tries {
            score = score * self.weights.score_after_rejection / 100;
        }
        score
    }

    pub(super) fn completes_a_group(&self, deal: &Deal, side: Side) -> bool {
        self.position.groups_completed(deal, side).next().is_some()
    }

    /// A player who gains a group may well give more deeds for it, or take deeds in place of cash.
    fn add_swaps_with_extras(&self, evaluator: &Evaluator, candidates: &mut Candidates) {
        let mut swaps = Vec::<Candidate, MAX_WITH_EXTRAS>::new();
        while !swaps.is_full()
            && let Some(swap) = take_best(candidates, |candidate| self.may_add_extras(candidate))
        {
            swaps.push(swap).ok().expect("the list is not full");
        }
        candidates.extend_from_slice(&swaps).expect("they were just taken out");
        for swap in swaps {
            let mut larger = self.with_extras(evaluator, swap);
            if larger.deeds() != swap.deeds() {
                larger.score = self.score(evaluator, &larger);
                // If it does not fit, the plain swap is still there.
                candidates.push(larger).ok();
            }
        }
    }

    fn may_add_extras(&self, swap: &Candidate) -> bool {
        if self.position.rejected_offers().len() >= MAX_REJECTED_OFFERS {
            return false;
        }
        let deal = self.deal_of(swap);
        if !Side::BOTH.into_iter().all(|side| self.completes_a_group(&deal, side)) {
            return false;
        }
        let has_extras = |deeds: Squares| deeds != swap.deeds() && deeds.contains_all(swap.deeds());
        let rejections = self.rejections_by(swap.other).filter(|rejected| has_extras(rejected.deeds));
        rejections.map(|rejected| u32::from(rejected.tries)).sum::<u32>() < MAX_TRIES_WITH_EXTRAS.into()
    }

    /// Adds either side's deeds of each other group, if that gains something at a price that it can pay.
    fn with_extras(&self, evaluator: &Evaluator, swap: Candidate) -> Candidate {
        let mine = self.deeds();
        let theirs = self.position.player(swap.other).deeds;
        let gain_from = |candidate: &Candidate| {
            let deal = self.deal_of(candidate);
            let price = self.modest_price(&deal);
            if price > self.max_price(&deal) { UNAFFORDABLE - price } else { evaluator.deal(&deal).gains(price).payer }
        };
        let excluded = swap.deeds() | self.position.built();
        let groups = Group::ALL.into_iter().map(Group::squares).filter(|group| !group.intersects(excluded));

        let mut best = swap;
        let mut best_gain = gain_from(&best);
        // Two passes, because the deeds that it gives may pay for ones that it could not afford at first.
        for group in groups.clone().chain(groups) {
            let without = Candidate { gives: best.gives - group, gets: best.gets - group, ..best };
            let getting = Candidate { gets: without.gets | (theirs & group), ..without };
            let giving = Candidate { gives: without.gives | (mine & group), ..without };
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
    fn printed_price(&self, deal: &Deal) -> i32 {
        let gives = dollars(self.position.printed_value(deal.proposer.deeds));
        let gets = dollars(self.position.printed_value(deal.responder.deeds));
        let premium = if self.completes_a_group(deal, Side::Responder) { 0 } else { self.weights.premium };
        gets - gives + premium
    }

    /// Returns the printed price, but asks for only a small part of the responder's cash.
    fn modest_price(&self, deal: &Deal) -> i32 {
        let max_asked = dollars(self.position.player(deal.responder.player).cash) * self.weights.modest_share / 100;
        self.printed_price(deal).max(-round_price(max_asked))
    }

    /// Returns the most that it could pay, after borrowing on the spare deeds that it keeps.
    fn max_price(&self, deal: &Deal) -> i32 {
        self.payable_prices(deal).end() + dollars(self.loans_on(self.spare_deeds() - deal.proposer.deeds))
    }

    /// Returns the price of a first offer, which is in its own favor.
    fn opening_price(&self, deal: &Deal) -> i32 {
        let discount = if !self.completes_a_group(deal, Side::Responder) {
            self.weights.premium - OPENING_PREMIUM
        } else if self.rejections_by(deal.responder.player).next().is_none() {
            // Only a player who has rejected nothing yet is asked for much more than the printed price.
            round_price(dollars(self.position.printed_value(deal.proposer.deeds)) * self.weights.markup / 100)
        } else {
            0
        };
        self.printed_price(deal) - discount
    }

    /// Returns the lowest of its usual prices that is above any that was rejected.
    ///
    /// So it haggles upward: from an opening price, through the printed one, to what it would accept as the responder.
    fn next_price(&self, candidate: &Candidate, deal: &Deal, appraisal: &Appraisal) -> Option<i32> {
        let min_payable = *self.payable_prices(deal).start();
        let max_price = self.max_price(deal);
        let min_price =
            self.rejection_of(candidate).map_or(i32::MIN, |rejected| i32::from(rejected.price) + PRICE_STEP);

        let printed = self.printed_price(deal);
        // It will pay up to the full price for a mortgaged deed, though it never asks for more than half.
        let full = printed + dollars(self.position.printed_value(candidate.gets & self.position.mortgaged()));
        let fair = lowest_price(min_payable.max(-MAX_FAIR_PRICE)..=max_price.min(MAX_FAIR_PRICE), |price| {
            self.is_fair(appraisal.gains(price), self.weights.fair_share)
        });
        // If it gets deeds, it may ask for less cash than the printed price, or for none.
        let gets_deeds = !candidate.gets.is_empty();
        let modest = gets_deeds.then(|| self.modest_price(deal));
        let asking_nothing = gets_deeds.then_some(printed.max(0));

        [Some(self.opening_price(deal)), Some(printed), Some(full), modest, asking_nothing, fair]
            .into_iter()
            .flatten()
            .map(|price| price.max(min_payable))
            .filter(|price| (min_price..=max_price).contains(price))
            .min()
    }

    /// Returns the offer for a candidate, or the borrowing that it needs, if it gains enough at the next price.
    fn make_offer(&self, evaluator: &Evaluator, candidate: &Candidate) -> Option<Intent> {
        let weights = self.weights;
        let deal = self.deal_of(candidate);
        let appraisal = evaluator.deal(&deal);
        let price = self.next_price(candidate, &deal, &appraisal)?;
        let Gains { payer: my_gain, payee: their_gain } = appraisal.gains(price);
        if my_gain < weights.min_gain_to_offer || my_gain * 100 < their_gain * weights.offer_share {
            return None;
        }

        let shortfall = price - self.payable_prices(&deal).end();
        if shortfall <= 0 {
            return Some(Intent::Offer(deal.with_price(price)));
        }
        if my_gain < weights.borrow_to_offer || self.rejection_of(candidate).is_some() {
            return None;
        }
        let plan = raise_cash::raise(self.position, self.me, self.cash() + money(shortfall))?;
        let new_mortgages = plan.mortgaged - self.position.mortgaged();
        (plan.keeps_buildings(self.position) && !new_mortgages.intersects(candidate.gives))
            .then_some(Intent::Make(Move::Rearrange(plan)))
    }
}
