//! Turbo Monopoly.

pub mod game;
pub mod rules;
pub mod save;
mod screens;

pub use screens::run;

use crate::settings::Usage;

pub const USAGE: Usage =
    Usage { command: "MONOPOLY", purpose: "Plays Turbo Monopoly, for two to four people.", more: "" };
