//! Answers a session's questions.

use super::answers::Answer as OfferAnswer;
use super::weights::WEIGHTS;
use super::{ComputerPlayer, Intent};
use game_night::games::monopoly::rules::{Deal, Money, Move, Position};
use game_night::games::monopoly::session::{Action, Answer, Auction, Lot, Question, QuestionKind};

/// The raise while the bidding is below twice the opening bid.
const EARLY_RAISE: Money = Money(20);
/// After that, the raise is this much for each $100 or part of it.
const RAISE_PER_HUNDRED: u32 = 5;

/// Returns a computer player's answer. It sees only the question and the position, and remembers nothing.
pub(crate) fn answer_question(question: &Question, position: &Position) -> Answer {
    let player = ComputerPlayer { weights: &WEIGHTS, position, me: question.seat };
    question.answer(player.action(&question.kind))
}

impl ComputerPlayer<'_> {
    fn action(&self, kind: &QuestionKind) -> Action {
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
            QuestionKind::Offer { deal, may_counter, .. } => self.offer_action(&deal, may_counter),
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

    fn offer_action(&self, deal: &Deal, may_counter: bool) -> Action {
        match self.answer(deal) {
            OfferAnswer::Accept => Action::Accept,
            OfferAnswer::Counter(counter) if may_counter && self.position.check_deal(&counter).is_ok() => {
                Action::Counter(counter)
            }
            OfferAnswer::Counter(_) | OfferAnswer::Refuse => Action::Refuse,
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
