//! `ELITE.EXE`.

#![no_std]
#![no_main]

use game_night::dos::{self, ExitCode};
use game_night::games::elite::{self, batch};
use game_night::games::manifest;
use game_night::platform::pc;

game_night::dos_program!(main, stack_size = manifest::ELITE.program.stack_size);

fn main() -> ExitCode {
    let command_line = dos::command_line();
    if batch::is_requested(&command_line) {
        return pc::run_batch(|files| batch::run(&command_line, files));
    }
    pc::run(&elite::USAGE, |pc, seed| elite::run(pc, seed))
}
