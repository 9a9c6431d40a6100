//! The screens of an auction.

pub(crate) mod aloud;
pub(crate) mod in_turn;
pub(crate) mod shortage;
