//! Why a session refuses an answer.

use core::fmt;

use crate::games::monopoly::rules::IllegalMove;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionError {
    /// The rules do not allow it.
    Illegal(IllegalMove),
    /// The question is for another seat.
    NotAsked,
    /// The action does not fit the question.
    NotAnAnswer,
    /// The action is in the name of another seat.
    NotYours,
    /// An auction, an offer or a vote must be finished first.
    Interrupted,
    /// Another question has been asked since the answer was chosen.
    Late,
    AuctionHasBids,
    TooManyOffers,
    NothingToUndo,
}

impl From<IllegalMove> for SessionError {
    fn from(error: IllegalMove) -> Self {
        Self::Illegal(error)
    }
}

impl fmt::Display for SessionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = match self {
            Self::Illegal(error) => return error.fmt(f),
            Self::NotAsked => text!("The game is waiting for another player."),
            Self::NotAnAnswer => text!("That does not answer the question."),
            Self::NotYours => text!("That is for another player to decide."),
            Self::Interrupted => text!("Answer the question first."),
            Self::Late => text!("That was not done, because the game has moved on."),
            Self::AuctionHasBids => text!("Someone has bid, so the auction must go on."),
            Self::TooManyOffers => text!("That player has had enough offers for one turn."),
            Self::NothingToUndo => {
                text!("Nothing to undo. Dice, cards, tax, bids and deals with the computer cannot be taken back.")
            }
        };
        message.fmt(f)
    }
}

impl core::error::Error for SessionError {}
