//! An offer and its counter-offers. This is the only place where a deal is made.

use super::error::SessionError;
use super::offer_limits::OfferLimits;
use super::questions::{Action, Question, QuestionKind};
use super::recorded_game::RecordedGame;
use super::seats::SeatKind;
use crate::games::monopoly::rules::{Deal, Move};

pub(super) struct Negotiation {
    first_offer: Deal,
    /// The latest counter-offer, which replaces everything before it.
    counter: Option<Deal>,
}

pub(super) enum NegotiationStep {
    Countered,
    Agreed(Deal),
    Refused,
}

impl Negotiation {
    /// Opens a negotiation, or returns `None` if the offer is turned down without asking the responder.
    pub(super) fn start(
        game: &mut RecordedGame,
        limits: &mut OfferLimits,
        deal: &Deal,
    ) -> Result<Option<Self>, SessionError> {
        let [proposer, responder] = deal.players();
        game.position().check_deal(deal)?;
        if !game.is_person(proposer) {
            limits.count_offer(proposer, responder)?;
        }
        let negotiation = Self { first_offer: *deal, counter: None };
        if !negotiation.is_between_people(game) {
            // Otherwise a person could find a computer's lowest price, and then undo.
            game.forbid_undo();
        }
        if negotiation.is_unsolicited(game) && !limits.admit_offer_to_person(game.position(), deal) {
            negotiation.refuse(game);
            return Ok(None);
        }
        Ok(Some(negotiation))
    }

    /// The deal that its proposer has consented to, and that its responder must answer.
    fn deal(&self) -> &Deal {
        self.counter.as_ref().unwrap_or(&self.first_offer)
    }

    fn is_between_people(&self, game: &RecordedGame) -> bool {
        self.deal().players().into_iter().all(|seat| game.is_person(seat))
    }

    /// Whether this is a program's first offer to a person.
    fn is_unsolicited(&self, game: &RecordedGame) -> bool {
        let deal = &self.first_offer;
        self.counter.is_none() && !game.is_person(deal.proposer.player) && game.is_person(deal.responder.player)
    }

    /// Two programs stop at one counter-offer, or they could go on forever.
    fn may_counter(&self, game: &RecordedGame) -> bool {
        self.counter.is_none() || self.deal().players().into_iter().any(|seat| game.is_person(seat))
    }

    pub(super) fn question(&self, game: &RecordedGame) -> Question {
        let kind = QuestionKind::Offer {
            deal: *self.deal(),
            is_counter: self.counter.is_some(),
            may_counter: self.may_counter(game),
            may_ask_for_quiet: self.is_unsolicited(game),
        };
        Question { seat: self.deal().responder.player, kind }
    }

    /// Takes the responder's answer.
    pub(super) fn answer(
        &mut self,
        game: &mut RecordedGame,
        limits: &mut OfferLimits,
        action: &Action,
    ) -> Result<NegotiationStep, SessionError> {
        let deal = *self.deal();
        match action {
            Action::Accept => self.accept(game),
            Action::Counter(counter) if *counter == deal.reversed() => self.accept(game),
            Action::Counter(counter) if self.may_counter(game) => {
                if counter.players() != deal.reversed().players() {
                    return Err(SessionError::NotYours);
                }
                game.position().check_deal(counter)?;
                self.counter = Some(*counter);
                Ok(NegotiationStep::Countered)
            }
            Action::Refuse => Ok(self.refuse(game)),
            Action::RefuseAndAskForQuiet if self.is_unsolicited(game) => {
                limits.ask_for_quiet(game.position(), deal.responder.player);
                Ok(self.refuse(game))
            }
            _ => Err(SessionError::NotAnAnswer),
        }
    }

    fn accept(&self, game: &mut RecordedGame) -> Result<NegotiationStep, SessionError> {
        let deal = *self.deal();
        if self.is_between_people(game) {
            game.apply(deal.responder.player, &Move::Trade(deal))?;
        } else {
            game.apply_final(&Move::Trade(deal))?;
        }
        Ok(NegotiationStep::Agreed(deal))
    }

    /// A computer has no memory but the position, so its refused offer is recorded there.
    fn refuse(&self, game: &mut RecordedGame) -> NegotiationStep {
        if game.seat_kind(self.first_offer.proposer.player) == SeatKind::Computer {
            game.apply_final(&Move::Refuse(self.first_offer)).expect("both players are still in the game");
        }
        NegotiationStep::Refused
    }
}
