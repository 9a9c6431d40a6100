//! An offer and its counter-offers. This is the only place where a deal is made.

use serde::{Deserialize, Serialize};

use super::error::SessionError;
use super::manners::{QUIET_ROUNDS, ROUNDS_BETWEEN_OFFERS};
use super::offer_limits::OfferLimits;
use super::questions::{Action, Question, QuestionKind};
use super::recorded_game::RecordedGame;
use super::seats::SeatKind;
use crate::games::monopoly::rules::{Deal, Move, Position};

/// How a negotiation begins.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Opening {
    Offer,
    /// "What would you take for this?" The responder is shown the deeds at the price that is
    /// worst for them. Whatever they answer, the proposer has the last word.
    PriceQuestion,
    /// A computer is about to accept this deal from another, and first offers its deeds to a person.
    BetterOffer(Deal),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Negotiation {
    opening: Opening,
    first_offer: Deal,
    /// The latest counter-offer, which replaces everything before it.
    counter: Option<Deal>,
}

pub(super) enum NegotiationStep {
    /// There is another question.
    Countered,
    Agreed(Deal),
    Refused,
}

impl Negotiation {
    /// Opens a negotiation, or returns `None` if the offer is turned down without asking the responder.
    pub(super) fn start(
        game: &mut RecordedGame,
        limits: &mut OfferLimits,
        opening: Opening,
        deal: &Deal,
    ) -> Result<Option<Self>, SessionError> {
        let [proposer, responder] = deal.players();
        let first_offer = match opening {
            Opening::Offer | Opening::BetterOffer(_) => *deal,
            Opening::PriceQuestion => {
                game.position().check_deal_parties(deal)?;
                deal.with_price(*game.position().payable_prices(deal).start())
            }
        };
        game.position().check_deal(&first_offer)?;
        if !game.is_person(proposer) {
            limits.count_offer(proposer, responder)?;
        }
        let negotiation = Self { opening, first_offer, counter: None };
        if !negotiation.is_between_people(game) {
            // Otherwise a person could find a computer's lowest price, and then undo.
            game.forbid_undo();
        }
        if game.keeps_manners(proposer, responder) {
            let round = game.position().round();
            let manners = game.manners_mut();
            if !manners.may_approach(responder, round) || !manners.may_suggest(deal) {
                return Ok(None);
            }
            manners.pause_offers(responder, round, ROUNDS_BETWEEN_OFFERS);
        }
        Ok(Some(negotiation))
    }

    pub(super) fn is_possible(&self, position: &Position) -> bool {
        let deals = [Some(&self.first_offer), self.counter.as_ref(), self.rival_offer()];
        deals.into_iter().flatten().all(|deal| position.check_deal(deal).is_ok())
    }

    pub(super) fn rival_offer(&self) -> Option<&Deal> {
        match &self.opening {
            Opening::BetterOffer(rival_offer) => Some(rival_offer),
            Opening::Offer | Opening::PriceQuestion => None,
        }
    }

    /// The deal that its responder must answer.
    fn deal(&self) -> &Deal {
        self.counter.as_ref().unwrap_or(&self.first_offer)
    }

    fn is_between_people(&self, game: &RecordedGame) -> bool {
        self.deal().players().into_iter().all(|seat| game.is_person(seat))
    }

    /// Whether this is a program's first offer to a person.
    fn is_unsolicited(&self, game: &RecordedGame) -> bool {
        let [proposer, responder] = self.first_offer.players();
        self.counter.is_none() && game.keeps_manners(proposer, responder)
    }

    /// Returns whether a person has answered a program's offer by wanting no offers, or none for those deeds.
    pub(super) fn is_unwanted(&self, game: &RecordedGame) -> bool {
        let manners = game.game().manners();
        let deal = &self.first_offer;
        self.is_unsolicited(game) && !(manners.wants_offers(deal.responder.player) && manners.may_suggest(deal))
    }

    /// Two programs stop at one counter-offer, or they could go on forever.
    fn may_counter(&self, game: &RecordedGame) -> bool {
        self.counter.is_none() || self.deal().players().into_iter().any(|seat| game.is_person(seat))
    }

    pub(super) fn question(&self, game: &RecordedGame) -> Question {
        let deal = *self.deal();
        let kind = QuestionKind::Offer {
            deal,
            is_counter: self.counter.is_some(),
            is_own_idea: deal.reversed().with_price(0) == self.first_offer.with_price(0),
            may_counter: self.may_counter(game),
            may_ask_for_quiet: self.is_unsolicited(game),
        };
        Question { seat: deal.responder.player, kind }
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
                game.manners_mut().record_counter_offer(deal.responder.player);
                self.counter = Some(*counter);
                Ok(NegotiationStep::Countered)
            }
            Action::Offer(sale) if self.may_seek_better_offer(game, sale) => {
                let Some(next) = Self::start(game, limits, Opening::BetterOffer(deal), sale)? else {
                    return Ok(self.refuse(game));
                };
                // If the person does not buy, the two computers start again.
                limits.take_back_offer(self.first_offer.proposer.player, self.first_offer.responder.player);
                *self = next;
                Ok(NegotiationStep::Countered)
            }
            Action::Refuse => Ok(self.refuse(game)),
            Action::RefuseAndAskForQuiet if self.is_unsolicited(game) => {
                let round = game.position().round();
                game.manners_mut().pause_offers(deal.responder.player, round, QUIET_ROUNDS);
                Ok(self.refuse(game))
            }
            _ => Err(SessionError::NotAnAnswer),
        }
    }

    /// Returns whether the responder may put another program's offer aside, to make this one to a person.
    fn may_seek_better_offer(&self, game: &RecordedGame, sale: &Deal) -> bool {
        let [rival, seller] = self.deal().players();
        sale.proposer.player == seller
            && game.position().is_playing(sale.responder.player)
            && game.keeps_manners(seller, sale.responder.player)
            && !game.keeps_manners(seller, rival)
    }

    /// Returns whether the proposer is asked once more when the first offer is accepted.
    fn has_last_word(&self, game: &RecordedGame) -> bool {
        let [proposer, responder] = self.first_offer.players();
        let may_seek_better_offer = game.seat_kind(proposer) == SeatKind::Computer
            && !self.first_offer.proposer.deeds.is_empty()
            && !game.keeps_manners(proposer, responder)
            && game.position().opponents(proposer).any(|other| game.keeps_manners(proposer, other));
        may_seek_better_offer || matches!(self.opening, Opening::PriceQuestion)
    }

    fn accept(&mut self, game: &mut RecordedGame) -> Result<NegotiationStep, SessionError> {
        let deal = *self.deal();
        if self.counter.is_none() && self.has_last_word(game) {
            self.counter = Some(deal.reversed());
            return Ok(NegotiationStep::Countered);
        }
        if self.is_between_people(game) {
            game.apply(deal.responder.player, &Move::Trade(deal))?;
        } else {
            game.apply_final(&Move::Trade(deal))?;
            game.manners_mut().record_deal(self.first_offer.responder.player);
        }
        Ok(NegotiationStep::Agreed(deal))
    }

    /// A computer has no memory of its own, so the game records what came of its offer.
    fn refuse(&self, game: &mut RecordedGame) -> NegotiationStep {
        let [proposer, responder] = self.first_offer.players();
        if game.seat_kind(proposer) != SeatKind::Computer {
            return NegotiationStep::Refused;
        }
        if game.keeps_manners(proposer, responder) {
            game.manners_mut().record_refusal_by_person(&self.first_offer);
        } else if matches!(self.opening, Opening::PriceQuestion) {
            game.manners_mut().record_failure(responder);
        } else {
            game.apply_final(&Move::Refuse(self.first_offer)).expect("both players are still in the game");
        }
        NegotiationStep::Refused
    }
}
