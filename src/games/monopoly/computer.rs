//! The computer players. They are given only a [`Position`], so they cannot see the
//! next roll or the order of a deck, and cannot tell a person from another computer.
//!
//! docs/computer-players.md explains how they decide. Amounts that can be negative
//! are `i32` dollars, and all arithmetic is in integers.

mod answers;
mod building;
mod buying;
mod candidates;
mod character;
mod estate;
mod evaluator;
mod offers;
mod questions;
pub mod raise_cash;
mod tuned;
mod weights;

pub use answers::{Answer, Objection};
pub use character::Character;
pub use evaluator::{Appraisal, Evaluator, Gains, winning_chances};
pub use questions::answer_question;
pub use weights::Weights;

pub use super::session::Level;

use super::rules::{
    Deal, Decision, HouseRule, Money, Move, Plan, PlayerId, Position, Rules, Square, Squares, TaxChoice,
};
use crate::dos::far::Text;

/// Amounts above this count as this much, so that no calculation overflows.
const MAX_DOLLARS: u32 = 50_000;
/// Each deed that the bank still has makes leaving jail worth this many more dollars of rent a roll.
const RENT_RISKED_PER_UNSOLD_DEED: i32 = 3;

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
        match self {
            Self::Easy => &weights::EASY,
            Self::Normal => &weights::NORMAL,
            Self::Hard => &tuned::HARD,
        }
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

/// Makes the decisions of one seat. It keeps no state of its own.
#[derive(Clone, Copy)]
pub struct ComputerPlayer<'a> {
    pub weights: &'a Weights,
    pub position: &'a Position,
    pub me: PlayerId,
}

impl ComputerPlayer<'_> {
    /// Returns what it does about the position's decision, which must be this seat's.
    pub fn intent(&self) -> Intent {
        match self.position.decision() {
            Decision::Roll { .. } => self.way_out_of_jail().map_or(Intent::Roll, Intent::Make),
            Decision::Purchase { square, .. } => Intent::Make(self.decide_purchase(square)),
            Decision::Tax { .. } => Intent::Make(Move::Tax(self.cheaper_tax())),
            Decision::Debt(debt) => Intent::Make(self.decide_debt(debt.amount)),
            Decision::EndTurn { .. } => self.find_offer().unwrap_or_else(|| Intent::Finish(self.plan())),
            _ => Intent::Roll,
        }
    }

    fn has_advanced_tactics(&self) -> bool {
        self.weights.advanced_tactics > 0
    }

    fn cash(&self) -> Money {
        self.position.player(self.me).cash
    }

    fn deeds(&self) -> Squares {
        self.position.player(self.me).deeds
    }

    /// Returns the rent that it would pay for landing on a square.
    fn rent_due(&self, square: Square) -> Money {
        match self.position.owner(square) {
            Some(owner) if owner != self.me => self.position.average_rent(square),
            _ => Money::ZERO,
        }
    }

    /// Returns the move that gets it out of jail before rolling, if it wants to leave and can.
    fn way_out_of_jail(&self) -> Option<Move> {
        if !self.position.player(self.me).is_in_jail() || self.is_safer_in_jail() {
            None
        } else if self.position.jail_cards(self.me) > 0 {
            Some(Move::UseJailCard)
        } else if self.cash() >= Rules::JAIL_FINE {
            Some(Move::PayFine)
        } else {
            None
        }
    }

    fn is_safer_in_jail(&self) -> bool {
        if self.position.rules().has(HouseRule::NoRentInJail) {
            return false;
        }
        let total_rent: u32 = Square::all().map(|square| self.rent_due(square).0 * square.landings()).sum();
        let rent_per_roll = (total_rent / Square::SAMPLE_ROLLS) as i32;
        let unsold = self.position.unsold().len() as i32;
        rent_per_roll > self.weights.jail_danger + unsold * RENT_RISKED_PER_UNSOLD_DEED
    }

    fn cheaper_tax(&self) -> TaxChoice {
        let ten_percent = self.position.worth(self.me).gross().tenth();
        if ten_percent < Rules::FLAT_INCOME_TAX { TaxChoice::TenPercent } else { TaxChoice::Flat }
    }

    fn decide_debt(&self, amount: Money) -> Move {
        if self.cash() >= amount {
            return Move::Pay;
        }
        raise_cash::raise(self.position, self.me, amount).map_or(Move::GoBankrupt, Move::Rearrange)
    }
}

/// Converts an amount for signed arithmetic.
fn dollars(amount: Money) -> i32 {
    amount.0.min(MAX_DOLLARS) as i32
}

/// Converts back to money. A negative amount becomes zero.
fn money(dollars: i32) -> Money {
    Money(dollars.max(0).unsigned_abs())
}
