//! The end of `--help`, and completions for shells.

use std::io::{ErrorKind, Write, stdout};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, default_data_directory};

const EXAMPLES: &str = "\
Examples:
  game-night                             Choose a game from the menu
  game-night monopoly --seed 7           Play with the same dice as last time
  game-night host                        Let friends join a game of Monopoly
  game-night hangman --data-dir class3   Keep one group's saves and lists apart
  game-night elite --level 2 notes.txt   Print a file in leet
  source <(game-night completions bash)  Make Tab complete commands in Bash";

/// Returns the examples, and where this user's files are.
pub(super) fn after_help() -> String {
    match default_data_directory() {
        Some(directory) => {
            format!("{EXAMPLES}\n\nYour saves, settings, word lists and boards are in:\n  {}", directory.display())
        }
        None => format!("{EXAMPLES}\n\nThis system has no data folder, so name one with --data-dir."),
    }
}

pub(super) fn print_completions(shell: Shell) -> Result<ExitCode, String> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "game-night", &mut script);
    match stdout().write_all(&script) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("the script cannot be written: {error}")),
        _ => Ok(ExitCode::SUCCESS),
    }
}
