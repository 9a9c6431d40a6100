//! Bochs, the one emulator that faults on an offset past a segment's end, as a
//! real CPU does. Its screen and keyboard are a terminal.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use game_night::machine::Key;
use tempfile::TempDir;

use super::{Emulator, Terminal};
use crate::harness::deadline::{self, KillOnDrop, TIMEOUT, poll};
use crate::harness::screen::Screen;
use crate::shell::command;

pub struct Bochs {
    process: KillOnDrop,
    terminal: Terminal,
    scratch: TempDir,
}

impl Bochs {
    pub fn boot(floppy: &Path) -> Result<Self> {
        let scratch = TempDir::new()?;
        let settings = [
            "display_library: term",
            "megs: 16",
            // Ubuntu 22.04's build of the default BIOS faults before it boots.
            "romimage: file=$BXSHARE/BIOS-bochs-legacy",
            "cpu: ips=60000000",
            "clock: sync=slowdown",
            "sound: driver=dummy",
            "speaker: enabled=0",
            "log: bochs.log",
            "panic: action=fatal",
            "boot: floppy",
            &format!("floppya: 1_44=\"{}\", status=inserted\n", floppy.display()),
        ];
        fs::write(scratch.path().join("bochsrc"), settings.join("\n"))?;
        // Debian's build starts in its debugger.
        fs::write(scratch.path().join("continue"), "c\n")?;
        let mut bochs = command("bochs")?;
        bochs.current_dir(scratch.path()).args(["-q", "-f", "bochsrc", "-rc", "continue"]);
        // For an xterm it would send "repeat this character", which our terminal lacks.
        bochs.envs([("TERM", "screen"), ("LINES", "25"), ("COLUMNS", "80"), ("ESCDELAY", "20")]);
        bochs.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(scratch.path().join("console"))?);
        let process = KillOnDrop(bochs.spawn()?);

        // It creates a pseudo-terminal for the screen, and prints its path.
        let read_console = || fs::read_to_string(scratch.path().join("console"));
        let device = poll(|| Ok(screen_device(&read_console()?)))?
            .with_context(|| format!("Bochs opened no screen:\n{}", read_console().unwrap_or_default()))?;
        let keyboard = File::options().read(true).write(true).open(device)?;
        let stty = deadline::run(command("stty")?.args(["raw", "-echo"]), keyboard.try_clone()?, TIMEOUT)?;
        ensure!(stty.status.success(), "stty failed: {}", String::from_utf8_lossy(&stty.stderr));
        Ok(Self { process, terminal: Terminal::new(keyboard.try_clone()?, keyboard, ()), scratch })
    }

    /// Cuts the power, and returns the log.
    pub fn switch_off(self) -> Result<String> {
        drop(self.process);
        Ok(String::from_utf8_lossy(&fs::read(self.scratch.path().join("bochs.log"))?).into())
    }
}

fn screen_device(console: &str) -> Option<String> {
    let (_, rest) = console.split_once("connected to screen \"")?;
    let (device, _) = rest.split_once('"')?;
    Some(device.into())
}

impl Emulator for Bochs {
    fn send(&mut self, key: Key) -> Result<()> {
        if key == Key::Enter { self.terminal.send_bytes(b"\n") } else { self.terminal.send(key) }
    }

    fn screen(&mut self) -> Result<Screen> {
        self.terminal.screen()
    }

    /// The terminal substitutes its own symbols for the rest of the font, so only letters, digits and `*` are compared.
    fn shows(found: &Screen, wanted: &Screen) -> bool {
        found.0.iter().zip(&wanted.0).all(|(found, wanted)| {
            !(wanted.glyph.is_ascii_alphanumeric() || wanted.glyph == b'*') || found.glyph == wanted.glyph
        })
    }
}
