//! Applies moves to a game, and keeps the log and the undo history in step with it.

use super::Options;
use super::event_log::EventLog;
use super::game::Game;
use super::manners::Manners;
use super::seats::{Level, SeatKind};
use super::undo::Undo;
use crate::games::monopoly::rules::{Event, IllegalMove, Move, PlayerId, Position};
use crate::machine::Ticks;

pub(super) struct RecordedGame<'g> {
    game: &'g mut Game,
    options: Options,
    log: EventLog,
    undo: Option<Undo>,
}

impl<'g> RecordedGame<'g> {
    pub(super) fn new(game: &'g mut Game, options: Options) -> Self {
        let mut recorded = Self { game, options, log: EventLog::new(), undo: options.allows_undo.then(Undo::new) };
        recorded.restart_log();
        recorded
    }

    /// Takes a copy of a game, and leaves the log as it is.
    pub(super) fn replace_game(&mut self, game: &Game, options: Options) {
        self.game.copy_from(game);
        self.options = options;
        // The PC has far memory for only one.
        self.undo = None;
        self.undo = options.allows_undo.then(Undo::new);
    }

    /// Fills the log from the game's own short one.
    pub(super) fn restart_log(&mut self) {
        self.log.clear();
        if self.game.log().is_empty() {
            self.log.push(Event::RoundBegan(self.game.position().round()));
        }
        for &event in self.game.log() {
            self.log.push(event);
        }
        self.log.first_with_markers = self.log.total();
    }

    /// Replaces a guest's game. The host's identity for the game is secret, so the guest keeps its own.
    pub(super) fn overwrite(&mut self, write: impl FnOnce(&mut Game)) {
        let id = self.game.id();
        write(self.game);
        self.game.set_id(id);
        self.restart_log();
    }

    pub(super) fn game(&self) -> &Game {
        self.game
    }

    /// For changes that are not moves.
    pub(super) fn game_mut(&mut self) -> &mut Game {
        self.game
    }

    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(super) fn log(&self) -> &EventLog {
        &self.log
    }

    pub(super) fn log_mut(&mut self) -> &mut EventLog {
        &mut self.log
    }

    pub(super) fn seat_kind(&self, seat: PlayerId) -> SeatKind {
        if self.options.bots.contains(seat) {
            SeatKind::Bot
        } else if self.game.computer(seat).is_some() {
            SeatKind::Computer
        } else {
            SeatKind::Person
        }
    }

    pub(super) fn is_person(&self, seat: PlayerId) -> bool {
        self.seat_kind(seat) == SeatKind::Person
    }

    /// A program cannot bid aloud, so that needs everyone to be a person.
    pub(super) fn can_bid_aloud(&self) -> bool {
        self.options.bids_aloud && self.position().solvent_players().all(|seat| self.is_person(seat))
    }

    /// Returns whether the [`Manners`] limit one seat's offers to another.
    pub(super) fn keeps_manners(&self, proposer: PlayerId, responder: PlayerId) -> bool {
        let counts_as_person = |seat| self.is_person(seat) || self.options.stand_ins.contains(seat);
        !counts_as_person(proposer) && counts_as_person(responder)
    }

    pub(super) fn manners_mut(&mut self) -> &mut Manners {
        self.game.manners_mut()
    }

    /// Applies a seat's move, so that it can be undone if it is of a kind that may be.
    pub(super) fn apply(&mut self, seat: PlayerId, chosen: &Move) -> Result<(), IllegalMove> {
        let can_be_undone = match chosen {
            // These reveal something that was hidden.
            Move::Roll(_) | Move::Draw(_) | Move::Tax(_) => false,
            // A computer's seat resigns only when a person tells it to.
            Move::Resign(_) => true,
            _ => self.is_person(seat),
        };
        if !can_be_undone {
            return self.apply_final(chosen);
        }
        self.position().check_move(chosen)?;
        if let Some(undo) = &mut self.undo {
            undo.record(self.game, chosen);
        }
        self.apply_and_log(chosen)
    }

    /// Applies a move that cannot be undone. Neither can any before it.
    pub(super) fn apply_final(&mut self, chosen: &Move) -> Result<(), IllegalMove> {
        self.apply_and_log(chosen)?;
        self.forbid_undo();
        Ok(())
    }

    fn apply_and_log(&mut self, chosen: &Move) -> Result<(), IllegalMove> {
        if self.options.keeps_log {
            self.game.apply(chosen, &mut |event| self.log.push(event))
        } else {
            self.game.apply_without_log(chosen)
        }
    }

    /// Makes every move so far final.
    pub(super) fn forbid_undo(&mut self) {
        if let Some(undo) = &mut self.undo {
            undo.clear();
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        self.undo.as_ref().is_some_and(|undo| !undo.is_empty())
    }

    /// Takes back the last move that is not final, and returns it.
    pub(super) fn undo(&mut self) -> Option<Move> {
        let undone = self.undo.as_mut()?.take_back(self.game)?;
        self.log.remove_latest(undone.event_count);
        Some(undone.chosen)
    }

    pub(super) fn set_computer(&mut self, seat: PlayerId, level: Option<Level>) {
        self.options.bots = self.options.bots.without(seat);
        self.game.computers[seat.index()] = level;
        self.forbid_undo();
    }

    pub(super) fn set_time_left(&mut self, time_left: Ticks) {
        self.game.time_left = time_left;
        let position = self.position();
        if time_left == 0 && position.rules().minutes > 0 && !position.time_is_up() && position.winner().is_none() {
            self.apply_final(&Move::TimeUp).expect("time can run out at any point in a game");
        }
    }
}
