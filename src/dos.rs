//! A runtime for DOS programs in `no_std` Rust, on a 386 or later in real mode.
//!
//! This is `examples/hello.rs`. `cargo xtask example hello` builds it and runs it in DOSBox.
//!
#![cfg_attr(doctest, doc = "```ignore")]
#![cfg_attr(not(doctest), doc = "```no_run")]
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! | to do this | use |
//! | --- | --- |
//! | start and exit | [`dos_program!`](crate::dos_program), [`ExitCode`] |
//! | read the command line | [`command_line`] |
//! | print | [`print`](print()), [`print_error`] |
//! | read keys | [`keyboard`] |
//! | draw on the whole screen | [`screen`] |
//! | play a tone | [`speaker`] |
//! | wait, or tell the time | [`clock`] |
//! | read and write files | [`files`] |
//! | keep text and data outside the 64 KB data segment | [`far`] |
//!
//! [`far`] works on every target. The rest exists only with the `pc` feature, in programs that `cargo xtask` builds,
//! because they are rewritten after linking. They have no heap, no floating point and no recursion. The guide
//! `docs/rust-in-real-mode.md` explains why, and how to write your own.

#[macro_use]
pub mod far;

#[doc(hidden)]
pub mod executable;
#[doc(hidden)]
pub mod failure;

// Rustdoc sees these on every target, except when it collects doctests: their examples are the programs in
// `examples/`, which the emulator tests build and run.
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub mod clock;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
mod console;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub(crate) mod cpu;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub mod files;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
mod floppy;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub mod keyboard;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub(crate) mod numbers;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub(crate) mod process;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
mod program;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub mod screen;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub mod speaker;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub(crate) mod stack;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub(crate) mod system;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub(crate) mod vectors;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub(crate) mod video;

#[cfg(feature = "pc")]
#[doc(hidden)]
pub mod crash;
#[cfg(feature = "pc")]
pub(crate) mod mouse;
#[cfg(feature = "pc")]
pub(crate) mod parent;
#[cfg(feature = "pc")]
pub(crate) mod serial;
#[cfg(feature = "pc")]
mod stub;

#[cfg(feature = "pc")]
#[doc(hidden)]
pub use process::run_main;
#[cfg(any(feature = "pc", all(doc, not(doctest))))]
pub use {
    console::{print, print_error},
    process::{ExitCode, command_line},
};
