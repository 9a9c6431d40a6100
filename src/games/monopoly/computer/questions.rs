//! Answers a session's questions. The screens and the arena both play a computer's seat through this.

use super::{Answer as OfferAnswer, ComputerPlayer, Idea, Intent, Strategy};
use crate::games::monopoly::rules::{Deal, Money, Move};
use crate::games::monopoly::session::{Action, Answer, Auction, Lot, Question, QuestionKind, View};

/// The raise while the bidding is below twice the opening bid.
const EARLY_RAISE: Money = Money(20);
/// After that, the raise is this much for each $100 or part of it.
const RAISE_PER_HUNDRED: u32 = 5;

/// Returns the answer of the computer player whose view this is. It remembers nothing.
pub fn answer_question(question: &Question, view: View, strategy: &Strategy) -> Answer {
    question.answer(ComputerPlayer::new(view, strategy).action(&question.kind))
}

impl ComputerPlayer<'_> {
    /// Returns what it does when it is asked this.
    pub fn action(&self, kind: &QuestionKind) -> Action {
        match *kind {
            QuestionKind::OpeningRoll | QuestionKind::UtilityRoll => Action::Roll,
            QuestionKind::DrawCard => Action::DrawCard,
            QuestionKind::Roll
            | QuestionKind::Purchase(_)
            | QuestionKind::Tax
            | QuestionKind::Debt(_)
            | QuestionKind::EndTurn => self.turn_action(),
            QuestionKind::StartAuction(_) => Action::StartAuction,
            QuestionKind::Bid { auction, min_bid, .. } => {
                self.next_bid(&auction, min_bid).map_or(Action::Pass, Action::Bid)
            }
            // It is asked these only if it takes over a seat while people are bidding aloud.
            QuestionKind::AuctionResult(_) => Action::BidInTurn,
            QuestionKind::ConfirmBid { .. } => Action::Refuse,
            QuestionKind::Shortage(building) => {
                Action::WantBuildings(self.plan().buildings_needed(self.position, building))
            }
            QuestionKind::PlaceBuilding { building, sites } => {
                let planned =
                    self.building_bid(building).map(|(street, _)| street).filter(|&street| sites.contains(street));
                Action::PlaceBuilding(planned.or(sites.first()).expect("the winner of a building has a site for it"))
            }
            QuestionKind::Offer { deal, is_counter: false, .. } if let Some(fairer) = self.fairer_deal(&deal) => {
                Action::Counter(fairer)
            }
            QuestionKind::Offer { deal, is_own_idea, may_counter, .. } => {
                self.offer_action(&deal, if is_own_idea { Idea::Mine } else { Idea::Theirs }, may_counter)
            }
            QuestionKind::BuildOutOfTurn => Action::Rearrange(self.plan()),
            QuestionKind::AgreeToEnd => Action::Accept,
        }
    }

    fn turn_action(&self) -> Action {
        match self.intent() {
            Intent::Roll => Action::Roll,
            Intent::Make(Move::PayFine) => Action::PayFine,
            Intent::Make(Move::UseJailCard) => Action::UseJailCard,
            Intent::Make(Move::Buy) => Action::Buy,
            Intent::Make(Move::Decline) => Action::Decline,
            Intent::Make(Move::Tax(choice)) => Action::PayTax(choice),
            Intent::Make(Move::Pay) => Action::PayDebt,
            Intent::Make(Move::GoBankrupt) => Action::GoBankrupt,
            Intent::Make(Move::Rearrange(plan)) => Action::Rearrange(plan),
            Intent::Make(_) => unreachable!("a computer player intends no other move"),
            Intent::Offer(deal) => Action::Offer(deal),
            Intent::Finish(plan) => Action::RearrangeAndEndTurn(plan),
        }
    }

    fn offer_action(&self, deal: &Deal, idea: Idea, may_counter: bool) -> Action {
        match self.answer(deal, idea) {
            OfferAnswer::Accept => self.better_offer(deal).map_or(Action::Accept, Action::Offer),
            OfferAnswer::Counter(counter) if may_counter => Action::Counter(counter),
            OfferAnswer::Counter(_) | OfferAnswer::Refuse(_) => Action::Refuse,
        }
    }

    /// Returns the most that it would pay for a lot.
    pub fn auction_limit(&self, lot: Lot) -> Money {
        match lot {
            Lot::Deed(square) => self.bid_limit(square),
            Lot::Building(building) => self.building_bid(building).map_or(Money::ZERO, |(_, limit)| limit),
        }
    }

    /// Returns its next bid, or `None` to pass. It reaches a serious price quickly, without showing its limit.
    fn next_bid(&self, auction: &Auction, min_bid: Money) -> Option<Money> {
        let (min_bid, opening, limit) = match auction.lot {
            Lot::Deed(square) => (min_bid, square.mortgage_value(), self.bid_limit(square)),
            Lot::Building(building) => {
                // The bid must cover the cost on the street where it wants the building.
                let (street, limit) = self.building_bid(building)?;
                let min_bid = min_bid.max(street.house_cost());
                (min_bid, min_bid, limit)
            }
        };
        if limit < min_bid {
            return None;
        }
        let highest = auction.highest.map_or(Money::ZERO, |bid| bid.price);
        let raise = if highest < opening * 2 { EARLY_RAISE } else { Money((highest.0 / 100 + 1) * RAISE_PER_HUNDRED) };
        let richest = self.position.opponents(self.me).map(|other| self.position.player(other).cash).max();
        let unbeatable = richest.unwrap_or_default() + Money(1);
        Some(opening.max(highest + raise).min(limit).min(unbeatable).max(min_bid))
    }
}
