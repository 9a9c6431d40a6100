//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
pub use cargo_dos::shell::{output, run, spelled};

/// Returns the project's top directory.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("tools/ is inside the project")
}

const CHROMIUM_NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

/// Looks for a program under each of its names.
pub fn find(program: &str) -> Option<PathBuf> {
    let names: &[&str] = if program == "chromium" { &CHROMIUM_NAMES } else { &[program] };
    names.iter().find_map(|name| cargo_dos::shell::find(name))
}

/// Returns a command for an installed program, or an error that names it.
pub fn command(program: &str) -> Result<Command> {
    Ok(Command::new(find(program).with_context(|| format!("{program} is not installed"))?))
}
