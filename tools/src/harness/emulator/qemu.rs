//! QEMU, through its machine protocol. Every boot starts with dirty RAM.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Stdio};

use anyhow::{Context, Result, bail, ensure};
use game_night::machine::{COLUMNS, Key, ROWS};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::pc::{COUNTS, WATCHER_SEGMENT};
use super::{Attachment, Emulator, Pc, Running};
use crate::harness::screen::Screen;
use crate::shell::command;

/// What the BIOS has been asked to do since power-on.
pub struct DiskWork {
    pub calls: u16,
    pub sectors_written: u16,
}

/// A path as part of one of QEMU's options, where a comma is doubled.
pub fn qemu_path(path: &Path) -> String {
    path.display().to_string().replace(',', ",,")
}

pub struct Qemu {
    process: Running,
    commands: ChildStdin,
    answers: BufReader<ChildStdout>,
    scratch: TempDir,
}

impl Qemu {
    pub fn boot(floppy: &Path) -> Result<Self> {
        Pc::default().boot(floppy)
    }

    pub(super) fn start(pc: &Pc, disk: &Path) -> Result<Self> {
        let (scratch, mut first) = (TempDir::new()?, pc.first_sector()?);
        let (interface, first_interface, order): (&[&str], _, _) = match pc.attachment {
            Attachment::Floppy => (&["if=floppy"], "ide", "ca"),
            Attachment::Ide => (&["if=ide"], "floppy", "ac"),
            Attachment::Usb => (&["if=none", "-usb", "-device", "usb-storage,drive=floppy"], "floppy", "ac"),
        };
        first.resize(1_474_560, 0);
        fs::write(scratch.path().join("first.img"), first)?;
        let mut qemu = command("qemu-system-i386")?;
        qemu.current_dir(scratch.path())
            .args(["-accel", "tcg", "-m", "16", "-nic", "none", "-display", "none", "-qmp", "stdio"])
            .args(["-rtc", &format!("base=2000-01-01T{}", pc.time)])
            .args(["-serial", &pc.com1, "-audiodev", "wav,id=speaker,path=speaker.wav"])
            .args([
                "-machine",
                "pcspk-audiodev=speaker",
                "-boot",
                order,
                "-drive",
                &format!("if={first_interface},format=raw,file=first.img"),
            ])
            .args(["-drive", &format!("{},id=floppy,format=raw,file={}", interface[0], qemu_path(disk))])
            .args(&interface[1..])
            .args(&pc.options);
        let mut child = qemu.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (commands, answers) = child.stdin.take().zip(child.stdout.take()).context("QEMU has no pipes")?;
        let mut qemu = Self { process: Running(child), commands, answers: BufReader::new(answers), scratch };
        qemu.execute("qmp_capabilities", json!({}))?;
        Ok(qemu)
    }

    fn execute(&mut self, name: &str, arguments: Value) -> Result<Value> {
        self.commands.write_all(format!("{}\n", json!({ "execute": name, "arguments": arguments })).as_bytes())?;
        loop {
            let mut line = String::new();
            ensure!(self.answers.read_line(&mut line)? > 0, "QEMU ended during {name}");
            let mut answer: Value = serde_json::from_str(&line)?;
            ensure!(answer.get("error").is_none(), "QEMU refused {name}: {answer}");
            if let Some(result) = answer.get_mut("return") {
                return Ok(result.take());
            }
        }
    }

    fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn memory(&mut self, address: usize, size: usize) -> Result<Vec<u8>> {
        self.execute("pmemsave", json!({ "val": address, "size": size, "filename": "memory.bin" }))?;
        Ok(fs::read(self.scratch("memory.bin"))?)
    }

    fn monitor(&mut self, command: &str) -> Result<String> {
        Ok(self
            .execute("human-monitor-command", json!({ "command-line": command }))?
            .as_str()
            .unwrap_or_default()
            .into())
    }

    pub fn is_halted(&mut self) -> Result<bool> {
        Ok(self.monitor("info registers")?.contains("HLT=1"))
    }

    /// The BIOS's count of timer ticks.
    pub fn ticks(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.memory(0x46C, 4)?[..].try_into()?))
    }

    pub fn disk_work(&mut self) -> Result<DiskWork> {
        let counts = self.memory(usize::from(WATCHER_SEGMENT) * 16 + usize::from(COUNTS), 4)?;
        Ok(DiskWork {
            calls: u16::from_le_bytes([counts[0], counts[1]]),
            sectors_written: u16::from_le_bytes([counts[2], counts[3]]),
        })
    }

    /// Whether port 61h has the speaker connected.
    pub fn is_sounding(&mut self) -> Result<bool> {
        let answer = self.monitor("i /b 0x61")?;
        let (_, value) = answer.trim().rsplit_once("0x").context("QEMU did not read the port")?;
        Ok(u8::from_str_radix(value, 16)? & 0b11 != 0)
    }

    /// Instructions run so far. It needs `-icount`.
    pub fn instructions(&mut self) -> Result<u64> {
        self.execute("query-replay", json!({}))?["icount"].as_u64().context("QEMU is not counting")
    }

    pub fn eject(&mut self) -> Result<()> {
        self.execute("eject", json!({ "device": "floppy", "force": true })).map(drop)
    }

    pub fn insert(&mut self, floppy: &Path, protected: bool) -> Result<()> {
        self.eject()?;
        let mode = if protected { "read-only" } else { "read-write" };
        let medium = json!({ "device": "floppy", "filename": floppy, "format": "raw", "read-only-mode": mode });
        self.execute("blockdev-change-medium", medium).map(drop)
    }

    pub fn screenshot(&mut self, file: &Path) -> Result<()> {
        self.execute(
            "screendump",
            json!({ "filename": file, "format": file.extension().and_then(|kind| kind.to_str()) }),
        )
        .map(drop)
    }

    pub fn com1(&self) -> Result<String> {
        Ok(fs::read_to_string(self.scratch("com1.txt"))?)
    }

    /// Cuts the power, and gives the recording of the speaker.
    pub fn switch_off(mut self) -> Result<Vec<u8>> {
        self.commands.write_all(b"{\"execute\": \"quit\"}\n")?;
        self.process.0.wait()?;
        Ok(fs::read(self.scratch("speaker.wav"))?)
    }
}

impl Emulator for Qemu {
    fn send(&mut self, key: Key) -> Result<()> {
        let (shifted, code) = key_code(key)?;
        let codes = if shifted { vec!["shift", &code] } else { vec![code.as_str()] };
        let event = |down, code: &&str| json!({ "type": "key", "data": { "down": down, "key": { "type": "qcode", "data": code } } });
        let events: Vec<Value> = codes
            .iter()
            .map(|code| event(true, code))
            .chain(codes.iter().rev().map(|code| event(false, code)))
            .collect();
        self.execute("input-send-event", json!({ "events": events }))?;
        // The keyboard's queue is short, so let the guest empty it.
        std::thread::sleep(std::time::Duration::from_millis(5));
        Ok(())
    }

    fn screen(&mut self) -> Result<Screen> {
        Ok(Screen::from_memory(&self.memory(0xB8000, 2 * COLUMNS * ROWS)?))
    }

    fn shows(found: &Screen, wanted: &Screen) -> bool {
        found == wanted
    }
}

/// Whether a key of a US keyboard needs Shift, and QEMU's name for it.
fn key_code(key: Key) -> Result<(bool, String)> {
    const PUNCTUATION: [(&str, &str); 12] = [
        ("  ", "spc"),
        ("-_", "minus"),
        ("=+", "equal"),
        (",<", "comma"),
        (".>", "dot"),
        ("/?", "slash"),
        (";:", "semicolon"),
        ("'\"", "apostrophe"),
        ("\\|", "backslash"),
        ("`~", "grave_accent"),
        ("[{", "bracket_left"),
        ("]}", "bracket_right"),
    ];
    const OVER_DIGITS: &str = ")!@#$%^&*(";
    let name = match key {
        Key::Char(letter) if letter.is_ascii_alphanumeric() => {
            return Ok((letter.is_ascii_uppercase(), letter.to_ascii_lowercase().into()));
        }
        Key::Char(mark) if let Some(digit) = OVER_DIGITS.find(mark) => return Ok((true, digit.to_string())),
        Key::Char(character) => {
            let found =
                PUNCTUATION.iter().find_map(|(pair, name)| Some((pair.find(character)? == 1, name.to_string())));
            return found.with_context(|| format!("no key is known for {character:?}"));
        }
        Key::Function(number) => &format!("f{number}"),
        Key::Enter => "ret",
        Key::Escape => "esc",
        Key::PageUp => "pgup",
        Key::PageDown => "pgdn",
        Key::Other | Key::Click { .. } => bail!("no key is known for {key:?}"),
        _ => &format!("{key:?}").to_lowercase(),
    };
    Ok((false, name.into()))
}
