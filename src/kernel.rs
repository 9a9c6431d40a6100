//! What a boot disk has in place of DOS: just the INT 21h calls that our programs make, and a mouse driver.
//!
//! The kernel is never re-entered. Every entry saves the caller's registers on
//! the caller's stack and starts afresh on the kernel's. Every exit loads
//! registers from whichever stack the kernel returns. So to start a program it
//! returns a new stack, and to end one it returns the parent's stack.
//!
//! Every byte of the kernel is one less for the games. So it has no far text
//! and never formats: its messages are plain strings.
//!
//! | module | its job |
//! | --- | --- |
//! | `entry` | the kernel's statics, and the functions that entry.s calls |
//! | `services` | chooses what to do for each call, and starts the menu |
//! | `processes` | the running programs and their memory |
//! | `loader` | checks a program's file and reads it into memory |
//! | `file_calls` | the calls on files, between a program's registers and memory and `files` |
//! | `files` | the open files |
//! | `mouse` | the mouse driver, on INT 33h |
//! | `call` | the caller's registers and buffers |
//! | `error` | why a call failed, and DOS's codes for that |
//! | `disk` | the cache, retries, and telling one disk from another |
//! | `drive` | what `disk` needs from a drive |
//! | `bios`, `calendar`, `console` | the BIOS's drive, clock and screen |
//!
//! The public modules build on every target, so that the tests can run them on a drive that fails.

pub mod disk;
pub mod drive;
pub mod error;
pub mod files;

#[cfg(feature = "pc")]
mod bios;
#[cfg(feature = "pc")]
mod calendar;
#[cfg(feature = "pc")]
mod call;
#[cfg(feature = "pc")]
mod console;
#[cfg(feature = "pc")]
mod entry;
#[cfg(feature = "pc")]
mod file_calls;
#[cfg(feature = "pc")]
mod loader;
#[cfg(feature = "pc")]
mod mouse;
#[cfg(feature = "pc")]
mod processes;
#[cfg(feature = "pc")]
mod services;

#[cfg(feature = "pc")]
pub use entry::{boot, crash, serve, serve_mouse};
