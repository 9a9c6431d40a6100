//! Builds DOS programs in Rust, for the `dos-rt` runtime.

pub mod link;
pub mod shell;
pub mod toolchain;
