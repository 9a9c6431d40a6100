//! The programs in `examples/` and in `dos-rt`, which are also the examples in its documentation.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cargo_dos::dosbox::{self, Display, Outcome};
use tempfile::TempDir;
use xtask::harness::deadline::TIMEOUT;
use xtask::harness::emulator::{DosBox, Emulator};
use xtask::run::example;

use crate::{DIST, Floppy, MENU};

/// Returns a folder that holds the example.
fn built(name: &str) -> Result<TempDir> {
    let folder = TempDir::new()?;
    example::build(name, folder.path())?;
    Ok(folder)
}

fn run_headless(folder: &Path, command_line: &str) -> Result<Outcome> {
    let words: Vec<&str> = command_line.split(' ').collect();
    dosbox::run(&folder.join(words[0]).with_extension("EXE"), &words[1..], folder, Display::Hidden { timeout: TIMEOUT })
}

fn success(output: &str) -> Outcome {
    Outcome { output: output.into(), errors: String::new(), exit_code: Some(0) }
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
    let outcome = run_headless(folder.path(), "COUNTER")?;
    assert_eq!((outcome.output.as_str(), outcome.exit_code), ("", Some(1)));
    assert!(outcome.errors.starts_with("COUNTER.DAT: "), "{outcome:?}");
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
fn sunset_draws_in_its_own_colors_and_goes_back_to_text() -> Result<()> {
    let folder = built("sunset")?;
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.put("MONOPOLY.EXE", &fs::read(folder.path().join("SUNSET.EXE"))?)?;
    let mut qemu = floppy.boot()?;
    qemu.type_keys("1")?;

    // QEMU shows each pixel as two by two, and widens six bits to eight in its own way.
    let picture = folder.path().join("sunset.ppm");
    let expected =
        [((0, 0), [100, 0, 140]), ((319, 139), [239, 139, 1]), ((160, 100), [255, 255, 85]), ((319, 199), [0, 0, 170])];
    qemu.wait_on("the picture", |qemu| {
        qemu.screenshot(&picture)?;
        let file = fs::read(&picture)?;
        let Some(pixels) = file.strip_prefix(b"P6\n640 400\n255\n") else { return Ok(false) };
        Ok(expected.iter().all(|&((x, y), color)| {
            let found = pixels.as_chunks::<3>().0[2 * (y * 640 + x)];
            found.iter().zip(color).all(|(found, wanted)| found.abs_diff(wanted) < 4)
        }))
    })?;
    qemu.press(" ", MENU)?;
    Ok(())
}

#[test]
fn an_unknown_name_lists_the_examples() {
    let error = example::run("nothing", &[]).unwrap_err().to_string();
    assert!(error.contains("hello, ") && error.contains("squares"), "{error}");
}
