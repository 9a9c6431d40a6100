//! Running Game Night on this computer: installing emulators, playing, and copying saves.

pub mod disk;
pub mod example;
pub mod play;
pub mod screenshots;
pub mod setup;
pub mod web;
