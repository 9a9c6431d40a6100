//! `HANGMAN2.EXE`.

#![no_std]
#![no_main]

use game_night::dos::ExitCode;
use game_night::games::hangman;
use game_night::games::manifest;
use game_night::platform::pc;

game_night::dos_program!(main, stack_size = manifest::HANGMAN.program.stack_size);

fn main() -> ExitCode {
    pc::run(&hangman::USAGE, |pc, seed| hangman::run(pc, seed))
}
