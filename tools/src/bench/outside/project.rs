//! Installs `cargo-dos` and uses it, as someone with no checkout would.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::Result;
use cargo_dos::project::file_name;
use tempfile::TempDir;

use crate::build::source;
use crate::build::toolchain::{pinned, target_directory};
use crate::harness::deadline::{self, LONG_TIMEOUT, output, output_within};
use crate::shell::{command, root};

/// `cargo-dos`, and the git repository that it came from.
pub struct Installed {
    repository: TempDir,
    root: TempDir,
}

/// A project from `cargo dos new`. All of them share our target folder, so that `core` is compiled only once.
pub struct Project<'a> {
    tool: &'a Installed,
    name: &'static str,
    parent: TempDir,
}

impl Installed {
    /// Commits a copy of the source, with any changes that it has, and installs from there.
    pub fn from_git() -> Result<Self> {
        let installed = Self { repository: source::copy()?, root: TempDir::new()? };
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
        for arguments in [&["init"][..], &["add", "."], &["commit", "--message", "Test"]] {
            output(command("git")?.current_dir(&installed.repository).args(identity).args(arguments))?;
        }
        // In our target folder, most of its dependencies have been built already.
        let mut cargo = pinned("cargo");
        cargo.env("CARGO_TARGET_DIR", target_directory()).args(["install", "--locked", "--debug"]);
        cargo.arg("--config=profile.dev.package.cargo-dos.opt-level=0").arg("--root").arg(installed.root.path());
        output_within(LONG_TIMEOUT, cargo.args(["--git", &installed.url(), "cargo-dos"]))?;
        Ok(installed)
    }

    pub fn url(&self) -> String {
        format!("file://{}", self.repository.path().display())
    }

    fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(self.root.path().join("bin").join(format!("cargo-dos{EXE_SUFFIX}")));
        command.current_dir(folder).arg("dos").env("CARGO_TARGET_DIR", target_directory());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn new_project(&self, name: &'static str) -> Result<Project<'_>> {
        let project = Project { tool: self, name, parent: TempDir::new()? };
        output(self.command(project.parent.path()).args(["new", name]))?;
        // So that a new release of some dependency cannot change the result.
        fs::copy(root().join("Cargo.lock"), project.folder().join("Cargo.lock"))?;
        Ok(project)
    }
}

impl Project<'_> {
    pub fn folder(&self) -> PathBuf {
        self.parent.path().join(self.name)
    }

    pub fn read(&self, path: &str) -> Result<String> {
        Ok(fs::read_to_string(self.folder().join(path))?)
    }

    pub fn write(&self, path: &str, text: &str) -> Result<()> {
        let path = self.folder().join(path);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        Ok(fs::write(path, text)?)
    }

    /// Writes `src/main.rs`, with these options for `dos_program!`.
    pub fn write_main(&self, options: &str, code: &str) -> Result<()> {
        let start = format!("#![no_std]\n#![no_main]\nuse dos_rt::ExitCode;\ndos_rt::dos_program!(main, {options});\n");
        self.write("src/main.rs", &(start + code))
    }

    pub fn add_dependency(&self, line: &str) -> Result<()> {
        self.write(
            "Cargo.toml",
            &self.read("Cargo.toml")?.replace("[dependencies]", &format!("[dependencies]\n{line}")),
        )
    }

    /// Returns the command `cargo dos`, in the project's folder and with no display.
    pub fn command(&self) -> Command {
        self.tool.command(&self.folder())
    }

    /// Runs `cargo dos`.
    pub fn run(&self, arguments: &[&str]) -> Result<Output> {
        deadline::run(self.command().args(arguments), Stdio::null(), LONG_TIMEOUT)
    }

    /// Runs `cargo dos`, and returns its standard output. Fails if it does.
    pub fn succeed(&self, arguments: &[&str]) -> Result<String> {
        output_within(LONG_TIMEOUT, self.command().args(arguments))
    }

    /// Runs plain cargo, and returns its standard output. Fails if it does.
    pub fn on_host(&self, arguments: &[&str]) -> Result<String> {
        let mut cargo = pinned("cargo");
        cargo.current_dir(self.folder()).env("CARGO_TARGET_DIR", target_directory());
        output_within(LONG_TIMEOUT, cargo.args(arguments))
    }

    /// Returns the `.EXE` that a build with these flags has written.
    pub fn program(&self, flags: &[&str]) -> Result<Vec<u8>> {
        let profile = if flags.contains(&"--release") { "release" } else { "debug" };
        Ok(fs::read(target_directory().join("dos").join(profile).join(file_name(self.name)?))?)
    }
}
