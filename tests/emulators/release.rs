//! What a user installs or downloads.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};
use xtask::build::archive;
use xtask::build::toolchain::{built_for_pc, pinned};
use xtask::harness::emulator::{DosBox, Emulator};
use xtask::shell::{command, output};

use crate::build::copy_of_source;
use crate::terminal::Running;
use crate::{DIST, Floppy, MENU};

#[test]
fn it_installs_from_git_and_from_its_crate_and_runs_outside_the_checkout() -> Result<()> {
    let (source, scratch) = (copy_of_source()?, tempfile::tempdir()?);
    let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
    for arguments in [&["init"][..], &["add", "."], &["commit", "--message", "Test"]] {
        output(command("git")?.current_dir(&source).args(identity).args(arguments))?;
    }
    let target = built_for_pc().with_file_name("install");
    let cargo = |arguments: &[&str]| {
        let mut cargo = pinned("cargo");
        output(
            cargo
                .current_dir(&source)
                .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
                .env("CARGO_TARGET_DIR", &target)
                .args(arguments),
        )
    };
    let name = format!("game-night-{}", env!("CARGO_PKG_VERSION"));
    cargo(&["package", "--locked", "--no-verify"])?;
    output(command("tar")?.current_dir(&scratch).arg("-xf").arg(target.join("package").join(format!("{name}.crate"))))?;
    let (url, unpacked) =
        (format!("file://{}", source.path().display()), scratch.path().join(name).display().to_string());
    let roots = ["git", "crate"].map(|root| scratch.path().join(root).display().to_string());
    for (root, origin) in roots.iter().zip([&["--git", &url, "game-night"][..], &["--path", &unpacked]]) {
        cargo(&[&["install", "--locked", "--debug", "--root", root], origin].concat())?;
    }
    drop(source);
    fs::remove_dir_all(unpacked)?;
    for root in roots.iter().map(Path::new) {
        let mut game = Running::start(&root.join("bin/game-night"), root, &["hangman"], "")?;
        game.terminal.wait_for("H A N G M A N")?;
        game.terminal.press("4", "One person enters")?;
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
    dosbox.press("1", "Load a game").map(drop)
}

#[test]
fn the_disk_command_copies_in_and_out_and_asks_before_it_replaces() -> Result<()> {
    let (old, new) = (Floppy::with_settings("SOUND=OFF")?, Floppy::with_settings("SEED=1")?);
    let disk = |arguments: &[&str], answer: &str| -> Result<String> {
        let mut xtask = pinned("cargo");
        let mut child = xtask
            .args(["xtask", "disk"])
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        child.stdin.take().context("it has a pipe")?.write_all(answer.as_bytes())?;
        let said = child.wait_with_output()?;
        Ok(String::from_utf8(if said.status.success() { said.stdout } else { said.stderr })?)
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
    assert_eq!((fs::read(Path::new(&out).join("GAMES.CFG"))?, fs::read_dir(&out)?.count()), (b"SOUND=OFF".into(), 2));
    assert!(
        disk(&["put", &out, &list], "")?.contains("not an ordinary file")
            && disk(&["put", &list, &list], "")?.contains("not a FAT disk image")
    );
    new.check()
}
