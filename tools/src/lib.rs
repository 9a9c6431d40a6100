//! What `cargo xtask` does, as a library so that the tests can use it too.
//!
//! Imports point one way, down this list:
//!
//! | module | its job |
//! | --- | --- |
//! | `bin/` | the example bot |
//! | `check` | formatting, lints and every test |
//! | `bench` | measurements of speed, memory and skill |
//! | `run` | installing emulators, playing, and copying saves |
//! | `languages` | finding the texts to translate, and checking the translations |
//! | `monopoly` | the arena and the referee |
//! | `harness` | driving the programs by keys, in memory and in emulators |
//! | `build` | compiling, linking, and making the disk images and the site |
//! | `shell` | running other programs |

pub mod bench;
pub mod build;
pub mod check;
pub mod harness;
pub mod languages;
pub mod monopoly;
pub mod run;
pub mod shell;
