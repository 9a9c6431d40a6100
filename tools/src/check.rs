//! `cargo xtask test`: checks the format, the lints and the documentation, and runs every test.

use std::io::{IsTerminal, stdin};
use std::thread;

use anyhow::Result;

use crate::build::dist::Dist;
use crate::build::site::{self, program};
use crate::build::toolchain::{cargo_for_pc, pinned};
use crate::run::setup::{self, BOCHS, CHROMIUM, DISK_TOOLS, DOSBOX, FIREFOX, NODE, QEMU, Tool, VIRTUAL_DISPLAY};
use crate::shell::run;

const ON_HOST: [&str; 3] = ["--locked", "--workspace", "--features=game-night/emulators,dos-rt/embedded-graphics"];
const DENY_WARNINGS: [&str; 2] = ["--", "-Dwarnings"];
const WEB_TOOLS: [Tool; 3] = [NODE, CHROMIUM, FIREFOX];

pub fn everything() -> Result<()> {
    setup::ensure(&[QEMU, DOSBOX, BOCHS, DISK_TOOLS, VIRTUAL_DISPLAY, setup::CADDY])?;
    if stdin().is_terminal() {
        // `sudo` may ask for a password, which would be lost among the compiler's messages.
        setup::ensure(&WEB_TOOLS)?;
    }
    setup::ensure_component("rustfmt", "fmt")?;
    setup::ensure_component("clippy", "clippy")?;
    run(pinned("cargo").args(["fmt", "--all", "--check"]))?;

    // This first waits for downloads, so it is not given one of rayon's cores.
    let on_web = thread::spawn(check_for_web);
    // Each side has long steps that use only one core, and has its own target directory.
    let (on_host, on_pc) = rayon::join(check_for_host, check_for_pc);
    on_host.and(on_pc).and(on_web.join().expect("it does not panic"))?;
    run(pinned("cargo").arg("test").args(ON_HOST).arg("--no-fail-fast"))
}

/// Type-checks, documents and lints the host's code, and builds the tests.
fn check_for_host() -> Result<()> {
    run(pinned("cargo").args(["check", "--locked"]))?;
    run(pinned("cargo")
        .args(["doc", "--no-deps", "--lib", "--exclude=xtask"])
        .args(ON_HOST)
        .env("RUSTDOCFLAGS", "-Dwarnings -Dmissing-docs"))?;
    run(pinned("cargo").arg("clippy").args(ON_HOST).arg("--all-targets").args(DENY_WARNINGS))?;
    run(pinned("cargo").arg("test").args(ON_HOST).arg("--no-run"))
}

/// Lints the PC's code, and writes `dist/`.
fn check_for_pc() -> Result<()> {
    let everything = ["--package=dos-rt", "--features=dos-rt/embedded-graphics", "--lib", "--bins", "--examples"];
    run(cargo_for_pc("clippy")?.args(everything).args(DENY_WARNINGS))?;
    Dist::build()?.write()
}

/// Installs the browsers and the page's packages, and checks and builds the page. Its tests run with the emulators'.
fn check_for_web() -> Result<()> {
    setup::ensure(&WEB_TOOLS)?;
    site::install_packages()?;
    run(site::npm()?.args(["run", "lint"]))?;
    run(program::cargo_for_page("clippy").args(DENY_WARNINGS))?;
    program::build().map(drop)
}
