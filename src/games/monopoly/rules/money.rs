//! Amounts of money.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::town;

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

impl Money {
    /// Formats the amount as in `$1,500`, in codes of the PC's font, in the end of a buffer.
    /// This is much faster than `Display` on a 386.
    pub fn to_codes(self, buffer: &mut [u8; 16]) -> &[u8] {
        let mut start = buffer.len();
        let mut rest = self.0;
        loop {
            start -= 1;
            buffer[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            if rest == 0 {
                break;
            }
            // Every fourth code from the end is a comma.
            if start % 4 == 1 {
                start -= 1;
                buffer[start] = b',';
            }
        }
        start -= 1;
        buffer[start] = town::currency_code();
        &buffer[start..]
    }

    /// Displays the amount as usual if it is under $100,000, and otherwise in thousands, as in `$125k`.
    pub fn in_seven_columns(self) -> impl fmt::Display {
        const LEAST_TOO_WIDE: Money = Money(100_000);
        fmt::from_fn(move |f| {
            if self < LEAST_TOO_WIDE {
                fmt::Display::fmt(&self, f)
            } else {
                write_text!(f, "{}k", Self(self.min(Self::MAX).0 / 1000).without_commas())
            }
        })
    }

    /// Displays the amount as in `$1500`, for where there is no room for a comma.
    pub fn without_commas(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write_text!(f, "{}{}", town::currency(), self.0))
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        town::pad_codes(f, self.to_codes(&mut [0; 16]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_separate_thousands() {
        let shown = [0, 999, 1500, 1_000_007, u32::MAX].map(|dollars| Money(dollars).to_string());
        assert_eq!(shown, ["$0", "$999", "$1,500", "$1,000,007", "$4,294,967,295"]);
    }
}
