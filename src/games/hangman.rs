//! Hangman Two: one person or the computer sets the words, and the others guess them in turn.

mod candidates;
pub mod game;
mod help_topics;
pub mod list;
pub mod name;
pub mod puzzle;
mod save;
mod screens;
pub mod setter;
pub mod solver;
mod spelling;
pub mod word;

pub use candidates::Candidates;
pub use screens::run;

use crate::storage::settings::Usage;

pub const USAGE: Usage = Usage { command: text!("HANGMAN2"), purpose: text!("Plays Hangman Two."), more: text!("") };
