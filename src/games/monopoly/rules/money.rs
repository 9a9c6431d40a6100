//! Amounts of money.

mod notation;

use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// Whole dollars, or whatever the town in use calls them. Addition and multiplication saturate, and subtraction panics below zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(pub u32);

impl Money {
    pub const ZERO: Self = Self(0);
    /// The limit on a loaded amount. No game reaches it, and the sum of everyone's cash cannot overflow.
    pub const MAX: Self = Self(99_999_999);

    pub fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// Returns the amount for signed arithmetic.
    pub fn dollars(self) -> i32 {
        self.min(Self::MAX).0 as i32
    }

    /// Returns ten percent, rounded up.
    pub fn tenth(self) -> Self {
        Self(self.0.div_ceil(10))
    }

    /// Returns how much this is less than `sum`, or zero.
    pub fn short_of(self, sum: Self) -> Self {
        Self(sum.0.saturating_sub(self.0))
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.checked_sub(other.0).expect("money is checked before it is spent"))
    }
}

impl Mul<u8> for Money {
    type Output = Self;

    fn mul(self, times: u8) -> Self {
        Self(self.0.saturating_mul(times.into()))
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Money {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.fold(Self::ZERO, Add::add)
    }
}
