//! What a user installs or downloads.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::build::toolchain::{built_for_pc, pinned};
use xtask::build::{archive, source};
use xtask::harness::deadline::{self, LONG_TIMEOUT, output, output_within};
use xtask::harness::emulator::{DosBox, Emulator};
use xtask::shell::command;

use crate::terminal::TerminalProgram;
use crate::{DIST, Floppy, MENU};

#[test]
fn it_installs_from_git_and_from_its_crate_and_runs_outside_the_checkout() -> Result<()> {
    let source = source::copy()?;
    let scratch = tempfile::tempdir()?;
    let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
    for arguments in [&["init"][..], &["add", "."], &["commit", "--message", "Test"]] {
        output(command("git")?.current_dir(&source).args(identity).args(arguments))?;
    }
    let target = built_for_pc().with_file_name("install");
    // The two installs share their dependencies, which are built once and without optimization.
    let cargo = |folder: &Path| {
        let mut cargo = pinned("cargo");
        cargo.current_dir(folder).env("CARGO_TARGET_DIR", &target);
        cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        cargo
    };
    let install = ["install", "--locked", "--debug", "--root"];
    let packages = ["--package=dos-rt-macros", "--package=dos-rt", "--package=game-night"];
    // Cargo takes a source from git to be unchanged, and would use what an earlier run built.
    output(cargo(source.path()).args(["clean", "--locked"]).args(packages))?;

    let from_git = scratch.path().join("git");
    let url = format!("file://{}", source.path().display());
    output_within(LONG_TIMEOUT, cargo(source.path()).args(install).arg(&from_git).args(["--git", &url, "game-night"]))?;

    output_within(LONG_TIMEOUT, cargo(source.path()).args(["package", "--locked", "--no-verify"]).args(packages))?;
    let unpack = |package: &str| -> Result<PathBuf> {
        let name = format!("{package}-{}", env!("CARGO_PKG_VERSION"));
        let archive = target.join("package").join(format!("{name}.crate"));
        output(command("tar")?.current_dir(&scratch).arg("-xf").arg(archive))?;
        Ok(scratch.path().join(name))
    };
    let unpacked = unpack("game-night")?;
    // These packages take the place of the copies that a release publishes on crates.io.
    let mut patches = Vec::new();
    for package in ["dos-rt", "dos-rt-macros"] {
        patches.push(format!("--config=patch.crates-io.{package}.path='{}'", unpack(package)?.display()));
    }
    output_within(LONG_TIMEOUT, cargo(&unpacked).args(["update", "--workspace"]).args(&patches))?;
    let from_crate = scratch.path().join("crate");
    output_within(LONG_TIMEOUT, cargo(&unpacked).args(install).arg(&from_crate).args(["--path", "."]).args(&patches))?;

    drop(source);
    fs::remove_dir_all(unpacked)?;
    for root in [from_git, from_crate] {
        let mut game = TerminalProgram::start(&root.join("bin/game-night"), &root, &["hangman"], "")?;
        game.terminal.wait_for("H A N G M A N")?;
        game.terminal.press("4", "Help: Hangman Two")?;
        game.terminal.press(" cy", "Press any key")?;
    }
    Ok(())
}

#[test]
fn the_zip_unpacks_and_plays_by_its_own_configuration() -> Result<()> {
    let folder = tempfile::tempdir()?;
    zip::ZipArchive::new(Cursor::new(archive::zip(&DIST.dos_files)?))?.extract(&folder)?;
    assert!(["README.TXT", "FILE_ID.DIZ"].iter().all(|name| folder.path().join(name).exists()));
    let configuration = fs::read_to_string(folder.path().join("dosbox.conf"))?;
    // The test's own DOSBox has mounted the folder.
    let commands: Vec<&str> = configuration.lines().skip_while(|line| *line != "mount c .").skip(1).collect();
    let mut dosbox = DosBox::start(folder.path(), &commands)?;
    dosbox.wait_for(MENU)?;
    dosbox.press("1", "(H)all of fame")?;
    Ok(())
}

#[test]
fn the_disk_command_copies_in_and_out_and_asks_before_it_replaces() -> Result<()> {
    let old = Floppy::with_settings("SOUND=OFF")?;
    let new = Floppy::with_settings("SEED=1")?;
    // Returns what the command printed, or its error.
    let disk = |arguments: &[&str], answer: &str| -> Result<String> {
        let (input, mut keyboard) = io::pipe()?;
        keyboard.write_all(answer.as_bytes())?;
        drop(keyboard);
        let result = deadline::run(pinned("cargo").args(["xtask", "disk"]).args(arguments), input, LONG_TIMEOUT)?;
        Ok(String::from_utf8(if result.status.success() { result.stdout } else { result.stderr })?)
    };
    let [old_image, new_image, list, out] =
        [old.path(), new.path(), old.0.path().join("pets.lst"), new.0.path().join("got")]
            .map(|path| path.display().to_string());
    fs::write(&list, "rex")?;
    disk(&["put", &old_image, &list], "")?;
    assert!(disk(&["list", &old_image], "")?.contains("3  PETS.LST"));
    assert!(disk(&["move", &old_image, &new_image], "")?.contains("Replace it?"));
    assert_eq!([new.get("PETS.LST")?, new.get("GAMES.CFG")?], [&b"rex"[..], b"SEED=1"]);
    disk(&["move", &old_image, &new_image], "y\n")?;
    disk(&["get", &new_image, "--to", &out], "")?;
    assert_eq!(fs::read(Path::new(&out).join("GAMES.CFG"))?, b"SOUND=OFF");
    assert_eq!(fs::read_dir(&out)?.count(), 2);
    assert!(disk(&["put", &out, &list], "")?.contains("not an ordinary file"));
    assert!(disk(&["put", &list, &list], "")?.contains("not a FAT disk image"));
    new.check()
}
