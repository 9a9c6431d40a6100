//! The boot drive, over INT 13h.
//!
//! The kernel lies wholly in the first 64 KB, so none of its buffers crosses a 64 KB boundary, which the floppy's DMA
//! cannot do.

use spin::Mutex;

use super::drive::{Drive, Status};
use crate::dos::cpu::{self, FarPointer, Port, Registers, high, low, offset_of, pair};
use crate::dos::numbers::interrupt;
use crate::fat::{BootRecord, Geometry, Sector};
use crate::machine::{TICKS_PER_SECOND, Ticks};

/// INT 13h functions, chosen by AH.
mod function {
    pub(super) const RESET: u8 = 0x00;
    pub(super) const READ: u8 = 0x02;
    pub(super) const WRITE: u8 = 0x03;
    /// Added to a read or a write, to name sectors by number.
    pub(super) const LBA: u8 = 0x40;
}

/// Where boot_sector.s leaves its parameter block, with the drive, geometry and function that loaded the kernel.
const BOOT_PARAMETERS: FarPointer = FarPointer::new(0x1000, 0);
/// The BIOS numbers floppy drives from zero, and hard disks from this.
const FIRST_HARD_DISK: u8 = 0x80;

/// In a call without LBA, the low bits of CL are the sector. The rest of CX is the cylinder.
const SECTOR_BITS: u32 = 6;
const MAX_CYLINDER: u32 = 1023;

const TICKS_SINCE_MIDNIGHT: FarPointer = FarPointer::bios(0x6C);
/// It moves whenever a program takes a key.
const KEY_BUFFER_HEAD: FarPointer = FarPointer::bios(0x1A);
/// Nobody can change a disk in less time than this. DOS assumes two seconds.
const MIN_SWAP_TICKS: Ticks = TICKS_PER_SECOND;

/// This vector is not a handler: it points to the floppy parameter table.
const FLOPPY_TABLE_VECTOR: FarPointer = FarPointer::vector(0x1E);

/// The BIOS's table may be for shorter tracks than the disk has, so the kernel installs a copy that it can change.
struct FloppyTable {
    /// The drive's timings and track format.
    copy: [u8; 11],
    /// Where the BIOS's own table is, once the copy is installed.
    original: Option<FarPointer>,
}

impl FloppyTable {
    /// The index of the number of sectors on a track.
    const SECTORS_PER_TRACK: usize = 4;
}

static FLOPPY_TABLE: Mutex<FloppyTable> = Mutex::new(FloppyTable { copy: [0; _], original: None });

fn install_floppy_table(geometry: Geometry) {
    let mut table = FLOPPY_TABLE.lock();
    let original: FarPointer = FLOPPY_TABLE_VECTOR.read();
    *table = FloppyTable { copy: original.read(), original: Some(original) };
    table.copy[FloppyTable::SECTORS_PER_TRACK] = geometry.sectors_per_track as u8;
    // SAFETY: the copy is in a static, and the BIOS only reads it.
    unsafe { FLOPPY_TABLE_VECTOR.write(&FarPointer::to(&table.copy)) };
}

/// Points the BIOS back at its own table, before the kernel's memory is reused.
pub(super) fn restore_floppy_table() {
    if let Some(original) = FLOPPY_TABLE.try_lock().and_then(|table| table.original) {
        // SAFETY: it is what the vector held before.
        unsafe { FLOPPY_TABLE_VECTOR.write(&original) };
    }
}

/// What the LBA functions are given at DS:SI.
#[repr(C)]
struct AddressPacket {
    /// The size of this structure, in bytes.
    size: u8,
    /// Must be zero.
    reserved: u8,
    /// How many sectors to transfer. The BIOS changes it to how many it did transfer.
    sector_count: u16,
    /// The memory to transfer them to or from.
    buffer: FarPointer,
    /// The low half of the first sector's number, counted from the start of the disk.
    first_sector: u32,
    /// The high half of that number.
    first_sector_high: u32,
}

/// How the BIOS is told which sectors to transfer.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Addressing {
    /// By cylinder, head and sector, in the geometry that loaded the kernel, until the boot disk's own is known.
    /// This is zero, for [`BiosDrive::DETACHED`].
    BootGeometry = 0,
    /// By cylinder, head and sector, in a geometry that the BIOS chose.
    BiosGeometry,
    /// By cylinder, head and sector, in the geometry that each floppy's boot sector gives.
    DiskGeometry,
    Lba,
}

pub(super) struct BiosDrive {
    /// The BIOS's number for the drive.
    number: u8,
    addressing: Addressing,
    geometry: Geometry,
    /// When the last command ended, or the last call of `may_have_changed` that returned true.
    last_used: Ticks,
    key_buffer_head: u16,
    was_change_line_on: bool,
    has_change_line_risen: bool,
}

impl BiosDrive {
    /// All zeros. It cannot be used before [`attach`](Self::attach).
    pub(super) const DETACHED: Self = Self {
        number: 0,
        addressing: Addressing::BootGeometry,
        geometry: Geometry { sectors_per_track: 0, heads: 0 },
        last_used: 0,
        key_buffer_head: 0,
        was_change_line_on: false,
        has_change_line_risen: false,
    };

    /// Uses the drive in the way that worked for the boot sector. It must be called before any program is loaded.
    pub(super) fn attach(&mut self) {
        let record: BootRecord = BOOT_PARAMETERS.read();
        self.number = record.drive;
        self.geometry = record.geometry();
        if record.unused & function::LBA != 0 {
            self.addressing = Addressing::Lba;
        }
        if self.is_floppy() {
            install_floppy_table(self.geometry);
        }
    }

    pub(super) fn is_floppy(&self) -> bool {
        self.number < FIRST_HARD_DISK
    }

    /// Looks at the floppy controller's change line, which some BIOSes ignore.
    ///
    /// Only a rise counts, because it always reads as on where there is no such controller.
    fn watch_change_line(&mut self) {
        const DIGITAL_INPUT: Port = Port(0x3F7);
        const CHANGE_LINE: u8 = 0x80;
        // SAFETY: reading this port has no effect.
        let is_on = self.is_floppy() && unsafe { DIGITAL_INPUT.read() } & CHANGE_LINE != 0;
        self.has_change_line_risen |= is_on && !self.was_change_line_on;
        self.was_change_line_on = is_on;
    }

    /// Calls INT 13h with the drive in DL.
    ///
    /// # Safety
    /// Any memory that the call writes must be the caller's to write.
    unsafe fn call(&mut self, registers: Registers) -> Result<(), Status> {
        let dx = pair(high(registers.dx), self.number);
        // SAFETY: the caller answers for the memory.
        let answer = unsafe { cpu::interrupt::<{ interrupt::DISK }>(Registers { dx, ..registers }) };
        self.last_used = TICKS_SINCE_MIDNIGHT.read();
        self.watch_change_line();
        if answer.carry() { Err(Status(high(answer.ax))) } else { Ok(()) }
    }

    /// # Safety
    /// `sectors` must be valid to read, or to write if the function is a read.
    unsafe fn transfer(&mut self, function: u8, first: u32, sectors: *const [Sector]) -> Result<(), Status> {
        if self.addressing == Addressing::Lba {
            let mut packet = AddressPacket {
                size: size_of::<AddressPacket>() as u8,
                reserved: 0,
                sector_count: sectors.len() as u16,
                buffer: FarPointer::to(sectors),
                first_sector: first,
                first_sector_high: 0,
            };
            let request = Registers { si: offset_of(&raw mut packet), ..Registers::call(function + function::LBA, 0) };
            // SAFETY: the BIOS writes only the packet, and the sectors that the caller answers for.
            return unsafe { self.call(request) };
        }

        let heads = u32::from(self.geometry.heads);
        let track = first / self.sectors_per_track();
        if track / heads > MAX_CYLINDER {
            return Err(Status::SECTOR_NOT_FOUND);
        }
        let cylinder = (track / heads) as u16;
        let head = (track % heads) as u8;
        let sector = (first % self.sectors_per_track() + 1) as u8;
        let request = Registers {
            bx: offset_of(sectors),
            cx: pair(low(cylinder), high(cylinder) << SECTOR_BITS | sector),
            dx: pair(head, 0),
            ..Registers::call(function, sectors.len() as u8)
        };
        // SAFETY: the BIOS writes only the sectors that the caller answers for.
        unsafe { self.call(request) }
    }
}

impl Drive for BiosDrive {
    fn read(&mut self, first: u32, sectors: &mut [Sector]) -> Result<(), Status> {
        // SAFETY: they are borrowed mutably.
        unsafe { self.transfer(function::READ, first, &raw mut *sectors) }
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), Status> {
        // SAFETY: they are borrowed, and a write only reads them.
        unsafe { self.transfer(function::WRITE, first, sectors) }
    }

    fn reset(&mut self) {
        // SAFETY: a reset writes no memory. If it fails, so will the next attempt.
        let _ = unsafe { self.call(Registers::call(function::RESET, 0)) };
    }

    /// Time alone covers a real drive. In an emulator a disk is changed at once, so a key and the change line count too.
    fn may_have_changed(&mut self) -> bool {
        self.watch_change_line();
        let now: Ticks = TICKS_SINCE_MIDNIGHT.read();
        let key_buffer_head = KEY_BUFFER_HEAD.read();
        let may_have_changed = now.wrapping_sub(self.last_used) >= MIN_SWAP_TICKS
            || key_buffer_head != self.key_buffer_head
            || self.has_change_line_risen;
        if may_have_changed {
            self.last_used = now;
            self.key_buffer_head = key_buffer_head;
            self.has_change_line_risen = false;
        }
        may_have_changed
    }

    fn sectors_per_track(&self) -> u32 {
        self.geometry.sectors_per_track.into()
    }

    fn set_geometry(&mut self, geometry: Geometry) {
        if self.addressing == Addressing::BootGeometry {
            let is_real_floppy = self.is_floppy() && geometry == self.geometry;
            self.addressing = if is_real_floppy { Addressing::DiskGeometry } else { Addressing::BiosGeometry };
        }
        if self.addressing == Addressing::DiskGeometry {
            self.geometry = geometry;
            FLOPPY_TABLE.lock().copy[FloppyTable::SECTORS_PER_TRACK] = geometry.sectors_per_track as u8;
        }
    }
}
