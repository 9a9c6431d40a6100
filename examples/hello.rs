//! Greets whoever is named on the command line.

#![no_std]
#![no_main]

use game_night::dos::{self, ExitCode};

game_night::dos_program!(main, stack_size = 8 * 1024);

fn main() -> ExitCode {
    let arguments = dos::command_line();
    let name = arguments.split_ascii_whitespace().next().unwrap_or("world");
    dos::print(format_args!("Hello, {name}! This is Rust in real mode.\n"));
    ExitCode::Success
}
