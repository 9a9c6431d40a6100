//! `MONOPOLY.EXE`.

#![no_std]
#![no_main]

use game_night::dos::ExitCode;
use game_night::games::manifest;
use game_night::games::monopoly;
use game_night::platform::pc;

game_night::dos_program!(main, stack_size = manifest::MONOPOLY.program.stack_size);

fn main() -> ExitCode {
    pc::run_with_links(&monopoly::USAGE, &mut pc::SerialLink::default(), |pc, seed| monopoly::run(pc, seed))
}
