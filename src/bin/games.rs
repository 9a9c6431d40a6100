//! `GAMES.COM`, the launcher.

#![no_std]
#![no_main]

use game_night::games::launcher::{Launcher, USAGE};
use game_night::platform::pc::{self, ExitCode};

game_night::dos_program!(main);

fn main() -> ExitCode {
    pc::run(&USAGE, |pc, _| {
        let mut launcher = Launcher::default();
        while let Some(program) = launcher.choose(pc) {
            let result = pc::run_program(pc, program, &launcher.switches());
            launcher.ended(result);
        }
    })
}
