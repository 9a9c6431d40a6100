//! An INT 13h hook that presents the hard disk as drive 00h, as some BIOSes do with a USB stick.

use anyhow::Result;
use game_night::fat::Geometry;
use iced_x86::code_asm::*;

// INT 13h functions, chosen by AH. Each read's function plus one is a write.
const RESET: u32 = 0x00;
const READ: u32 = 0x02;
const GET_GEOMETRY: u32 = 0x08;
const CHECK_LBA: u32 = 0x41;
const READ_LBA: u32 = 0x42;
const BAD_COMMAND: u32 = 0x01;
const FIRST_HARD_DISK: u32 = 0x80;
/// The bits of CL that are the sector. The rest of CX is the cylinder.
const SECTOR_MASK: u32 = 0x3F;
const PACKET_SIZE: i32 = 16;

/// One way to present the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsbBios {
    /// The sectors at the start of the disk that it hides, such as those before the first partition.
    pub hidden_sectors: u32,
    pub geometry: Geometry,
    pub has_lba: bool,
}

impl UsbBios {
    /// Adds the hook. `call_bios` is the machine code for a far call of the real handler.
    pub(super) fn assemble(&self, code: &mut CodeAssembler, call_bios: &[u8]) -> Result<()> {
        let sectors_per_track = u32::from(self.geometry.sectors_per_track);
        let heads = u32::from(self.geometry.heads);
        let mut succeed = code.create_label();
        let mut restore_and_fail = code.create_label();
        let mut fail = code.create_label();
        let mut not_geometry = code.create_label();
        let mut transfer = code.create_label();

        code.sti()?;
        code.test(dl, dl)?;
        code.jnz(fail)?;
        code.cmp(ah, RESET)?;
        code.je(succeed)?;
        code.cmp(ah, GET_GEOMETRY)?;
        code.jne(not_geometry)?;
        code.mov(cx, 0xFFFF & !SECTOR_MASK | sectors_per_track)?;
        code.mov(dx, (heads - 1) << 8 | 1)?;
        code.jmp(succeed)?;
        code.set_label(&mut not_geometry)?;
        if self.has_lba {
            let mut not_check = code.create_label();
            code.cmp(ah, CHECK_LBA)?;
            code.jne(not_check)?;
            code.mov(bx, 0xAA55)?;
            code.mov(cx, 1)?;
            code.jmp(succeed)?;
            code.set_label(&mut not_check)?;
        }

        // A transfer has its first sector in EBP, its count in DI, and its buffer in EBX.
        code.pushad()?;
        code.and(ah, 0xFE)?;
        if self.has_lba {
            let mut not_lba = code.create_label();
            code.cmp(ah, READ_LBA)?;
            code.jne(not_lba)?;
            code.mov(di, word_ptr(si + 2))?;
            code.mov(ebx, dword_ptr(si + 4))?;
            code.mov(ebp, dword_ptr(si + 8))?;
            code.jmp(transfer)?;
            code.set_label(&mut not_lba)?;
        }
        code.cmp(ah, READ)?;
        code.jne(restore_and_fail)?;
        code.movzx(di, al)?;
        code.push(es)?;
        code.push(bx)?;
        code.pop(ebx)?;
        code.movzx(edx, dh)?;
        code.cmp(dx, heads)?;
        code.jae(restore_and_fail)?;
        code.movzx(esi, cl)?;
        code.and(si, SECTOR_MASK)?;
        code.dec(si)?;
        code.mov(ax, si)?;
        code.add(ax, di)?;
        code.cmp(ax, sectors_per_track)?;
        code.ja(restore_and_fail)?;
        code.shr(cl, 6)?;
        code.xchg(cl, ch)?;
        code.movzx(ebp, cx)?;
        code.imul_3(ebp, ebp, heads as i32)?;
        code.add(ebp, edx)?;
        code.imul_3(ebp, ebp, sectors_per_track as i32)?;
        code.add(ebp, esi)?;

        code.set_label(&mut transfer)?;
        code.add(ebp, self.hidden_sectors as i32)?;
        code.mov(si, sp)?;
        // `pushad` left the caller's AH here.
        code.mov(ah, byte_ptr(si + 29).ss())?;
        code.or(ah, READ_LBA)?;
        code.mov(al, 0)?;
        code.mov(dl, FIRST_HARD_DISK)?;
        code.push(ds)?;
        code.push(0)?;
        code.push(0)?;
        code.push(ebp)?;
        code.push(ebx)?;
        code.push(di)?;
        code.push(PACKET_SIZE)?;
        code.mov(si, sp)?;
        code.push(ss)?;
        code.pop(ds)?;
        code.pushf()?;
        code.db(call_bios)?;
        code.lea(sp, ptr(si + PACKET_SIZE))?;
        code.pop(ds)?;
        code.jc(restore_and_fail)?;
        code.popad()?;
        code.set_label(&mut succeed)?;
        code.xor(ah, ah)?;
        code.retf_1(2)?;

        code.set_label(&mut restore_and_fail)?;
        code.popad()?;
        code.set_label(&mut fail)?;
        code.mov(ah, BAD_COMMAND)?;
        code.stc()?;
        code.retf_1(2)?;
        Ok(())
    }
}
