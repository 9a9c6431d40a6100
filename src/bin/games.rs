//! `GAMES.COM`, the launcher.

#![no_std]
#![no_main]

use game_night::games::launcher::{self, Launcher, USAGE};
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
        let (file, notice) = launcher.choose_then(pc, |game| (game.program.file, launcher::notice(game)))?;
        Some(Child::new(pc, file, notice, &launcher.switches()))
    })
}
