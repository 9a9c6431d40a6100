//! Players, and sets of them.

use serde::{Deserialize, Serialize};

use super::{Money, OutOfRange, Square, Squares};

pub const MAX_PLAYERS: usize = 8;

/// A seat, counted from 0 in turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct PlayerId(u8);

impl PlayerId {
    pub const FIRST: Self = Self(0);

    /// Returns the seats of a game for `count` players.
    pub fn first_seats(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count.min(MAX_PLAYERS) as u8).map(Self)
    }

    /// Returns the seat this many places later, wrapping around in a game for `count` players.
    pub(super) fn ahead(self, places: usize, count: usize) -> Self {
        let seat = self.index() + places;
        Self(if seat >= count { seat - count } else { seat } as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for PlayerId {
    type Error = OutOfRange;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        if usize::from(index) < MAX_PLAYERS { Ok(Self(index)) } else { Err(OutOfRange) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cash: Money,
    pub square: Square,
    pub deeds: Squares,
    /// While in jail, how many tries for doubles have failed.
    pub jailed: Option<u8>,
    pub bankrupt: bool,
}

impl Player {
    pub fn is_in_jail(&self) -> bool {
        self.jailed.is_some()
    }

    pub(super) fn with_cash(cash: Money) -> Self {
        Self { cash, square: Square::GO, deeds: Squares::NONE, jailed: None, bankrupt: false }
    }
}

/// A set of players, with the operators `&`, `|` and `-`. It iterates in turn order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u8);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn with(self, player: PlayerId) -> Self {
        Self(self.0 | 1 << player.0)
    }

    pub fn without(self, player: PlayerId) -> Self {
        Self(self.0 & !(1 << player.0))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<PlayerId> {
        self.iter().next()
    }

    /// Returns the set with one bit for each seat, from the lowest bit.
    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn contains(self, player: PlayerId) -> bool {
        self.0 & (1 << player.0) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = PlayerId> + Clone {
        PlayerId::first_seats(MAX_PLAYERS).filter(move |&player| self.contains(player))
    }
}

impl_set_traits!(Seats, PlayerId);
