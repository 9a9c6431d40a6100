//! The driver's part in a linked game: it passes answers to the other machines, and shows what they do.

use super::{Departure, Driver};
use crate::games::monopoly::link::{Guest, Holder, Notice};
use crate::games::monopoly::rules::{MAX_PLAYERS, PlayerId, Seats};
use crate::games::monopoly::screens::board::sounds;
use crate::games::monopoly::screens::linked::End;
use crate::games::monopoly::screens::linked::players::{self, SeatChange};
use crate::games::monopoly::screens::results::bankruptcy;
use crate::games::monopoly::screens::setup::boards;
use crate::games::monopoly::session::{Action, Answer, BoardName, Level, Question, QuestionKind, SessionError};
use crate::machine::{TICKS_PER_SECOND, Ticks};
use crate::ui::{Countdown, Wake};

/// A guest leaves its screen as it is for this long, since the host usually replies at once.
const USUAL_REPLY_TIME: Ticks = TICKS_PER_SECOND / 2;
const BANKRUPTCY_TIME: Ticks = 3 * TICKS_PER_SECOND;
/// The longest that a host waits for its guests to have the end of the game.
const DELIVERY_TIME: Ticks = 5 * TICKS_PER_SECOND;

/// Whether a move is shown happening, or a page covers it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    OnTheBoard,
    BehindAPage,
}

impl Driver<'_, '_> {
    pub(super) fn guest(&self) -> Option<&Guest> {
        match &self.link.as_ref()?.end {
            End::Guest(guest) => Some(guest),
            End::Host(_) => None,
        }
    }

    pub(crate) fn is_guest(&self) -> bool {
        self.guest().is_some()
    }

    pub(crate) fn is_host(&self) -> bool {
        self.link.is_some() && !self.is_guest()
    }

    /// Returns whether a screen that was opened during a turn may go on. In a linked game, much can happen under it.
    pub(crate) fn may_act(&self) -> bool {
        let is_our_turn = |question: &Question| !question.kind.is_interruption() && self.screen.is_here(question.seat);
        self.link.is_none() || (!self.must_unwind() && self.session.question().is_some_and(is_our_turn))
    }

    pub(super) fn must_unwind(&self) -> bool {
        self.was_restored || self.departure.is_some()
    }

    /// Gives an answer to this machine's session and to any guests, and shows nothing.
    pub(crate) fn apply(&mut self, answer: &Answer) -> Result<(), SessionError> {
        self.report_time_left();
        match self.link.as_mut().map(|link| &mut link.end) {
            Some(End::Host(host)) => host.play(self.screen.ui.links(), &mut self.session, answer),
            _ => self.session.answer(answer),
        }
    }

    /// Gives an answer to the host, and shows nothing. Its step or its refusal comes as mail.
    pub(super) fn send_to_host(&mut self, answer: &Answer) {
        if let Some(End::Guest(guest)) = self.link.as_mut().map(|link| &mut link.end) {
            guest.answer(self.screen.ui.links(), answer);
            self.screen.ui.wait_for_mail(USUAL_REPLY_TIME);
        }
    }

    /// Gives a seat to a computer player, or with `None` to a person at this keyboard.
    pub(crate) fn set_computer(&mut self, seat: PlayerId, level: Option<Level>) {
        self.hand_over(seat, level.map_or(Holder::Here, Holder::Computer));
    }

    fn hand_over(&mut self, seat: PlayerId, holder: Holder) {
        match (self.link.as_mut().map(|link| &mut link.end), holder) {
            (Some(End::Host(host)), _) => host.hand_over(self.screen.ui.links(), &mut self.session, seat, holder),
            (_, Holder::Computer(level)) => self.session.set_computer(seat, Some(level)),
            _ => self.session.set_computer(seat, None),
        }
        self.follow_link(Shown::OnTheBoard);
    }

    /// Lets the host choose who plays a seat.
    pub(crate) fn show_linked_players(&mut self) {
        let Some(End::Host(host)) = self.link.as_ref().map(|link| &link.end) else { return };
        let mut body = self.screen.page(self.session.game(), text!("Linked players"));
        players::draw(&mut body, 2, MAX_PLAYERS, host.roster());
        if let Some((seat, SeatChange::Give(holder))) = players::ask_for_change(self.screen.ui, host) {
            self.hand_over(seat, holder);
        }
    }

    /// Attends to whatever interrupted a prompt.
    pub(crate) fn attend(&mut self) {
        if self.screen.ui.take_wake() == Some(Wake::Chat) {
            self.show_chat();
        } else {
            self.read_mail(Shown::OnTheBoard);
        }
    }

    /// Handles one piece of mail, if there is any.
    #[inline(never)] // Its frame holds a position.
    pub(super) fn read_mail(&mut self, shown: Shown) {
        self.report_time_left();
        let events_before = self.session.log().total();
        let before = self.position().clone();
        let board_before = self.game().board;
        let question = self.session.question().copied();
        let Some(link) = &mut self.link else { return };
        match link.receive(self.screen.ui, Some(&mut self.session)) {
            Some(Notice::Answered(answer)) => {
                self.set_guests_clock();
                // A machine that has fallen behind catches up.
                self.animator.is_skipping = shown == Shown::BehindAPage || self.screen.ui.has_mail();
                if let Some(question) = &question {
                    self.explain_others_answer(question, &answer);
                }
                self.show_answer(&answer, &before, events_before);
                if answer.action == Action::GoBankrupt && shown == Shown::OnTheBoard {
                    self.show_others_bankruptcy(answer.seat);
                }
            }
            Some(Notice::Restored) => self.follow_snapshot(board_before),
            _ => {}
        }
        self.follow_link(shown);
    }

    #[inline(never)] // Keeps its frame off the stack under the mail.
    fn show_others_bankruptcy(&mut self, seat: PlayerId) {
        if !self.screen.is_here(seat) {
            bankruptcy::show(&mut self.screen, self.session.game(), seat, Some(BANKRUPTCY_TIME));
        }
    }

    #[inline(never)] // Keeps its frame off the stack under the mail.
    fn follow_snapshot(&mut self, board_before: BoardName) {
        self.was_restored = true;
        self.set_guests_clock();
        self.screen.news.restart();
        if self.game().board != board_before {
            boards::restore(self.screen.ui, self.session.game().board);
        }
        self.screen.redraw_board();
    }

    fn explain_others_answer(&mut self, question: &Question, answer: &Answer) {
        if let Some(level) = self.game().computer(question.seat) {
            self.explain_computers_answer(question, level, answer);
        } else if answer.action == Action::Refuse && !self.screen.is_here(answer.seat) {
            let subject =
                if question.kind == QuestionKind::AgreeToEnd { text!("ending the game") } else { text!("the deal") };
            self.screen.ui.announce(text!("{} says no to {subject}.", self.session.game().name(answer.seat)));
        }
    }

    /// Only the host's clock can end the game. A guest's is set by it at each step.
    fn set_guests_clock(&mut self) {
        if self.is_guest() && self.position().rules().minutes > 0 {
            let time_left = self.game().time_left;
            self.screen.ui.countdown.get_or_insert(Countdown::new(time_left)).left = time_left;
        }
    }

    /// Works out which seats this machine answers for, and marks the start of their turn with a sound.
    pub(super) fn follow_link(&mut self, shown: Shown) {
        let Some(link) = &self.link else { return };
        let roster = link.roster();
        let here = match &link.end {
            End::Host(_) => {
                roster.here | roster.seats().filter(|seat| roster.computers[seat.index()].is_some()).collect()
            }
            End::Guest(guest) if guest.is_up_to_date() => roster.here,
            End::Guest(_) => Seats::NONE,
        };
        self.screen.elsewhere = PlayerId::first_seats(MAX_PLAYERS).filter(|&seat| !here.contains(seat)).collect();
        let is_asked = self.session.question().is_some_and(|question| (here & roster.here).contains(question.seat));
        if self.guest().is_some_and(Guest::has_lost_its_game) {
            self.departure = Some(Departure::ToLobby);
        }
        self.update_news();

        if is_asked && !self.was_asked {
            self.screen.ui.ring(sounds::YOUR_TURN);
            if shown == Shown::BehindAPage {
                self.screen.ui.announce(text!("The game is waiting for you."));
            }
        }
        self.was_asked = is_asked;
    }

    /// Starts the game on every machine.
    pub(crate) fn start_link(&mut self) {
        match self.link.as_mut().map(|link| &mut link.end) {
            Some(End::Host(host)) => host.send_updates(self.screen.ui.links(), Some(&mut self.session)),
            Some(End::Guest(guest)) => guest.follow_game(self.screen.ui.links()),
            None => {}
        }
        self.follow_link(Shown::OnTheBoard);
    }

    /// Waits a while for the guests to have every step, before the host turns to pages that read no mail.
    pub(crate) fn finish_sending(&mut self) {
        let deadline = self.screen.ui.machine().ticks() + DELIVERY_TIME;
        while let Some(End::Host(host)) = self.link.as_ref().map(|link| &link.end)
            && (self.screen.ui.has_mail() || !host.is_all_delivered(self.screen.ui.links()))
            && self.screen.ui.machine().ticks() < deadline
        {
            self.screen.ui.wait_for_mail(1);
            self.read_mail(Shown::BehindAPage);
        }
    }
}
