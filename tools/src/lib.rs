//! What `cargo xtask` does, as a library so that the tests can use it too.

pub mod archive;
pub mod arena;
pub mod bench;
pub mod check;
pub mod disk;
pub mod dist;
pub mod emulator;
pub mod floppy;
pub mod keys;
pub mod link;
pub mod media;
pub mod monopoly_player;
pub mod play;
pub mod referee;
pub mod screen;
pub mod screenshots;
pub mod scripted;
pub mod setup;
pub mod shell;
pub mod toolchain;
pub mod words;
