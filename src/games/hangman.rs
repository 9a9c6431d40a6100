//! Hangman Two: one person or the computer sets the words, and the others guess them in turn.

mod candidates;
pub mod game;
mod help_topics;
pub mod list;
mod list_cache;
pub mod name;
pub mod puzzle;
mod save;
mod screens;
pub mod setter;
pub mod solver;
mod spelling;
pub mod word;

pub use candidates::Candidates;
pub use list_cache::ListCache;
pub use screens::run;

use crate::storage::settings::Usage;

pub const USAGE: Usage = Usage { command: text!("HANGMAN2"), purpose: text!("Plays Hangman Two."), more: text!("") };
