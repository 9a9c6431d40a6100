//! The `Machine` of a PC, that of a terminal, and what a machine in a browser needs.

pub mod ansi;
#[cfg(feature = "std")]
pub mod file_names;
pub mod font;
pub mod keyboard_layout;
#[cfg(feature = "pc")]
pub mod pc;
#[cfg(feature = "terminal")]
pub mod terminal;
#[cfg(feature = "std")]
pub mod view;
