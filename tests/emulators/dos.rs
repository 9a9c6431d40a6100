//! The programs under DOS.

use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::build::floppy::Image;
use xtask::harness::emulator::{DosBox, Emulator};

use crate::{DIST, Floppy, MENU, install};

/// Gives what a command wrote to standard output, and whether its exit code was zero.
pub(crate) fn run_for_output(folder: &Path, command: &str) -> Result<(String, bool)> {
    // DOSBox opens a redirection even when the `if` fails, so the answer is a file's contents.
    DosBox::run(folder, &[&format!("{command} > OUT.TXT"), "if errorlevel 1 echo failed > CODE.TXT"])?;
    let failed = fs::read_to_string(folder.join("CODE.TXT")).is_ok_and(|text| text.contains("failed"));
    Ok((fs::read_to_string(folder.join("OUT.TXT"))?, !failed))
}

#[test]
fn usage_goes_to_standard_output_and_a_bad_switch_fails() -> Result<()> {
    let programs =
        DIST.dos_files.iter().filter_map(|(name, _)| name.strip_suffix(".EXE").or(name.strip_suffix(".COM")));
    for program in programs {
        for (switch, succeeds) in [("/?", true), ("/X", false), ("/seed=x", false)] {
            let folder = tempfile::tempdir()?;
            install(folder.path())?;
            let (said, succeeded) = run_for_output(folder.path(), &format!("{program} {switch}"))?;
            assert!(said.contains(&format!("\r\n{program} [/SEED=n] [/MONO] [/?]\r\n")), "{program} {switch}: {said}");
            assert_eq!(succeeded, succeeds, "{program} {switch}");
        }
    }
    Ok(())
}

#[test]
fn programs_find_their_files_beside_them_and_give_the_screen_back() -> Result<()> {
    let folder = tempfile::tempdir()?;
    install(&folder.path().join("FUN"))?;
    let mut dosbox = DosBox::start(folder.path(), &["echo before", "FUN\\GAMES /seed=9", "echo after", "pause"])?;
    dosbox.wait_for(MENU)?;
    dosbox.press("1", "Load a game")?;
    dosbox.press("{F1}", "Help: Starting a game")?;
    dosbox.press("{Esc}n2A\nB\nn{F2}", "Saved in")?;
    dosbox.press("{Esc}eynq", MENU)?;
    let rows = dosbox.press("{Esc}", "after")?.rows();
    assert_eq!([rows[0].trim(), rows[1].trim()], ["before", "after"]);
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
    floppy.boot()?.wait_for("Sound is OFF").map(drop)
}
