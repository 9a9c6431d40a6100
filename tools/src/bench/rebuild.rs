//! Checks that the same source gives the same floppy when it is built from nothing in another directory.

use std::fs;

use anyhow::{Result, ensure};

use crate::build::dist::Dist;
use crate::build::media::Medium;
use crate::build::source;
use crate::build::toolchain::pinned;
use crate::run::setup;
use crate::shell::output;

pub(super) fn run() -> Result<()> {
    setup::ensure(&[])?;
    let dist = Dist::build()?;
    let copy = source::copy()?;
    output(pinned("cargo").current_dir(&copy).env_remove("CARGO_TARGET_DIR").args(["xtask", "dist"]))?;
    let rebuilt = fs::read(copy.path().join("dist").join(Medium::Floppy1440.file_name()))?;
    ensure!(rebuilt == dist.floppy.0, "a build in another directory gave another floppy");
    println!("\nA build in another directory gave the same floppy, byte for byte");
    Ok(())
}
