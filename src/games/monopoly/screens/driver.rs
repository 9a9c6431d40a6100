//! Passes answers to the session, shows their effects, and gets an answer to each interruption that follows.

use super::auction::{aloud, in_turn, shortage};
use super::board::animation::Animator;
use super::board::screen::Screen;
use super::saving::Saver;
use super::trade::offer;
use crate::games::monopoly::computer::{self, Character, Idea, Level, Strategy};
use crate::games::monopoly::rules::{PlayerId, Position};
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Question, QuestionKind, Session, SessionError};

/// A session that is being played on this machine's screen and keyboard.
pub(super) struct Driver<'a, 'm> {
    pub(super) screen: Screen<'a, 'm>,
    pub(super) session: Session<'a>,
    pub(super) preferences: &'a mut Preferences,
    pub(super) animator: Animator,
    pub(super) saver: Saver,
}

/// What came of an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Completed,
    /// The session refused it, an offer was turned down, or an auction was called off.
    Canceled,
}

impl Driver<'_, '_> {
    pub(super) fn game(&self) -> &Game {
        self.session.game()
    }

    pub(super) fn position(&self) -> &Position {
        self.session.position()
    }

    /// Takes an action for a seat, and plays out any auction or negotiation that it starts.
    pub(super) fn play(&mut self, seat: PlayerId, action: Action) -> Outcome {
        match self.submit(&Answer { seat, action }) {
            Ok(()) => self.answer_interruptions(),
            Err(_) => Outcome::Canceled,
        }
    }

    /// Gives one answer to the session. It shows what happened, or why the answer was refused.
    #[inline(never)] // Its frame holds a position.
    pub(super) fn submit(&mut self, answer: &Answer) -> Result<(), SessionError> {
        let events_before = self.session.log().total();
        self.report_time_left();
        let before = self.position().clone();
        self.session.answer(answer).inspect_err(|error| self.screen.ui.warn(error))?;
        let new_events = self.session.log().since(events_before).filter(|(_, event)| !event.is_marker()).count();
        self.animator.show(&mut self.screen, self.session.game(), &before, new_events);
        self.update_news();
        if !self.preferences.hides_remarks {
            self.show_remark(events_before);
        }
        Ok(())
    }

    /// Lets one computer remark on the events from this one on, unless there is a message to show already.
    fn show_remark(&mut self, first_event: usize) {
        let game = self.session.game();
        // In an auction or on an offer, a remark would cover the list of keys.
        if self.screen.ui.has_message() || self.session.question().is_none_or(|next| next.kind.is_interruption()) {
            return;
        }
        for (number, event) in self.session.log().since(first_event) {
            for seat in game.position().solvent_players().filter(|&seat| game.computer(seat).is_some()) {
                let name = game.name(seat);
                if let Some(remark) = Character::named(name).remark(seat, event, number) {
                    self.screen.ui.announce(text!("{name}: \"{remark}\""));
                    return;
                }
            }
        }
    }

    pub(super) fn report_time_left(&mut self) {
        if let Some(clock) = &self.screen.ui.countdown {
            self.session.set_time_left(clock.left);
        }
    }

    pub(super) fn update_news(&mut self) {
        self.screen.news.follow(self.session.game(), self.session.log());
    }

    /// Asks people and computers in turn, until the session is back to an ordinary step of the turn.
    pub(super) fn answer_interruptions(&mut self) -> Outcome {
        let mut outcome = Outcome::Completed;
        while let Some(&question) = self.session.question()
            && question.kind.is_interruption()
        {
            let answer = match self.game().computer(question.seat) {
                Some(level) => self.ask_computer(&question, level),
                None => self.ask_person(&question),
            };
            let cancels =
                matches!(answer.action, Action::Refuse | Action::RefuseAndAskForQuiet | Action::CallOffAuction);
            if self.submit(&answer).is_ok() && cancels {
                outcome = Outcome::Canceled;
            }
        }
        outcome
    }

    /// Returns a computer's answer, after showing whatever the people should see of it.
    #[inline(never)] // Keeps its plans and deals off the stack under other screens.
    pub(super) fn ask_computer(&mut self, question: &Question, level: Level) -> Answer {
        let game = self.session.game();
        let strategy = Strategy::of(level).with_character(Character::named(game.name(question.seat)));
        let answer = computer::answer_question(question, self.session.view(question.seat), &strategy);
        match &question.kind {
            QuestionKind::Bid { auction, .. } => {
                in_turn::show_thinking(&mut self.screen, game, auction, question.seat, self.preferences.speed);
            }
            QuestionKind::Offer { deal, is_own_idea, .. } => {
                let idea = if *is_own_idea { Idea::Mine } else { Idea::Theirs };
                offer::explain_answer(self.screen.ui, &self.session, deal, idea, &strategy, &answer.action);
            }
            _ => {}
        }
        answer
    }

    #[inline(never)] // Keeps the screens' frames off the stack while the session runs.
    fn ask_person(&mut self, question: &Question) -> Answer {
        let screen = &mut self.screen;
        let game = self.session.game();
        let seat = question.seat;
        question.answer(match question.kind {
            QuestionKind::Bid { ref auction, min_bid, may_call_off } => {
                return in_turn::ask(screen, &self.session, auction, seat, min_bid, may_call_off);
            }
            QuestionKind::AuctionResult(square) => aloud::ask_result(screen, &self.session, square),
            QuestionKind::Shortage(building) => shortage::ask_if_wanted(screen, &self.session, seat, building),
            QuestionKind::PlaceBuilding { sites, .. } => shortage::ask_site(screen, game, seat, sites),
            QuestionKind::Offer { ref deal, is_counter, may_ask_for_quiet, .. } => {
                offer::ask(screen, &self.session, deal, is_counter, may_ask_for_quiet)
            }
            // The people share one keyboard, and have just confirmed this together on the screen that proposed it.
            QuestionKind::ConfirmBid { .. } | QuestionKind::AgreeToEnd => Action::Accept,
            _ => unreachable!("a person is asked no other interruption"),
        })
    }
}

impl Drop for Driver<'_, '_> {
    /// Autosaves if the program is being stopped, as by Ctrl-C in a terminal.
    fn drop(&mut self) {
        // A panic may have left a move half made.
        if self.screen.ui.machine().is_ending() && self.game().check().is_ok() {
            self.saver.autosave_silently(self.screen.ui, &mut self.session);
        }
    }
}
