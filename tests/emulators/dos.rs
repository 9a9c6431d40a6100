//! The programs under DOS.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use game_night::games::manifest;
use xtask::build::floppy::Image;
use xtask::harness::emulator::{DosBox, Emulator};

use crate::{DIST, Floppy, MENU, install};

/// What a DOS command did.
pub(crate) struct Outcome {
    pub(crate) printed: String,
    /// Whether its exit code was zero.
    pub(crate) succeeded: bool,
}

/// Runs commands one after another, in one DOSBox, since starting it takes longer than they do.
pub(crate) fn run_commands(folder: &Path, commands: &[impl AsRef<str>]) -> Result<Vec<Outcome>> {
    let mut batch = Vec::new();
    for (number, command) in commands.iter().enumerate() {
        batch.push(format!("{} > {number}.OUT", command.as_ref()));
        batch.push(format!("if errorlevel 1 echo failed > {number}.ERR"));
    }
    // DOSBox's own start-up file is too small for a long list.
    fs::write(folder.join("TEST.BAT"), batch.join("\r\n") + "\r\n")?;
    DosBox::run(folder, &["call TEST.BAT"])?;
    let outcome = |number| {
        // DOSBox creates the file even when the `if` is false, so only its contents tell.
        let failed = fs::read_to_string(folder.join(format!("{number}.ERR"))).is_ok_and(|text| text.contains("failed"));
        Ok(Outcome { printed: fs::read_to_string(folder.join(format!("{number}.OUT")))?, succeeded: !failed })
    };
    (0..commands.len()).map(outcome).collect()
}

/// Runs one command, and returns what it printed and whether it succeeded.
pub(crate) fn run_for_output(folder: &Path, command: &str) -> Result<(String, bool)> {
    let Outcome { printed, succeeded } = run_commands(folder, &[command])?.remove(0);
    Ok((printed, succeeded))
}

#[test]
fn usage_goes_to_standard_output_and_a_bad_switch_fails() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    let programs = manifest::GAMES.iter().map(|game| &game.program).chain([&manifest::LAUNCHER]);
    let mut cases = Vec::new();
    for program in programs {
        let (name, _) = program.file.split_once('.').context("a program has an extension")?;
        cases.extend(["/?", "/X", "/seed=x"].map(|switch| (name, switch)));
    }
    let commands: Vec<String> = cases.iter().map(|(name, switch)| format!("{name} {switch}")).collect();
    for ((name, switch), Outcome { printed, succeeded }) in
        cases.into_iter().zip(run_commands(folder.path(), &commands)?)
    {
        assert!(printed.contains(&format!("\r\n{name} [/SEED=n] [/MONO] [/?]\r\n")), "{name} {switch}: {printed}");
        assert_eq!(succeeded, switch == "/?", "{name} {switch}");
    }
    Ok(())
}

#[test]
fn programs_find_their_files_beside_them_and_give_the_screen_back() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(&folder.path().join("FUN"))?;
    let mut dosbox = DosBox::start(folder.path(), &["echo before", "FUN\\GAMES /seed=9", "echo after", "pause"])?;
    dosbox.wait_for(MENU)?;
    dosbox.press("1", "(H)all of fame")?;
    dosbox.press("{F1}", "Help: Starting a game")?;
    dosbox.press("{Esc}n2A\nB\nn{F2}", "Saved in")?;
    dosbox.press("{Esc}eynq", MENU)?;
    dosbox.type_keys("{Esc}")?;
    crate::wait_for_dos_screen(&mut dosbox)?;
    assert_eq!(crate::monopoly::game_in(fs::read(folder.path().join("FUN/MONOPLY.GAM"))?)?.id().seed, 9);
    Ok(())
}

#[test]
fn dos_reads_and_writes_the_floppy_and_the_kernel_finds_what_it_wrote() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let mount = format!("imgmount a \"{}\" -t floppy", floppy.path().display());
    DosBox::run(floppy.0.path(), &[&mount, "A:\\MONOPOLY /? > USAGE.TXT", "echo SOUND=OFF > A:\\GAMES.CFG"])?;
    assert!(fs::read_to_string(floppy.0.path().join("USAGE.TXT"))?.contains("Plays Turbo Monopoly"));
    assert!(Image(fs::read(floppy.path())?).file("GAMES.CFG")?.starts_with(b"SOUND=OFF"));
    floppy.boot()?.wait_for("Sound is OFF")?;
    Ok(())
}
