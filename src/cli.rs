//! The `game-night` program: the same games in a modern terminal.

mod filter;

use std::io::{IsTerminal, stdin, stdout};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::games::elite::{self, Direction, Level};
use crate::games::launcher::Launcher;
use crate::games::manifest::GAMES;
use crate::games::{hangman, monopoly};
use crate::machine::Machine;
use crate::platform::terminal::folder::Folder;
use crate::platform::terminal::{Console, Interrupted};

type Game = fn(&mut dyn Machine, Option<u64>);

/// Turbo Monopoly, Hangman Two and the Elite Speak generator. With no game named, it shows a menu.
#[derive(Parser)]
#[command(name = "game-night", version)]
struct Arguments {
    /// Take chance from this number, so that a game can be repeated
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Keep saves, and look for word lists, here and not in this system's data directory
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    game: Option<Choice>,
}

#[derive(Subcommand)]
enum Choice {
    /// Play Turbo Monopoly
    Monopoly,
    /// Play Hangman Two
    Hangman,
    /// Open the Elite Speak generator, or translate a file to standard output
    Elite {
        /// Translate at this level, from 1 to 4
        #[arg(long, group = "direction", value_parser = parse_level)]
        level: Option<Level>,
        /// Decode text of any level
        #[arg(long, group = "direction")]
        decode: bool,
        /// What to read. With none, or with -, it is standard input
        #[arg(requires = "direction")]
        file: Option<PathBuf>,
    },
}

fn parse_level(text: &str) -> Result<Level, &'static str> {
    text.parse().ok().and_then(Level::new).ok_or("the level is 1, 2, 3 or 4")
}

pub fn main() -> ExitCode {
    let Arguments { seed, data_dir, game } = Arguments::parse();
    let result = match game {
        Some(Choice::Elite { level: Some(level), file, .. }) => filter::run(Direction::Encode(level), file),
        Some(Choice::Elite { decode: true, file, .. }) => filter::run(Direction::Decode, file),
        Some(Choice::Elite { .. }) => play(elite::run, seed, data_dir),
        Some(Choice::Hangman) => play(hangman::run, seed, data_dir),
        Some(Choice::Monopoly) => play(monopoly::run, seed, data_dir),
        None => play(launch, seed, data_dir),
    };
    result.unwrap_or_else(|cause| {
        eprintln!("game-night: {cause}");
        ExitCode::FAILURE
    })
}

fn launch(machine: &mut dyn Machine, seed: Option<u64>) {
    let mut launcher = Launcher::default();
    while let Some(game) = launcher.choose(machine) {
        (game.run)(machine, seed);
    }
}

fn play(game: Game, seed: Option<u64>, data_dir: Option<PathBuf>) -> Result<ExitCode, String> {
    if !stdin().is_terminal() || !stdout().is_terminal() {
        return Err("the games need a terminal, and standard input or output is not one".into());
    }
    let directory = data_dir.or_else(|| Some(dirs::data_dir()?.join("game-night")));
    let directory = directory.ok_or("this system has no data directory: name one with --data-dir")?;
    std::fs::create_dir_all(&directory).map_err(|error| format!("{directory:?} cannot hold the saves: {error}"))?;
    let mut console = Console::open(Folder::new(directory, GAMES.iter().map(|game| game.program.file).collect()))
        .map_err(|error| format!("the terminal cannot be used: {error}"))?;
    // An interruption unwinds the game, which saves itself on the way.
    match catch_unwind(AssertUnwindSafe(|| game(&mut console, seed))) {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(cause) => Ok(cause.downcast_ref().map_or(ExitCode::from(70), |&Interrupted(code)| code.into())),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// No real game can be made to panic, so this runs itself again in a pseudo-terminal with one that does.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() -> anyhow::Result<()> {
        const DIRECTORY: &str = "PANICKING_GAME_DIRECTORY";
        if let Some(directory) = std::env::var_os(DIRECTORY) {
            assert_eq!(play(|_, _| panic!("on purpose"), None, Some(directory.into())), Ok(ExitCode::from(70)));
            return Ok(());
        }
        let (pty, data) = (native_pty_system().openpty(PtySize::default())?, tempfile::tempdir()?);
        let mut command = CommandBuilder::new(std::env::current_exe()?);
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(DIRECTORY, data.path());
        let (mut child, mut shown) = (pty.slave.spawn_command(command)?, String::new());
        drop(pty.slave);
        pty.master.try_clone_reader()?.read_to_string(&mut shown)?;
        assert!(child.wait()?.success(), "{shown:?}");
        let places = ["\x1B[?1049h", "\x1B[?1049l", "\x1B[?25h", "on purpose"].map(|text| shown.find(text));
        assert!(places[0].is_some() && places.is_sorted(), "{shown:?}");
        assert!(format!("{:?}", pty.master.get_termios().map(|modes| modes.local_flags)).contains("ICANON"));
        Ok(())
    }
}
