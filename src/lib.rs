//! Game Night is three DOS games on one boot floppy, in `no_std` Rust for x86 real mode.
//!
//! Two parts of it know nothing of games, and are public API:
//!
//! - [`dos`] is the `dos-rt` crate, a runtime for writing your own DOS programs: start-up, keys, the screen, sound, files and far memory.
//! - [`fat`] is a FAT12 and FAT16 driver that needs no heap, and that keeps a disk usable after a power cut.
//!
//! A DOS program's data and stack share 64 KB, so [`dos::far`] keeps text and large values outside them. The same
//! code runs on any other target:
//!
//! ```
//! use game_night::{far_deque, text};
//!
//! let mut rolls = far_deque![u8; 1000];
//! rolls.push_back_overwriting(7);
//! rolls.push_back_overwriting(11);
//!
//! let total: u8 = rolls.iter().sum();
//! assert_eq!(text!("{} rolls, {total} squares", rolls.len()).to_string(), "2 rolls, 18 squares");
//! ```
//!
//! The default feature, `terminal`, builds the games for a modern terminal. Turn it off to get a `no_std` library.
//!
//! # Map of the crate
//!
//! Whatever is hidden from this documentation is public only for the project's own programs, tools and tests, and may
//! change in any release. Imports point one way, down this list:
//!
//! | module | its job |
//! | --- | --- |
//! | `bin/` | a few lines a program |
//! | `cli` | the command line of the terminal program, `game-night` |
//! | `games` | the menu and the games |
//! | `ui` | drawing, widgets, input, sound and help |
//! | `platform` | the `Machine` of a PC, and of a terminal |
//! | `link` | reliable messages over a cable or a socket |
//! | `kernel` | what a boot disk has in place of DOS |
//! | `storage` | save files that survive a power cut, and settings |
//! | `fat` | the FAT driver |
//! | `text` | code page 858, and text files |
//! | `machine` | the one trait that games see |

#![cfg_attr(not(any(test, feature = "std")), no_std)]

#[macro_use]
pub extern crate dos_rt as dos;

pub use dos_rt::{dos_program, far_cell, far_deque, plural, text, write_text};

/// Like `text!`, for what is never translated: the command line's help, and anything that a program reads.
macro_rules! english {
    ($($text:tt)+) => {
        text!(context: "", $($text)+)
    };
}

#[macro_use]
mod ui;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod cli;
pub mod fat;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
#[allow(unsafe_code)]
pub mod kernel;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod text;
