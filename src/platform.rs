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

/// The names and contents of the files that a terminal or a page has in place of a disk's: help, boards, words and translations.
#[cfg(feature = "std")]
pub static BUILT_IN_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in_files.rs"));
