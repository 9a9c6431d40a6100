//! Answering an offer.
//!
//! For any set of deeds, a computer player has one limit: the lowest price that it takes. It accepts that price or
//! a better one, counters with exactly that price, and never offers one that is worse for itself. The limit depends
//! only on the position and on any rival's offer, so whatever it has offered stands, and asking again changes nothing.

use core::ops::RangeInclusive;

use super::evaluator::{Appraisal, Evaluator, Gains, WIN};
use super::strategy::Demands;
use super::{ADVISER, ComputerPlayer, Level, MAX_DOLLARS, Motive, dollars};
use crate::games::monopoly::rules::{Deal, Debt, Decision, Group, IllegalMove, PlayerId, Seats, Side, Squares};
use crate::games::monopoly::session::View;

/// The prices that it suggests are multiples of this many dollars.
pub(super) const PRICE_STEP: i32 = 10;
/// It asks this share more of the printed price for a favorite deed.
const FAVORITE_PREMIUM: i32 = 30;
/// After this many rounds, the margin that it wants begins to shrink.
const PATIENT_ROUNDS: u32 = 40;
/// It cannot see the clock, so it takes a game with a time limit to have this many rounds left.
const ROUNDS_AGAINST_THE_CLOCK: u32 = 20;
/// What a jail card counts for at printed prices, in dollars.
const JAIL_CARD_PRICE: i32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accept,
    /// The same deeds at another price. The responder is the proposer of this deal.
    Counter(Deal),
    Refuse(Objection),
}

/// Why a computer player refuses a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// No price that the proposer could pay would be enough.
    CannotPayEnough(Motive),
    /// The responder is asked for no deed, and does not want what it is offered.
    NoUse,
    /// The responder would still be unable to pay its debt.
    CouldNotPayDebt,
    /// At any price that is enough, the proposer would be left less able to pay a debt.
    YourDebtComesFirst,
    /// The proposer is about to go bankrupt to the responder.
    GetsItAllAnyway,
}

/// Who chose a deal's deeds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Idea {
    Mine,
    Theirs,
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
    #[inline(never)] // Holds an evaluator.
    pub fn answer(&self, deal: &Deal, idea: Idea) -> Answer {
        let limit = self.limit(&self.evaluator(), deal, idea);
        // Its usual margin would have it ask to be paid for taking a cheap deed.
        let limit = if self.is_gift(deal) { Some(limit.unwrap_or(0).min(0)) } else { limit };
        let Some(limit) = limit else {
            return Answer::Refuse(self.objection(deal, idea));
        };
        if deal.price() >= limit {
            return Answer::Accept;
        }
        let counter = deal.with_price(limit).reversed();
        match self.position.check_deal(&counter) {
            Ok(()) => Answer::Counter(counter),
            Err(IllegalMove::ShortchangesCreditor) if !self.is_debtor() => {
                Answer::Refuse(Objection::YourDebtComesFirst)
            }
            Err(_) => Answer::Refuse(self.objection(deal, idea)),
        }
    }

    fn is_debtor(&self) -> bool {
        matches!(self.position.decision(), Decision::Debt(debt) if debt.debtor == self.me)
    }

    /// Returns whether a person offers it deeds with no mortgage, and wants no deed or card back.
    fn is_gift(&self, Deal { proposer, responder }: &Deal) -> bool {
        self.view.people.contains(proposer.player)
            && !proposer.deeds.is_empty()
            && !proposer.deeds.intersects(self.position.mortgaged())
            && responder.deeds.is_empty()
            && responder.jail_cards == 0
            && self.position.hopeless_debt().is_none()
    }

    /// Returns the lowest price that it takes for a deal in which it is the responder, if the proposer could pay that.
    pub fn limit(&self, evaluator: &Evaluator, deal: &Deal, idea: Idea) -> Option<i32> {
        let needed = self.needed_price(evaluator, deal, idea)?;
        if self.asks_advised_price(deal.proposer.player)
            && let Some(advised) = self.advised_price(evaluator, &deal.reversed())
        {
            return Some(needed.max(-advised));
        }
        Some(needed)
    }

    /// Returns the lowest price that makes a deal good enough for it, if the proposer could pay that.
    #[inline(never)] // Holds an appraisal.
    pub(super) fn needed_price(&self, evaluator: &Evaluator, deal: &Deal, idea: Idea) -> Option<i32> {
        let (lowest, highest) = self.payable_prices(deal).into_inner();
        let prices = self.price_that_keeps_worth(deal, idea).map_or(lowest, |least| least.max(lowest))..=highest;
        let at_least = |least: i32| {
            let least = self.price_to_beat_rival(deal).map_or(least, |price| price.max(least));
            lowest_price(prices.clone(), |price| price >= least)
        };
        if let Some(debt) = self.position.hopeless_debt() {
            if debt.creditor == self.me.into() {
                return None;
            }
            if debt.debtor == self.me {
                // Anything beats bankruptcy, but it does not give its deeds away.
                return at_least(self.price_to_cover(debt, deal).max(self.printed_difference(deal)));
            }
        }
        if self.strategy.skill == Level::Easy {
            return at_least(self.childs_price(deal));
        }
        let terms = self.terms(evaluator, deal, idea);
        let appraisal = evaluator.deal(deal);
        lowest_price(prices, |price| terms.are_met(&appraisal, price))
    }

    /// Returns the player who would give another seat a hint about a deal with this one.
    pub(super) fn adviser_of(&self, seat: PlayerId) -> Self {
        // Only a person is told to keep their net worth in the last round.
        let people = if self.view.people.contains(seat) { self.me.into() } else { Seats::NONE };
        Self::new(View { seat, people, ..self.view }, &ADVISER)
    }

    /// Returns the lowest price that a hint would tell a deal's responder to accept.
    pub(super) fn advised_price(&self, evaluator: &Evaluator, deal: &Deal) -> Option<i32> {
        // The evaluator brings the network, so this is right in training too.
        self.adviser_of(deal.responder.player).needed_price(evaluator, deal, Idea::Theirs)
    }

    /// Returns whether it asks an opponent for all that the hint would let them pay.
    pub(super) fn asks_advised_price(&self, other: PlayerId) -> bool {
        self.strategy.asks_advised_price && self.view.people.contains(other) && !self.is_debtor()
    }

    fn demands(&self, deal: &Deal, idea: Idea) -> &Demands {
        match idea {
            _ if !self.view.people.contains(deal.proposer.player) => &self.strategy.computer_deals,
            Idea::Mine => &self.strategy.own_deals,
            Idea::Theirs => &self.strategy.other_deals,
        }
    }

    /// Returns the price at which it loses no net worth to a person, if a limit on the game makes it insist on that.
    pub(super) fn price_that_keeps_worth(&self, deal: &Deal, idea: Idea) -> Option<i32> {
        let position = self.position;
        let rules = position.rules();
        let final_rounds = self.demands(deal, idea).final_rounds;
        let is_end_near = position.is_last_round()
            || (rules.minutes > 0 && ROUNDS_AGAINST_THE_CLOCK < final_rounds)
            || (rules.rounds > 0 && u32::from(rules.rounds).saturating_sub(position.round()) < final_rounds);
        let gives = deal.responder.deeds;
        let gets = deal.proposer.deeds;
        (is_end_near && self.view.people.contains(deal.proposer.player)).then(|| {
            // Buildings sell for half their cost, so the loss equals the proceeds.
            let costs = position.forced_sale_proceeds(gives) + position.interest_on_receiving(gets);
            dollars(position.printed_value(gives) + costs) - dollars(position.printed_value(gets))
        })
    }

    /// Returns the offer that it has put aside, in order to ask a person for a better one.
    pub(super) fn rival_offer(&self) -> Option<&Deal> {
        self.view.rival_offer.filter(|offer| offer.responder.player == self.me)
    }

    /// Returns the lowest price that beats a rival's offer at printed prices.
    fn price_to_beat_rival(&self, deal: &Deal) -> Option<i32> {
        let offer = self.rival_offer()?;
        Some(self.printed_difference(deal) + offer.price() - self.printed_difference(offer) + 1)
    }

    /// Returns what it needs from a deal in which it is the responder.
    #[inline(never)] // Holds an appraisal.
    pub(super) fn terms(&self, evaluator: &Evaluator, deal: &Deal, idea: Idea) -> Terms {
        let position = self.position;
        let Demands { margin, duel_margin, share, caution, .. } = *self.demands(deal, idea);
        let margin = if self.is_duel() { duel_margin } else { margin * self.patience() / 100 };
        // 4p(1 - p) is 1 for an even chance p, and 0 for a decided game.
        let chance = evaluator.chance(self.me);
        let openness = (chance / 64 * (WIN - chance) / 256).max(WIN / 10);
        let favorites = dollars(position.printed_value(deal.responder.deeds & self.strategy.favorites));
        let mut min_gain = openness * margin / 1000;
        if margin >= 0 {
            let rival_gain = self.rival_offer().map_or(0, |offer| evaluator.deal(offer).gains(offer.price()).payee);
            min_gain = min_gain.max(rival_gain + 1);
        }
        Terms {
            min_gain,
            share,
            premium: (dollars(position.printed_value(deal.deeds())) * caution + favorites * FAVORITE_PREMIUM) / 100,
        }
    }

    /// Returns the share of its usual margin that it still wants. It grows less choosy in a long game.
    fn patience(&self) -> i32 {
        (100 * PATIENT_ROUNDS / self.position.round().clamp(PATIENT_ROUNDS, 1000)) as i32
    }

    /// Returns the lowest price at which it could pay a debt after accepting a deal.
    fn price_to_cover(&self, debt: Debt, deal: &Deal) -> i32 {
        let position = self.position;
        let gets = deal.proposer.deeds;
        let needed = debt.amount + position.loans_on(deal.responder.deeds) + position.interest_on_receiving(gets);
        let available = position.worth(self.me).liquid() + position.loans_on(gets);
        needed.dollars() - available.dollars()
    }

    /// Returns the price that makes a deal even at printed prices.
    pub(super) fn printed_difference(&self, deal: &Deal) -> i32 {
        let [gives, gets] = deal.offers().map(|offer| {
            dollars(self.position.printed_value(offer.deeds)) + JAIL_CARD_PRICE * i32::from(offer.jail_cards)
        });
        gets - gives
    }

    /// Returns the price that `easy` asks: the printed one, where a deed counts double if it makes or
    /// breaks a whole group. It wants back what it would lose by selling buildings.
    fn childs_price(&self, deal: &Deal) -> i32 {
        let position = self.position;
        let extra = |groups: Squares, deeds: Squares| dollars(position.printed_value(groups & deeds));
        let gives = deal.responder.deeds;
        let completed = |side| position.groups_completed(deal, side).map(Group::squares).collect();
        let broken = position.groups_broken(deal, Side::Responder).map(Group::squares).collect();
        self.printed_difference(deal) + extra(completed(Side::Proposer), gives) + 2 * extra(broken, broken)
            - extra(completed(Side::Responder), deal.proposer.deeds)
            + extra(self.strategy.favorites, gives) * FAVORITE_PREMIUM / 100
            + dollars(position.forced_sale_proceeds(gives))
    }

    /// Like the position's, but within the amounts that it can calculate with.
    pub(super) fn payable_prices(&self, deal: &Deal) -> RangeInclusive<i32> {
        let (lowest, highest) = self.position.payable_prices(deal).into_inner();
        lowest.max(-(MAX_DOLLARS as i32))..=highest.min(MAX_DOLLARS as i32)
    }

    fn objection(&self, deal: &Deal, idea: Idea) -> Objection {
        let debt = self.position.hopeless_debt();
        let most = *self.payable_prices(deal).end();
        if debt.is_some_and(|debt| debt.creditor == self.me.into()) {
            Objection::GetsItAllAnyway
        } else if debt.is_some_and(|debt| debt.debtor == self.me) {
            Objection::CouldNotPayDebt
        } else if deal.responder.deeds.is_empty() && deal.responder.jail_cards == 0 {
            Objection::NoUse
        } else if self.price_that_keeps_worth(deal, idea).is_some_and(|least| least > most) {
            Objection::CannotPayEnough(Motive::RichestWins)
        } else {
            Objection::CannotPayEnough(self.motive(&deal.with_price(most)))
        }
    }
}

/// What the responder needs from one deal.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// In parts of [`WIN`]. If it is negative, the proposer's gain does not matter.
    min_gain: i32,
    /// The percentage of the proposer's gain.
    share: i32,
    /// The dollars of the price that do not count.
    premium: i32,
}

impl Terms {
    pub(super) fn are_met(&self, appraisal: &Appraisal, price: i32) -> bool {
        self.allow(appraisal.gains(price - self.premium))
    }

    pub(super) fn allow(&self, Gains { payer, payee }: Gains) -> bool {
        payee >= self.min_gain && (self.min_gain < 0 || payee * 100 >= payer * self.share)
    }
}
