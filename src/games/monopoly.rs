//! Turbo Monopoly.

pub mod computer;
mod help_topics;
pub mod link;
pub mod rules;
pub mod save;
mod screens;
pub mod session;

pub(crate) use screens::MAX_CATALOG_SIZE;
pub use screens::{Entrance, run, run_linked};

use crate::storage::settings::Usage;

pub const USAGE: Usage = Usage {
    command: english!("MONOPOLY"),
    purpose: english!("Plays Turbo Monopoly, for two to eight players."),
    more: text!(""),
};
