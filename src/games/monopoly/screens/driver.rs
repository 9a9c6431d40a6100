//! A game on this machine's screen: it passes answers to the session, and shows their effects.

use super::board::animation::Animator;
use super::board::screen::Screen;
use super::results::bankruptcy;
use super::saving::{self, Destination};
use super::trade::OpenDeal;
use super::{catch_up, comments, pages};
use crate::games::monopoly::rules::{PlayerId, Position};
use crate::games::monopoly::save::preferences::{Preferences, Speed};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Question};
use crate::machine::{TICKS_PER_SECOND, Ticks};
use crate::ui::UiResult;

/// A guest leaves its screen as it is for this long, since the host usually replies at once.
const USUAL_REPLY_TIME: Ticks = TICKS_PER_SECOND / 2;
/// A computer's bankruptcy is shown for as long as this many steps of its turn.
const BANKRUPTCY_STEPS: Ticks = 4;
const BANKRUPTCY_TIME_ELSEWHERE: Ticks = 3 * TICKS_PER_SECOND;

pub(super) struct Driver<'a, 'm> {
    pub(super) screen: Screen<'a, 'm>,
    /// The game as the screens show it.
    pub(super) game: &'a mut Game,
    pub(super) preferences: &'a mut Preferences,
    pub(super) animator: Animator,
    pub(super) unfinished: Unfinished,
}

/// What the game loop comes back to after an answer, and after any auction or offer that it starts.
#[derive(Default)]
pub(super) struct Unfinished {
    pub(super) menu: Option<OpenMenu>,
    pub(super) deal: Option<OpenDeal>,
    /// The size of the log before a computer's step, whose result is to stay on the screen for a moment.
    pub(super) computers_step: Option<usize>,
    /// The players have gone back to this question, so it is asked even if it would usually answer itself.
    pub(super) has_gone_back: bool,
    /// Two answers that were chosen by one key. The second is given once the first has been taken.
    pair: Option<[Answer; 2]>,
}

/// The Other Business menu, with where in the game it was opened.
#[derive(Clone, Copy)]
pub(super) struct OpenMenu {
    pub(super) player: PlayerId,
    pub(super) question: Option<Question>,
    pub(super) turn: PlayerId,
}

impl Driver<'_, '_> {
    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(super) fn is_guest(&self) -> bool {
        self.screen.ui.work.is_guest()
    }

    /// Returns whether the question is for a seat that this machine can answer for now.
    pub(super) fn is_asked(&self) -> bool {
        self.screen.ui.work.can_answer()
            && self.screen.question.is_some_and(|question| self.screen.is_here(question.seat))
    }

    pub(super) fn is_person_here(&self, seat: PlayerId) -> bool {
        self.game.computer(seat).is_none() && self.screen.is_here(seat)
    }

    /// Returns whether a person at this machine is asked, and can answer now.
    pub(super) fn is_own_turn(&self) -> bool {
        self.screen.ui.work.can_answer()
            && self.screen.question.is_some_and(|question| self.is_person_here(question.seat))
    }

    /// Gives an answer, or shows why it is refused. The caller should then go back to the game loop.
    pub(super) fn play(&mut self, seat: PlayerId, action: Action) -> UiResult {
        let ui = &mut *self.screen.ui;
        match ui.work.submit(
            &mut ui.console,
            self.game.position(),
            self.screen.question.as_ref(),
            &Answer { seat, action },
        ) {
            Ok(()) if !ui.work.can_answer() => ui.hold(USUAL_REPLY_TIME)?,
            Ok(()) => {}
            Err(error) => ui.warn(error),
        }
        Ok(())
    }

    pub(super) fn play_both(&mut self, first: Answer, second: Answer) -> UiResult {
        self.unfinished.pair = Some([first, second]);
        self.play(first.seat, first.action)
    }

    pub(super) fn save(&mut self, destination: Destination) -> UiResult {
        if let Some(slot) = saving::save(self.screen.ui, destination)? {
            self.screen.ui.announce(text!("Saved in {}.", slot.file()));
        }
        Ok(())
    }

    pub(super) fn show_page(&mut self, page: pages::Page) -> UiResult {
        pages::show(&mut self.screen, self.game, page)
    }

    /// Catches up with the session. If it has taken just one answer meanwhile, that is shown happening.
    #[inline(never)] // Its frame holds a position.
    pub(super) fn show_changes(&mut self) -> UiResult {
        self.screen.ui.work.computer_pause = self.preferences.speed.pause();
        let before = self.position().clone();
        let first_event = self.screen.news.next_event();
        let Some(changes) = catch_up::with_session(&mut self.screen, self.game) else { return Ok(()) };
        let log = self.screen.ui.work.session.log();
        let Some((_, answer)) = changes.last_answer else { return Ok(()) };
        if answer.action == Action::EndTurn || (log.total() != first_event && !answer.action.is_business()) {
            self.unfinished.has_gone_back = false;
        }
        self.unfinished.has_gone_back |= answer.action == Action::CallOffAuction;
        let pair = self.unfinished.pair.take();
        if changes.answer_count > 1 || changes.is_log_new {
            return Ok(());
        }

        let new_events = log.since(first_event).filter(|(_, event)| !event.is_marker()).count();
        if !self.preferences.hides_remarks {
            comments::remark(&mut self.screen, self.game, first_event);
        }
        if self.game.computer(answer.seat).is_some() && self.preferences.speed != Speed::Slow {
            self.animator.show_briefly(&mut self.screen, self.game, &before, new_events)?;
        } else {
            self.animator.show(&mut self.screen, self.game, &before, new_events)?;
        }
        match pair {
            Some([first, second]) if first == answer => self.play(second.seat, second.action),
            _ if answer.action == Action::GoBankrupt => self.show_bankruptcy(answer.seat),
            _ => Ok(()),
        }
    }

    fn show_bankruptcy(&mut self, seat: PlayerId) -> UiResult {
        let time_limit = match self.game.computer(seat) {
            _ if !self.screen.is_here(seat) => Some(BANKRUPTCY_TIME_ELSEWHERE),
            Some(_) if self.game.people().next().is_none() => return Ok(()),
            Some(_) => Some(BANKRUPTCY_STEPS * self.preferences.speed.pause()),
            None => None,
        };
        bankruptcy::show(&mut self.screen, self.game, seat, time_limit)
    }
}
