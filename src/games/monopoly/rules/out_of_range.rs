//! The error for a number that names no square, card, seat or face of a die.

use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutOfRange {
    Card,
    Die,
    Seat,
    Square,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Card => english!("there is no such card").fmt(f),
            Self::Die => english!("a die shows 1 to 6").fmt(f),
            Self::Seat => english!("there are eight seats").fmt(f),
            Self::Square => english!("squares run from 0 to 39").fmt(f),
        }
    }
}

impl core::error::Error for OutOfRange {}
