//! Installs what a fresh machine lacks, saying so first. Where it cannot, it prints the command to run.

use std::env;
use std::io::{IsTerminal, stderr, stdin};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{find, output, run, spelled};
use crate::toolchain::{self, RUST_VERSION};

/// Something from the system's packages.
pub struct Tool {
    /// Returns whether it is installed.
    pub is_present: fn() -> bool,
    /// Its packages for apt-get, dnf, pacman, brew and winget, or "" where it has none or needs none.
    pub packages: [&'static str; MANAGERS.len()],
}

/// Each package manager, and the command that installs with it.
const MANAGERS: [(&str, &str); 5] = [
    ("apt-get", "sudo apt-get update && sudo apt-get install"),
    ("dnf", "sudo dnf install"),
    ("pacman", "sudo pacman -S"),
    ("brew", "brew install"),
    ("winget", "winget install"),
];

/// The index of `apt-get` in [`MANAGERS`]. Only it is run automatically.
const APT: usize = 0;

/// DOSBox, or one of its forks.
pub const DOSBOX: Tool = Tool {
    is_present: || find("dosbox").is_some(),
    packages: ["dosbox", "dosbox-staging", "dosbox", "dosbox-staging", "DOSBox.DOSBox"],
};

/// Installs whichever are missing of the pinned Rust, its library's source, and these tools.
pub fn ensure(tools: &[Tool]) -> Result<()> {
    ensure_compiler()?;
    if !toolchain::library_source()?.exists() {
        add_component("rust-src")?;
    }
    let missing: Vec<&Tool> = tools.iter().filter(|tool| !(tool.is_present)()).collect();
    if missing.is_empty() { Ok(()) } else { install(&missing) }
}

fn ensure_compiler() -> Result<()> {
    let refusal = |compiler: &str, version: &str| {
        format!(
            "{compiler} is Rust {version}, but DOS programs need Rust {RUST_VERSION}, because their machine code is rewritten"
        )
    };
    // Cargo obeys this variable, whichever toolchain it belongs to.
    if let Some(compiler) = env::var_os("RUSTC") {
        let version = toolchain::version_of(&mut Command::new(compiler))?;
        ensure!(version == RUST_VERSION, "{}. Unset RUSTC", refusal("the compiler that RUSTC names", &version));
    }
    let has_pinned =
        || toolchain::version_of(&mut toolchain::pinned("rustc")).is_ok_and(|version| version == RUST_VERSION);
    if has_pinned() {
        return Ok(());
    }
    let version = toolchain::version_of(&mut Command::new("rustc"))?;
    let install = ["toolchain", "install", RUST_VERSION, "--profile", "minimal", "--no-self-update"];
    rustup(&format!("Rust {RUST_VERSION}"), &install).with_context(|| refusal("rustc", &version))?;
    if !has_pinned() {
        bail!("{}. Put rustup's own rustc first on PATH", refusal("rustc", &version));
    }
    Ok(())
}

/// Installs a component of Rust, such as `rustfmt`, if cargo lacks its subcommand, such as `fmt`.
pub fn ensure_component(component: &str, subcommand: &str) -> Result<()> {
    if output(toolchain::pinned("cargo").args([subcommand, "--version"])).is_err() {
        add_component(component)?;
    }
    Ok(())
}

fn add_component(name: &str) -> Result<()> {
    let toolchain: &[&str] = if toolchain::default_is_pinned() { &[] } else { &["--toolchain", RUST_VERSION] };
    rustup(&format!("Rust's {name} component"), &[&["component", "add", name], toolchain].concat())
}

fn rustup(what: &str, arguments: &[&str]) -> Result<()> {
    let mut command = Command::new("rustup");
    command.args(arguments);
    let spelled = spelled(&command);
    eprintln!("Installing {what}: {spelled}");
    run(command.stdout(stderr())).with_context(|| {
        format!("{what} is needed. With rustup (https://rustup.rs), run:\n\n    {spelled}\n\nIt was tried")
    })
}

fn install(missing: &[&Tool]) -> Result<()> {
    let manager = MANAGERS.iter().position(|(program, _)| find(program).is_some());
    let names = missing.iter().flat_map(|tool| tool.packages[manager.unwrap_or(APT)].split_whitespace());
    let packages: Vec<&str> = names.collect();
    let list = packages.join(" ");
    ensure!(!packages.is_empty(), "this needs tools that this system has no packages for. Run it on Debian or Ubuntu");
    let manual_instructions = match manager {
        Some(index) => {
            let (_, install_command) = MANAGERS[index];
            format!("some packages are missing. Run this, and try again:\n\n    {install_command} {list}\n")
        }
        None => format!("some programs are missing. Debian calls their packages: {list}"),
    };
    ensure!(manager == Some(APT), manual_instructions);

    eprintln!("Installing with apt-get: {list}");
    let is_root = output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0");
    let apt = |arguments: &[&str]| {
        let sudo: &[&str] = match (is_root, stdin().is_terminal()) {
            (true, _) => &[],
            (false, true) => &["sudo"],
            // Nobody is there to type a password.
            (false, false) => &["sudo", "--non-interactive"],
        };
        let words = [sudo, &["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"], arguments].concat();
        run(Command::new(words[0]).args(&words[1..]).stdout(stderr()))
    };
    // One broken source fails the update, though the install may still work.
    let _ = apt(&["update"]);
    let installed = apt(&[&["install", "--yes", "--no-install-recommends"], &packages[..]].concat());
    ensure!(installed.is_ok() && missing.iter().all(|tool| (tool.is_present)()), manual_instructions);
    Ok(())
}

/// Returns whether an emulator can open a window.
pub fn has_display() -> bool {
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
