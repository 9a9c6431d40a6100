#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod dosbox;
pub mod link;
pub mod project;
pub mod setup;
pub mod shell;
pub mod template;
pub mod toolchain;
pub mod wrapper;
