//! A square of the board.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::board::{BOARD, LANDINGS};
use super::{Deed, Group, Money, OutOfRange, SquareKind, Squares, town};
use crate::dos::far::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Square(pub(super) u8);

impl Square {
    pub const COUNT: usize = 40;
    pub const PER_SIDE: usize = Self::COUNT / 4;
    /// The number of rolls that [`landings`](Self::landings) is out of.
    pub const SAMPLE_ROLLS: u32 = 10_000;
    pub const GO: Self = Self(0);
    pub const INCOME_TAX: Self = Self(4);
    pub const JAIL: Self = Self(10);
    pub const FREE_PARKING: Self = Self(20);
    pub const LUXURY_TAX: Self = Self(38);

    /// Returns a square by its index, which counts clockwise from 0 at GO.
    pub const fn new(index: u8) -> Option<Self> {
        if (index as usize) < Self::COUNT { Some(Self(index)) } else { None }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn kind(self) -> &'static SquareKind {
        &BOARD[self.index()].kind
    }

    /// Returns its name on the standard board, in the language in use. To show a square to a player, use `Display`, which follows the town.
    pub fn standard_name(self) -> Text {
        BOARD[self.index()].name
    }

    pub fn deed(self) -> Option<&'static Deed> {
        match self.kind() {
            SquareKind::Deed(deed) => Some(deed),
            _ => None,
        }
    }

    pub fn group(self) -> Option<Group> {
        self.deed().map(|deed| deed.group)
    }

    /// Returns every square of its group, or none where there is no deed.
    pub fn group_squares(self) -> Squares {
        self.group().map_or(Squares::NONE, Group::squares)
    }

    pub fn is_street(self) -> bool {
        self.group().is_some_and(Group::has_streets)
    }

    /// Returns zero where there is no deed.
    pub fn price(self) -> Money {
        self.deed().map_or(Money::ZERO, Deed::price)
    }

    /// Returns zero where there is no deed.
    pub fn mortgage_value(self) -> Money {
        self.deed().map_or(Money::ZERO, Deed::mortgage_value)
    }

    /// Returns zero where nothing can be built.
    pub fn house_cost(self) -> Money {
        self.group().map_or(Money::ZERO, Group::house_cost)
    }

    /// Returns how many of 10,000 rolls end here, on average.
    pub fn landings(self) -> u32 {
        LANDINGS[self.index()].into()
    }

    /// Returns what an amount that is paid on landing here averages over all rolls.
    pub fn expected_per_roll(self, sum: Money) -> Money {
        Money(sum.0.saturating_mul(self.landings()) / Self::SAMPLE_ROLLS)
    }

    pub const fn ahead(self, steps: u8) -> Self {
        Self((self.0 + steps) % Self::COUNT as u8)
    }

    pub fn back(self, steps: u8) -> Self {
        self.ahead(Self::COUNT as u8 - steps)
    }
}

impl TryFrom<u8> for Square {
    type Error = OutOfRange;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(index).ok_or(OutOfRange)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match town::names_of(*self) {
            Some(names) => names.full.fmt(f),
            None => self.standard_name().fmt(f),
        }
    }
}
