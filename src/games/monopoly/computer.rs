//! The computer's players. They are given only a [`Position`], so they see no
//! dice to come and no deck's order, and cannot tell a person from one of their own.
//!
//! docs/computer-players.md says how they think.

mod answers;
mod building;
mod evaluator;
mod ideas;
mod offers;
mod questions;
pub mod raise_cash;
mod tuned;
mod weights;

pub use answers::{Answer, Objection};
pub use evaluator::{Appraisal, Evaluator, Gains};
pub use questions::answer_question;
pub use weights::Weights;

pub use super::session::Level;

use super::rules::{Deal, Decision, HouseRule, Money, Move, Plan, PlayerId, Position, Rules, Square, TaxChoice};
use crate::dos::far::Text;

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> Text {
        match self {
            Self::Easy => text!("easy"),
            Self::Normal => text!("normal"),
            Self::Hard => text!("hard"),
        }
    }

    pub fn weights(self) -> &'static Weights {
        [&weights::EASY, &weights::NORMAL, &tuned::HARD][self as usize]
    }
}

/// What a player would do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Roll,
    Make(Move),
    Offer(Deal),
    /// Carries out a plan, which may change nothing, and ends the turn.
    Finish(Plan),
}

/// One seat's view of a position.
#[derive(Clone, Copy)]
pub struct ComputerPlayer<'a> {
    pub weights: &'a Weights,
    pub position: &'a Position,
    pub me: PlayerId,
}

impl ComputerPlayer<'_> {
    /// For a decision that is this seat's.
    pub fn intent(&self) -> Intent {
        let (position, cash) = (self.position, self.cash());
        Intent::Make(match position.decision() {
            Decision::Roll { .. } if position.player(self.me).is_in_jail() && !self.is_safer_in_jail() => match () {
                () if position.jail_cards(self.me) > 0 => Move::UseJailCard,
                () if cash >= Rules::JAIL_FINE => Move::PayFine,
                () => return Intent::Roll,
            },
            Decision::Purchase { square, .. } => self.purchase(square),
            Decision::Tax { .. } if position.worth(self.me).gross().tenth() < Rules::FLAT_INCOME_TAX => {
                Move::Tax(TaxChoice::TenPercent)
            }
            Decision::Tax { .. } => Move::Tax(TaxChoice::Flat),
            Decision::Debt(debt) if cash >= debt.amount => Move::Pay,
            Decision::Debt(debt) => {
                raise_cash::raise(position, self.me, debt.amount).map_or(Move::GoBankrupt, Move::Rearrange)
            }
            Decision::EndTurn { .. } => return self.bargain().unwrap_or_else(|| Intent::Finish(self.plan())),
            _ => return Intent::Roll,
        })
    }

    fn is_cunning(&self) -> bool {
        self.weights.advanced_tactics > 0
    }

    fn cash(&self) -> Money {
        self.position.player(self.me).cash
    }

    /// What an opponent's deed would cost to land on.
    fn toll(&self, square: Square) -> Money {
        let is_due = self.position.owner(square).is_some_and(|owner| owner != self.me);
        if is_due { self.position.average_rent(square) } else { Money::ZERO }
    }

    fn is_safer_in_jail(&self) -> bool {
        let tolls: u32 = Square::all().map(|square| self.toll(square).0 * square.landings()).sum();
        let (danger, bargains) = (tolls as i32 / 10_000, self.position.unsold().len() as i32);
        !self.position.rules().has(HouseRule::NoRentInJail) && danger > self.weights.jail_danger + bargains * 3
    }

    fn purchase(&self, square: Square) -> Move {
        let (position, price) = (self.position, square.price());
        let (value, cash) = (self.value_of(square), self.cash());
        let richest = position.opponents(self.me).map(|other| position.player(other).cash).max().unwrap_or_default();
        let wins_it_for_less = !position.rules().has(HouseRule::NoAuctions)
            && richest < (price + Money(self.weights.auction_margin as u32))
            && richest.min(price) < cash
            && self.is_cunning();
        if value < price || wins_it_for_less {
            return Move::Decline;
        }
        if cash >= price {
            return Move::Buy;
        }

        raise_cash::raise(position, self.me, price)
            .filter(|plan| plan.keeps_buildings(position))
            .map_or(Move::Decline, Move::Rearrange)
    }

    /// The most that it would bid for one of the bank's deeds.
    pub fn bid_limit(&self, square: Square) -> Money {
        self.value_of(square).min(self.cash())
    }

    /// The price at which it would as soon see a deed go to its keenest rival.
    pub fn value_of(&self, square: Square) -> Money {
        let (position, group) = (self.position, square.group().map(|group| group.squares()).unwrap_or_default());
        let keenness = |&other: &PlayerId| ((position.player(other).deeds & group).len(), position.player(other).cash);
        let Some(rival) = position.opponents(self.me).max_by_key(keenness) else { return Money::ZERO };
        let evaluator = Evaluator::new(position, self.weights);
        let (mine, theirs) = (evaluator.purchase(self.me, rival, square), evaluator.purchase(rival, self.me, square));
        let rival_cash = evaluator::dollars(position.player(rival).cash);
        let is_too_dear = |price: i32| mine.gains(price).payer < theirs.gains(price.min(rival_cash)).payee;
        let value = answers::least_price(0..=2000, is_too_dear).unwrap_or(2000) * self.weights.bidding / 100;
        Money(value.min(evaluator::dollars(self.cash() + self.spare_loans()) - self.reserve() / 2).max(0) as u32)
    }
}
