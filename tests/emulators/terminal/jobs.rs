//! Suspending the program, and closing its terminal.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use portable_pty::{CommandBuilder, native_pty_system};
use xtask::harness::deadline::{blocking, poll};
use xtask::harness::emulator::Emulator;

use super::{PROGRAM, SETTINGS, TerminalProgram, run, size};
use crate::MENU;
use crate::monopoly::game_in;

#[test]
fn ctrl_z_suspends_and_fg_redraws() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut command = CommandBuilder::new("bash");
    command.args(["--norc", "--noediting", "+o", "history"]);
    command.env("GAME", PROGRAM);
    command.cwd(data.path());
    let mut shell = TerminalProgram::spawn(command, size(80, 25))?;
    let terminal = &mut shell.terminal;
    terminal.press("\"$GAME\" --data-dir .\n", MENU)?;
    for _ in 0..2 {
        terminal.send_bytes(b"\x1A")?;
        terminal.wait_for("Stopped")?;
        assert!(!terminal.display().screen().alternate_screen());
        terminal.press("printf '\\033c'; echo $((6 * 7))\n", "42")?;
        terminal.press("fg\n", MENU)?;
    }
    // It is in raw mode again, so a key needs no Enter.
    terminal.press("2", "H A N G M A N")?;

    // A stopped job can be ended.
    terminal.send_bytes(b"\x1A")?;
    terminal.wait_for("Stopped")?;
    terminal.press("set -b; kill %1\n", "Exit 143")?;
    Ok(())
}

#[test]
fn ctrl_z_does_not_stop_a_program_that_no_shell_could_continue() -> Result<()> {
    let data = tempfile::tempdir()?;
    let mut menu = run(data.path(), &[])?;
    menu.terminal.wait_for(MENU)?;
    menu.terminal.send_bytes(b"\x1A")?;
    menu.terminal.press("2", "H A N G M A N")?;
    Ok(())
}

/// Reads as far as `text`, and gives the line back.
fn read_until<R: Read + Send + 'static>(mut line: R, text: &'static str) -> Result<R> {
    blocking(text, move || {
        let mut shown = Vec::new();
        while !shown.ends_with(text.as_bytes()) {
            let mut byte = [0];
            line.read_exact(&mut byte).with_context(|| format!("the program ended before {text:?}"))?;
            shown.extend(byte);
        }
        Ok(line)
    })?
}

#[test]
fn a_terminal_that_closes_with_no_signal_saves_and_ends_the_game() -> Result<()> {
    let data = tempfile::tempdir()?;
    fs::write(data.path().join("games.cfg"), SETTINGS)?;
    let pty = native_pty_system().openpty(size(80, 25))?;
    let mut command = CommandBuilder::new(PROGRAM);
    command.args([Path::new("monopoly"), Path::new("--data-dir"), data.path()]);
    // Only a controlling terminal sends SIGHUP.
    command.set_controlling_tty(false);
    let mut child = pty.slave.spawn_command(command)?;
    drop(pty.slave);

    // `Terminal` reads on a thread of its own, which would keep the line open.
    let line = read_until(pty.master.try_clone_reader()?, "all of fame")?;
    let mut keyboard = pty.master.take_writer()?;
    keyboard.write_all(b"n2Ann\rBob\rn")?;
    let line = read_until(line, "press Enter to roll")?;
    // Dropping the writer presses Enter and Ctrl-D, which the help page takes.
    keyboard.write_all(b"\x1BOP")?;
    let line = read_until(line, "Help:")?;
    drop((keyboard, line, pty.master));

    let status = poll(|| Ok(child.try_wait()?))?;
    if status.is_none() {
        child.kill()?;
    }
    assert_eq!(status.context("waited for the program to end")?.exit_code(), 129);
    assert_eq!(game_in(fs::read(data.path().join("MONOPLY.AU1"))?)?.position().seats().count(), 2);
    Ok(())
}
