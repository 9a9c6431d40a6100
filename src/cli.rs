//! The `game-night` program: the same games in a modern terminal.

mod filter;
mod hangman;
mod link;
mod usage;

use std::io::{IsTerminal, Write, stderr, stdin, stdout};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::games::elite::{self, Direction, Level};
use crate::games::launcher::Launcher;
use crate::games::manifest::GAMES;
use crate::games::{self, monopoly};
use crate::machine::Machine;
use crate::platform::terminal::{DataDirectory, Network, Terminal};

/// The same code as a DOS program's after a panic.
const CRASH_EXIT_CODE: u8 = 70;

type Game = fn(&mut dyn Machine, Option<u64>);

/// Turbo Monopoly, Hangman Two and the Elite Speak generator. With no game named, it shows a menu.
#[derive(Parser)]
#[command(name = "game-night", version, after_help = usage::after_help())]
struct Arguments {
    /// Random seed, to repeat a game
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Directory for saves and word lists, in place of this system's data directory
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    game: Option<Choice>,
}

#[derive(Subcommand)]
enum Choice {
    /// Play Turbo Monopoly
    Monopoly,
    /// Host a game of Monopoly that friends join from phones and other machines
    Host(link::Host),
    /// Join a game of Monopoly that a friend is hosting
    Join(link::Join),
    /// Play Hangman Two, or check a word list
    Hangman(hangman::Arguments),
    /// Open the Elite Speak generator, or translate files
    Elite(EliteArguments),
    /// Print a script that makes Tab complete this program's commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
struct EliteArguments {
    /// Translate at this level, from 1 to 4
    #[arg(short, long, group = "direction", value_parser = parse_level)]
    level: Option<Level>,
    /// Decode text of any level, and leave numbers and names alone
    #[arg(short, long, group = "direction")]
    decode: bool,
    /// With --decode, take everything for leet, digits included
    #[arg(short, long, requires = "decode", conflicts_with = "level")]
    all: bool,
    /// Write to this file, in place of standard output. It may be one of the inputs
    #[arg(short, long, requires = "direction", value_name = "FILE")]
    output: Option<PathBuf>,
    /// The files to translate. With none, or with -, it reads standard input
    #[arg(requires = "direction")]
    files: Vec<PathBuf>,
}

fn parse_level(text: &str) -> Result<Level, &'static str> {
    text.parse().ok().and_then(Level::new).ok_or("the level is 1, 2, 3 or 4")
}

/// Runs the program.
pub fn main() -> ExitCode {
    let Arguments { seed, data_dir, game } = Arguments::parse();
    let result = match game {
        Some(Choice::Elite(arguments)) => run_elite(arguments, seed, data_dir),
        Some(Choice::Hangman(hangman::Arguments { check: Some(file), answers, .. })) => hangman::check(&file, &answers),
        Some(Choice::Hangman(hangman::Arguments { words: Some(file), .. })) => play_list(file, seed, data_dir),
        Some(Choice::Hangman(_)) => play(games::hangman::run, seed, data_dir),
        Some(Choice::Monopoly) => play(monopoly::run, seed, data_dir),
        Some(Choice::Completions { shell }) => usage::print_completions(shell),
        Some(Choice::Host(host)) => play_linked(|network| host.open(network), seed, data_dir),
        Some(Choice::Join(join)) => play_linked(|network| join.open(network), seed, data_dir),
        None => play(run_menu, seed, data_dir),
    };
    result.unwrap_or_else(|message| {
        eprintln!("game-night: {message}");
        ExitCode::FAILURE
    })
}

fn run_elite(arguments: EliteArguments, seed: Option<u64>, data_dir: Option<PathBuf>) -> Result<ExitCode, String> {
    let direction = match arguments {
        EliteArguments { level: Some(level), .. } => Direction::Encode(level),
        EliteArguments { decode: true, all: true, .. } => Direction::DecodeAll,
        EliteArguments { decode: true, .. } => Direction::Decode,
        _ if stdin().is_terminal() => return play(elite::run, seed, data_dir),
        _ => return Err("standard input is not a terminal: to translate it, add --level 1 to 4, or --decode".into()),
    };
    filter::run(direction, &arguments.files, arguments.output.as_deref())
}

fn default_data_directory() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("game-night"))
}

fn run_menu(machine: &mut dyn Machine, seed: Option<u64>) {
    let mut launcher = Launcher::default();
    while let Some(game) = launcher.choose(machine) {
        (game.run)(machine, seed);
    }
}

fn play(game: Game, seed: Option<u64>, data_dir: Option<PathBuf>) -> Result<ExitCode, String> {
    let files = prepare(data_dir)?;
    let network = link::network(&files);
    play_with(files, network, |machine| game(machine, seed))
}

/// Plays Hangman with a list that may be outside the data directory.
fn play_list(list: PathBuf, seed: Option<u64>, data_dir: Option<PathBuf>) -> Result<ExitCode, String> {
    hangman::read_file(&list)?;
    let mut files = prepare(data_dir)?;
    let extension = hangman::extension_of(&list);
    let name = files.add_outside_file(list, extension);
    let network = link::network(&files);
    play_with(files, network, |machine| games::hangman::run_with_list(machine, seed, Some(name)))
}

/// The link is opened before the screen, so that any problem with it is printed like other errors.
fn play_linked<'a>(
    open: impl FnOnce(&mut Network) -> Result<monopoly::Entrance<'a>, String>,
    seed: Option<u64>,
    data_dir: Option<PathBuf>,
) -> Result<ExitCode, String> {
    let files = prepare(data_dir)?;
    let mut network = link::network(&files);
    let entrance = open(&mut network)?;
    play_with(files, network, |machine| monopoly::run_linked(machine, seed, entrance))
}

/// Checks that there is a terminal, and returns the games' files.
fn prepare(data_dir: Option<PathBuf>) -> Result<DataDirectory, String> {
    if !stdin().is_terminal() || !stdout().is_terminal() {
        return Err("the games need a terminal, and standard input or output is not one".into());
    }
    let directory = data_dir.or_else(default_data_directory);
    let directory = directory.ok_or("this system has no data directory: name one with --data-dir")?;
    std::fs::create_dir_all(&directory).map_err(|error| format!("{directory:?} cannot hold the saves: {error}"))?;
    let programs = GAMES.iter().map(|game| game.program.file).collect();
    let mut files = DataDirectory::new(directory, programs);
    for (name, contents) in games::hangman::bank::FILES {
        files.add_built_in(name, contents);
    }
    Ok(files)
}

fn play_with(files: DataDirectory, network: Network, game: impl FnOnce(&mut dyn Machine)) -> Result<ExitCode, String> {
    let mut terminal =
        Terminal::open(files, network).map_err(|error| format!("the terminal cannot be used: {error}"))?;
    // A crash has an exit code of its own.
    let outcome = catch_unwind(AssertUnwindSafe(|| game(&mut terminal)));
    let ending = terminal.close();
    for problem in ending.problems {
        // This fails if the terminal has closed, and then there is nobody to tell.
        let _ = writeln!(stderr(), "game-night: {problem}");
    }
    Ok(match (outcome, ending.interrupted) {
        (Err(_), _) => CRASH_EXIT_CODE.into(),
        (Ok(()), Some(interrupted)) => interrupted.exit_code.into(),
        (Ok(()), None) => ExitCode::SUCCESS,
    })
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
        let pty = native_pty_system().openpty(PtySize::default())?;
        let data = tempfile::tempdir()?;
        let mut command = CommandBuilder::new(std::env::current_exe()?);
        command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
        command.env(DIRECTORY, data.path());
        let mut child = pty.slave.spawn_command(command)?;
        let mut shown = String::new();
        drop(pty.slave);
        pty.master.try_clone_reader()?.read_to_string(&mut shown)?;
        assert!(child.wait()?.success(), "{shown:?}");
        // Enter the alternate screen, leave it, show the cursor, and only then print the message.
        let positions = ["\x1B[?1049h", "\x1B[?1049l", "\x1B[?25h", "on purpose"].map(|text| shown.find(text));
        assert!(positions[0].is_some() && positions.is_sorted(), "{shown:?}");
        assert!(format!("{:?}", pty.master.get_termios().map(|modes| modes.local_flags)).contains("ICANON"));
        Ok(())
    }
}
