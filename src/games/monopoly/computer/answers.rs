//! Answering an offer.
//!
//! For any set of deeds, a computer player has one limit: the lowest price that it takes. It accepts that price or
//! a better one, counters with exactly that price, and never offers one that is worse for itself. The limit depends
//! only on the position, so whatever it has offered stands, and asking again changes nothing.

use core::ops::RangeInclusive;

use super::evaluator::{Appraisal, Evaluator, Gains, WIN};
use super::strategy::Demands;
use super::{ComputerPlayer, Level, MAX_DOLLARS, dollars};
use crate::games::monopoly::rules::{Deal, Debt, Decision, Group, Side, Squares};

/// The prices that it suggests are multiples of this many dollars.
pub(super) const PRICE_STEP: i32 = 10;
/// It asks this share more of the printed price for a favorite deed.
const FAVORITE_PREMIUM: i32 = 30;
/// After this many rounds, the margin that it wants begins to shrink.
const PATIENT_ROUNDS: u32 = 40;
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
    BreaksMyGroup(Group),
    CompletesYourGroup(Group),
    /// No price that the proposer could pay would be enough.
    NotWorthAnyPrice,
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
            return Answer::Refuse(self.objection(deal));
        };
        if deal.price() >= limit {
            return Answer::Accept;
        }
        let counter = deal.with_price(limit).reversed();
        match self.position.check_deal(&counter) {
            Ok(()) => Answer::Counter(counter),
            Err(_) if matches!(self.position.decision(), Decision::Debt(_)) => {
                Answer::Refuse(Objection::YourDebtComesFirst)
            }
            Err(_) => Answer::Refuse(Objection::NotWorthAnyPrice),
        }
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
        let prices = self.payable_prices(deal);
        if let Some(debt) = self.position.hopeless_debt() {
            if debt.creditor == self.me.into() {
                return None;
            }
            if debt.debtor == self.me {
                // Anything beats bankruptcy, but it does not give its deeds away.
                let least = self.price_to_cover(debt, deal).max(self.printed_difference(deal));
                return lowest_price(prices, |price| price >= least);
            }
        }
        if self.strategy.skill == Level::Easy {
            let least = self.childs_price(deal);
            return lowest_price(prices, |price| price >= least);
        }
        let appraisal = evaluator.deal(deal);
        let terms = self.terms(evaluator, deal, idea);
        lowest_price(prices, |price| terms.are_met(&appraisal, price))
    }

    /// Returns what it needs from a deal in which it is the responder.
    pub fn terms(&self, evaluator: &Evaluator, deal: &Deal, idea: Idea) -> Terms {
        let position = self.position;
        let Demands { margin, duel_margin, share, caution } = match idea {
            Idea::Mine => self.strategy.own_deals,
            Idea::Theirs => self.strategy.other_deals,
        };
        let is_duel = position.solvent_players().count() == 2;
        let margin = if is_duel { duel_margin } else { margin * self.patience() / 100 };
        // 4p(1 - p) is 1 for an even chance p, and 0 for a decided game.
        let chance = evaluator.chance(self.me);
        let openness = (chance / 64 * (WIN - chance) / 256).max(WIN / 10);
        let favorites = dollars(position.printed_value(deal.responder.deeds & self.strategy.favorites));
        Terms {
            min_gain: (openness * margin / 1000).max(1),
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

    fn objection(&self, deal: &Deal) -> Objection {
        let debt = self.position.hopeless_debt();
        if debt.is_some_and(|debt| debt.creditor == self.me.into()) {
            Objection::GetsItAllAnyway
        } else if debt.is_some_and(|debt| debt.debtor == self.me) {
            Objection::CouldNotPayDebt
        } else if let Some(group) = self.position.groups_broken(deal, Side::Responder).next() {
            Objection::BreaksMyGroup(group)
        } else if let Some(group) = self.position.groups_completed(deal, Side::Proposer).next() {
            Objection::CompletesYourGroup(group)
        } else {
            Objection::NotWorthAnyPrice
        }
    }
}

/// What the responder needs from one deal.
#[derive(Clone, Copy)]
pub struct Terms {
    /// In parts of [`WIN`].
    pub(super) min_gain: i32,
    /// The percentage of the proposer's gain.
    share: i32,
    /// The dollars of the price that do not count.
    premium: i32,
}

impl Terms {
    pub fn are_met(&self, appraisal: &Appraisal, price: i32) -> bool {
        self.allow(appraisal.gains(price - self.premium))
    }

    pub(super) fn allow(&self, Gains { payer, payee }: Gains) -> bool {
        payee >= self.min_gain && payee * 100 >= payer * self.share
    }
}
