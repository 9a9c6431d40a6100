//! The `Machine` of a PC, and of a terminal.

pub mod ansi;
pub mod keyboard_layout;
#[cfg(feature = "pc")]
pub mod pc;
#[cfg(feature = "terminal")]
pub mod terminal;
