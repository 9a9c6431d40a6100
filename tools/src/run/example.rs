//! `cargo xtask example`: builds one of the DOS programs in `examples/` or in `dos-rt`, and runs it in DOSBox.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cargo_dos::dosbox::{self, Display};
use cargo_dos::project::Build;

use super::setup::{self, DOSBOX};
use crate::build::toolchain::{built_for_pc, for_pc};
use crate::shell::root;

/// Each package that has examples, with the features that they need.
const PACKAGES: [(&str, &str); 2] = [(".", "pc"), ("crates/dos-rt", "embedded-graphics")];
const TIMEOUT: Duration = Duration::from_secs(60);

/// Builds an example and runs it: in a window if there is a display, and otherwise for its output.
pub fn run(name: &str, arguments: &[String]) -> Result<()> {
    package_of(name)?;
    setup::ensure(&[DOSBOX])?;
    let folder = built_for_pc().join("drive-c");
    let program = build(name, &folder)?;
    let exit_code = dosbox::run(&program, arguments, &folder, Display::choose(TIMEOUT))?.report()?;
    ensure!(exit_code == 0, "{name} ended with exit code {exit_code}");
    Ok(())
}

/// Returns the package that has an example, or an error that lists the examples.
fn package_of(name: &str) -> Result<(&'static str, &'static str)> {
    let mut names = Vec::new();
    for package @ (folder, _) in PACKAGES {
        for entry in fs::read_dir(root().join(folder).join("examples"))? {
            match entry?.file_name().to_string_lossy().strip_suffix(".rs") {
                Some(found) if found == name => return Ok(package),
                found => names.extend(found.map(String::from)),
            }
        }
    }
    names.sort();
    bail!("there is no example {name:?}. There are: {}", names.join(", "))
}

/// Compiles, checks and links an example, and writes it in `folder`. Returns its path.
pub fn build(name: &str, folder: &Path) -> Result<PathBuf> {
    let (package, features) = package_of(name)?;
    let manifest = root().join(package).join("Cargo.toml").display().to_string();
    let project = ["--locked", "--manifest-path", &manifest, "--no-default-features", "--features", features];
    let build = Build {
        toolchain: for_pc(),
        project: project.map(String::from).into(),
        targets: vec![format!("--example={name}")],
        output: folder.into(),
    };
    build.run()?.pop().context("cargo built no program")
}
