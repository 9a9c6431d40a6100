//! What the lobby and the game both show of a linked game.

pub(crate) mod hosted_game;
pub(crate) mod players;

use core::fmt::{self, Display};

use crate::dos::far::Text;
use crate::games::monopoly::link::Status;
use crate::machine::Loss;

/// What a guest's menus have in place of saving and quitting.
pub(crate) const STOP_PLAYING: Text = text!("(S)top playing");

/// Says why a guest has no link, in two rows at most.
pub(crate) fn describe(status: Status) -> impl Display {
    fmt::from_fn(move |f| {
        let message = match status {
            // Translators: this and the next texts have at most 100 columns.
            Status::Calling(None) => text!("Calling the host..."),
            Status::Calling(Some(Loss::Silence)) => {
                text!("The host does not answer. Check the connection. Still trying...")
            }
            Status::Calling(Some(Loss::Noise)) => {
                text!("Something answers, but it is not a Game Night host. Still trying...")
            }
            Status::Calling(Some(Loss::NoHost)) => text!("The other end is joining too. One of you must host."),
            Status::Calling(Some(Loss::Closed)) => text!("The host has left. Waiting in case it comes back..."),
            Status::Saved => text!("The host has saved the game, and stopped for now. Join again next time."),
            Status::Refused(refusal) => return refusal.fmt(f),
            Status::BadHost => text!("The host sent something impossible, so the link was closed."),
            Status::Admitted => text!("Getting the game from the host..."),
        };
        message.fmt(f)
    })
}
