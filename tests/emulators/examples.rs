//! The programs in `examples/`, which are also the examples in the documentation of `dos`.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;
use xtask::harness::emulator::{DosBox, Emulator};
use xtask::run::example::{self, Outcome, run_headless};

/// Returns a folder that holds the example.
fn built(name: &str) -> Result<TempDir> {
    let folder = TempDir::new()?;
    example::build(name, folder.path())?;
    Ok(folder)
}

fn success(output: &str) -> Outcome {
    Outcome { output: output.into(), succeeded: true }
}

#[test]
fn hello_greets_the_name_on_its_command_line() -> Result<()> {
    let folder = built("hello")?;
    assert_eq!(run_headless(folder.path(), "HELLO")?, success("Hello, world! This is Rust in real mode.\n"));
    assert_eq!(run_headless(folder.path(), "HELLO Ann")?, success("Hello, Ann! This is Rust in real mode.\n"));
    Ok(())
}

#[test]
fn squares_gets_back_all_that_it_put_in_far_memory() -> Result<()> {
    let sum: u64 = (1..=15_000).map(|number| number * number).sum();
    let expected = success(&format!("The first 15000 squares add up to {sum}.\n"));
    assert_eq!(run_headless(built("squares")?.path(), "SQUARES")?, expected);
    Ok(())
}

#[test]
fn counter_keeps_its_file_and_fails_when_it_cannot() -> Result<()> {
    let folder = built("counter")?;
    assert_eq!(run_headless(folder.path(), "COUNTER")?, success("This is run number 1.\n"));
    assert_eq!(run_headless(folder.path(), "COUNTER")?, success("This is run number 2.\n"));

    let file = folder.path().join("COUNTER.DAT");
    fs::remove_file(&file)?;
    fs::create_dir(&file)?;
    assert_eq!(run_headless(folder.path(), "COUNTER")?, Outcome { output: String::new(), succeeded: false });
    Ok(())
}

#[test]
fn piano_reads_keys_and_restores_the_screen() -> Result<()> {
    let folder = built("piano")?;
    let mut dosbox = DosBox::start(folder.path(), &["echo before", "PIANO", "echo after", "pause"])?;
    dosbox.wait_until("the piano alone", |screen| screen.says("Press 1 to 8") && !screen.says("before"))?;
    dosbox.press("6", "440 Hz")?;
    dosbox.type_keys("{Esc}")?;
    crate::wait_for_dos_screen(&mut dosbox)?;
    Ok(())
}

#[test]
fn an_unknown_name_lists_the_examples() {
    let error = example::run("nothing", &[]).unwrap_err().to_string();
    assert!(error.contains("hello, ") && error.contains("squares"), "{error}");
}
