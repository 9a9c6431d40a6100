//! The menu and the three games.

pub mod elite;
pub mod hangman;
pub mod launcher;
pub mod manifest;
pub mod monopoly;
mod random;
#[cfg(feature = "std")]
pub mod saves;
mod shared;
