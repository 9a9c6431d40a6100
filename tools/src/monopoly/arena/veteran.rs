//! The `hard` level of the first release, frozen as a baseline. Nobody tunes it, and it shares no code with the
//! game's own players, so that a change to them cannot move it.
//!
//! Amounts that can be negative are `i32` dollars, and all arithmetic is in integers.

mod answers;
mod building;
mod buying;
mod candidates;
mod estate;
mod evaluator;
mod offers;
mod questions;
mod raise_cash;
mod weights;

use evaluator::{Appraisal, Evaluator, Gains};
use game_night::games::monopoly::rules::{
    Deal, Decision, HouseRule, Money, Move, Plan, PlayerId, Position, Rules, Square, Squares, TaxChoice,
};
use game_night::games::monopoly::session::{Action, Answer, Question, Session};
use weights::Weights;

/// Amounts above this count as this much, so that no calculation overflows.
const MAX_DOLLARS: u32 = 50_000;
/// Each deed that the bank still has makes leaving jail worth this many more dollars of rent a roll.
const RENT_RISKED_PER_UNSOLD_DEED: i32 = 3;

/// What a player would do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intent {
    Roll,
    Make(Move),
    Offer(Deal),
    /// Carries out a plan, which may change nothing, and ends the turn.
    Finish(Plan),
}

/// Makes the decisions of one seat. It keeps no state of its own.
#[derive(Clone, Copy)]
struct ComputerPlayer<'a> {
    weights: &'a Weights,
    position: &'a Position,
    me: PlayerId,
}

impl ComputerPlayer<'_> {
    /// Returns what it does about the position's decision, which must be this seat's.
    fn intent(&self) -> Intent {
        match self.position.decision() {
            Decision::Roll { .. } => self.way_out_of_jail().map_or(Intent::Roll, Intent::Make),
            Decision::Purchase { square, .. } => Intent::Make(self.decide_purchase(square)),
            Decision::Tax { .. } => Intent::Make(Move::Tax(self.cheaper_tax())),
            Decision::Debt(debt) => Intent::Make(self.decide_debt(debt.amount)),
            Decision::EndTurn { .. } => self.find_offer().unwrap_or_else(|| Intent::Finish(self.plan())),
            _ => Intent::Roll,
        }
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

/// Returns its answer. It does not count its offers, so its turn ends when the session would allow no more.
pub(super) fn answer(question: &Question, session: &Session) -> Answer {
    let position = session.position();
    let me = question.seat;
    let answer = questions::answer_question(question, position);
    match answer.action {
        Action::Offer(deal) if session.offers_left(me, deal.responder.player) == 0 => {
            let plan = ComputerPlayer { weights: &weights::WEIGHTS, position, me }.plan();
            question.answer(Action::RearrangeAndEndTurn(plan))
        }
        _ => answer,
    }
}
