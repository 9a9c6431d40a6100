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
//! | `terminal` | the `game-night` program, and the `Machine` that is a modern terminal |
//! | `launcher`, `monopoly`, `hangman`, `elite` | the menu and the games |
//! | `ui` | windows, menus, prompts, help and tunes |
//! | `kernel` | what a boot disk has in DOS's place |
//! | `pc` | the real-mode `Machine` |
//! | `ansi`, `layout` | a serial terminal's text and keys, and keyboards that are not American |
//! | `fat`, `executable` | the FAT driver, and the header of an `.EXE` |
//! | `records`, `chance` | save files that survive a power cut, and seeded choices |
//! | `settings` | `GAMES.CFG` and the command line |
//! | `text` | code page 437, and text files in any common encoding |
//! | `machine` | the one trait that games see |

#![cfg_attr(not(any(test, feature = "terminal")), no_std)]

#[doc(hidden)]
pub mod ansi;
mod chance;
#[doc(hidden)]
pub mod elite;
#[doc(hidden)]
pub mod executable;
#[doc(hidden)]
pub mod fat;
#[doc(hidden)]
pub mod hangman;
#[cfg(feature = "pc")]
#[doc(hidden)]
#[allow(unsafe_code)]
pub mod kernel;
#[doc(hidden)]
pub mod launcher;
#[doc(hidden)]
pub mod layout;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod monopoly;
#[cfg(feature = "pc")]
#[doc(hidden)]
#[allow(unsafe_code)]
pub mod pc;
#[doc(hidden)]
pub mod records;
#[doc(hidden)]
pub mod settings;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod terminal;
#[doc(hidden)]
pub mod text;
mod ui;
