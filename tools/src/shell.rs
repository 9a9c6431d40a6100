//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Returns the project's top directory.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("tools/ is inside the project")
}

/// Looks for a program on `PATH`, and in the usual folders that are often missing from it.
pub fn find(program: &str) -> Option<PathBuf> {
    let elsewhere = if cfg!(windows) { r"C:\Program Files\qemu" } else { "/usr/sbin:/sbin" };
    which::which(program).or_else(|_| which::which_in(program, Some(elsewhere), root())).ok()
}

/// Returns a command for an installed program, or an error that names it.
pub fn command(program: &str) -> Result<Command> {
    Ok(Command::new(find(program).with_context(|| format!("{program} is not installed"))?))
}

/// Formats a command as someone would type it.
pub fn spelled(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Runs a command, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("could not start `{}`", spelled(command)))?;
    ensure!(status.success(), "`{}` failed", spelled(command));
    Ok(())
}

/// Runs a command, and returns its standard output. If it fails, the error has all that it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("could not start `{}`", spelled(command)))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{}` failed:\n{stdout}{stderr}", spelled(command));
    Ok(stdout.into())
}
