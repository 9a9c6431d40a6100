//! What `cargo xtask` does, as a library so that the tests can use it too.

pub mod bench;
pub mod build;
pub mod check;
pub mod harness;
pub mod monopoly;
pub mod run;
pub mod shell;
