//! The PC that QEMU is to be.
//!
//! Before our disk it boots a sector of ours, which does what real machines do and emulators do not.

use std::path::Path;

use anyhow::Result;
use iced_x86::code_asm::*;

use super::Qemu;

/// Where that sector leaves its handler of INT 13h, and the counts that it keeps.
pub(super) const WATCHER_SEGMENT: u16 = 0x9F00;
pub(super) const COUNTS: u16 = 0x200;
const CALLS: u32 = COUNTS as u32;
const SECTORS_WRITTEN: u32 = CALLS + 2;
const BIOS_HANDLER: u32 = CALLS + 4;
const HANDLER: u16 = 0x100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Floppy,
    Ide,
    Usb,
}

pub struct Pc {
    pub attachment: Attachment,
    pub memory_kb: u16,
    /// One call in eight fails.
    pub is_flaky: bool,
    /// It hangs once it has written this many sectors, even in the middle of a call.
    pub writes_to_live: Option<u16>,
    /// At noon, a test does not meet the midnight that resets the ticks.
    pub time: &'static str,
    pub com1: String,
    pub options: Vec<String>,
}

impl Default for Pc {
    fn default() -> Self {
        let com1 = "file:com1.txt".into();
        Self {
            attachment: Attachment::Floppy,
            memory_kb: 636,
            is_flaky: false,
            writes_to_live: None,
            time: "12:00:00",
            com1,
            options: Vec::new(),
        }
    }
}

impl Pc {
    pub fn with_options(options: &[&str]) -> Self {
        Self { options: options.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    /// Its clock counts instructions and skips every wait, so a busy host cannot stretch or cut what is timed.
    pub fn on_its_own_clock() -> Self {
        Self::with_options(&["-icount", "shift=0,sleep=off"])
    }

    pub fn boot(&self, disk: &Path) -> Result<Qemu> {
        Qemu::start(self, disk)
    }

    /// Fills free memory with A5h, sets its size, hooks INT 13h, and has the BIOS boot the next disk.
    pub(super) fn first_sector(&self) -> Result<Vec<u8>> {
        let mut code = CodeAssembler::new(16)?;
        let (mut again, mut skip) = (code.create_label(), code.create_label());
        code.cli()?;
        code.cld()?;
        code.mov(ax, 0xA5A5)?;
        code.mov(bx, 0x50)?;
        code.set_label(&mut again)?;
        code.cmp(bx, 0x7C0)?;
        code.je(skip)?;
        code.cmp(bx, 0x7D0)?;
        code.je(skip)?;
        code.mov(es, bx)?;
        code.xor(di, di)?;
        code.mov(cx, 128)?;
        code.rep().stosw()?;
        code.set_label(&mut skip)?;
        code.add(bx, 16)?;
        code.cmp(bx, u32::from(WATCHER_SEGMENT))?;
        code.jb(again)?;

        code.mov(es, bx)?;
        code.xor(di, di)?;
        code.mov(ds, di)?;
        code.mov(si, 0x7C00)?;
        code.mov(cx, 256)?;
        code.rep().movsw()?;
        code.mov(word_ptr(0x413), u32::from(self.memory_kb))?;
        code.mov(eax, u32::from(WATCHER_SEGMENT) << 16 | u32::from(HANDLER))?;
        code.xchg(dword_ptr(0x13 * 4), eax)?;
        code.mov(dword_ptr(BIOS_HANDLER).es(), eax)?;
        code.mov(dword_ptr(CALLS).es(), 0)?;
        code.int(0x18)?;

        let mut sector = code.assemble(0x7C00)?;
        sector.resize(HANDLER.into(), 0);
        sector.extend(self.handler()?);
        sector.resize(510, 0);
        sector.extend([0x55, 0xAA]);
        Ok(sector)
    }

    fn handler(&self) -> Result<Vec<u8>> {
        // A far call or a far jump, by its second byte.
        let through_bios = |kind| [&[0x2E, 0xFF, kind], &(BIOS_HANDLER as u16).to_le_bytes()[..]].concat();
        let mut code = CodeAssembler::new(16)?;
        let [mut sound, mut pass, mut hang] = [(); 3].map(|()| code.create_label());
        code.inc(word_ptr(CALLS).cs())?;
        if self.is_flaky {
            code.test(byte_ptr(CALLS).cs(), 7)?;
            code.jnz(sound)?;
            code.mov(ah, 0x10)?;
            code.stc()?;
            code.retf_1(2)?;
        }
        code.set_label(&mut sound)?;
        code.cmp(ah, 3)?;
        code.jne(pass)?;
        code.push(ax)?;
        code.cbw()?;
        code.add(word_ptr(SECTORS_WRITTEN).cs(), ax)?;
        code.pop(ax)?;
        if let Some(most) = self.writes_to_live {
            code.cmp(word_ptr(SECTORS_WRITTEN).cs(), u32::from(most))?;
            code.jb(pass)?;
            code.add(al, u32::from(most))?;
            code.sub(al, byte_ptr(SECTORS_WRITTEN).cs())?;
            code.pushf()?;
            code.db(&through_bios(0x1E))?;
            code.set_label(&mut hang)?;
            code.hlt()?;
            code.jmp(hang)?;
        }
        code.set_label(&mut pass)?;
        code.db(&through_bios(0x2E))?;
        Ok(code.assemble(HANDLER.into())?)
    }
}
