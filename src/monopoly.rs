//! Turbo Monopoly.

pub mod computer;
mod fame;
pub mod game;
pub mod history;
pub mod luck;
mod preferences;
pub mod rules;
pub mod save;
mod screens;

pub mod shortage;
pub mod thrift;
pub mod undo;

pub use screens::run;

use crate::settings::Usage;

pub const USAGE: Usage =
    Usage { command: "MONOPOLY", purpose: "Plays Turbo Monopoly, for two to eight players.", more: "" };
