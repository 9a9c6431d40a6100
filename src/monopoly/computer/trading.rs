//! Making offers, and answering them.

use core::ops::RangeInclusive;

use heapless::Vec;

use super::outlook::{Gains, Outlook, dollars};
use super::{Intent, Mind};
use crate::monopoly::rules::{Deal, Decision, Group, MOST_REFUSALS, Money, Move, PlayerId, Refused, Squares};
use crate::monopoly::thrift;

/// Prices are multiples of this.
const ROUND_SUM: i32 = 10;
const SMALL_PREMIUM: i32 = 5;
/// For the same deeds, until something changes.
const MOST_TRIES: u8 = 5;
/// These two keep a decision quick on a 386.
const MOST_IDEAS: usize = 48;
const MOST_PRICED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accept,
    /// The same deeds at another price, as the answerer offers them.
    Counter(Deal),
    Refuse(Objection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    BreaksMyGroup(Group),
    CompletesYourGroup(Group),
    /// No price that the proposer could pay would make it worth while.
    TooLittle,
    /// One of the two would still be unable to pay a debt.
    Doomed,
    /// The proposer is about to go bankrupt to the answerer.
    AboutToInherit,
}

/// Deeds to exchange, and how promising that looks.
#[derive(Clone, Copy)]
struct Idea {
    other: PlayerId,
    gives: Squares,
    gets: Squares,
    promise: i32,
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

impl Mind<'_> {
    /// The first of the deal's players proposes it, and the rules must allow it.
    pub fn answer(&self, deal: &Deal) -> Answer {
        let (position, [theirs, mine]) = (self.position, &deal.0);
        let outlook = Outlook::new(position, self.weights);
        let (appraisal, mut prices) = (outlook.deal(deal), self.prices(deal));
        let mut objection = self.objection(deal);
        if let Decision::Debt(debt) = position.decision()
            && position.worth(debt.debtor).liquid() < debt.amount
        {
            if debt.creditor == self.me.into() {
                return Answer::Refuse(Objection::AboutToInherit);
            }
            // It does not give its deeds away on its way out of the game.
            if debt.debtor == self.me {
                let loans = |deeds: Squares| position.printed_value(deeds.except(position.mortgaged())).half();
                let needed = debt.amount + loans(mine.deeds) + position.interest_on_receiving(theirs.deeds);
                let least = dollars(needed) - dollars(position.worth(self.me).liquid() + loans(theirs.deeds));
                (prices, objection) = (least.max(*prices.start())..=*prices.end(), Objection::Doomed);
            }
        }
        let is_enough =
            |price| price >= *prices.start() && self.is_fair(appraisal.gains(price), self.weights.fair_share);
        let price = dollars(theirs.cash) - dollars(mine.cash);
        if mine.cash.0 == dollars(mine.cash) as u32 && is_enough(price) {
            return Answer::Accept;
        }
        let counter = least_price((price + 1).max(*prices.start())..=*prices.end(), is_enough);
        counter.map_or(Answer::Refuse(objection), |price| Answer::Counter(deal.priced(price).reversed()))
    }

    /// Whether the payee gains enough, in itself and beside the payer.
    fn is_fair(&self, Gains { payer, payee }: Gains, share: i32) -> bool {
        payee >= self.weights.least_gain.max(1) && payee * 100 >= payer * share
    }

    /// What the first of a deal's players could pay, or be paid.
    fn prices(&self, deal: &Deal) -> RangeInclusive<i32> {
        let [payer, payee] = deal.sides().map(|(gives, gets)| {
            let cash = self.position.player(gives.giver).cash + self.position.forced_sale(gives.deeds);
            dollars(cash) - dollars(self.position.interest_on_receiving(gets.deeds))
        });
        -payee..=payer
    }

    fn objection(&self, deal: &Deal) -> Objection {
        let broken = self.position.groups_broken(deal, 1).next().map(Objection::BreaksMyGroup);
        broken
            .or(self.position.groups_completed(deal, 0).next().map(Objection::CompletesYourGroup))
            .unwrap_or(Objection::TooLittle)
    }

    /// An offer to make, or the borrowing that must come before it.
    #[inline(never)] // Or its ideas would stay on the stack.
    pub(super) fn bargain(&self) -> Option<Intent> {
        let (position, weights) = (self.position, self.weights);
        let ideas = &mut Vec::new();
        self.gather_ideas(ideas);
        if ideas.is_empty() {
            return None;
        }
        let outlook = Outlook::new(position, weights);
        for idea in ideas.iter_mut() {
            let deal = self.deal_of(idea);
            let gains = outlook.deal(&deal).gains(self.printed_price(&deal));
            idea.promise = if gains.payee < 0 {
                (gains.payer + gains.payee / 2).max(gains.payer / 2)
            } else {
                (gains.payer + gains.payee) / 2
            };
            (0..self.refusal(idea).map_or(0, |refused| refused.tries))
                .for_each(|_| idea.promise = idea.promise * weights.patience / 100);
        }
        (0..MOST_PRICED).find_map(|_| {
            let best =
                (0..ideas.len()).filter(|&place| ideas[place].promise > 0).max_by_key(|&place| ideas[place].promise)?;
            self.price(&outlook, &ideas.swap_remove(best))
        })
    }

    fn deal_of(&self, idea: &Idea) -> Deal {
        let mut deal = Deal::between(self.me, idea.other);
        (deal.0[0].deeds, deal.0[1].deeds) = (idea.gives, idea.gets);
        deal
    }

    fn refusal(&self, idea: &Idea) -> Option<&Refused> {
        let subject = (self.me, idea.other, idea.gives.or(idea.gets));
        self.position.refusals().iter().find(|refused| (refused.proposer, refused.answerer, refused.deeds) == subject)
    }

    /// Those that complete a group come first, in case there is not room for all.
    fn gather_ideas(&self, ideas: &mut Vec<Idea, MOST_IDEAS>) {
        let (position, mine) = (self.position, self.position.player(self.me).deeds);
        let own_refusals = position.refusals().iter().filter(|refused| refused.proposer == self.me).count();
        let may_try_more = position.refusals().len() < MOST_REFUSALS;
        // Some room for refusals is kept for swaps, which are the likeliest to be taken.
        let may_try_buying = position.refusals().len() < MOST_REFUSALS / 2;
        let may_try_anything = may_try_more && own_refusals < MOST_REFUSALS / 2 / position.solvent_players().count();
        let mut consider = |other, gives, gets, may_be_new: bool| {
            let idea = Idea { other, gives, gets, promise: 0 };
            let is_known = ideas.iter().any(|known| (known.gives, known.gets, known.other) == (gives, gets, other));
            if !is_known && self.refusal(&idea).map_or(may_be_new, |refused| refused.tries < MOST_TRIES) {
                // There is always another turn.
                let _ = ideas.push(idea);
            }
        };
        // What the first holds of a group that the two hold whole between them.
        let lacked = |holder: Squares, other: Squares, group: Group| {
            let (held, rest) = (group.squares().and(holder), group.squares().except(holder));
            (!held.is_empty() && !rest.is_empty() && other.includes(rest)).then_some(held)
        };
        let listeners = position
            .opponents(self.me)
            .filter(|&other| i32::from(position.offers_heard(other)) < self.weights.most_offers);
        for other in listeners.clone() {
            let theirs = position.player(other).deeds;
            for (wanted, gets) in
                Group::STREETS.into_iter().filter_map(|group| Some((group, lacked(theirs, mine, group)?)))
            {
                let swaps = Group::STREETS
                    .into_iter()
                    .filter(|&group| group != wanted)
                    .filter_map(|group| lacked(mine, theirs, group));
                swaps.clone().for_each(|gives| consider(other, gives, gets, may_try_more));
                consider(other, Squares::NONE, gets, may_try_buying);
                // One who gains a group may throw in more: whatever else is of use.
                for gives in swaps.filter(|_| self.weights.cunning > 0) {
                    let is_rich = self.cash() > position.printed_value(theirs) + Money(500);
                    let is_of_use = |group: &Group| {
                        (*group == Group::Railroad
                            || !group.squares().and(mine).is_empty()
                            || is_rich && !theirs.includes(group.squares()))
                            && group.squares().and(gives).is_empty()
                            && *group != Group::Utility
                    };
                    let more = Group::ALL
                        .into_iter()
                        .filter(is_of_use)
                        .map(Group::squares)
                        .fold(gets, Squares::or)
                        .and(theirs);
                    consider(other, gives, more, may_try_more && more != gets);
                    // Lone deeds in place of cash leave more to build with.
                    for gets in [gets, more].into_iter().take(1 + usize::from(more != gets)) {
                        let room = position.printed_value(gives).short_of(position.printed_value(gets) + Money(200));
                        let padding = self.odds_and_ends(theirs, gets.or(gives), room);
                        consider(other, gives.or(padding), gets, may_try_more && !padding.is_empty());
                    }
                }
                let payment = self.odds_and_ends(theirs, gets, position.printed_value(gets) + Money(200));
                consider(other, payment, gets, may_try_buying && !payment.is_empty());
            }
        }
        for other in listeners.clone().filter(|_| self.weights.cunning > 0) {
            let theirs = position.player(other).deeds;
            for group in Group::ALL {
                let (held, is_started) = (group.squares().and(theirs), !group.squares().and(mine).is_empty());
                if let Some(gives) = lacked(mine, theirs, group).filter(|_| group.has_streets()) {
                    consider(other, gives, Squares::NONE, may_try_anything);
                    let is_of_use = |other: &Group| {
                        *other != group
                            && (*other == Group::Railroad
                                || other.has_streets() && !other.squares().and(mine).is_empty())
                    };
                    let gets = Group::ALL
                        .into_iter()
                        .filter(is_of_use)
                        .map(Group::squares)
                        .fold(Squares::NONE, Squares::or)
                        .and(theirs);
                    consider(other, gives, gets, may_try_anything && !gets.is_empty());
                } else if !held.is_empty() && held != group.squares() && (is_started || group != Group::Utility) {
                    consider(other, Squares::NONE, held, may_try_anything);
                }
            }
        }
        // With a group to build on, a lone deed may do more as cash.
        let is_building = self.weights.cunning > 0 && self.spare_deeds() != mine;
        for other in listeners.filter(|_| is_building) {
            let lone =
                Group::ALL.into_iter().rev().map(|group| group.squares().and(mine)).filter(|held| held.len() == 1);
            let can_pay = |&gives: &Squares| position.printed_value(gives) + Money(50) < position.player(other).cash;
            lone.filter(can_pay).take(3).for_each(|gives| consider(other, gives, Squares::NONE, may_try_anything));
        }
    }

    /// Lone deeds to pay with when cash is short, which complete nothing for the other side.
    fn odds_and_ends(&self, theirs: Squares, in_deal: Squares, most: Money) -> Squares {
        let (position, mut bundle) = (self.position, Squares::NONE);
        let mine = position.player(self.me).deeds;
        let is_spare = |group: &Group| {
            self.weights.cunning > 0 && *group != Group::Railroad && group.squares().and(in_deal).is_empty()
        };
        for group in Group::ALL.into_iter().rev().filter(is_spare) {
            let held = group.squares().and(mine);
            let completes = group.has_streets() && theirs.or(held).includes(group.squares());
            if held.len() == 1 && !completes && position.printed_value(bundle.or(held)) <= most {
                bundle = bundle.or(held);
            }
        }
        bundle
    }

    /// What evens a deal up at printed prices, with something on top unless it completes the other's group.
    fn printed_price(&self, deal: &Deal) -> i32 {
        let [gives, gets] = deal.0.map(|offer| dollars(self.position.printed_value(offer.deeds)));
        gets - gives + if self.position.groups_completed(deal, 1).next().is_some() { 0 } else { self.weights.premium }
    }

    /// It haggles upwards: from a keen price, by way of the printed one, to what it would take in the other's place, or a plain swap.
    fn price(&self, outlook: &Outlook, idea: &Idea) -> Option<Intent> {
        let (position, weights, deal) = (self.position, self.weights, self.deal_of(idea));
        let (appraisal, payable) = (outlook.deal(&deal), self.prices(&deal));
        let floor = self
            .refusal(idea)
            .map_or(*payable.start(), |refused| (i32::from(refused.price) + ROUND_SUM).max(*payable.start()));
        let loans = self.spare_deeds().except(idea.gives).except(position.mortgaged());
        let ceiling = payable.end() + dollars(position.printed_value(loans).half());
        let printed = self.printed_price(&deal).max(*payable.start());
        let mark_up = dollars(position.printed_value(idea.gives)) * weights.mark_up / 100 / ROUND_SUM * ROUND_SUM;
        let discount = if position.groups_completed(&deal, 1).next().is_some() {
            mark_up
        } else {
            weights.premium - SMALL_PREMIUM
        };
        // For a mortgaged deed it will go up to the full price, but it never asks more than half.
        let loans_taken = dollars(position.printed_value(idea.gets.and(position.mortgaged())));
        let [keen, face] = [-discount, loans_taken].map(|more| Some((printed + more).max(*payable.start())));
        let fair = least_price((*payable.start()).max(-2500)..=ceiling.min(2500), |price| {
            self.is_fair(appraisal.gains(price), weights.fair_share)
        });
        let price = [keen, face, Some(printed), fair, (printed < 0 && !idea.gets.is_empty()).then_some(0)]
            .into_iter()
            .flatten()
            .filter(|price| (floor..=ceiling).contains(price))
            .min()?;
        let Gains { payer: mine, payee: theirs } = appraisal.gains(price);
        if !self.is_fair(Gains { payer: theirs, payee: mine }, weights.offer_share) {
            return None;
        }
        if price <= *payable.end() {
            return Some(Intent::Offer(deal.priced(price)));
        }
        let wanted = self.cash() + Money((price - payable.end()) as u32);

        let plan = thrift::raise(position, self.me, wanted).filter(|plan| {
            plan.only_borrows(position) && plan.mortgaged.and(idea.gives).except(position.mortgaged()).is_empty()
        });
        plan.filter(|_| mine >= weights.borrow_to_offer && self.refusal(idea).is_none())
            .map(|plan| Intent::Make(Move::Rearrange(plan)))
    }
}
