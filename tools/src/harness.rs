//! What tests and benchmarks use to drive the programs, in memory and in emulators.

pub mod browser;
pub mod cables;
pub mod deadline;
pub mod emulator;
pub mod keys;
pub mod monkey;
pub mod monopoly_player;
pub mod phone_table;
pub mod released;
pub mod screen;
pub mod screen_player;
pub mod scripted;
pub mod words;
