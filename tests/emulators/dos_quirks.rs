//! What other versions of DOS do, imitated in DOSBox by small resident programs.

use std::fs;
use std::sync::LazyLock;

use anyhow::Result;
use game_night::dos::failure::{critical, error};
use iced_x86::code_asm::*;
use xtask::build::dist::read_elf;
use xtask::build::link::{self, Format};
use xtask::harness::emulator::{DosBox, Emulator};

use crate::dos::run_commands;
use crate::{DIST, install};

// Offsets in a resident program.
const OLD_HANDLER: u16 = 0x80;
const START: u16 = 0x100;
/// Zero at first.
const VARIABLES: u32 = 0x180;
const HANDLER: u16 = 0x200;

// INT 21h functions.
const CREATE: u32 = 0x3C;
const OPEN: u32 = 0x3D;
const OPEN_FOR_UPDATE: u32 = 0x3D02;
const CLOSE: u32 = 0x3E;

/// Returns a `.COM` program that stays in memory and handles an interrupt. If the handler does not return, the old
/// one runs after it.
fn resident(interrupt: u32, handler: impl FnOnce(&mut CodeAssembler) -> Result<()>) -> Result<Vec<u8>> {
    const GET_VECTOR: u32 = 0x3500;
    const SET_VECTOR: u32 = 0x2500;
    const STAY_RESIDENT: u32 = 0x3100;
    const PARAGRAPHS: u32 = 0x40;
    const JUMP_FAR_THROUGH_CS: [u8; 3] = [0x2E, 0xFF, 0x2E];
    let mut code = CodeAssembler::new(16)?;
    code.mov(ax, GET_VECTOR | interrupt)?;
    code.int(0x21)?;
    code.mov(word_ptr(u32::from(OLD_HANDLER)), bx)?;
    code.mov(word_ptr(u32::from(OLD_HANDLER) + 2), es)?;
    code.mov(ax, SET_VECTOR | interrupt)?;
    code.mov(dx, u32::from(HANDLER))?;
    code.int(0x21)?;
    code.mov(ax, STAY_RESIDENT)?;
    code.mov(dx, PARAGRAPHS)?;
    code.int(0x21)?;
    let mut program = code.assemble(START.into())?;
    program.resize((HANDLER - START).into(), 0);

    code.reset();
    handler(&mut code)?;
    code.db(&JUMP_FAR_THROUGH_CS)?;
    code.dw(&[OLD_HANDLER])?;
    program.extend(code.assemble(HANDLER.into())?);
    Ok(program)
}

/// Returns from the interrupt with the carry flag set, and this value in AX.
fn fail(code: &mut CodeAssembler, result: u16) -> Result<()> {
    code.mov(ax, u32::from(result))?;
    code.sti()?;
    code.stc()?;
    Ok(code.retf_1(2)?)
}

/// Reports a critical error on drive A, and fails.
fn fail_critically(code: &mut CodeAssembler, cause: u8) -> Result<()> {
    code.pusha()?;
    code.xor(ax, ax)?;
    code.mov(di, u32::from(cause))?;
    code.int(0x24)?;
    code.popa()?;
    fail(code, error::ACCESS_DENIED)
}

/// Loads each resident program in turn. Returns what `CALLS /SAVE` prints after each.
fn save_after_each(residents: &[Vec<u8>]) -> Result<Vec<String>> {
    // This builds the test programs too.
    LazyLock::force(&DIST);
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("CALLS.EXE"), link::image(&read_elf("calls")?, Format::Exe)?)?;
    fs::write(folder.path().join("SAVE.DAT"), "saved")?;
    let mut commands = Vec::new();
    for (number, program) in residents.iter().enumerate() {
        fs::write(folder.path().join(format!("SHIM{number}.COM")), program)?;
        commands.extend([format!("SHIM{number}"), "CALLS /SAVE".into()]);
    }
    let outcomes = run_commands(folder.path(), &commands)?;
    assert!(!folder.path().join("~WRITE~.TMP").exists());
    Ok(outcomes.into_iter().skip(1).step_by(2).map(|outcome| outcome.printed).collect())
}

/// Imitates FreeDOS with a disk that becomes write-protected after some creates. Each failed close loses a handle.
fn leaking_dos(good_creates: u32, handles: u32) -> Result<Vec<u8>> {
    let creates = byte_ptr(VARIABLES).cs();
    let lost_handles = byte_ptr(VARIABLES + 1).cs();
    let last_open = word_ptr(VARIABLES + 2).cs();
    resident(0x21, |code| {
        let [mut not_create, mut not_open, mut protected, mut pass] = [(); 4].map(|()| code.create_label());
        code.cmp(ah, CREATE)?;
        code.jne(not_create)?;
        code.inc(creates)?;
        code.cmp(creates, good_creates)?;
        code.jbe(pass)?;
        code.jmp(protected)?;

        code.set_label(&mut not_create)?;
        code.cmp(ah, OPEN)?;
        code.jne(not_open)?;
        code.mov(last_open, ax)?;
        code.cmp(lost_handles, handles)?;
        code.jb(pass)?;
        fail(code, error::TOO_MANY_FILES)?;

        code.set_label(&mut not_open)?;
        code.cmp(ah, CLOSE)?;
        code.jne(pass)?;
        code.cmp(last_open, OPEN_FOR_UPDATE)?;
        code.jne(pass)?;
        code.inc(lost_handles)?;
        code.set_label(&mut protected)?;
        fail_critically(code, critical::WRITE_PROTECTED)?;
        Ok(code.set_label(&mut pass)?)
    })
}

#[test]
fn saving_on_a_protected_disk_does_not_use_up_the_handles() -> Result<()> {
    // The second disk becomes protected while the program runs, which costs one handle.
    for (good_creates, handles) in [(0, 1), (1, 2)] {
        let printed = save_after_each(&[leaking_dos(good_creates, handles)?])?.concat();
        assert!(
            printed.contains("last update: the disk is write-protected") && printed.contains("read: saved"),
            "{printed}"
        );
    }
    let printed = save_after_each(&[leaking_dos(0, 0)?])?.concat();
    assert!(printed.contains("read: too many files are open"), "{printed}");
    Ok(())
}

#[test]
fn a_general_failure_is_named_by_what_the_bios_finds_in_the_drive() -> Result<()> {
    let failing_dos = resident(0x21, |code| {
        let mut pass = code.create_label();
        code.cmp(ah, OPEN)?;
        code.jne(pass)?;
        fail_critically(code, critical::GENERAL_FAILURE)?;
        Ok(code.set_label(&mut pass)?)
    })?;
    let cases =
        [(0x20, "there is no disk in the drive"), (0x02, "the disk is not formatted"), (0x10, "the disk is damaged")];
    let mut residents = vec![failing_dos];
    for (status, _) in cases {
        residents.push(resident(0x13, |code| fail(code, status << 8))?);
    }
    for (printed, (_, cause)) in save_after_each(&residents)?[1..].iter().zip(cases) {
        assert!(printed.contains(&format!("read: {cause}")), "{printed}");
    }
    Ok(())
}

#[test]
fn our_layout_is_applied_only_without_keyb() -> Result<()> {
    let keyb = resident(0x2F, |code| {
        let mut pass = code.create_label();
        code.cmp(ax, 0xAD80)?;
        code.jne(pass)?;
        code.mov(al, 0xFF)?;
        code.iret()?;
        Ok(code.set_label(&mut pass)?)
    })?;
    let folder = tempfile::tempdir()?;
    install(folder.path())?;
    fs::write(folder.path().join("LAYOUT.COM"), keyb)?;
    for (first_command, name) in [("LAYOUT", "Lizy $1,500"), ("cls", "Liyz $1,500")] {
        let mut dosbox = DosBox::start(folder.path(), &[first_command, "MONOPOLY /KEYBOARD=DE"])?;
        dosbox.wait_for("(H)all of fame")?;
        dosbox.press("n2Lizy\nB\nn", name)?;
    }
    Ok(())
}
