//! What `cargo xtask` does, as a library so that the tests can use it too.

pub mod dist;
pub mod floppy;
pub mod link;
pub mod shell;
pub mod toolchain;
