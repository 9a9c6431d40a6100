//! A queue of bytes in far memory. Only what goes to a guest needs a large one.

use crate::dos::far::{FarDeque, Slots};

pub(super) const LARGE_SIZE: usize = 3584;
const SMALL_SIZE: usize = 320;

#[allow(clippy::large_enum_variant, reason = "on the PC, each is only a handle")]
pub(super) enum Queue {
    Large(FarDeque<u8, LARGE_SIZE>),
    Small(FarDeque<u8, SMALL_SIZE>),
}

impl Queue {
    /// It takes the far memory that Monopoly's undo has in a game that is not linked.
    pub(super) fn large() -> Self {
        Self::Large(FarDeque::new(Slots::shared()))
    }

    pub(super) fn small() -> Self {
        Self::Small(far_deque![u8; SMALL_SIZE])
    }

    pub(super) fn capacity(&self) -> usize {
        match self {
            Self::Large(_) => LARGE_SIZE,
            Self::Small(_) => SMALL_SIZE,
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Large(bytes) => bytes.len(),
            Self::Small(bytes) => bytes.len(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn room(&self) -> usize {
        self.capacity() - self.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<u8> {
        match self {
            Self::Large(bytes) => bytes.get(index),
            Self::Small(bytes) => bytes.get(index),
        }
    }

    /// There must be room for it.
    pub(super) fn push(&mut self, byte: u8) {
        match self {
            Self::Large(bytes) => bytes.push_back_overwriting(byte),
            Self::Small(bytes) => bytes.push_back_overwriting(byte),
        };
    }

    pub(super) fn pop(&mut self) -> Option<u8> {
        match self {
            Self::Large(bytes) => bytes.pop_front(),
            Self::Small(bytes) => bytes.pop_front(),
        }
    }

    pub(super) fn clear(&mut self) {
        match self {
            Self::Large(bytes) => bytes.truncate(0),
            Self::Small(bytes) => bytes.truncate(0),
        }
    }
}
