//! The build itself.

use std::fs;

use anyhow::Result;
use xtask::build::dist::read_elf;
use xtask::build::link::{Format, Sizes};
use xtask::build::toolchain::pinned;
use xtask::shell::{output, root};

use crate::DIST;

pub(crate) fn copy_of_source() -> Result<tempfile::TempDir> {
    let copy = tempfile::tempdir()?;
    let files = output(xtask::shell::command("git")?.current_dir(root()).args([
        "ls-files",
        "--cached",
        "--others",
        "--exclude-standard",
    ]))?;
    for file in files.lines().filter(|file| root().join(file).exists()) {
        let target = copy.path().join(file);
        if let Some(parent) = target.parent() {
            fs::create_dir_all(parent)?;
        }
        fs::copy(root().join(file), target)?;
    }
    Ok(copy)
}

#[test]
fn the_same_source_gives_the_same_bytes_from_another_directory() -> Result<()> {
    let copy = copy_of_source()?;
    let mut cargo = pinned("cargo");
    cargo.current_dir(&copy).env_remove("CARGO_TARGET_DIR").env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    output(cargo.args(["xtask", "dist"]))?;
    assert!(fs::read(copy.path().join("dist/game-night-1440.img"))? == DIST.floppy.0, "the images differ");
    Ok(())
}

#[test]
fn an_overrun_of_code_data_or_stack_fails_the_build() -> Result<()> {
    assert!(!DIST.dos_files.is_empty());
    let elf = read_elf("monopoly")?;
    for part in ["code", "data", "stack"] {
        let mut sizes = Sizes::of(&elf, Format::Exe)?;
        let size = match part {
            "code" => &mut sizes.code,
            "data" => &mut sizes.data,
            _ => &mut sizes.stack,
        };
        size.bytes = size.limit + 1;
        assert!(
            sizes.check().is_err_and(|error| error.to_string().starts_with(&format!("its {part} is 1 bytes over")))
        );
    }
    Ok(())
}
