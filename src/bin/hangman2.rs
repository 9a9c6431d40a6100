//! `HANGMAN2.EXE`.

#![no_std]
#![no_main]

use game_night::dos::{self, ExitCode};
use game_night::games::hangman::{self, switch};
use game_night::games::manifest;
use game_night::platform::pc;

game_night::dos_program!(main, stack_size = manifest::HANGMAN.program.stack_size);

fn main() -> ExitCode {
    let command_line = dos::command_line();
    let switch::CommandLine { list, others } = &switch::CommandLine::parse(&command_line);
    if let Some(path) = list
        && let Err(error) = dos::files::File::open(path, dos::files::Access::Read)
    {
        dos::print_error(game_night::text!(context: "", "{path} cannot be read: {error}.\n"));
        return ExitCode::Failure;
    }
    pc::run_with_switches(&hangman::USAGE, others, |pc, seed| {
        let name = list.map(|path| pc.add_outside_file(path, switch::name_for(path)));
        hangman::run_with_list(pc, seed, name);
    })
}
