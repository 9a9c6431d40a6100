//! QEMU, through its machine protocol. Every boot starts with dirty RAM.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use game_night::machine::{COLUMNS, Key, ROWS};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::pc::{COUNTERS, HOOK_SEGMENT};
use super::trace::{self, Transfer};
use super::{Attachment, Emulator, Pc};
use crate::harness::deadline::{KillOnDrop, TIMEOUT};
use crate::harness::screen::Screen;
use crate::shell::command;

const TEXT_MEMORY: usize = 0xB8000;
/// Where the BIOS data area has its count of timer ticks.
const TICKS_ADDRESS: usize = 0x46C;
/// Where it has the offsets of the head and the tail of its key buffer.
const KEY_BUFFER_POINTERS: usize = 0x41A;
/// In bytes, two for each key.
const KEY_BUFFER_SIZE: u16 = 32;
const SPEAKER_PORT: u16 = 0x61;
const SPEAKER_ON_BITS: u8 = 0b11;
const KEYBOARD_STATUS_PORT: u16 = 0x64;
const SCAN_CODE_WAITING_BIT: u8 = 1;

/// What the BIOS has been asked to do since power-on.
pub struct DiskWork {
    pub calls: u16,
    pub sectors_written: u16,
}

/// Formats a path as part of one of QEMU's options, where a comma is doubled.
pub fn qemu_path(path: &Path) -> String {
    path.display().to_string().replace(',', ",,")
}

pub struct Qemu {
    process: KillOnDrop,
    commands: ChildStdin,
    /// The lines that it prints.
    answers: Receiver<io::Result<String>>,
    scratch: TempDir,
}

impl Qemu {
    pub fn boot(floppy: &Path) -> Result<Self> {
        Pc::default().boot(floppy)
    }

    pub(super) fn start(pc: &Pc, disk: &Path) -> Result<Self> {
        let scratch = TempDir::new()?;
        fs::write(scratch.path().join("setup.img"), pc.setup_disk()?)?;
        // The setup disk boots first, from a kind of drive that the disk under test is not in.
        let (interface, setup_interface, boot_order) = match pc.attachment {
            Attachment::Floppy => ("floppy", "ide", "ca"),
            Attachment::Ide | Attachment::UsbAsFloppy(_) => ("ide", "floppy", "ac"),
            Attachment::Usb => ("none", "floppy", "ac"),
        };
        let mut qemu = command("qemu-system-i386")?;
        qemu.current_dir(scratch.path())
            .args(["-accel", "tcg", "-m", "16", "-nic", "none", "-display", "none", "-qmp", "stdio"])
            .args(["-rtc", &format!("base=2000-01-01T{}", pc.time)])
            .args(["-serial", &pc.com1])
            .args(["-audiodev", "wav,id=speaker,path=speaker.wav", "-machine", "pcspk-audiodev=speaker"])
            .args(["-boot", boot_order])
            .args(["-drive", &format!("if={setup_interface},format=raw,file=setup.img")])
            .args(["-drive", &format!("if={interface},id=floppy,format=raw,file={}", qemu_path(disk))]);
        if pc.attachment == Attachment::Usb {
            qemu.args(["-usb", "-device", "usb-storage,drive=floppy"]);
        }
        if pc.traces_floppy {
            qemu.args(["-D", "trace.txt"]).args(trace::EVENTS.iter().flat_map(|&event| ["-trace", event]));
        }
        let mut child = qemu.args(&pc.options).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (commands, output) = child.stdin.take().zip(child.stdout.take()).context("QEMU has no pipes")?;
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| sender.send(line)));
        let mut qemu = Self { process: KillOnDrop(child), commands, answers, scratch };
        qemu.execute("qmp_capabilities", json!({}))?;
        Ok(qemu)
    }

    fn execute(&mut self, name: &str, arguments: Value) -> Result<Value> {
        self.commands.write_all(format!("{}\n", json!({ "execute": name, "arguments": arguments })).as_bytes())?;
        loop {
            let line = self.answers.recv_timeout(TIMEOUT).with_context(|| format!("QEMU did not answer {name}"))??;
            // With `-icount align=on`, QEMU says here when it falls behind the real time.
            if line.starts_with("Warning") {
                continue;
            }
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

    fn read_two_words(&mut self, address: usize) -> Result<[u16; 2]> {
        let bytes = self.memory(address, 4)?;
        Ok([u16::from_le_bytes([bytes[0], bytes[1]]), u16::from_le_bytes([bytes[2], bytes[3]])])
    }

    fn monitor(&mut self, command: &str) -> Result<String> {
        let answer = self.execute("human-monitor-command", json!({ "command-line": command }))?;
        Ok(answer.as_str().unwrap_or_default().into())
    }

    fn read_port(&mut self, port: u16) -> Result<u8> {
        let answer = self.monitor(&format!("i /b {port:#x}"))?;
        let (_, value) = answer.trim().rsplit_once("0x").context("QEMU did not read the port")?;
        Ok(u8::from_str_radix(value, 16)?)
    }

    pub fn is_halted(&mut self) -> Result<bool> {
        Ok(self.monitor("info registers")?.contains("HLT=1"))
    }

    /// Returns whether a program has taken every key and halted. The BIOS halts too, while it waits for the drive.
    pub fn is_waiting_for_a_key(&mut self) -> Result<bool> {
        let [head, tail] = self.read_two_words(KEY_BUFFER_POINTERS)?;
        let registers = self.monitor("info registers")?;
        Ok(head == tail && registers.contains("HLT=1") && !registers.contains("CS =f000"))
    }

    /// Returns the floppy's reads and writes since power-on. It needs [`Pc::traces_floppy`].
    pub fn transfers(&self) -> Result<Vec<Transfer>> {
        trace::parse(&fs::read_to_string(self.scratch("trace.txt"))?)
    }

    /// Returns whether the PC has been stopped by [`Pc::writes_to_live`], [`Pc::writes_before_swap`] or
    /// [`Pc::keys_before_write`].
    pub fn is_held_after_a_write(&mut self) -> Result<bool> {
        let registers = self.monitor("info registers")?;
        Ok(registers.contains("HLT=1") && registers.contains(&format!("CS ={HOOK_SEGMENT:04x}")))
    }

    /// Returns the BIOS's count of timer ticks.
    pub fn ticks(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.memory(TICKS_ADDRESS, 4)?[..].try_into()?))
    }

    pub fn disk_work(&mut self) -> Result<DiskWork> {
        let [calls, sectors_written] = self.read_two_words(usize::from(HOOK_SEGMENT) * 16 + usize::from(COUNTERS))?;
        Ok(DiskWork { calls, sectors_written })
    }

    /// Returns whether the speaker is switched on.
    pub fn is_sounding(&mut self) -> Result<bool> {
        Ok(self.read_port(SPEAKER_PORT)? & SPEAKER_ON_BITS != 0)
    }

    /// The keyboard's queue and the BIOS's buffer are short, and both drop keys when they are full.
    fn has_room_for_a_key(&mut self) -> Result<bool> {
        if self.read_port(KEYBOARD_STATUS_PORT)? & SCAN_CODE_WAITING_BIT != 0 {
            return Ok(false);
        }
        let [head, tail] = self.read_two_words(KEY_BUFFER_POINTERS)?;
        Ok(tail.wrapping_sub(head) % KEY_BUFFER_SIZE < KEY_BUFFER_SIZE / 2)
    }

    /// Returns the number of instructions run so far. It needs `-icount`.
    pub fn instructions(&mut self) -> Result<u64> {
        self.execute("query-replay", json!({}))?["icount"].as_u64().context("QEMU is not counting")
    }

    /// Presses and releases a key by QEMU's name for it. Unlike `send`, this works on a USB keyboard too.
    pub fn hold_key(&mut self, name: &str) -> Result<()> {
        self.monitor(&format!("sendkey {name}"))?;
        Ok(())
    }

    /// Puts the absolute pointer in the middle of a cell.
    pub fn point_at(&mut self, column: u8, row: u8) -> Result<()> {
        const FULL_SCALE: usize = 0x8000;
        let middle = |cell: u8, cells: usize| (2 * usize::from(cell) + 1) * FULL_SCALE / (2 * cells);
        self.send_axes("abs", middle(column, COLUMNS) as i16, middle(row, ROWS) as i16)
    }

    /// Moves the PS/2 mouse by a number of its steps.
    pub fn move_mouse(&mut self, right: i16, down: i16) -> Result<()> {
        // One packet holds no more than this.
        const LIMIT: i16 = 127;
        let mut left_to_go = [right, down];
        while left_to_go != [0, 0] {
            let [x, y] = left_to_go.map(|steps| steps.clamp(-LIMIT, LIMIT));
            self.wait_on("room for a packet", Self::has_room_for_a_key)?;
            self.send_axes("rel", x, y)?;
            left_to_go = [left_to_go[0] - x, left_to_go[1] - y];
        }
        Ok(())
    }

    fn send_axes(&mut self, kind: &str, x: i16, y: i16) -> Result<()> {
        let events =
            [("x", x), ("y", y)].map(|(axis, value)| json!({ "type": kind, "data": { "axis": axis, "value": value } }));
        self.execute("input-send-event", json!({ "events": events }))?;
        Ok(())
    }

    /// Presses and releases the left button.
    pub fn click(&mut self) -> Result<()> {
        self.press_mouse_button("left")
    }

    /// QEMU counts the wheel as two buttons, `wheel-up` and `wheel-down`.
    pub fn press_mouse_button(&mut self, button: &str) -> Result<()> {
        for down in [true, false] {
            let event = json!({ "type": "btn", "data": { "down": down, "button": button } });
            self.execute("input-send-event", json!({ "events": [event] }))?;
        }
        Ok(())
    }

    pub fn eject(&mut self) -> Result<()> {
        self.execute("eject", json!({ "device": "floppy", "force": true }))?;
        Ok(())
    }

    pub fn insert(&mut self, floppy: &Path, protected: bool) -> Result<()> {
        self.eject()?;
        self.change_medium(floppy, protected)
    }

    /// Changes the disk at once, so that the PC never finds the drive empty.
    pub fn change_medium(&mut self, floppy: &Path, protected: bool) -> Result<()> {
        let mode = if protected { "read-only" } else { "read-write" };
        let medium = json!({ "device": "floppy", "filename": floppy, "format": "raw", "read-only-mode": mode });
        self.execute("blockdev-change-medium", medium)?;
        Ok(())
    }

    pub fn screenshot(&mut self, file: &Path) -> Result<()> {
        let format = file.extension().and_then(|extension| extension.to_str());
        self.execute("screendump", json!({ "filename": file, "format": format }))?;
        Ok(())
    }

    /// Like `wait_for`, but it also waits until the program is idle, so that the rest of the screen is drawn too.
    pub fn wait_for_whole_screen(&mut self, text: &str) -> Result<Screen> {
        self.wait_for(text)?;
        self.wait_on("a halt", Self::is_halted)?;
        self.screen()
    }

    /// Presses AltGr and the key that has this name in QEMU.
    pub fn press_with_alt_gr(&mut self, name: &str) -> Result<()> {
        self.press_together(&["alt_r".into(), name.into()])
    }

    fn press_together(&mut self, codes: &[String]) -> Result<()> {
        let event =
            |down, code| json!({ "type": "key", "data": { "down": down, "key": { "type": "qcode", "data": code } } });
        let presses = codes.iter().map(|code| event(true, code));
        let releases = codes.iter().rev().map(|code| event(false, code));
        self.wait_on("room for a key", Self::has_room_for_a_key)?;
        self.execute("input-send-event", json!({ "events": presses.chain(releases).collect::<Vec<_>>() }))?;
        Ok(())
    }

    /// Returns everything that was sent to the serial port.
    pub fn com1(&self) -> Result<String> {
        Ok(fs::read_to_string(self.scratch("com1.txt"))?)
    }

    /// Cuts the power, and returns the recording of the speaker.
    pub fn switch_off(mut self) -> Result<Vec<u8>> {
        self.commands.write_all(b"{\"execute\": \"quit\"}\n")?;
        self.process.wait("QEMU")?;
        Ok(fs::read(self.scratch("speaker.wav"))?)
    }
}

impl Emulator for Qemu {
    fn send(&mut self, key: Key) -> Result<()> {
        if let Key::Click { column, row } = key {
            self.point_at(column, row)?;
            return self.click();
        }
        self.press_together(&key_codes(key)?)
    }

    fn screen(&mut self) -> Result<Screen> {
        Ok(Screen::from_memory(&self.memory(TEXT_MEMORY, 2 * COLUMNS * ROWS)?))
    }

    fn shows(found: &Screen, wanted: &Screen) -> bool {
        found == wanted
    }
}

/// Returns QEMU's names for the keys to hold down on a US keyboard, with any Shift first.
fn key_codes(key: Key) -> Result<Vec<String>> {
    // What each key types without Shift and with it.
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
    const SHIFTED_DIGITS: &str = ")!@#$%^&*(";
    let (needs_shift, name) = match key {
        Key::Char(letter) if letter.is_ascii_alphanumeric() => {
            (letter.is_ascii_uppercase(), letter.to_ascii_lowercase().into())
        }
        Key::Char(mark) if let Some(digit) = SHIFTED_DIGITS.find(mark) => (true, digit.to_string()),
        Key::Char(mark) if let Some((pair, name)) = PUNCTUATION.iter().find(|(pair, _)| pair.contains(mark)) => {
            (!pair.starts_with(mark), name.to_string())
        }
        Key::Char(_) | Key::Other | Key::Click { .. } => bail!("no key is known for {key:?}"),
        Key::Function(number) => (false, format!("f{number}")),
        Key::Enter => (false, "ret".into()),
        Key::Escape => (false, "esc".into()),
        Key::PageUp => (false, "pgup".into()),
        Key::PageDown => (false, "pgdn".into()),
        _ => (false, format!("{key:?}").to_lowercase()),
    };
    Ok(if needs_shift { vec!["shift".into(), name] } else { vec![name] })
}
