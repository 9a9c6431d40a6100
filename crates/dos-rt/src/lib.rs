#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
// On other targets, each use of the hardware is a panic.
#![cfg_attr(not(dos), allow(unused, clippy::diverging_sub_expression))]
#![allow(unsafe_code)]
#![warn(missing_docs)]

#[cfg(feature = "host-catalogs")]
extern crate std;

#[macro_use]
mod host;
#[macro_use]
pub mod far;

pub mod clock;
pub mod cp437;
pub mod cpu;
pub mod executable;
pub mod failure;
pub mod files;
pub mod font;
pub mod keyboard;
pub mod mouse;
pub mod numbers;
pub mod parent;
pub mod screen;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub mod serial;
pub mod speaker;
pub mod stack;
pub mod system;
#[cfg(feature = "embedded-graphics")]
pub mod vga;
pub mod video;

mod console;
#[cfg(dos)]
#[doc(hidden)]
pub mod crash;
mod date;
mod file_error;
mod floppy;
mod frame;
#[cfg(dos)]
#[doc(hidden)]
pub mod heap;
mod key;
mod memory_block;
mod process;
mod program;
mod saved_screen;
mod stub;
mod vectors;

pub use console::{print, print_error};
#[doc(hidden)]
pub use process::run_main;
pub use process::{ExitCode, command_line};

include!(concat!(env!("OUT_DIR"), "/assembly.rs"));
