//! The error for a number that names no square, card, seat or face of a die.

use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfRange;

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the number is out of range")
    }
}

impl core::error::Error for OutOfRange {}
