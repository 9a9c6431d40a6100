//! A game across machines: who holds each seat, and how each guest's session follows the host's.
//!
//! The [`Host`] has the real session. It checks each answer, takes it, and sends the step to every [`Guest`], whose own
//! session takes it too. So the same screens show the game everywhere. Nothing here draws or waits.
//! docs/linked-games.md describes the protocol.

mod chat;
mod guest;
mod host;
pub mod messages;
mod roster;

pub use chat::{ChatLine, MAX_CHAT_LENGTH, Speaker};
pub use guest::{Guest, MAX_CODE_LENGTH, Status};
pub use host::{Holder, Host, Owners};
pub use messages::{Refusal, Secret};
pub use roster::Roster;

use super::rules::PlayerId;
use super::session::{Answer, SessionError};

/// What came of a piece of mail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// At most the roster or a guest's status has changed.
    Nothing,
    /// The session has taken an answer.
    Answered(Answer),
    /// The host did not take this guest's answer.
    Illegal(SessionError),
    /// This guest's business came at a point where the rules allow none, so it must be sent again later.
    Early(Answer),
    /// The host refused this guest a seat, or a line of chat.
    Refused(Refusal),
    /// This guest's session has been replaced with the host's. It holds the reason if that made an answer too late.
    Restored(Option<SessionError>),
    /// A guest has asked for a seat that only the host can give it.
    AskedForSeat(PlayerId),
    Chat(ChatLine),
}
