//! Running cargo in this project, with the pinned compiler.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use cargo_dos::toolchain::Toolchain;
pub use cargo_dos::toolchain::{RUST_VERSION, default_is_pinned, library_source};

use crate::shell::root;

/// Returns a command for `cargo` or `rustc` of the pinned version, in the project's root.
pub fn pinned(program: &str) -> Command {
    let mut command = cargo_dos::toolchain::pinned(program);
    command.current_dir(root());
    command
}

pub fn for_pc() -> Toolchain {
    let target = root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()));
    Toolchain { target_directory: target.join("pc") }
}

/// Returns where `cargo_for_pc("build")` leaves its ELF files.
pub fn built_for_pc() -> PathBuf {
    for_pc().output_directory()
}

/// Returns a command that runs a subcommand of cargo, such as `build` or `clippy`, for the PC.
pub fn cargo_for_pc(subcommand: &str) -> Result<Command> {
    let mut cargo = for_pc().cargo(subcommand)?;
    cargo.current_dir(root()).args(["--locked", "--package=game-night", "--package=dos-rt"]);
    cargo.args(["--no-default-features", "--features=game-night/pc"]);
    Ok(cargo)
}
