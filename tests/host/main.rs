//! Tests that need no emulator: the rules, and whole programs on the machine in memory.

mod architecture;
mod dos_failures;
mod elite;
mod fat;
mod faults;
mod glyphs;
mod hangman;
mod help;
mod languages;
mod launcher;
mod media;
mod monopoly;
mod page_texts;
mod play;
mod released;
mod save_files;
mod settings;
mod terminal;
mod translation;
mod watched;
mod word_data;
mod wording;

/// Compares a scripted program's screen with its text in `tests/snapshots/`.
#[macro_export]
macro_rules! snapshot {
    ($name:expr, $program:expr) => {
        let screen = $program.screen().to_string();
        insta::with_settings!({
            snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!($name, screen) });
    };
}

/// Property tests try the same cases in every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
