//! The hardware that QEMU emulates.
//!
//! QEMU first boots a setup sector, which adds what real machines have and emulators lack: RAM that is not
//! zeroed, less memory, and disk faults. That sector then has the BIOS boot the disk under test.

use std::path::Path;

use anyhow::Result;
use game_night::kernel::drive::Status;
use iced_x86::code_asm::*;

use super::{Qemu, UsbBios};

/// The setup sector copies itself here, to leave its INT 13h hook in memory. The next constants are offsets in it.
pub(super) const HOOK_SEGMENT: u16 = 0x9F00;
const HOOK_ENTRY: u16 = 0x100;
/// The number of calls, and then the number of sectors written, as two words.
pub(super) const COUNTERS: u16 = 0x200;
const CALLS: u32 = COUNTERS as u32;
const SECTORS_WRITTEN: u32 = CALLS + 2;
const BIOS_HANDLER: u32 = CALLS + 4;

/// Where the BIOS loads a boot sector.
const BOOT_ADDRESS: u32 = 0x7C00;
/// The first paragraph after the BIOS data area.
const FIRST_FREE_SEGMENT: u32 = 0x50;
/// RAM is filled in blocks of this many 16-byte paragraphs.
const BLOCK_PARAGRAPHS: u32 = 16;
/// Where the BIOS data area has the size of memory, in KB.
const MEMORY_SIZE_ADDRESS: u32 = 0x413;
/// Where it has the two ends of its ring of keys, which is 32 bytes long and has two bytes for each key.
const KEY_BUFFER_HEAD_ADDRESS: u32 = 0x41A;
const KEY_BUFFER_TAIL_ADDRESS: u32 = 0x41C;
const KEY_BUFFER_SIZE: u32 = 32;
const DISK_VECTOR_ADDRESS: u32 = 0x13 * 4;
const BOOT_NEXT_DISK: u32 = 0x18;
// INT 13h's function numbers.
const READ_SECTORS: u32 = 2;
const WRITE_SECTORS: u32 = 3;
/// The floppy controller's port whose top bit says that the disk has been changed.
const CHANGE_LINE_PORT: u32 = 0x3F7;
// `call far cs:[BIOS_HANDLER]` and `jmp far cs:[BIOS_HANDLER]`.
const CALL_BIOS: [u8; 5] = [0x2E, 0xFF, 0x1E, BIOS_HANDLER as u8, (BIOS_HANDLER >> 8) as u8];
const JUMP_TO_BIOS: [u8; 5] = [0x2E, 0xFF, 0x2E, BIOS_HANDLER as u8, (BIOS_HANDLER >> 8) as u8];
const SECTOR_SIZE: usize = 512;
const BOOT_SIGNATURE: [u8; 2] = [0x55, 0xAA];
const FLOPPY_SIZE: usize = 2880 * SECTOR_SIZE;

/// Returns a 1.44 MB floppy that holds nothing but a boot sector with this code.
pub fn boot_floppy(mut code: Vec<u8>) -> Vec<u8> {
    assert!(code.len() + BOOT_SIGNATURE.len() <= SECTOR_SIZE, "the code does not fit in a boot sector");
    code.resize(SECTOR_SIZE - BOOT_SIGNATURE.len(), 0);
    code.extend(BOOT_SIGNATURE);
    code.resize(FLOPPY_SIZE, 0);
    code
}

/// How the disk under test is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Floppy,
    Ide,
    Usb,
    /// On IDE, behind a hook that makes it drive 00h. That hook counts nothing, and injects no faults.
    UsbAsFloppy(UsbBios),
}

/// Every read from one cylinder of a floppy stops after its first sector, and fails with a status.
#[derive(Clone, Copy)]
pub struct ReadFault {
    pub cylinder: u8,
    pub status: Status,
}

pub struct Pc {
    pub attachment: Attachment,
    pub memory_kb: u16,
    /// One disk call in eight fails.
    pub is_flaky: bool,
    /// The PC hangs once it has written this many sectors, even in the middle of a call.
    pub writes_to_live: Option<u16>,
    /// The call that writes this many sectors in all does not return until the disk has been changed.
    pub writes_before_swap: Option<u16>,
    /// The first write does not start until this many keys are waiting in the BIOS's buffer.
    pub keys_before_write: Option<u8>,
    pub read_fault: Option<ReadFault>,
    /// QEMU logs each sector, for [`Qemu::transfers`].
    pub traces_floppy: bool,
    /// The time of day at power-on. The default is noon, because the BIOS resets its tick count at midnight.
    pub time: &'static str,
    /// The value of QEMU's `-serial` option.
    pub com1: String,
    /// More arguments for QEMU.
    pub options: Vec<String>,
}

impl Default for Pc {
    fn default() -> Self {
        Self {
            attachment: Attachment::Floppy,
            memory_kb: 636,
            is_flaky: false,
            writes_to_live: None,
            writes_before_swap: None,
            keys_before_write: None,
            read_fault: None,
            traces_floppy: false,
            time: "12:00:00",
            com1: "file:com1.txt".into(),
            options: Vec::new(),
        }
    }
}

impl Pc {
    pub fn with_options(options: &[&str]) -> Self {
        Self { options: options.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    /// Returns a PC whose clock counts instructions and skips waits, so that a busy host cannot change its timing.
    pub fn on_its_own_clock() -> Self {
        Self::with_options(&["-icount", "shift=0,sleep=off"])
    }

    pub fn boot(&self, disk: &Path) -> Result<Qemu> {
        Qemu::start(self, disk)
    }

    /// Returns a disk that fills free memory with A5h, sets its size, hooks INT 13h, and boots the next disk.
    pub(super) fn setup_disk(&self) -> Result<Vec<u8>> {
        let mut code = CodeAssembler::new(16)?;
        let mut again = code.create_label();
        let mut skip = code.create_label();
        code.cli()?;
        code.cld()?;
        code.mov(ax, 0xA5A5)?;
        code.mov(bx, FIRST_FREE_SEGMENT)?;
        code.set_label(&mut again)?;
        // Skip the two blocks that hold this sector.
        code.cmp(bx, BOOT_ADDRESS / 16)?;
        code.je(skip)?;
        code.cmp(bx, BOOT_ADDRESS / 16 + BLOCK_PARAGRAPHS)?;
        code.je(skip)?;
        code.mov(es, bx)?;
        code.xor(di, di)?;
        code.mov(cx, BLOCK_PARAGRAPHS * 8)?;
        code.rep().stosw()?;
        code.set_label(&mut skip)?;
        code.add(bx, BLOCK_PARAGRAPHS)?;
        code.cmp(bx, u32::from(HOOK_SEGMENT))?;
        code.jb(again)?;

        // Copy this sector to the top of memory, and install its hook.
        code.mov(es, bx)?;
        code.xor(di, di)?;
        code.mov(ds, di)?;
        code.mov(si, BOOT_ADDRESS)?;
        code.mov(cx, SECTOR_SIZE as u32 / 2)?;
        code.rep().movsw()?;
        code.mov(word_ptr(MEMORY_SIZE_ADDRESS), u32::from(self.memory_kb))?;
        code.mov(eax, u32::from(HOOK_SEGMENT) << 16 | u32::from(HOOK_ENTRY))?;
        code.xchg(dword_ptr(DISK_VECTOR_ADDRESS), eax)?;
        code.mov(dword_ptr(BIOS_HANDLER).es(), eax)?;
        code.mov(dword_ptr(CALLS).es(), 0)?;
        let mut hook = CodeAssembler::new(16)?;
        if let Attachment::UsbAsFloppy(bios) = self.attachment {
            bios.assemble(&mut hook, &CALL_BIOS)?;
            boot_through_hook(&mut code)?;
        } else {
            self.disk_hook(&mut hook)?;
            code.int(BOOT_NEXT_DISK)?;
        }

        let mut sector = code.assemble(BOOT_ADDRESS.into())?;
        sector.resize(HOOK_ENTRY.into(), 0);
        sector.extend(hook.assemble(HOOK_ENTRY.into())?);
        Ok(boot_floppy(sector))
    }

    /// Adds the INT 13h hook, which counts calls and writes, and injects the faults.
    fn disk_hook(&self, code: &mut CodeAssembler) -> Result<()> {
        let mut no_fault = code.create_label();
        let mut pass = code.create_label();
        let mut hang = code.create_label();
        let mut not_read = code.create_label();
        code.inc(word_ptr(CALLS).cs())?;
        if self.is_flaky {
            code.test(byte_ptr(CALLS).cs(), 7)?;
            code.jnz(no_fault)?;
            code.mov(ah, u32::from(Status::BAD_CHECKSUM.0))?;
            code.stc()?;
            code.retf_1(2)?;
        }
        code.set_label(&mut no_fault)?;
        code.cmp(ah, READ_SECTORS)?;
        code.jne(not_read)?;
        if let Some(fault) = self.read_fault {
            code.cmp(ch, u32::from(fault.cylinder))?;
            code.jne(pass)?;
            code.mov(al, 1)?;
            code.pushf()?;
            code.db(&CALL_BIOS)?;
            code.mov(ah, u32::from(fault.status.0))?;
            code.stc()?;
            code.retf_1(2)?;
        }
        code.set_label(&mut not_read)?;
        code.cmp(ah, WRITE_SECTORS)?;
        code.jne(pass)?;
        if let Some(count) = self.keys_before_write {
            wait_for_keys_before_first_write(code, count)?;
        }
        code.push(ax)?;
        code.cbw()?;
        code.add(word_ptr(SECTORS_WRITTEN).cs(), ax)?;
        code.pop(ax)?;
        if let Some(limit) = self.writes_to_live {
            code.cmp(word_ptr(SECTORS_WRITTEN).cs(), u32::from(limit))?;
            code.jb(pass)?;
            // Write only the sectors that are left, and then hang.
            code.add(al, u32::from(limit))?;
            code.sub(al, byte_ptr(SECTORS_WRITTEN).cs())?;
            code.pushf()?;
            code.db(&CALL_BIOS)?;
            code.set_label(&mut hang)?;
            code.hlt()?;
            code.jmp(hang)?;
        }
        if let Some(count) = self.writes_before_swap {
            code.cmp(word_ptr(SECTORS_WRITTEN).cs(), u32::from(count))?;
            code.jne(pass)?;
            write_and_wait_for_swap(code)?;
        }
        code.set_label(&mut pass)?;
        code.db(&JUMP_TO_BIOS)?;
        Ok(())
    }
}

fn wait_for_keys_before_first_write(code: &mut CodeAssembler, count: u8) -> Result<()> {
    let mut wait = code.create_label();
    let mut done = code.create_label();
    code.push(ds)?;
    code.push(ax)?;
    code.mov(ax, word_ptr(SECTORS_WRITTEN).cs())?;
    code.test(ax, ax)?;
    code.jnz(done)?;
    code.mov(ds, ax)?;
    code.sti()?;
    code.set_label(&mut wait)?;
    code.hlt()?;
    code.mov(ax, word_ptr(KEY_BUFFER_TAIL_ADDRESS))?;
    code.sub(ax, word_ptr(KEY_BUFFER_HEAD_ADDRESS))?;
    code.and(ax, KEY_BUFFER_SIZE - 1)?;
    code.cmp(ax, 2 * u32::from(count))?;
    code.jb(wait)?;
    code.set_label(&mut done)?;
    code.pop(ax)?;
    code.pop(ds)?;
    Ok(())
}

fn write_and_wait_for_swap(code: &mut CodeAssembler) -> Result<()> {
    let mut wait = code.create_label();
    code.pushf()?;
    code.db(&CALL_BIOS)?;
    code.sti()?;
    code.pushf()?;
    code.pusha()?;
    code.mov(dx, CHANGE_LINE_PORT)?;
    code.set_label(&mut wait)?;
    code.hlt()?;
    code.in_(al, dx)?;
    code.test(al, al)?;
    code.jns(wait)?;
    code.popa()?;
    code.popf()?;
    code.retf_1(2)?;
    Ok(())
}

/// Has the hook read the first sector of drive 00h over this one, and return into it. DS must be zero.
fn boot_through_hook(code: &mut CodeAssembler) -> Result<()> {
    code.push(ds)?;
    code.pop(es)?;
    code.mov(ax, READ_SECTORS << 8 | 1)?;
    code.mov(bx, BOOT_ADDRESS)?;
    code.mov(cx, 1)?;
    code.xor(dx, dx)?;
    code.pushf()?;
    code.push(es)?;
    code.push(bx)?;
    code.jmp_far(HOOK_SEGMENT, HOOK_ENTRY.into())?;
    Ok(())
}
