//! Keeping a copy of a session on another machine, without telling it the dice or the cards to come.
//!
//! The copy starts from a snapshot, and then takes the same [`Step`]s as the original. Sessions are deterministic but for
//! chance, so a step that rolls or draws carries its result. A checksum shows whether the two still agree.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::procedures::Procedures;
use super::{Action, Answer, Level, Session, SessionError};
use crate::games::monopoly::rules::{Card, Dice, IllegalMove, Move, PlayerId};
use crate::machine::Ticks;
use crate::storage::records::{self, Body};

/// Room for the largest position, and then for the largest [`Procedures`].
const CHECKED_SIZE: usize = 1280;

/// The result of a roll or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chance {
    Dice(Dice),
    Card(Card),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Answer(Answer, Option<Chance>),
    SetComputer(PlayerId, Option<Level>),
}

/// One change to a session, with the original's clock and its switch for quick turns at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub change: Change,
    pub time_left: Ticks,
    pub has_quick_turns: bool,
}

/// A snapshot is damaged, or play could not go on from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidSnapshot;

impl Session<'_> {
    /// Returns the change that gives an answer. It reveals the dice or the card only if the answer asks for it.
    pub fn change_for(&self, answer: &Answer) -> Change {
        let chance = match (&answer.action, self.game().chance_move()) {
            (Action::Roll, Some(Move::Roll(dice))) => Some(Chance::Dice(dice)),
            (Action::DrawCard, Some(Move::Draw(card))) => Some(Chance::Card(card)),
            _ => None,
        };
        Change::Answer(*answer, chance)
    }

    pub fn step_for(&self, change: Change) -> Step {
        Step { change, time_left: self.game().time_left, has_quick_turns: self.game().has_quick_turns }
    }

    pub fn take_step(&mut self, step: &Step) -> Result<(), SessionError> {
        if step.has_quick_turns != self.game().has_quick_turns {
            self.set_quick_turns(step.has_quick_turns);
        }
        self.set_time_left(step.time_left);
        match step.change {
            Change::Answer(ref answer, chance) => self.answer_with(answer, chance)?,
            Change::SetComputer(seat, level) => self.set_computer(seat, level),
        }
        Ok(())
    }

    pub(super) fn move_for(&self, chance: Chance) -> Result<Move, IllegalMove> {
        match chance {
            Chance::Dice(dice) => Ok(Move::Roll(dice)),
            Chance::Card(card) if self.game().dice_and_decks().pile(card.deck()).contains(&card) => {
                Ok(Move::Draw(card))
            }
            Chance::Card(_) => Err(IllegalMove::NotNow),
        }
    }

    /// Returns a CRC of the position, and of any auction, offer or vote.
    #[inline(never)] // Holds a buffer.
    pub fn checksum(&self) -> u32 {
        let mut buffer = [0; CHECKED_SIZE];
        let mut length = 0;
        records::append(&mut buffer, &mut length, self.position());
        records::append(&mut buffer, &mut length, &self.open);
        records::checksum(&buffer[..length])
    }

    /// Adds all that the players can see to the first `length` bytes of a buffer, which should be as large as a save.
    pub fn append_snapshot(&mut self, buffer: &mut [u8], length: &mut usize) {
        self.game.game_mut().append_without_secrets(buffer, length);
        records::append(buffer, length, &self.open);
    }

    /// Overwrites the session with a snapshot. Nothing may use it until [`resume`](Self::resume) has been called.
    ///
    /// These are two steps because the PC's stack has no room for the checks while it holds the snapshot.
    #[inline(never)] // Reading the procedures takes several copies of them.
    pub fn restore(&mut self, snapshot: &[u8]) {
        let mut body = Body::new(snapshot, 0);
        self.game.overwrite(|game| {
            if body.read_into(game).is_err() || body.read_into(&mut self.open).is_err() {
                game.clear();
            }
        });
    }

    /// Checks a restored session as a save is checked, and works out its question. After an error, its game is empty.
    pub fn resume(&mut self) -> Result<(), InvalidSnapshot> {
        let is_valid = self.game().check().is_ok() && self.open.are_possible(self.position(), false);
        if !is_valid {
            self.game.overwrite(Game::clear);
            self.open = Procedures::default();
        }
        self.advance();
        if is_valid { Ok(()) } else { Err(InvalidSnapshot) }
    }
}
