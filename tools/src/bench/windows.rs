//! The terminal program for Windows, linked with MinGW and run under Wine in a pseudo-terminal.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use game_night::machine::{COLUMNS, ROWS};
use tempfile::TempDir;

use crate::build::toolchain::{library_source, pinned};
use crate::harness::deadline::{self, LONG_TIMEOUT};
use crate::harness::emulator::{Emulator, Link, Phone, PtyProgram};
use crate::run::setup::{self, MINGW_AND_WINE};
use crate::shell::{self, root};

const TARGET: &str = "x86_64-pc-windows-gnu";
/// Rust needs this function of Windows 10, and Debian 12's Wine 8.0 lacks it. It gets an older one in its place.
const MISSING_LIBRARY: &str = "#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }";

pub(super) fn run() -> Result<()> {
    setup::ensure(&[MINGW_AND_WINE])?;
    let directory = root().join("target").join("windows");
    // It has a link to the root of the file system, which a tool that searches the project would follow.
    let prefix = tempfile::tempdir()?;
    let wine = Wine::start(prefix.path(), build(&directory)?)?;
    let version = deadline::output(wine.command("wine").arg("--version"))?;
    println!("\nThe terminal program for {TARGET}, under {}", version.trim());
    translate_a_file(&wine)?;
    println!("  Elite translates a file");
    play_and_resume(&wine)?;
    println!("  Monopoly starts from the menu, ends at Ctrl-C, and is resumed");
    play_linked(&wine)?;
    println!("  A host starts a game with a terminal, and a guest by WebSocket");
    Ok(())
}

/// Builds the standard library too, so that it needs no download from rustup.
fn build(directory: &Path) -> Result<PathBuf> {
    fs::create_dir_all(directory)?;
    // The linker needs these two, and `build-std` does not make them.
    for name in ["rsbegin", "rsend"] {
        let source = library_source()?.join("rtstartup").join(name).with_extension("rs");
        let mut rustc = pinned("rustc");
        rustc.args(["--target", TARGET, "--emit=obj", "-o"]).arg(directory.join(name).with_extension("o"));
        shell::run(rustc.arg(source).env("RUSTC_BOOTSTRAP", "1"))?;
    }
    let mut cargo = pinned("cargo");
    cargo
        .args(["build", "--locked", "--bin=game-night", "--target", TARGET, "-Zbuild-std"])
        .args(["--config=profile.dev.opt-level=0", "--config=profile.dev.debug=false", "--target-dir"])
        .arg(directory)
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", format!("-Lnative={}", directory.display()));
    shell::run(&mut cargo)?;
    let built = directory.join(TARGET).join("debug");
    fs::write(built.join("random.c"), MISSING_LIBRARY)?;
    let mut gcc = shell::command("x86_64-w64-mingw32-gcc")?;
    shell::run(gcc.args(["-shared", "random.c", "-o", "bcryptprimitives.dll"]).current_dir(&built))?;
    Ok(built.join("game-night.exe"))
}

/// A Wine of our own, apart from the user's. Its programs end when this is dropped.
struct Wine {
    /// The arguments of `env` that select it.
    variables: [OsString; 3],
    program: PathBuf,
}

impl Wine {
    fn start(prefix: &Path, program: PathBuf) -> Result<Self> {
        let mut prefix_variable = OsString::from("WINEPREFIX=");
        prefix_variable.push(prefix);
        // The last keeps it from offering to download .NET and a browser.
        let variables = [prefix_variable, "WINEDEBUG=-all".into(), "WINEDLLOVERRIDES=mscoree,mshtml=".into()];
        let wine = Self { variables, program };
        deadline::output_within(LONG_TIMEOUT, wine.command("wine").arg("wineboot"))?;
        Ok(wine)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new("env");
        command.args(&self.variables).arg(program);
        command
    }

    fn play(&self, data: &TempDir, arguments: &[&str]) -> Result<PtyProgram> {
        fs::write(data.path().join("GAMES.CFG"), "ANIMATION=OFF\r\n")?;
        let mut command = self.command("wine");
        command.arg(&self.program);
        let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args()).collect();
        PtyProgram::start(&words, data.path(), arguments)
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = deadline::output(self.command("wineserver").arg("--kill"));
    }
}

fn translate_a_file(wine: &Wine) -> Result<()> {
    let data = tempfile::tempdir()?;
    fs::write(data.path().join("in.txt"), "Learn to speak")?;
    let mut command = wine.command("wine");
    command.arg(&wine.program).args(["elite", "--level", "1", "in.txt"]).current_dir(data.path());
    let translation = deadline::output(&mut command)?;
    ensure!(translation == "Le@rn to $pe@k", "the translation is {translation:?}");
    Ok(())
}

fn play_and_resume(wine: &Wine) -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut game = wine.play(&data, &["--seed", "2"])?;
    press(&mut game, "", "What shall we play?")?;
    press(&mut game, "1", "(H)all of fame")?;
    press(&mut game, "n2Ann\nBob\nn", "press Enter to roll")?;
    game.terminal.send_bytes(b"\x03")?;
    let code = game.exit_code()?;
    ensure!(code == 130, "Ctrl-C gave the exit code {code}");
    let mut game = wine.play(&data, &["monopoly"])?;
    press(&mut game, "", "(H)all of fame")?;
    press(&mut game, "y", "Bob $1,500").map(drop)
}

fn play_linked(wine: &Wine) -> Result<()> {
    let data = [tempfile::tempdir()?, tempfile::tempdir()?];
    let mut host = wine.play(&data[0], &["host", "--listen", "127.0.0.1:0", "--code", "owl", "--name", "Ann"])?;
    let lobby = press(&mut host, "", "--code owl")?;
    let address =
        lobby.split("game-nightjoin").nth(1).and_then(|rest| rest.split("--").next()).context("no address")?;
    let mut guest = wine.play(&data[1], &["join", address, "--code", "owl", "--name", "Bob"])?;
    press(&mut guest, "", "You have joined")?;
    let mut phone = Phone::join(&Link { address: address.into(), code: "owl".into() }, 1, "Cy")?;
    host.terminal.type_keys("s")?;
    phone.wait_for("Waiting for Ann")?;
    press(&mut guest, "", "Waiting for Ann").map(drop)
}

/// Presses keys, and waits for a text. Returns the screen's text, with no spaces.
///
/// Wine 8.0's console takes escape codes for text, and breaks them into lines. This takes out what it adds.
fn press(program: &mut PtyProgram, keys: &str, expected: &str) -> Result<String> {
    let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
    program.terminal.type_keys(keys)?;
    let mut shown = String::new();
    let found = deadline::poll(|| {
        let mut output = String::from_utf8_lossy(&program.terminal.output()).into_owned();
        for added in ["\r", "\n", "\x1B[K", "\x1B[?25h", "\x1B[?25l"] {
            output = output.replace(added, "");
        }
        let mut parser = vt100::Parser::new(ROWS as u16, COLUMNS as u16, 0);
        parser.process(output.as_bytes());
        shown = without_spaces(&parser.screen().contents());
        Ok(shown.contains(&without_spaces(expected)).then_some(()))
    })?;
    ensure!(found.is_some(), "waited for {expected}, but the screen has: {shown}");
    Ok(shown)
}
