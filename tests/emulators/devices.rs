//! The keypad, and the state in which a program leaves the video adapter and COM1.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result, ensure};
use xtask::build::dist::read_elf;
use xtask::build::link::{self, Format};
use xtask::harness::deadline::TIMEOUT;
use xtask::harness::emulator::{Emulator, Pc, Qemu};

use crate::{DIST, Floppy, MENU};

const COM1: u16 = 0x3F8;
const LINE_CONTROL: u16 = COM1 + 3;
const SELECT_DIVISOR: u8 = 0x80;

/// QEMU's monitor, which reaches any key and any I/O port.
struct Monitor(BufReader<UnixStream>);

impl Monitor {
    /// Boots as far as the menu.
    fn boot(floppy: &Floppy) -> Result<(Qemu, Self)> {
        let socket = floppy.0.path().join("monitor");
        let option = format!("unix:{},server=on,wait=off", socket.display());
        let qemu = floppy.boot_on(&Pc::with_options(&["-monitor", &option]))?;
        let stream = UnixStream::connect(socket)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        let mut monitor = Self(BufReader::new(stream));
        monitor.read_to_prompt()?;
        Ok((qemu, monitor))
    }

    fn read_to_prompt(&mut self) -> Result<String> {
        let mut text = Vec::new();
        while !text.ends_with(b"(qemu)") {
            let count = self.0.read_until(b')', &mut text).context("waited for the prompt of QEMU's monitor")?;
            ensure!(count > 0, "QEMU closed its monitor");
        }
        Ok(String::from_utf8(text)?)
    }

    fn run(&mut self, command: &str) -> Result<String> {
        writeln!(self.0.get_mut(), "{command}")?;
        self.read_to_prompt()
    }

    fn read(&mut self, port: u16) -> Result<u8> {
        let answer = self.run(&format!("i /b {port:#x}"))?;
        let (_, value) = answer.rsplit_once("= 0x").context("QEMU did not read the port")?;
        Ok(u8::from_str_radix(&value[..2], 16)?)
    }

    fn write(&mut self, port: u16, value: u8) -> Result<()> {
        self.run(&format!("o /b {port:#x} {value:#x}"))?;
        Ok(())
    }

    fn is_blinking(&mut self) -> Result<bool> {
        const RESET_TO_INDEX: u16 = 0x3DA;
        const ATTRIBUTE_INDEX: u16 = 0x3C0;
        const MODE_REGISTER_WITH_SCREEN_ON: u8 = 0x30;
        const BLINK_BIT: u8 = 0x08;
        self.read(RESET_TO_INDEX)?;
        self.write(ATTRIBUTE_INDEX, MODE_REGISTER_WITH_SCREEN_ON)?;
        Ok(self.read(ATTRIBUTE_INDEX + 1)? & BLINK_BIT != 0)
    }

    /// Returns COM1's interrupt enable, FIFO bits, line control, modem control and divisor.
    fn com1_settings(&mut self) -> Result<[u8; 6]> {
        let line_control = self.read(LINE_CONTROL)?;
        self.write(LINE_CONTROL, SELECT_DIVISOR)?;
        let divisor = [self.read(COM1)?, self.read(COM1 + 1)?];
        self.write(LINE_CONTROL, line_control)?;
        Ok([
            self.read(COM1 + 1)?,
            self.read(COM1 + 2)? >> 6,
            line_control,
            self.read(COM1 + 4)?,
            divisor[0],
            divisor[1],
        ])
    }
}

#[test]
fn the_keypad_divides_in_the_german_layout() -> Result<()> {
    let floppy = Floppy::with_settings("KEYBOARD=DE")?;
    let (mut qemu, mut monitor) = Monitor::boot(&floppy)?;
    qemu.press("3", "Password")?;
    qemu.press("mzsticalninja\n", "Your text")?;
    qemu.press("q/", "q-")?;
    for key in ["kp_divide", "kp_multiply", "kp_subtract", "kp_add"] {
        monitor.run(&format!("sendkey {key} 1"))?;
    }
    qemu.wait_for("q-/*-+")?;
    Ok(())
}

#[test]
fn blinking_and_com1_are_as_before_after_a_crash_and_the_menu() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    floppy.put("MONOPOLY.EXE", &link::image(&read_elf("crash")?, Format::Exe)?)?;
    let (mut qemu, mut monitor) = Monitor::boot(&floppy)?;
    assert!(!monitor.is_blinking()?);
    // A serial mouse's settings: 1,200 baud, seven bits, and an interrupt for each byte.
    for (offset, value) in [(3, SELECT_DIVISOR), (0, 96), (1, 0), (3, 0x02), (4, 0x03), (1, 0x01)] {
        monitor.write(COM1 + offset, value)?;
    }
    let before = monitor.com1_settings()?;

    qemu.press("1", "Loading")?;
    qemu.wait_on("the speaker", |qemu| qemu.is_sounding())?;
    qemu.press("p", "Press any key to leave")?;
    qemu.wait_on("the report", |qemu| Ok(qemu.com1()?.ends_with("program.\r\n") && qemu.is_halted()?))?;
    assert_ne!(monitor.com1_settings()?, before);
    qemu.press(" ", MENU)?;
    assert_eq!(monitor.com1_settings()?, before);
    qemu.press("{Esc}", "safe to switch off")?;
    assert!(monitor.is_blinking()?);
    Ok(())
}
