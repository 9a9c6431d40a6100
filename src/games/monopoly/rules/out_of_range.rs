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
            Self::Card => write_text!(f, "there is no such card"),
            Self::Die => write_text!(f, "a die shows 1 to 6"),
            Self::Seat => write_text!(f, "there are eight seats"),
            Self::Square => write_text!(f, "squares run from 0 to 39"),
        }
    }
}

impl core::error::Error for OutOfRange {}
