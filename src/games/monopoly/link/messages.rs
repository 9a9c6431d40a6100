//! What a host and a guest say to each other, in postcard's format.
//!
//! Every version must keep the first variant of each enum here, so that two different versions can tell each other so.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::chat::Speaker;
use crate::games::monopoly::rules::MAX_PLAYERS;
use crate::games::monopoly::session::{Answer, Step};
use crate::machine::{CodeError, Links, Peer};
use crate::storage::records;

/// Raise this for any change to these messages, to what a save holds, or to how a session or the rules behave.
pub const VERSION: u16 = 2;
/// The limit on every message but a snapshot, in bytes.
pub const MAX_SIZE: usize = 256;

/// A random number, never zero, that a guest greets the host with. It proves that the guest's seats are its own.
pub type Secret = u64;

/// Steps are numbered, and the numbers wrap around.
pub type StepNumber = u16;

/// For each seat, the last step that a guest gave. It tells a guest whether an answer arrived before its link dropped.
pub type LastSteps = [Option<StepNumber>; MAX_PLAYERS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToHost<'a> {
    /// The first message of a connection. The guest's [`Secret`] follows it. After a refusal, it may be sent again.
    Hello {
        version: u16,
        code: &'a str,
    },
    /// Asks for a new seat with this name, or asks the host for the seat that has it.
    Sit(&'a str),
    /// Asks for a snapshot, and for every step after it.
    SendGame,
    /// An answer, and the number that its step would have. It is not taken if the game has moved on meanwhile.
    Answer(StepNumber, Answer),
    Chat(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToGuest<'a> {
    Refused(Refusal),
    /// A [`Roster`](super::Roster) follows. The first one answers a greeting.
    Roster,
    /// A snapshot of the session follows. The number is that of the next step.
    Game(StepNumber, LastSteps),
    /// A step, and the session's checksum after it.
    Step(Step, u32),
    /// The answer with this number was not taken.
    NotTaken(StepNumber),
    Chat(Speaker, &'a str),
    /// The host has saved the game, and is leaving.
    Saved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// It holds the host's version.
    Version(u16),
    Code(CodeError),
    BadName,
    Full,
    NoSuchSeat,
    /// The seat is not this guest's, unless the host agrees.
    SeatTaken,
    Removed,
    TooMuchChat,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = match *self {
            Self::Version(version) if version > VERSION => {
                text!("The host has a newer version of Game Night. You need the same one.")
            }
            Self::Version(_) => text!("The host has an older version of Game Night. You need the same one."),
            Self::Code(CodeError::Missing) => text!("This game has a code. It is on the host's screen."),
            Self::Code(CodeError::Wrong) => text!("That is not the code. It is on the host's screen."),
            Self::Code(CodeError::TooSoon) => text!("A wrong code was just tried. Wait a little, and try again."),
            Self::BadName => text!("That name is taken, or cannot be used."),
            Self::Full => text!("All eight seats are taken."),
            Self::NoSuchSeat => text!("Nobody in this game has that name, but you can watch and chat."),
            Self::SeatTaken => text!("That name has a seat already. If it is yours, ask the host for it."),
            Self::Removed => text!("The host has removed you from this game."),
            Self::TooMuchChat => text!("That line was not sent. Chat a little more slowly."),
        };
        message.fmt(f)
    }
}

/// Sends a message that nothing follows. Returns `false` if there was no room for it.
#[inline(never)] // Holds a buffer.
pub fn send(links: &mut dyn Links, peer: Peer, message: &impl Serialize) -> bool {
    postcard::to_slice(message, &mut [0; MAX_SIZE]).is_ok_and(|bytes| links.send(peer, bytes))
}

/// Starts a message that something follows, and returns its length so far.
pub(super) fn begin(buffer: &mut [u8], message: &ToGuest) -> usize {
    let mut length = 0;
    records::append(buffer, &mut length, message);
    length
}
