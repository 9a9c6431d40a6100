//! Running cargo in this project, with the pinned compiler.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
pub use cargo_dos::toolchain::library_source;
use cargo_dos::toolchain::{Profile, Toolchain};

use crate::shell::root;

/// Returns a command for `cargo` or `rustc` of the pinned version, in the project's root.
pub fn pinned(program: &str) -> Command {
    let mut command = cargo_dos::toolchain::pinned(program);
    command.current_dir(root());
    command
}

pub fn target_directory() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Nothing on the PC shows a value with `Debug`.
pub fn for_pc() -> Toolchain {
    Toolchain { target_directory: target_directory().join("pc"), profile: Profile::Smallest, wrapper: None }
}

/// Returns where `cargo_for_pc("build")` leaves its ELF files.
pub fn built_for_pc() -> PathBuf {
    for_pc().output_directory()
}

/// Returns a command that runs a subcommand of cargo, such as `build` or `clippy`, for the PC.
pub fn cargo_for_pc(subcommand: &str) -> Result<Command> {
    let mut cargo = for_pc().cargo(subcommand)?;
    cargo.current_dir(root()).args(["--locked", "--package=game-night"]);
    cargo.args(["--no-default-features", "--features=game-night/pc"]);
    Ok(cargo)
}
