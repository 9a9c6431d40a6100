//! `GAMES.COM`, the launcher.

#![no_std]
#![no_main]

use game_night::games::launcher::{Launcher, USAGE};
use game_night::games::manifest;
use game_night::platform::pc::ExitCode;
use game_night::platform::pc::launch::{self, Child};

game_night::dos_program!(main, stack_size = manifest::LAUNCHER.stack_size);

/// Runs at the start, and again after each game.
fn main() -> ExitCode {
    launch::run_menu(&USAGE, manifest::LAUNCHER.file, |pc, launcher: &mut Launcher, last_result| {
        if let Some(result) = last_result {
            launcher.ended(result);
        }
        let game = launcher.choose(pc)?;
        Some(Child::new(pc, game.program.file, game.title, &launcher.switches()))
    })
}
