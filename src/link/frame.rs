//! Frames: a header and some data in postcard's format, then a CRC-32, all in COBS between two zero bytes.
//!
//! Every version must keep this layout, so that two different versions can tell each other so.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use crate::machine::Role;
use crate::storage::records::{Body, checksum};

pub const MAX_DATA_SIZE: usize = 60;
/// Two tags and three numbers of up to three bytes.
const MAX_HEADER_SIZE: usize = 11;
const CRC_SIZE: usize = size_of::<u32>();
const MAX_PLAIN_SIZE: usize = MAX_HEADER_SIZE + MAX_DATA_SIZE + CRC_SIZE;
const MAX_ENCODED_SIZE: usize = cobs::max_encoding_length(MAX_PLAIN_SIZE);
/// On the wire, with both zeros.
pub const MAX_FRAME_SIZE: usize = MAX_ENCODED_SIZE + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// From a guest that has heard nothing on this connection yet.
    Opening,
    Ordinary,
    Closing,
}

/// The two counts are of bytes of data since the connection began, and wrap around.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub sender: Role,
    pub kind: Kind,
    /// The guest picks a new number for each connection, since a cable does not show where one ends.
    pub connection: u16,
    /// How many bytes came before this frame's data.
    pub offset: u16,
    /// How many bytes the sender has received.
    pub acknowledged: u16,
}

/// Returns a frame as it goes on the wire. The first zero ends any noise that came before it.
///
/// # Panics
/// If there is more data than [`MAX_DATA_SIZE`].
pub fn encode<'a>(header: &Header, data: &[u8], frame: &'a mut [u8; MAX_FRAME_SIZE]) -> &'a [u8] {
    let mut plain = [0; MAX_PLAIN_SIZE];
    let data_start = postcard::to_slice(header, &mut plain).expect("a header fits in a frame").len();
    let data_end = data_start + data.len();
    plain[data_start..data_end].copy_from_slice(data);
    let crc = checksum(&plain[..data_end]);
    plain[data_end..data_end + CRC_SIZE].copy_from_slice(&crc.to_le_bytes());

    frame.fill(0);
    let length = cobs::encode(&plain[..data_end + CRC_SIZE], &mut frame[1..]);
    &frame[..length + 2]
}

/// Finds the valid frames in a stream of bytes.
#[derive(Default)]
pub struct Decoder {
    /// The bytes since the last zero. Those that do not fit are dropped, so a frame that is too long fails its check.
    encoded: Vec<u8, { MAX_ENCODED_SIZE + 1 }>,
}

impl Decoder {
    /// Takes one byte. If it ends a valid frame, returns the header, and the data as a part of `buffer`.
    pub fn push<'a>(&mut self, byte: u8, buffer: &'a mut [u8; MAX_FRAME_SIZE]) -> Option<(Header, &'a [u8])> {
        if byte != 0 {
            let _ = self.encoded.push(byte);
            return None;
        }
        let length = self.encoded.len();
        let encoded = &mut buffer[..length];
        encoded.copy_from_slice(&self.encoded);
        self.encoded.clear();
        if length > MAX_ENCODED_SIZE {
            return None;
        }
        let plain_length = cobs::decode_in_place(encoded).ok()?;
        let (contents, crc) = encoded[..plain_length].split_last_chunk()?;
        if checksum(contents) != u32::from_le_bytes(*crc) {
            return None;
        }
        let mut body = Body::new(contents, 0);
        Some((body.take().ok()?, body.rest()))
    }
}
