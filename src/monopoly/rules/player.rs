//! A seat at the table.

use serde::{Deserialize, Serialize};

use super::{Money, Square, Squares};

pub const MOST_PLAYERS: usize = 8;

/// A seat, counted from 0 in turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct PlayerId(u8);

impl PlayerId {
    pub const FIRST: Self = Self(0);

    pub fn first_seats(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(MOST_PLAYERS) as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for PlayerId {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        if usize::from(index) < MOST_PLAYERS { Ok(Self(index)) } else { Err("there are eight seats") }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cash: Money,
    pub at: Square,
    pub deeds: Squares,
    /// While in jail, how many tries for doubles have failed.
    pub jailed: Option<u8>,
    pub bankrupt: bool,
}

impl Player {
    pub(super) fn with_cash(cash: Money) -> Self {
        Self { cash, at: Square::GO, deeds: Squares::NONE, jailed: None, bankrupt: false }
    }
}
