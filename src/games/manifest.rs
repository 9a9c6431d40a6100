//! The list of programs. The menu, the terminal program and the build all read it.

use crate::dos::far::Text;
#[cfg(not(feature = "pc"))]
use crate::machine::Machine;

const KB: usize = 1024;

/// A DOS program.
pub struct Program {
    /// Its `[[bin]]` in `Cargo.toml`.
    pub binary: &'static str,
    /// Its name on the disk.
    pub file: &'static str,
    /// In bytes. `cargo xtask dist` works out how much the program needs, and fails if this is too little.
    pub stack_size: usize,
    /// The most bytes that a language's packed catalog may have. It is read onto the stack, to be checked.
    pub max_catalog_size: usize,
}

/// A program that the menu offers.
pub struct Game {
    pub program: Program,
    pub title: Text,
    /// A few words for the menu.
    pub summary: Text,
    /// Plays it, with any seed. On the PC this is left out, or the menu would contain every game.
    #[cfg(not(feature = "pc"))]
    pub run: fn(&mut dyn Machine, Option<u64>),
}

/// The menu. It is an `.EXE` despite its name: DOS goes by a program's header.
pub const LAUNCHER: Program =
    Program { binary: "games", file: "GAMES.COM", stack_size: 20 * KB, max_catalog_size: 5 * KB };

pub const MONOPOLY: Game = Game {
    program: Program {
        binary: "monopoly",
        file: "MONOPOLY.EXE",
        stack_size: 33_000,
        max_catalog_size: super::monopoly::MAX_CATALOG_SIZE,
    },
    // Translators: a game's name, in at most 16 columns.
    title: text!("Turbo Monopoly"),
    // Translators: at most 27 columns.
    summary: text!("Buy, build and bargain"),
    #[cfg(not(feature = "pc"))]
    run: super::monopoly::run,
};

pub const HANGMAN: Game = Game {
    program: Program {
        binary: "hangman2",
        file: "HANGMAN2.EXE",
        stack_size: 46_000,
        max_catalog_size: super::hangman::MAX_CATALOG_SIZE,
    },
    // Translators: a game's name, in at most 16 columns.
    title: text!("Hangman Two"),
    // Translators: at most 27 columns.
    summary: text!("Guess the mystery words"),
    #[cfg(not(feature = "pc"))]
    run: super::hangman::run,
};

pub const ELITE: Game = Game {
    program: Program {
        binary: "elite",
        file: "ELITE.EXE",
        stack_size: 34 * KB,
        max_catalog_size: super::elite::MAX_CATALOG_SIZE,
    },
    // Translators: a game's name, in at most 16 columns.
    title: text!("Elite Speak"),
    // Translators: at most 27 columns.
    summary: text!("7yp3 l1k3 @ h@ck3r"),
    #[cfg(not(feature = "pc"))]
    run: super::elite::run,
};

/// In the order of the menu.
pub const GAMES: &[Game] = &[MONOPOLY, HANGMAN, ELITE];
