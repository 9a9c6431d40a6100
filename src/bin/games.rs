//! `GAMES.COM`, the launcher.

#![no_std]
#![no_main]

use game_night::games::launcher::{Launcher, USAGE};
use game_night::games::manifest;
use game_night::platform::pc::{self, ExitCode};

game_night::dos_program!(main, stack_size = manifest::LAUNCHER.stack_size);

fn main() -> ExitCode {
    pc::run(&USAGE, |pc, _| {
        let mut launcher = Launcher::default();
        while let Some(game) = launcher.choose(pc) {
            let result = pc::run_program(pc, game.program.file, &launcher.switches());
            launcher.ended(result);
        }
    })
}
