//! The rules of Monopoly, as a plain value and one function.
//!
//! A [`Position`] holds only what the players can see. [`Position::apply`] takes
//! a [`Move`], and either changes the position and reports [`Event`]s, or gives a
//! [`IllegalMove`] and changes nothing. Dice and cards enter as moves like any other.
//! [`Position::decision`] always says who must decide what.
//!
//! Each move checks everything first and only then acts, so that none needs undoing.

mod auction;
mod board;
mod cards;
mod deal;
mod debts;
mod estate;
mod event;
mod illegal_move;
mod legality;
mod money;
mod moves;
mod options;
mod out_of_range;
mod plan;
mod player;
mod position;
mod rejected_offers;
mod square;
mod trade;
mod turn;
mod turn_order;

pub use auction::{Auction, Building};
pub use board::{Deed, Group, SquareKind};
pub use cards::{Card, CardEffect, Deck};
pub use deal::{Deal, Offer, Side};
pub use estate::{HOTEL, Holding};
pub use event::{Event, JailCause, Party, Reason};
pub use illegal_move::IllegalMove;
pub use legality::InvalidPosition;
pub use money::Money;
pub use moves::{Decision, Dice, Move, TaxChoice};
pub use options::{HouseRule, Rules};
pub use out_of_range::OutOfRange;
pub use plan::Plan;
pub use player::{MAX_PLAYERS, Player, PlayerId, Seats};
pub use position::{Debt, Position, Worth};
pub use rejected_offers::{MAX_REJECTED_OFFERS, RejectedOffer};
pub use square::{Square, Squares};
pub use turn_order::Ending;

/// Where a move reports what happens.
type Report<'a> = &'a mut dyn FnMut(Event);

impl Position {
    pub fn apply(&mut self, chosen: &Move, report: Report) -> Result<(), IllegalMove> {
        let decision = self.decision();
        match (*chosen, decision) {
            (_, Decision::Over { .. }) => return Err(IllegalMove::GameOver),

            (Move::Roll(dice), Decision::Roll { .. }) => self.roll(dice, report),
            (Move::Roll(dice), Decision::UtilityRoll { .. }) => self.throw_for_utility(dice, report),
            (Move::Roll(dice), Decision::OpeningRoll { .. }) => self.roll_to_open(dice, report),
            (Move::PayFine, Decision::Roll { .. }) => self.pay_fine(report)?,
            (Move::UseJailCard, Decision::Roll { .. }) => self.use_jail_card(report)?,
            (Move::Draw(card), Decision::Draw { deck, .. }) if card.deck() == deck => self.draw(card, report)?,
            (Move::Tax(choice), Decision::Tax { .. }) => self.choose_tax(choice),
            (Move::EndTurn, Decision::EndTurn { .. }) => self.pass_turn(),

            (Move::Buy, Decision::Purchase { square, .. }) => self.buy(square, report)?,
            (Move::Decline, Decision::Purchase { square, .. }) => self.decline(square, report),
            (Move::Sold { buyer, price }, Decision::Auction { square }) => {
                self.sell_at_auction(square, buyer, price, report)?
            }
            (Move::Unsold, Decision::Auction { square }) => self.leave_unsold(square, report),

            (Move::Pay, Decision::Debt(debt)) => self.pay_debt(debt, report)?,
            (Move::Forgive, Decision::Debt(debt)) => self.forgive(debt, report)?,
            (Move::GoBankrupt, Decision::Debt(debt)) => self.go_bankrupt(debt, report),
            (Move::Resign(player), Decision::Roll { .. } | Decision::EndTurn { .. }) => self.resign(player, report)?,
            (Move::TimeUp, _) if !self.time_is_up => {
                self.time_is_up = true;
                report(Event::TimeUp);
            }

            (Move::Build { street, count }, _) => self.build(street, count, report)?,
            (Move::WinBuilding { street, price }, _) => self.win_piece(street, price, report)?,
            (Move::Sell { street, count }, _) => self.sell(street, count, report)?,
            (Move::SellGroup(street), _) => self.sell_group(street, report)?,
            (Move::Mortgage(square), _) => self.mortgage(square, report)?,
            (Move::Unmortgage(square), _) => self.unmortgage(square, report)?,
            (Move::Rearrange(plan), _) => self.rearrange(&plan, report)?,
            (Move::Trade(deal), _) => self.trade(&deal, report)?,
            (Move::Refuse(deal), _) => self.note_refusal(&deal)?,

            _ => return Err(IllegalMove::NotNow),
        }
        match chosen {
            // These keep or set the chance to lift a mortgage with no more interest.
            Move::Unmortgage(_) | Move::Trade(_) | Move::GoBankrupt | Move::Rearrange(_) | Move::TimeUp => {
                self.interest_paid &= self.mortgaged
            }
            _ => self.interest_paid = Squares::NONE,
        }
        // An open debt stays open until it is paid, even once cash covers it.
        let debt_stays =
            matches!(decision, Decision::Debt(_)) && !matches!(chosen, Move::Pay | Move::Forgive | Move::GoBankrupt);
        if !debt_stays {
            self.settle(report);
        }
        Ok(())
    }

    /// Whether a move could be made, without making it.
    #[inline(never)] // Or every caller's frame would hold a position.
    pub fn check_move(&self, chosen: &Move) -> Result<(), IllegalMove> {
        self.clone().apply(chosen, &mut |_| {})
    }
}
