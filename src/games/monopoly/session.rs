//! A game in progress.

pub mod dice_and_decks;
pub mod game;
pub mod shortage;
pub mod statistics;
pub mod undo;
