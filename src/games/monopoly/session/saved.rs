//! A session in a save: its game, whether that is over, any open auction, offer or vote, and the log.
//!
//! Older saves have only the game. The zeros that pad them read as nothing open, and an empty log.

use super::bidding::Bidding;
use super::game::Game;
use super::procedures::Procedures;
use super::{Options, Session};
use crate::games::monopoly::rules::MAX_PLAYERS;
use crate::machine::{DateTime, Files, Ticks};
use crate::storage::records::{self, Body, LoadedRecord, SaveError};

/// Reads the part of a save that a list of games needs. Returns whether the game was won, or ended by agreement.
pub(crate) fn read_game(body: &mut Body, game: &mut Game) -> Result<bool, SaveError> {
    body.read_checked(game)?;
    Ok(body.take::<u8>()? != 0 || game.position().winner().is_some())
}

impl Session<'_> {
    /// Returns a number that changes whenever there is something new to save, other than the clock.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Records, for each seat, the number of the first event in the log whose headline it has not seen.
    pub fn set_first_unseen(&mut self, first_unseen: [usize; MAX_PLAYERS]) {
        self.game.log_mut().first_unseen = first_unseen;
    }

    /// Like [`set_first_unseen`](Self::set_first_unseen), when a person has read some headlines. That is worth a save.
    pub fn mark_as_seen(&mut self, first_unseen: [usize; MAX_PLAYERS]) {
        if first_unseen != self.log().first_unseen() {
            self.set_first_unseen(first_unseen);
            self.revision = self.revision.wrapping_add(1);
        }
    }

    /// Writes the session into a record's body, with the date and the clock.
    pub fn write_save(&mut self, body: &mut [u8], now: DateTime, time_left: Ticks) {
        self.game.game_mut().saved_at = Some(now);
        self.game.game_mut().time_left = time_left;
        let length = &mut 0;
        records::append(body, length, self.game());
        records::append(body, length, &u8::from(self.question.is_none()));
        records::append(body, length, &self.open);
        self.log().append_to(body, length);
    }

    /// Loads a save's game into `game`, and the rest into this session, which must then [go on](Self::go_on) or
    /// [restart](Self::restart). After a failure, both may be partly overwritten.
    pub fn load(&mut self, files: &mut dyn Files, name: &str, game: &mut Game) -> Result<LoadedRecord, SaveError> {
        records::load_with::<Game>(files, name, |body| {
            read_game(body, game)?;
            body.read_into(&mut self.open)?;
            self.game.log_mut().read(body)
        })
    }

    /// Continues the game that was [loaded](Self::load). Its seats may have been given to other players since.
    pub fn go_on(&mut self, game: &Game, options: Options) {
        self.game.replace_game(game, options);
        if self.log().is_empty() {
            self.game.restart_log();
        }
        // Bidding aloud is started again in turn, if the game is now linked.
        if !self.open.are_possible(game.position(), self.game.can_bid_aloud()) {
            self.open = Procedures::default();
        }
        if self.open.bidding.is_none() {
            self.open.bidding = Bidding::resume(&mut self.game);
        }
        self.advance();
    }
}
