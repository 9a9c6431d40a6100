//! How `hard` trades with the arena's outside programs, which may take a bad deal or name a bad price.
//!
//! A real game has no such players. Only the arena calls this, so it is not linked into the games.

mod rising_offers;

use super::answers::Idea;
use super::candidates::{Candidate, Candidates, take_best};
use super::evaluator::{Evaluator, Gains, WIN};
use super::strategy::Demands;
use super::{ComputerPlayer, Strategy};
use crate::games::monopoly::rules::{Deal, PlayerId, Seats};
use crate::games::monopoly::session::{Action, Answer, MAX_OFFERS_PER_TURN, Question, QuestionKind, View};

/// What it needs from a deal that it suggests to an outside program.
const OWN_DEALS: Demands = Demands { margin: 30, duel_margin: 40, share: 40, caution: 0, final_rounds: 0 };
/// After this many questions in a row that led to no deal, it expects no more mistakes from a player.
const MAX_FAILURES: u8 = 30;
/// Even a deal that changes little may be misjudged by this much.
const LEAST_MISJUDGMENT: i32 = WIN * 50 / 1000;

/// Returns the strategy by which a player judges a deal with an outside program, which it trusts less than a computer.
pub fn toward_outsiders<'a>(strategy: &Strategy<'a>, idea: Idea) -> Strategy<'a> {
    let computer_deals = match idea {
        Idea::Mine => OWN_DEALS,
        Idea::Theirs => strategy.other_deals,
    };
    Strategy { computer_deals, ..*strategy }
}

/// Like [`computer::answer_question`](super::answer_question), but it bargains with the seats of `outsiders`.
pub fn answer_question(question: &Question, mut view: View, strategy: &Strategy, outsiders: Seats) -> Answer {
    match question.kind {
        QuestionKind::EndTurn => {
            if let Some(action) = ComputerPlayer::new(view, &toward_outsiders(strategy, Idea::Mine)).bargain(outsiders)
            {
                return question.answer(action);
            }
            for outsider in outsiders.iter() {
                view.offers_left[outsider.index()] = 0;
            }
            super::answer_question(question, view, strategy)
        }
        QuestionKind::Offer { deal, is_own_idea, .. } if outsiders.contains(deal.proposer.player) => {
            let idea = if is_own_idea { Idea::Mine } else { Idea::Theirs };
            super::answer_question(question, view, &toward_outsiders(strategy, idea))
        }
        _ => super::answer_question(question, view, strategy),
    }
}

impl ComputerPlayer<'_> {
    /// Returns an offer to make or a price to ask, or the borrowing that must come before an offer.
    ///
    /// It asks a program that names prices for one. To any other it makes rising offers.
    fn bargain(&self, outsiders: Seats) -> Option<Action> {
        let names_prices = |candidate: &Candidate| self.view.manners.names_prices(candidate.other);
        let may_ask = |&other: &PlayerId| outsiders.contains(other) && self.view.offers_left[other.index()] > 0;
        let mut candidates = Candidates::new();
        for other in self.position.opponents(self.me).filter(may_ask) {
            self.sample_candidates(other, &mut candidates, |candidate| {
                if names_prices(candidate) { self.is_next_question(candidate) } else { self.may_offer_again(candidate) }
            });
        }
        if candidates.is_empty() {
            return None;
        }
        let evaluator = self.evaluator();
        for candidate in &mut candidates {
            candidate.score = if names_prices(candidate) {
                self.score_of_price_question(&evaluator, candidate)
            } else {
                self.score_of_rising_offer(&evaluator, candidate)
            };
        }
        for place in 0..self.strategy.deals_priced {
            let best = take_best(&mut candidates)?;
            let action = if names_prices(&best) {
                self.price_question(&evaluator, &best).map(Action::AskPrice)
            } else if place < 2 {
                // Trying extra deeds takes long, so only the two best candidates get that.
                self.rising_offer(&evaluator, &best)
            } else {
                self.offer_next_price(&evaluator, &best)
            };
            if action.is_some() {
                return action;
            }
        }
        None
    }

    /// Each candidate belongs to one of a turn's questions, so none is asked twice.
    fn is_next_question(&self, candidate: &Candidate) -> bool {
        let offers_left = self.view.offers_left[candidate.other.index()];
        candidate.luck % u32::from(MAX_OFFERS_PER_TURN) == u32::from(offers_left - 1)
    }

    fn score_of_price_question(&self, evaluator: &Evaluator, candidate: &Candidate) -> i32 {
        let Gains { payer, payee } = self.gains_at_printed_prices(evaluator, candidate);
        if !self.hopes_for_mistakes(candidate.other) {
            return payer + payee;
        }
        // The more a deal changes, the more the other side may misjudge it.
        let change = payer.abs() + payee.abs() + LEAST_MISJUDGMENT;
        payer + payee + change * (candidate.luck / 4 % 100) as i32 / 100
    }

    /// Once opponents have long named only sound prices, it tests just one of them each round, to keep its turns short.
    fn hopes_for_mistakes(&self, other: PlayerId) -> bool {
        let mut opponents = self.position.opponents(self.me);
        let chosen = self.position.round() as usize % opponents.clone().count();
        self.view.manners.failures(other) < MAX_FAILURES || opponents.nth(chosen) == Some(other)
    }

    /// Returns a deal to ask the price of, if there is any price that it would agree to.
    fn price_question(&self, evaluator: &Evaluator, candidate: &Candidate) -> Option<Deal> {
        let deal = self.deal_of(candidate);
        let best_case = deal.with_price(*self.payable_prices(&deal).start());
        self.position.check_deal(&best_case).ok()?;
        let reversed = best_case.reversed();
        self.terms(evaluator, &reversed, Idea::Mine)
            .are_met(&evaluator.deal(&reversed), reversed.price())
            .then_some(deal)
    }
}
