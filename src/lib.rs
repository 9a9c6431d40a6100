//! Game Night: DOS classics on one boot floppy.
//!
//! This package offers programs, not a Rust API. Its modules are public only
//! for its own programs, tools and tests, and may change in any release.
//!
//! Imports point one way, down this list:
//!
//! | module | its job |
//! | --- | --- |
//! | `bin/` | a few lines a program |
//! | `cli` | the command line of the terminal program, `game-night` |
//! | `games` | the menu and the games |
//! | `ui` | drawing, widgets, input, sound and help |
//! | `platform` | the `Machine` of a PC, and of a terminal |
//! | `kernel` | what a boot disk has in place of DOS |
//! | `storage` | save files that survive a power cut, and settings |
//! | `dos` | the real-mode runtime: start-up, far memory, BIOS and DOS calls |
//! | `fat` | the FAT driver |
//! | `text` | code page 437, and text files |
//! | `machine` | the one trait that games see |

#![cfg_attr(not(any(test, feature = "terminal")), no_std)]

// First, so that every module can use `text!` and the other macros of `dos::far`.
#[macro_use]
#[allow(unsafe_code)]
pub mod dos;
#[macro_use]
mod ui;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod fat;
#[doc(hidden)]
pub mod games;
#[cfg(feature = "pc")]
#[doc(hidden)]
#[allow(unsafe_code)]
pub mod kernel;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod text;
