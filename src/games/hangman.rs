//! Hangman Two: one person or the computer sets the words, and the others guess them.

pub mod alphabet;
pub mod bank;
mod candidates;
pub mod game;
mod help_topics;
mod interview;
pub mod list;
pub mod name;
pub mod old_lists;
pub mod puzzle;
mod save;
mod screens;
pub mod setter;
mod solo;
pub mod solver;
mod spelling;
pub mod switch;
pub mod word;

pub use candidates::{Candidates, Familiarity};
#[cfg(feature = "std")]
pub(super) use save::Save;
pub(crate) use screens::MAX_CATALOG_SIZE;
pub use screens::{run, run_with_list};

use crate::storage::settings::Usage;

pub const USAGE: Usage = Usage {
    command: english!("HANGMAN2"),
    purpose: english!("Plays Hangman Two."),
    more: english!("\nHANGMAN2 /WORDS=FILE\n\n  Plays a word list from any drive or directory.\n"),
};
