//! The `game-night` program: the same games in a modern terminal.

mod filter;
mod hangman;
mod language;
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
use crate::machine::{Language, Machine};
use crate::platform::terminal::{DataDirectory, Network, Terminal};

/// The same code as a DOS program's after a panic.
const CRASH_EXIT_CODE: u8 = 70;

type Game = fn(&mut dyn Machine, Option<u64>);

/// Turbo Monopoly, Hangman Two and the Elite Speak generator. With no game named, it shows a menu.
#[derive(Parser)]
#[command(name = "game-night", version, after_help = usage::after_help())]
struct Arguments {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    game: Option<Choice>,
}

#[derive(Args, Default)]
struct Options {
    /// Random seed, to repeat a game
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Directory for saves and word lists, in place of this system's data directory
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Language to play in, such as en, es or de [default: the one chosen in the menu, or else the system's]
    #[arg(long, global = true, value_name = "CODE")]
    language: Option<String>,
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
    let Arguments { options, game } = Arguments::parse();
    run(game, &options).unwrap_or_else(|message| {
        eprintln!("game-night: {message}");
        ExitCode::FAILURE
    })
}

fn run(game: Option<Choice>, options: &Options) -> Result<ExitCode, String> {
    // What a command only prints stays English for scripts, unless it is asked not to.
    if let Some(code) = &options.language {
        let files = &mut open_files(options)?;
        let chosen = language::parse(code, files)?;
        if let Err(problem) = language::use_early(files, Some(chosen), None) {
            eprintln!("game-night: {}", problem.to_string().replace(char::is_control, " "));
        }
    }
    match game {
        Some(Choice::Elite(arguments)) => run_elite(arguments, options),
        Some(Choice::Hangman(hangman::Arguments { check: Some(file), answers, .. })) => hangman::check(&file, &answers),
        Some(Choice::Hangman(hangman::Arguments { words: Some(file), .. })) => play_list(file, options),
        Some(Choice::Hangman(_)) => play(games::hangman::run, options),
        Some(Choice::Monopoly) => play(monopoly::run, options),
        Some(Choice::Completions { shell }) => usage::print_completions(shell),
        Some(Choice::Host(host)) => play_linked(|network| host.open(network), options),
        Some(Choice::Join(join)) => play_linked(|network| join.open(network), options),
        None => play(run_menu, options),
    }
}

fn run_elite(arguments: EliteArguments, options: &Options) -> Result<ExitCode, String> {
    let direction = match arguments {
        EliteArguments { level: Some(level), .. } => Direction::Encode(level),
        EliteArguments { decode: true, all: true, .. } => Direction::DecodeAll,
        EliteArguments { decode: true, .. } => Direction::Decode,
        _ if stdin().is_terminal() => return play(elite::run, options),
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

fn play(game: Game, options: &Options) -> Result<ExitCode, String> {
    let mut files = prepare(options)?;
    let network = link::network(&mut files);
    play_with(files, network, options, |machine| game(machine, options.seed))
}

/// Plays Hangman with a list that may be outside the data directory.
fn play_list(list: PathBuf, options: &Options) -> Result<ExitCode, String> {
    hangman::read_file(&list)?;
    let mut files = prepare(options)?;
    let extension = hangman::extension_of(&list);
    let name = files.add_outside_file(list, extension);
    let network = link::network(&mut files);
    play_with(files, network, options, |machine| games::hangman::run_with_list(machine, options.seed, Some(name)))
}

/// The link is opened before the screen, so that any problem with it is printed like other errors.
fn play_linked<'a>(
    open: impl FnOnce(&mut Network) -> Result<monopoly::Entrance<'a>, String>,
    options: &Options,
) -> Result<ExitCode, String> {
    let mut files = prepare(options)?;
    let mut network = link::network(&mut files);
    let entrance = open(&mut network)?;
    play_with(files, network, options, |machine| monopoly::run_linked(machine, options.seed, entrance))
}

/// Checks that there is a terminal, puts the player's language into use, and returns the games' files.
fn prepare(options: &Options) -> Result<DataDirectory, String> {
    if !stdin().is_terminal() || !stdout().is_terminal() {
        return Err("the games need a terminal, and standard input or output is not one".into());
    }
    let mut files = open_files(options)?;
    let system = language::of_system(&mut files);
    // The game reports any problem with the file.
    let _ = language::use_early(&mut files, options.language.as_deref().and_then(Language::parse), system);
    Ok(files)
}

fn open_files(options: &Options) -> Result<DataDirectory, String> {
    let directory = options.data_dir.clone().or_else(default_data_directory);
    let directory = directory.ok_or("this system has no data directory: name one with --data-dir")?;
    std::fs::create_dir_all(&directory).map_err(|error| format!("{directory:?} cannot hold the saves: {error}"))?;
    let programs = GAMES.iter().map(|game| game.program.file).collect();
    Ok(DataDirectory::new(directory, programs))
}

fn play_with(
    mut files: DataDirectory,
    network: Network,
    options: &Options,
    game: impl FnOnce(&mut dyn Machine),
) -> Result<ExitCode, String> {
    let switches = options.language.iter().map(|code| format!("/LANGUAGE={code}")).collect();
    let system_language = language::of_system(&mut files);
    let mut terminal = Terminal::open(files, network, switches, system_language)
        .map_err(|error| format!("the terminal cannot be used: {error}"))?;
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
            let options = Options { data_dir: Some(directory.into()), ..Options::default() };
            assert_eq!(play(|_, _| panic!("on purpose"), &options), Ok(ExitCode::from(70)));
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
