//! Opening and closing a link's serial port.

use std::fs;

use anyhow::{Context, Result};
use xtask::harness::emulator::{Emulator, Pc, qemu_path};

use crate::{DIST, Floppy, MENU};

// The offsets of a UART's registers.
const INTERRUPT_ENABLE: u8 = 1;
const LINE_CONTROL: u8 = 3;
/// While this bit of the line control is set, the first two registers are the divisor.
const SELECT_DIVISOR: u8 = 0x80;

/// Returns the register and the value in a line such as `serial_write write addr 0x03 val 0x80`.
fn parse_write(line: &str) -> Result<(u8, u8)> {
    let (_, rest) = line.split_once("addr 0x").context("the trace has no address")?;
    let (register, value) = rest.split_once(" val 0x").context("the trace has no value")?;
    Ok((u8::from_str_radix(register, 16)?, u8::from_str_radix(value, 16)?))
}

/// A handler that runs then reads the divisor in place of the byte that arrived, and so never finishes.
/// Bytes seldom arrive in those few instructions, so this checks the order of the writes instead.
#[test]
fn the_divisor_is_never_selected_while_a_link_can_interrupt() -> Result<()> {
    let floppy = Floppy::of(&DIST.floppy)?;
    let trace = floppy.0.path().join("trace.txt");
    let mut qemu =
        floppy.boot_on(&Pc::with_options(&["-trace", &format!("serial_write,file={}", qemu_path(&trace))]))?;
    qemu.press("1", "(H)all of fame")?;
    qemu.press("{F5}", "Which serial")?;
    qemu.press("1", "first name")?;
    qemu.press("{Esc}", "(H)all of fame")?;
    qemu.press("{Esc}", MENU)?;
    qemu.switch_off()?;

    let trace = fs::read_to_string(trace)?;
    let mut is_divisor_selected = false;
    let mut can_interrupt = false;
    let mut was_opened = false;
    for line in trace.lines() {
        match parse_write(line)? {
            (LINE_CONTROL, value) => is_divisor_selected = value & SELECT_DIVISOR != 0,
            (INTERRUPT_ENABLE, value) if !is_divisor_selected => can_interrupt = value != 0,
            _ => {}
        }
        assert!(!(is_divisor_selected && can_interrupt), "{trace}");
        was_opened |= can_interrupt;
    }
    assert!(was_opened && !can_interrupt, "{trace}");
    Ok(())
}
