//! Passes answers to the session, shows their effects, and gets an answer to each interruption that follows.

mod mail;
mod waiting;

use super::auction::{aloud, in_turn, shortage};
use super::board::animation::Animator;
use super::board::screen::Screen;
use super::linked::Linked;
use super::results::tally;
use super::saving::{Destination, Saver};
use super::trade::offer;
use crate::games::monopoly::computer::{self, Character, Idea, Level, Strategy};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{PlayerId, Position};
use crate::games::monopoly::save::preferences::Preferences;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Question, QuestionKind, Session, SessionError};
use crate::ui::{Button, Ink, prompt};
use mail::Shown;

/// A session that is being played on this machine's screen and keyboard.
pub(super) struct Driver<'a, 'm> {
    pub(super) screen: Screen<'a, 'm>,
    pub(super) session: Session<'a>,
    pub(super) preferences: &'a mut Preferences,
    pub(super) animator: Animator,
    pub(super) saver: Saver,
    pub(super) link: Option<&'a mut Linked>,
    /// An answer since the start of the last [`play`](Self::play) was a refusal, or called an auction off.
    pub(super) was_canceled: bool,
    /// A person at this machine is being asked, and has heard so.
    pub(super) was_asked: bool,
    /// A guest's session has been replaced, so every open screen must close. The game loop clears this.
    pub(super) was_restored: bool,
    /// Every open screen must close, and then the game.
    pub(super) departure: Option<Departure>,
}

/// How a machine leaves a linked game that is not over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Departure {
    Quit,
    ToLobby,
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
        self.was_canceled = false;
        if self.submit(&Answer { seat, action }) == Outcome::Canceled {
            return Outcome::Canceled;
        }
        self.answer_interruptions();
        if self.was_canceled || self.must_unwind() { Outcome::Canceled } else { Outcome::Completed }
    }

    pub(super) fn save(&mut self, destination: Destination) {
        if let Some(slot) = self.saver.save(self.screen.ui, &mut self.session, destination) {
            self.screen.ui.announce(text!("Saved in {}.", slot.file()));
        }
    }

    /// Gives one answer to the session. It shows what happened, or why the answer was refused.
    pub(super) fn submit(&mut self, answer: &Answer) -> Outcome {
        let is_taken = if self.is_guest() { self.submit_to_host(answer) } else { self.submit_here(answer).is_ok() };
        if is_taken { Outcome::Completed } else { Outcome::Canceled }
    }

    fn submit_to_host(&mut self, answer: &Answer) -> bool {
        self.send_to_host(answer);
        while !self.must_unwind() && self.guest().is_some_and(|guest| guest.is_waiting_for_reply()) {
            if self.screen.ui.has_mail() {
                self.read_mail(Shown::OnTheBoard);
            } else {
                self.wait_for_others();
            }
        }
        !self.must_unwind() && self.guest().is_some_and(|guest| guest.was_answer_taken())
    }

    #[inline(never)] // Its frame holds a position.
    fn submit_here(&mut self, answer: &Answer) -> Result<(), SessionError> {
        let events_before = self.session.log().total();
        self.report_time_left();
        let before = self.position().clone();
        self.apply(answer).inspect_err(|error| self.screen.ui.warn(error))?;
        self.show_answer(answer, &before, events_before);
        self.follow_link(Shown::OnTheBoard);
        Ok(())
    }

    /// Shows the effects of an answer that the session has just taken.
    fn show_answer(&mut self, answer: &Answer, before: &Position, events_before: usize) {
        self.was_canceled |=
            matches!(answer.action, Action::Refuse | Action::RefuseAndAskForQuiet | Action::CallOffAuction);
        let new_events = self.session.log().since(events_before).filter(|(_, event)| !event.is_marker()).count();
        self.animator.show(&mut self.screen, self.session.game(), before, new_events);
        self.update_news();
        if !self.preferences.hides_remarks {
            self.show_remark(events_before);
        }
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
        if let Some(clock) = &self.screen.ui.countdown
            && !self.is_guest()
        {
            self.session.set_time_left(clock.left);
        }
    }

    pub(super) fn update_news(&mut self) {
        self.screen.news.follow(self.session.game(), self.session.log(), self.screen.elsewhere);
    }

    /// Asks people and computers in turn, until the session is back to an ordinary step of the turn.
    pub(super) fn answer_interruptions(&mut self) {
        while let Some(&question) = self.session.question()
            && question.kind.is_interruption()
            && !self.must_unwind()
        {
            if !self.screen.is_here(question.seat) {
                self.wait_for_others();
                continue;
            }
            let answer = match self.game().computer(question.seat) {
                Some(level) => Some(self.ask_computer(&question, level)),
                None => self.ask_person(&question),
            };
            match answer {
                Some(answer) => {
                    self.submit(&answer);
                }
                None => self.attend(),
            }
        }
    }

    /// Returns a computer's answer, after showing whatever the people should see of it.
    pub(super) fn ask_computer(&mut self, question: &Question, level: Level) -> Answer {
        let answer = self.computers_answer(question, level);
        if let QuestionKind::Bid { auction, .. } = &question.kind {
            in_turn::show_thinking(
                &mut self.screen,
                self.session.game(),
                auction,
                question.seat,
                self.preferences.speed,
            );
        }
        self.explain_computers_answer(question, level, &answer);
        answer
    }

    #[inline(never)] // Keeps its plans and deals off the stack under other screens.
    fn computers_answer(&self, question: &Question, level: Level) -> Answer {
        computer::answer_question(
            question,
            self.session.view(question.seat),
            &strategy(self.game(), question.seat, level),
        )
    }

    #[inline(never)] // Keeps its plans and deals off the stack under other screens.
    fn explain_computers_answer(&mut self, question: &Question, level: Level, answer: &Answer) {
        if let QuestionKind::Offer { deal, is_own_idea, .. } = &question.kind
            && self.screen.is_here(deal.proposer.player)
        {
            let idea = if *is_own_idea { Idea::Mine } else { Idea::Theirs };
            let strategy = strategy(self.session.game(), question.seat, level);
            offer::explain_answer(self.screen.ui, &self.session, deal, idea, &strategy, &answer.action);
        }
    }

    /// Returns `None` if another machine interrupts.
    #[inline(never)] // Keeps the screens' frames off the stack while the session runs.
    fn ask_person(&mut self, question: &Question) -> Option<Answer> {
        let screen = &mut self.screen;
        let game = self.session.game();
        let seat = question.seat;
        Some(question.answer(match question.kind {
            QuestionKind::Bid { ref auction, min_bid, may_call_off } => {
                let may_call_off = may_call_off.filter(|&starter| screen.is_here(starter));
                return in_turn::ask(screen, &self.session, auction, seat, min_bid, may_call_off);
            }
            QuestionKind::AuctionResult(square) => aloud::ask_result(screen, &self.session, square),
            QuestionKind::Shortage(building) => shortage::ask_if_wanted(screen, &self.session, seat, building),
            QuestionKind::PlaceBuilding { sites, .. } => shortage::ask_site(screen, game, seat, sites),
            QuestionKind::Offer { ref deal, is_counter, may_ask_for_quiet, .. } => {
                offer::ask(screen, &self.session, deal, is_counter, may_ask_for_quiet)?
            }
            QuestionKind::AgreeToEnd if self.link.is_some() => ask_to_agree(screen, game, seat)?,
            // The people share one keyboard, and have just confirmed this together on the screen that proposed it.
            QuestionKind::ConfirmBid { .. } | QuestionKind::AgreeToEnd => Action::Accept,
            _ => unreachable!("a person is asked no other interruption"),
        }))
    }
}

fn strategy(game: &Game, seat: PlayerId, level: Level) -> Strategy<'static> {
    Strategy::of(level).with_character(Character::named(game.name(seat)))
}

/// Returns `None` if another machine interrupts.
fn ask_to_agree(screen: &mut Screen, game: &Game, seat: PlayerId) -> Option<Action> {
    // Nothing is preselected, because the question comes without warning.
    let choices = [
        (Button::new(text!("(Y)es, end it")), true),
        (Button::new(text!("(N)o, play on")), false),
        (Button::BACK, false),
    ];
    let mut body = screen.page(game, text!("End the game?"));
    body.put(0, 0, Ink::Plain, text!("Someone wants to stop, so that the richest wins."));
    tally::draw_table(&mut body, game);
    screen.ui.set_help(Topic::EndingSooner);
    let question = text!("{}, do you agree (Y/N)?", game.name(seat));
    let agrees = screen.ui.unless_woken(|ui| prompt::ask(ui, question, &choices))?;
    Some(if agrees { Action::Accept } else { Action::Refuse })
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
