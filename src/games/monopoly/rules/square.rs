//! A place on the board, and a set of them.

use core::fmt;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::board::{BOARD, LANDINGS};
use super::{Deed, Group, Money, OutOfRange, SquareKind};
use crate::dos::far::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Square(u8);

impl Square {
    pub const COUNT: usize = 40;
    pub const GO: Self = Self(0);
    pub const JAIL: Self = Self(10);

    /// Squares count clockwise from GO.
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
        &BOARD[self.index()].1
    }

    pub fn name(self) -> Text {
        BOARD[self.index()].0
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

    pub fn is_street(self) -> bool {
        self.group().is_some_and(Group::has_streets)
    }

    /// Zero where there is no deed.
    pub fn price(self) -> Money {
        self.deed().map_or(Money::ZERO, Deed::price)
    }

    /// What its mortgage raises. Zero where there is no deed.
    pub fn mortgage_value(self) -> Money {
        self.deed().map_or(Money::ZERO, Deed::mortgage_value)
    }

    /// Zero where nothing can be built.
    pub fn house_cost(self) -> Money {
        self.group().map_or(Money::ZERO, Group::house_cost)
    }

    /// Of 10,000 rolls, how many end here.
    pub fn landings(self) -> u32 {
        LANDINGS[self.index()].into()
    }

    /// What a sum that is paid here comes to for each roll.
    pub fn expected_per_roll(self, sum: Money) -> Money {
        Money(sum.0.saturating_mul(self.landings()) / 10_000)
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
        Self::new(index).ok_or(OutOfRange::Square)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// A set of squares, which come out in board order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Squares(u64);

impl Squares {
    pub const NONE: Self = Self(0);

    pub const fn with(self, square: Square) -> Self {
        Self(self.0 | 1 << square.0)
    }

    pub fn without(self, square: Square) -> Self {
        Self(self.0 & !(1 << square.0))
    }

    pub fn contains(self, square: Square) -> bool {
        self.0 >> square.0 & 1 != 0
    }

    pub fn contains_all(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Square> {
        Square::new(self.0.trailing_zeros() as u8)
    }

    pub fn iter(self) -> impl Iterator<Item = Square> + Clone {
        let mut rest = self;
        core::iter::from_fn(move || rest.first().inspect(|_| rest.0 &= rest.0 - 1))
    }

    /// Every deed of each group that has one here.
    pub fn with_whole_groups(self) -> Self {
        self.iter().filter_map(Square::group).map(Group::squares).fold(Self::NONE, |all, more| all | more)
    }

    pub fn filter(self, keep: impl Fn(Square) -> bool) -> Self {
        self.iter().filter(|&square| keep(square)).collect()
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, Self::with)
    }
}

impl TryFrom<u64> for Squares {
    type Error = OutOfRange;

    fn try_from(bits: u64) -> Result<Self, Self::Error> {
        if bits >> Square::COUNT == 0 { Ok(Self(bits)) } else { Err(OutOfRange::Square) }
    }
}

impl From<Square> for Squares {
    fn from(member: Square) -> Self {
        Self::NONE.with(member)
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitAndAssign for Squares {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Squares {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Squares {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
