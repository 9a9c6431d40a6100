//! The terminal program.

fn main() -> std::process::ExitCode {
    game_night::cli::main()
}
