//! Reliable messages over a byte stream that may lose or damage bytes, such as a serial cable.
//!
//! A [`Channel`] is one end of a connection. It does no input or output of its own: a platform gives it a [`Wire`] and
//! the time. docs/linked-games.md describes the frames.

mod channel;
pub mod frame;

pub use channel::{Channel, MAX_MESSAGE_SIZE, SILENCE_LIMIT};

/// The speed of a serial cable.
pub const BAUD_RATE: u32 = 9600;
/// The TCP port of an address that names none.
pub const DEFAULT_PORT: u16 = 7654;

/// A stream of bytes in each direction. Neither method waits for the other end.
pub trait Wire {
    /// Returns the next byte, if one has arrived.
    fn read(&mut self) -> Option<u8>;

    /// Sends some bytes, or drops them if it cannot.
    fn write(&mut self, bytes: &[u8]);
}
