//! What goes on under every page: the session, its clock, its autosave, and any link to other machines.
//!
//! The screens draw from their own copy of the game, so nothing changes under a page that is open. Their answers are
//! checked against the session as it is by then.

mod autosave;
mod clock;
mod early_business;
mod link;

pub(super) use link::{End, Linked};

use crate::games::monopoly::computer::{self, Character, Level, Strategy};
use crate::games::monopoly::link::{Guest, Holder, Host, Notice};
use crate::games::monopoly::rules::{MAX_PLAYERS, Move, PlayerId, Position, Seats};
use crate::games::monopoly::save::line_of_play::LineOfPlay;
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Answer, Options, Question, Session, SessionError};
use crate::machine::{Limit, Links, Ticks};
use crate::ui::{self, Console, Note, Work, tune};
use autosave::Autosave;
use clock::Countdown;
use early_business::Business;

/// Under a page, the host's computers take at least this long over each step, so that the page can be used.
const MIN_COMPUTER_PAUSE: Ticks = 5;
const YOUR_TURN: &[Note] = &tune([("G5", 2), ("C6", 2), ("E6", 4)]);

/// What all of Monopoly's screens are given.
pub(super) type Ui<'a> = ui::Ui<'a, Background<'a>>;

/// What has happened since the screens last caught up. If all are empty, only the players or the link have changed.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) answer_count: usize,
    pub(super) last_answer: Option<(Question, Answer)>,
    /// The session has started again, with a new log.
    pub(super) is_log_new: bool,
}

pub(super) struct Background<'g> {
    pub(super) session: Session<'g>,
    pub(super) link: Option<Linked>,
    /// Only a game with a time limit has one.
    pub(super) clock: Option<Countdown>,
    pub(super) autosave: Autosave,
    pub(super) computer_pause: Ticks,
    /// A live page covers the game, so its reader must be told when their turn comes.
    pub(super) is_page_open: bool,
    /// It is false on the title page and in a lobby, where the session is not in use.
    is_playing: bool,
    changes: Option<Changes>,
    early_business: Option<Business>,
    last_answer_time: Ticks,
    /// A person at this machine is being asked, and has heard so.
    has_called_player: bool,
}

/// # Panics
/// If the machine has none. A linked game cannot start on such a machine.
pub(super) fn links<'a>(console: &'a mut Console) -> &'a mut dyn Links {
    console.machine().links().expect("the machine has links")
}

pub(super) fn strategy(game: &Game, seat: PlayerId, level: Level) -> Strategy<'static> {
    Strategy::of(level).with_character(Character::named(game.name(seat)))
}

impl<'g> Background<'g> {
    pub(super) fn new(game: &'g mut Game) -> Self {
        Self {
            // On the PC, undo and a link take turns with one piece of far memory.
            session: Session::new(game, Options { allows_undo: false, ..Options::default() }),
            link: None,
            clock: None,
            autosave: Autosave::default(),
            computer_pause: 0,
            is_page_open: false,
            is_playing: false,
            changes: None,
            early_business: None,
            last_answer_time: 0,
            has_called_player: false,
        }
    }

    /// Starts the session, on every machine if this is the host. A guest's game is replaced when the host's arrives.
    pub(super) fn start(&mut self, console: &mut Console, game: &Game, line: Option<LineOfPlay>, bids_aloud: bool) {
        let is_alone = self.link.is_none();
        let options = Options { bids_aloud: bids_aloud && is_alone, allows_undo: is_alone, ..Options::default() };
        if line.as_ref().is_some_and(|line| line.is_resumed) {
            self.session.go_on(game, options);
        } else {
            self.session.restart(game, options);
        }
        self.start_autosave(console, line);
        self.clock = (game.position().rules().minutes > 0).then(|| Countdown::new(game.time_left));
        self.is_playing = true;
        self.has_called_player = false;
        match self.link.as_mut().map(|link| &mut link.end) {
            Some(End::Host(host)) => host.send_updates(links(console), Some(&mut self.session)),
            Some(End::Guest(guest)) => guest.follow_game(links(console)),
            None => {}
        }
    }

    pub(super) fn stop(&mut self) {
        self.is_playing = false;
        self.early_business = None;
        self.clock = None;
        self.autosave = Autosave::default();
    }

    /// Makes the screens catch up from nothing.
    pub(super) fn mark_as_new(&mut self) {
        self.changes = Some(Changes { is_log_new: true, ..Changes::default() });
    }

    pub(super) fn mark_as_changed(&mut self) {
        self.changes.get_or_insert_default();
    }

    pub(super) fn has_changes(&self) -> bool {
        self.changes.is_some()
    }

    pub(super) fn take_changes(&mut self) -> Option<Changes> {
        self.changes.take()
    }

    pub(super) fn host(&self) -> Option<&Host> {
        match &self.link.as_ref()?.end {
            End::Host(host) => Some(host),
            End::Guest(_) => None,
        }
    }

    /// Returns the host's end of the link, with the means to use it.
    pub(super) fn host_with_links<'a>(
        &'a mut self,
        console: &'a mut Console,
    ) -> Option<(&'a mut Host, &'a mut dyn Links)> {
        match &mut self.link.as_mut()?.end {
            End::Host(host) => Some((host, links(console))),
            End::Guest(_) => None,
        }
    }

    pub(super) fn guest(&self) -> Option<&Guest> {
        match &self.link.as_ref()?.end {
            End::Guest(guest) => Some(guest),
            End::Host(_) => None,
        }
    }

    pub(super) fn is_linked(&self) -> bool {
        self.link.is_some()
    }

    pub(super) fn is_guest(&self) -> bool {
        self.guest().is_some()
    }

    /// Returns the seats that this machine does not answer for.
    pub(super) fn seats_elsewhere(&self) -> Seats {
        let Some(roster) = self.link.as_ref().map(Linked::roster) else { return Seats::NONE };
        let is_here = |seat: PlayerId| {
            roster.here.contains(seat) || (!self.is_guest() && roster.computers[seat.index()].is_some())
        };
        PlayerId::first_seats(MAX_PLAYERS).filter(|&seat| !is_here(seat)).collect()
    }

    /// Returns `false` for a guest whose link is down, or whose last answer is still on its way.
    pub(super) fn can_answer(&self) -> bool {
        self.guest().is_none_or(|guest| guest.is_up_to_date() && !guest.is_waiting_for_reply())
    }
}

/// Changing the game.
impl Background<'_> {
    /// Takes an answer that was chosen while the screen showed this position and question.
    pub(super) fn submit(
        &mut self,
        console: &mut Console,
        shown: &Position,
        asked: Option<&Question>,
        answer: &Answer,
    ) -> Result<(), SessionError> {
        self.session.check_not_late(asked, answer)?;
        let business = Business::new(answer, shown);
        if self.is_linked() && self.session.is_early(answer) {
            self.put_off(console, business);
            return Ok(());
        }
        business.check_not_late(self.session.position())?;
        self.give(console, answer)
    }

    fn put_off(&mut self, console: &mut Console, business: Business) {
        console.announce(text!("That will be done as soon as the rules allow it."));
        self.early_business = Some(business);
    }

    pub(super) fn has_early_business(&self) -> bool {
        self.early_business.is_some()
    }

    pub(super) fn is_ready_for_business(&self) -> bool {
        self.can_answer() && !self.has_early_business()
    }

    pub(super) fn drop_early_business(&mut self) {
        self.early_business = None;
    }

    fn is_business_due(&self) -> bool {
        self.has_early_business() && self.session.is_open_for_business() && self.can_answer()
    }

    fn do_early_business(&mut self, console: &mut Console) {
        if let Some(business) = self.early_business.take()
            && let Err(error) =
                business.check_not_late(self.session.position()).and_then(|()| self.give(console, &business.answer))
        {
            console.warn(error);
        }
        self.mark_as_changed();
    }

    /// Gives an answer to the session, or to a guest's host.
    fn give(&mut self, console: &mut Console, answer: &Answer) -> Result<(), SessionError> {
        self.read_clock(console);
        let question = self.session.question().copied();
        match self.link.as_mut().map(|link| &mut link.end) {
            Some(End::Guest(guest)) => {
                guest.answer(links(console), &self.session, answer);
                return Ok(());
            }
            Some(End::Host(host)) => host.play(links(console), &mut self.session, answer)?,
            None => self.session.answer(answer)?,
        }
        self.note_answer(console, question, answer);
        Ok(())
    }

    /// Lets a computer answer, if one is asked.
    #[inline(never)] // Keeps its plans and deals off the stack under the screens.
    pub(super) fn play_computer(&mut self, console: &mut Console) {
        let Some((question, level)) = self.computers_question() else { return };
        let strategy = strategy(self.session.game(), question.seat, level);
        let answer = computer::answer_question(&question, self.session.view(question.seat), &strategy);
        if let Err(error) = self.give(console, &answer) {
            console.warn(error);
        }
    }

    /// Returns the question, if it is for a computer that this machine runs.
    pub(super) fn computers_question(&self) -> Option<(Question, Level)> {
        let question = self.session.question().filter(|_| !self.is_guest())?;
        Some((*question, self.session.game().computer(question.seat)?))
    }

    pub(super) fn undo(&mut self) -> Result<Move, SessionError> {
        self.mark_as_changed();
        self.session.undo()
    }

    pub(super) fn hand_over(&mut self, console: &mut Console, seat: PlayerId, holder: Holder) {
        match (self.link.as_mut().map(|link| &mut link.end), holder) {
            (Some(End::Host(host)), _) if !self.is_playing => host.set_holder(seat, holder),
            (Some(End::Host(host)), _) => host.hand_over(links(console), &mut self.session, seat, holder),
            (_, Holder::Computer(level)) => self.session.set_computer(seat, Some(level)),
            _ => self.session.set_computer(seat, None),
        }
        self.mark_as_changed();
    }

    /// Tells the guests of a change to the seats.
    pub(super) fn send_updates(&mut self, console: &mut Console) {
        if let Some(End::Host(host)) = self.link.as_mut().map(|link| &mut link.end) {
            host.send_updates(links(console), self.is_playing.then_some(&mut self.session));
        }
        self.mark_as_changed();
    }

    fn note_answer(&mut self, console: &mut Console, question: Option<Question>, answer: &Answer) {
        let changes = self.changes.get_or_insert_default();
        changes.answer_count += 1;
        changes.last_answer = question.map(|question| (question, *answer));
        self.last_answer_time = console.machine().ticks();
    }

    /// Only the host's clock can end the game.
    fn read_clock(&mut self, console: &mut Console) {
        let is_guest = self.is_guest();
        if let Some(clock) = self.clock.as_mut().filter(|_| !is_guest) {
            clock.advance(console.machine().ticks());
            self.session.set_time_left(clock.left);
        }
    }

    fn set_guests_clock(&mut self) {
        let game = self.session.game();
        if self.is_guest() && game.position().rules().minutes > 0 {
            self.clock.get_or_insert(Countdown::new(game.time_left)).left = game.time_left;
        }
    }

    fn read_mail(&mut self, console: &mut Console) {
        self.read_clock(console);
        let question = self.session.question().copied();
        let Some(link) = &mut self.link else { return };
        match link.receive(console, self.is_playing.then_some(&mut self.session)) {
            None | Some(Notice::Chat(_)) => {}
            Some(Notice::Answered(answer)) => {
                self.note_answer(console, question, &answer);
                self.set_guests_clock();
            }
            Some(Notice::Restored(_)) => {
                self.mark_as_new();
                self.set_guests_clock();
            }
            Some(Notice::Early(answer)) => {
                self.put_off(console, Business::new(&answer, self.session.position()));
                self.mark_as_changed();
            }
            Some(_) => self.mark_as_changed(),
        }
    }

    /// The game loop moves the computers, and pauses between their steps. A host's must also move while it reads a page.
    fn time_until_computer_moves(&self, console: &mut Console, limit: Limit) -> Option<Ticks> {
        let is_reading = self.is_playing && self.is_linked() && !matches!(limit, Limit::Pause(_));
        self.computers_question().filter(|_| is_reading)?;
        let due = self.last_answer_time + self.computer_pause.max(MIN_COMPUTER_PAUSE);
        Some(due.saturating_sub(console.machine().ticks()))
    }

    /// Marks the start of a person's turn in a linked game, once any animation is over.
    fn call_player(&mut self, console: &mut Console, limit: Limit) {
        let Some(link) = self.link.as_ref().filter(|_| self.is_playing) else { return };
        let is_asked = self.guest().is_none_or(Guest::is_up_to_date)
            && self.session.question().is_some_and(|question| link.roster().here.contains(question.seat));
        if !is_asked {
            self.has_called_player = false;
        } else if !self.has_called_player && !matches!(limit, Limit::Pause(_)) {
            self.has_called_player = true;
            console.ring(YOUR_TURN);
            if self.is_page_open || self.has_changes() {
                console.announce(text!("The game is waiting for you."));
            }
        }
    }

    fn has_mail(&self, console: &mut Console) -> bool {
        self.is_linked() && links(console).has_mail()
    }
}

impl Work for Background<'_> {
    fn prepare(&mut self, console: &mut Console, limit: Limit) -> Option<Ticks> {
        let until_save = self.autosave_if_due(console, limit);
        self.call_player(console, limit);
        console.is_turn = self.is_playing && self.has_called_player;
        let until_clock_changes = self.clock.as_mut().and_then(|clock| clock.show(console));
        let until_work = if self.has_mail(console) || self.is_business_due() {
            Some(0)
        } else {
            self.time_until_computer_moves(console, limit)
        };
        until_work.into_iter().chain(until_clock_changes).chain(until_save).min()
    }

    #[inline(never)] // Keeps its frame off the stack under a save.
    fn run(&mut self, console: &mut Console, limit: Limit) {
        if self.has_mail(console) {
            self.read_mail(console);
        } else if self.is_business_due() {
            self.do_early_business(console);
        } else if self.time_until_computer_moves(console, limit) == Some(0) {
            self.play_computer(console);
        }
    }

    fn is_outdated(&self) -> bool {
        self.has_changes()
    }
}
