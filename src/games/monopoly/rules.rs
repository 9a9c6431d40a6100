//! The rules of Monopoly, as a plain value and one function.
//!
//! A [`Position`] holds only what the players can see. [`Position::decision`]
//! says who must decide what. [`Position::apply`] takes a [`Move`], and either
//! changes the position and reports [`Event`]s, or returns an [`IllegalMove`] and
//! changes nothing. Dice and cards enter as moves, so nothing here is random.
//!
//! ```
//! use game_night::games::monopoly::rules::{Decision, Dice, IllegalMove, Money, Move, Position, Rules};
//!
//! let mut position = Position::new(Rules::TURBO, 2);
//! let player = position.turn();
//! let mut events = Vec::new();
//!
//! position.apply(&Move::Roll(Dice::try_from([1, 2])?), &mut |event| events.push(event))?;
//! let Decision::Purchase { square, .. } = position.decision() else { panic!("it is for sale") };
//! assert_eq!(square.to_string(), "Baltic Avenue");
//! assert_eq!(position.check_move(&Move::EndTurn), Err(IllegalMove::NotNow));
//!
//! position.apply(&Move::Buy, &mut |event| events.push(event))?;
//! assert_eq!(position.owner(square), Some(player));
//! assert_eq!(position.player(player).cash, Money(1440));
//! assert_eq!(events.len(), 3); // Rolled, moved and paid.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To add a move, give it a variant of [`Move`] and an arm in `Position::make_move`.
//! It must check everything before it changes anything, because nothing is rolled back.

#[macro_use]
mod set_traits;

mod board;
mod buildings;
mod cards;
mod deal;
mod debts;
mod estate;
mod event;
mod illegal_move;
mod money;
mod moves;
mod options;
mod out_of_range;
mod plan;
mod player;
mod position;
mod purchase;
mod rejected_offers;
mod shortage;
mod square;
mod square_sets;
pub(super) mod town;
mod trade;
mod turn;
mod turn_order;
mod validity;

pub use board::{Deed, Group, SquareKind};
pub use buildings::{Building, HOTEL};
pub use cards::{Card, CardEffect, Deck};
pub use deal::{Deal, Offer, Side};
pub use estate::Holding;
pub use event::{Event, JailCause, Party, Reason};
pub use illegal_move::IllegalMove;
pub use money::Money;
pub use moves::{Decision, Dice, Move, TaxChoice};
pub use options::{HouseRule, Rules};
pub use out_of_range::OutOfRange;
pub use plan::Plan;
pub use player::{MAX_PLAYERS, Player, PlayerId, Seats};
pub use position::{Debt, Position, Worth};
pub use rejected_offers::{MAX_REJECTED_OFFERS, RejectedOffer};
pub use square::Square;
pub use square_sets::{SquareMap, Squares};
pub use turn_order::Ending;
pub use validity::Validity;
pub(crate) use validity::require;

/// The callback that a move reports its events to.
type Report<'a> = &'a mut dyn FnMut(Event);

impl Position {
    /// Makes a move, and then everything that follows from it without a decision, such as paying rent.
    pub fn apply(&mut self, chosen: &Move, report: Report) -> Result<(), IllegalMove> {
        let decision = self.decision();
        let round = self.round;
        if matches!(chosen, Move::Buy | Move::Sold { .. } | Move::Trade(_) | Move::GoBankrupt) {
            self.make_move_with_deeds(chosen, decision, report)?;
        } else {
            self.make_move(chosen, decision, report)?;
        }

        // A mortgage that was just received can be paid off with no more interest, until any other kind of move.
        match chosen {
            Move::Unmortgage(_) | Move::Trade(_) | Move::GoBankrupt | Move::Rearrange(_) | Move::TimeUp => {
                self.interest_paid = self.interest_paid & self.mortgaged;
            }
            _ => self.interest_paid = Squares::NONE,
        }

        // An open debt stays open until the debtor chooses to pay, even once there is enough cash.
        let closes_debt = matches!(chosen, Move::Pay | Move::Forgive | Move::GoBankrupt);
        if closes_debt || !matches!(decision, Decision::Debt(_)) {
            self.settle(report);
        }
        if self.round != round {
            report(Event::RoundBegan(self.round));
        }
        Ok(())
    }

    /// Makes a move that can give a player deeds, and reports the markers for a deal and for each completed group.
    fn make_move_with_deeds(&mut self, chosen: &Move, decision: Decision, report: Report) -> Result<(), IllegalMove> {
        // It waits for the deal's first event, because an illegal move must report nothing.
        let mut deal_marker = match chosen {
            Move::Trade(deal) => {
                Some(Event::Traded { proposer: deal.proposer.player, responder: deal.responder.player })
            }
            _ => None,
        };
        let mut received = Squares::NONE;
        self.make_move(chosen, decision, &mut |event| {
            match event {
                Event::DeedsPassed { deeds, .. } => received |= deeds,
                Event::Paid { reason: Reason::Purchase(deed) | Reason::Auction(deed), .. } => received.insert(deed),
                _ => {}
            }
            if let Some(marker) = deal_marker.take() {
                report(marker);
            }
            report(event);
        })?;
        for group in Group::STREETS.into_iter().filter(|group| group.squares().intersects(received)) {
            if let Some(player) = self.group_owner(group) {
                report(Event::CompletedGroup { player, group });
            }
        }
        Ok(())
    }

    /// Checks whether a move is legal, without making it.
    #[inline(never)] // Holds a copy of the position.
    pub fn check_move(&self, chosen: &Move) -> Result<(), IllegalMove> {
        self.clone().apply(chosen, &mut |_| {})
    }

    fn make_move(&mut self, chosen: &Move, decision: Decision, report: Report) -> Result<(), IllegalMove> {
        match (*chosen, decision) {
            (_, Decision::Over { .. }) => return Err(IllegalMove::GameOver),

            (Move::Roll(dice), Decision::Roll { .. }) => self.roll(dice, report),
            (Move::Roll(dice), Decision::UtilityRoll { .. }) => self.roll_for_utility(dice, report),
            (Move::Roll(dice), Decision::OpeningRoll { .. }) => self.roll_to_open(dice, report),
            (Move::PayFine, Decision::Roll { .. }) => self.pay_fine(report)?,
            (Move::UseJailCard, Decision::Roll { .. }) => self.use_jail_card(report)?,
            (Move::Draw(card), Decision::Draw { deck, .. }) if card.deck() == deck => self.draw(card, report)?,
            (Move::Tax(choice), Decision::Tax { .. }) => self.choose_tax(choice),
            (Move::EndTurn, Decision::EndTurn { .. }) => self.pass_turn(),

            (Move::Buy, Decision::Purchase { square, .. }) => self.buy(square, report)?,
            (Move::Decline, Decision::Purchase { square, .. }) => self.decline(square, report),
            (Move::Sold { buyer, price }, Decision::Auction { square }) => {
                self.sell_at_auction(square, buyer, price, report)?;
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

            // These check for themselves whether they are allowed now.
            (Move::Build { street, count }, _) => self.build(street, count, report)?,
            (Move::WinBuilding { street, price }, _) => self.win_building(street, price, report)?,
            (Move::Sell { street, count }, _) => self.sell(street, count, report)?,
            (Move::SellGroup(street), _) => self.sell_group(street, report)?,
            (Move::Mortgage(square), _) => self.mortgage(square, report)?,
            (Move::Unmortgage(square), _) => self.unmortgage(square, report)?,
            (Move::Rearrange(plan), _) => self.rearrange(&plan, report)?,
            (Move::Trade(deal), _) => self.trade(&deal, report)?,
            (Move::Refuse(deal), _) => self.record_rejection(&deal)?,

            _ => return Err(IllegalMove::NotNow),
        }
        Ok(())
    }
}
