//! The computer players. They are given only a [`View`], so they cannot see the next roll or the order of a deck.
//!
//! docs/computer-players.md explains how they decide. Amounts that can be negative
//! are `i32` dollars, and all arithmetic is in integers.

mod answers;
pub mod bargaining;
mod building;
mod buying;
mod candidates;
mod chances;
mod character;
mod estate;
mod evaluator;
pub mod inputs;
mod last_sale;
mod motives;
pub mod network;
mod offers;
mod questions;
pub mod raise_cash;
mod remarks;
mod strategy;
#[rustfmt::skip]
mod trained;

pub use answers::{Answer, Idea, Objection};
pub use chances::winning_chances;
pub use character::Character;
pub use evaluator::{Evaluator, Gains, WIN};
pub use motives::Motive;
pub use questions::answer_question;
pub use strategy::Strategy;

pub use super::session::Level;

use super::rules::{
    Deal, Debt, Decision, HouseRule, Money, Move, Plan, PlayerId, Position, Rules, Square, Squares, TaxChoice,
};
use super::session::View;
use crate::dos::far::Text;

/// Amounts above this count as this much, so that no calculation overflows.
const MAX_DOLLARS: u32 = 50_000;
/// Each deed that the bank still has makes leaving jail worth this many more dollars of rent a roll.
const RENT_RISKED_PER_UNSOLD_DEED: i32 = 3;

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub fn name(self) -> Text {
        match self {
            // Translators: this and the next two are how well a computer plays, in at most 7 columns.
            Self::Easy => text!("easy"),
            Self::Normal => text!("normal"),
            Self::Hard => text!("hard"),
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

static ADVISER: Strategy = Strategy::ADVISER;

/// Makes the decisions of one seat. It keeps no state of its own.
#[derive(Clone, Copy)]
pub struct ComputerPlayer<'a> {
    strategy: &'a Strategy<'a>,
    view: View<'a>,
    position: &'a Position,
    me: PlayerId,
}

impl<'a> ComputerPlayer<'a> {
    pub fn new(view: View<'a>, strategy: &'a Strategy<'a>) -> Self {
        Self { strategy, view, position: view.position, me: view.seat }
    }

    /// Returns the player who gives a person hints. It suggests only the deals that it would offer to a person.
    pub fn adviser(view: View<'a>) -> Self {
        Self::new(View { people: view.position.opponents(view.seat).collect(), ..view }, &ADVISER)
    }

    pub fn evaluator(&self) -> Evaluator<'a> {
        Evaluator::new(self.position, self.strategy.network)
    }

    /// Returns what it does about the position's decision, which must be this seat's.
    pub fn intent(&self) -> Intent {
        match self.position.decision() {
            Decision::Roll { .. } => self.way_out_of_jail().map_or(Intent::Roll, Intent::Make),
            Decision::Purchase { square, .. } => Intent::Make(self.decide_purchase(square)),
            Decision::Tax { .. } => Intent::Make(Move::Tax(self.cheaper_tax())),
            Decision::Debt(debt) => self.decide_debt(debt),
            Decision::EndTurn { .. } => self.find_offer().map_or_else(|| Intent::Finish(self.plan()), Intent::Offer),
            _ => Intent::Roll,
        }
    }

    fn cash(&self) -> Money {
        self.position.player(self.me).cash
    }

    fn deeds(&self) -> Squares {
        self.position.player(self.me).deeds
    }

    fn is_duel(&self) -> bool {
        self.position.solvent_players().count() == 2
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

    pub fn is_safer_in_jail(&self) -> bool {
        if self.position.rules().has(HouseRule::NoRentInJail) {
            return false;
        }
        let total_rent: u32 = Square::all().map(|square| self.rent_due(square).0 * square.landings()).sum();
        let rent_per_roll = (total_rent / Square::SAMPLE_ROLLS) as i32;
        let unsold = self.position.unsold().len() as i32;
        rent_per_roll > self.strategy.jail_danger + unsold * RENT_RISKED_PER_UNSOLD_DEED
    }

    fn cheaper_tax(&self) -> TaxChoice {
        let ten_percent = self.position.worth(self.me).gross().tenth();
        if ten_percent < Rules::FLAT_INCOME_TAX { TaxChoice::TenPercent } else { TaxChoice::Flat }
    }

    fn decide_debt(&self, debt: Debt) -> Intent {
        if self.cash() >= debt.amount {
            return Intent::Make(Move::Pay);
        }
        match raise_cash::raise(self.position, self.me, debt.amount) {
            Some(plan) => Intent::Make(Move::Rearrange(plan)),
            None => self.find_last_sale(debt).map_or(Intent::Make(Move::GoBankrupt), Intent::Offer),
        }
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
