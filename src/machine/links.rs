//! Connections to other machines, which carry whole messages, in order and intact.

use core::fmt::Display;

use serde::{Deserialize, Serialize};

/// How many connections a host keeps at once. A PC has one cable.
pub const MAX_PEERS: usize = if cfg!(feature = "pc") { 1 } else { 16 };

/// The machine at the other end of a connection, by a number below [`MAX_PEERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer(pub usize);

impl Peer {
    /// The only peer of a guest, or of a PC.
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..MAX_PEERS).map(Self)
    }
}

/// A guest starts each connection, and a host accepts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Host,
    Guest,
}

/// Where to listen or to connect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place<'a> {
    Com1,
    Com2,
    /// As in `example.org:7654`. For a host, an empty one is the usual port on every network.
    Address(&'a str),
}

/// What [`Links::receive`] has to report about a peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mail {
    /// A message of this many bytes is in the buffer.
    Message(usize),
    /// A message that was refused for lack of room would fit now.
    Room,
    /// The connection has ended. Any later mail is from a new one.
    Lost(Loss),
}

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// Nothing arrived.
    Silence,
    /// Bytes arrived, but none of them made a frame.
    Noise,
    /// The other end is a guest too, or the line sends our own frames back.
    NoHost,
    /// One of the two ends closed it.
    Closed,
}

/// Why a guest's code does not let it in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CodeError {
    Missing,
    Wrong,
    /// It was not looked at, because a wrong code came from the same address just before.
    TooSoon,
}

/// A machine's serial ports or network. Messages move while the machine [waits](super::Machine::wait).
pub trait Links {
    /// Returns whether [`open`](Self::open) takes an address, and not a COM port.
    fn has_network(&self) -> bool {
        false
    }

    /// Starts to listen or to connect. The error is a sentence for the player.
    fn open(&mut self, role: Role, place: Place) -> Result<(), &dyn Display>;

    /// Ends every connection at once.
    fn close(&mut self);

    /// Sends and takes in whatever is due.
    fn exchange(&mut self);

    fn has_mail(&self) -> bool;

    /// Makes an [exchange](Self::exchange), and returns whether mail has arrived when there was none.
    fn fetch_mail(&mut self) -> bool {
        let had_mail = self.has_mail();
        self.exchange();
        !had_mail && self.has_mail()
    }

    /// Takes the next mail. A message that is too long for the buffer ends its connection.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Peer, Mail)>;

    /// Queues a message, or returns `false` if there is no room for it. A guest's message starts a connection if need be.
    fn send(&mut self, peer: Peer, message: &[u8]) -> bool;

    /// Returns whether every message that was sent has arrived, or never will.
    fn is_all_delivered(&self) -> bool;

    /// Ends one connection, and drops its unread messages.
    fn hang_up(&mut self, peer: Peer);

    /// Checks the code that a guest gave. A guest on a cable needs none.
    fn check_code(&mut self, _peer: Peer, _code: &str) -> Result<(), CodeError> {
        Ok(())
    }

    /// Lets a guest in with no code, because it holds a seat's secret.
    fn admit(&mut self, _peer: Peer) {}

    /// Returns the code that a host asks for, which is empty if there is none.
    fn code(&self) -> &str {
        ""
    }

    /// Goes back to the code of an earlier game, unless the host has chosen one.
    fn resume_code(&mut self, _code: &str) {}

    /// Replaces the code with a random one.
    fn change_code(&mut self) {}

    /// Returns the address that a guest is calling, as it was typed. It is empty for a cable.
    fn host_address(&self) -> &str {
        ""
    }

    /// Returns what a host on a network should tell its guests.
    fn invitation(&self) -> &str {
        ""
    }

    /// Returns the link in the invitation, which a browser can open. It is empty if there is none.
    fn invitation_link(&self) -> &str {
        ""
    }

    /// Returns a seed that no guest could work out from the time of day, if the machine has a source of them.
    fn secret_seed(&mut self) -> Option<u64> {
        None
    }
}
