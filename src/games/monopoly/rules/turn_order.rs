//! The course of a game: who starts, whose turn is next, and when it is over.

use serde::{Deserialize, Serialize};

use super::position::Stage;
use super::{Dice, Event, PlayerId, Position, Report, Seats, Squares};

/// The roll for who starts. Those who tie for the highest roll again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Opening {
    pub(super) waiting: Seats,
    pub(super) leaders: Seats,
    best: u8,
}

/// Why a game is over with more than one player left. The richest has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Rounds,
    Time,
    SuddenDeath,
}

impl Position {
    /// For a position that is new.
    pub fn start_opening_rolls(&mut self) {
        self.stage = Stage::Opening(Opening { waiting: self.seats().collect(), leaders: Seats::NONE, best: 0 });
    }

    pub(super) fn roll_to_open(&mut self, dice: Dice, report: Report) {
        let (Stage::Opening(mut opening), player) = (self.stage, self.turn) else { return };
        report(Event::Rolled { player, dice });
        opening.waiting = opening.waiting.without(player);
        if dice.total() > opening.best {
            (opening.leaders, opening.best) = (Seats::NONE, dice.total());
        }
        if dice.total() == opening.best {
            opening.leaders = opening.leaders.with(player);
        }
        if opening.waiting == Seats::NONE && opening.leaders.iter().count() > 1 {
            report(Event::TiedToStart);
            opening = Opening { waiting: opening.leaders, leaders: Seats::NONE, best: 0 };
        }
        if let Some(next) = opening.waiting.iter().next() {
            (self.turn, self.stage) = (next, Stage::Opening(opening));
        } else {
            let player = opening.leaders.iter().next().unwrap_or(player);
            (self.turn, self.first, self.stage) = (player, player, Stage::Roll);
            report(Event::GoesFirst { player });
        }
    }

    pub(super) fn pass_turn(&mut self) {
        let Some(next) = self.opponents(self.turn).next() else { return };
        let place = |player: PlayerId| (player.index() < self.first.index(), player.index());
        if place(next) < place(self.turn) && self.ending.is_none() {
            match self.is_last_round() {
                true => self.ending = Some(if self.time_is_up { Ending::Time } else { Ending::Rounds }),
                false => self.round = self.round.saturating_add(1),
            }
        }
        (self.turn, self.stage, self.doubles) = (next, Stage::Roll, 0);
        self.offers_this_turn.fill(0);
        self.forget_refusals(Squares::NONE);
    }

    pub fn is_last_round(&self) -> bool {
        self.time_is_up || self.round == self.rules.rounds.into()
    }

    pub fn time_is_up(&self) -> bool {
        self.time_is_up
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Of those who share a win, the first in turn order.
    pub fn winner(&self) -> Option<PlayerId> {
        let mut solvent = self.solvent_players();
        if self.ending.is_some() {
            return self.leaders().iter().next();
        }
        solvent.next().filter(|_| solvent.next().is_none())
    }
}
