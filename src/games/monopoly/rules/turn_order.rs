//! Who starts, whose turn is next, and when it is over.

use serde::{Deserialize, Serialize};

use super::position::Stage;
use super::{Dice, Event, PlayerId, Position, Report, Seats, Squares};

/// The roll for who starts. Those who tie for the highest roll again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Opening {
    /// Who has not rolled yet.
    pub(super) waiting: Seats,
    /// Who has rolled the `best` total so far.
    pub(super) leaders: Seats,
    best: u8,
}

impl Opening {
    fn among(players: Seats) -> Self {
        Self { waiting: players, leaders: Seats::NONE, best: 0 }
    }
}

/// Why a game is over with more than one player left. The richest has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Rounds,
    Time,
    SuddenDeath,
}

impl Position {
    /// Makes a new game begin with a roll for who goes first.
    pub fn start_opening_rolls(&mut self) {
        self.stage = Stage::Opening(Opening::among(self.seats().collect()));
    }

    pub(super) fn roll_to_open(&mut self, dice: Dice, report: Report) {
        let Stage::Opening(mut opening) = self.stage else { return };
        let player = self.turn;
        report(Event::Rolled { player, dice });
        opening.waiting = opening.waiting.without(player);
        if dice.total() > opening.best {
            opening.leaders = Seats::NONE;
            opening.best = dice.total();
        }
        if dice.total() == opening.best {
            opening.leaders = opening.leaders.with(player);
        }
        if opening.waiting.is_empty() && opening.leaders.len() > 1 {
            report(Event::TiedToStart);
            opening = Opening::among(opening.leaders);
        }
        if let Some(next) = opening.waiting.first() {
            self.turn = next;
            self.stage = Stage::Opening(opening);
        } else {
            let player = opening.leaders.first().unwrap_or(player);
            self.first = player;
            self.turn = player;
            self.stage = Stage::Roll;
            report(Event::GoesFirst { player });
        }
    }

    pub(super) fn pass_turn(&mut self) {
        let Some(next) = self.opponents(self.turn).next() else { return };
        if self.place_in_round(next) < self.place_in_round(self.turn) && self.ending.is_none() {
            self.end_round();
        }
        self.turn = next;
        self.stage = Stage::Roll;
        self.doubles = 0;
        self.offers_this_turn.fill(0);
        self.forget_stale_offers(Squares::NONE);
    }

    /// Returns how many seats after the one that begins a round this player sits.
    fn place_in_round(&self, player: PlayerId) -> usize {
        (player.index() + self.players.len() - self.first.index()) % self.players.len()
    }

    fn end_round(&mut self) {
        if self.time_is_up {
            self.ending = Some(Ending::Time);
        } else if self.is_last_round() {
            self.ending = Some(Ending::Rounds);
        } else {
            self.round = self.round.saturating_add(1);
        }
    }

    pub fn is_last_round(&self) -> bool {
        self.time_is_up || self.round == u32::from(self.rules.rounds)
    }

    pub fn time_is_up(&self) -> bool {
        self.time_is_up
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Returns the winner once the game is over. If the win is shared, it returns the first in turn order.
    pub fn winner(&self) -> Option<PlayerId> {
        if self.ending.is_some() {
            return self.leaders().first();
        }
        let mut solvent = self.solvent_players();
        let first = solvent.next()?;
        solvent.next().is_none().then_some(first)
    }
}
