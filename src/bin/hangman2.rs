//! `HANGMAN2.EXE`.

#![no_std]
#![no_main]

use game_night::games::hangman;
use game_night::platform::pc::{self, ExitCode};

game_night::dos_program!(main);

fn main() -> ExitCode {
    pc::run(&hangman::USAGE, |pc, seed| hangman::run(pc, seed))
}
