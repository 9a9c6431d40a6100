//! A set of squares, and a value for each square.

use core::ops::{BitOr, Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{OutOfRange, Square};

/// A set of squares, with the operators `&`, `|` and `-`. It iterates in board order.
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

    pub fn insert(&mut self, square: Square) {
        *self = self.with(square);
    }

    pub fn remove(&mut self, square: Square) {
        *self = self.without(square);
    }

    /// Returns whether the sets have a square in common.
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, square: Square) -> bool {
        (self.0 >> square.0) & 1 != 0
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
        core::iter::from_fn(move || {
            let square = rest.first()?;
            // Clears the lowest bit, with no 64-bit shift.
            rest.0 &= rest.0 - 1;
            Some(square)
        })
    }

    /// Returns every deed of each group that has a deed in this set.
    pub fn with_whole_groups(self) -> Self {
        self.iter().map(Square::group_squares).collect()
    }

    pub fn filter(self, keep: impl Fn(Square) -> bool) -> Self {
        self.iter().filter(|&square| keep(square)).collect()
    }
}

impl_set_traits!(Squares, Square);

/// Collects the union of sets.
impl FromIterator<Self> for Squares {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl TryFrom<u64> for Squares {
    type Error = OutOfRange;

    fn try_from(bits: u64) -> Result<Self, Self::Error> {
        if bits >> Square::COUNT == 0 { Ok(Self(bits)) } else { Err(OutOfRange) }
    }
}

/// A value for each square, as in `map[square]`.
// It is split by sides of the board because serde handles arrays of up to 32 items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SquareMap<T>([[T; Square::PER_SIDE]; 4]);

impl<T> SquareMap<T> {
    /// Returns the values in board order.
    pub fn values(&self) -> &[T] {
        self.0.as_flattened()
    }
}

impl<T> Index<Square> for SquareMap<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.0.as_flattened()[square.index()]
    }
}

impl<T> IndexMut<Square> for SquareMap<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0.as_flattened_mut()[square.index()]
    }
}
