//! The boot drive as a block device, over INT 13h.
//!
//! A separate call for each sector can cost a revolution each, so reads go a
//! track at a time. The kernel lies wholly in the first 64 KB, so none of its
//! buffers crosses a 64 KB boundary, which the floppy's DMA cannot do.

use core::ops::Range;

use spin::Mutex;

use crate::dos::cpu::{self, FarPointer, Registers, high, low, offset_of, pair};
use crate::fat::{BlockDevice, DeviceError, Geometry, SECTOR_SIZE, Sector};

const DISK_INTERRUPT: u8 = 0x13;

/// INT 13h functions, chosen by AH.
mod function {
    pub(super) const RESET: u8 = 0x00;
    pub(super) const READ: u8 = 0x02;
    pub(super) const WRITE: u8 = 0x03;
    pub(super) const GET_GEOMETRY: u8 = 0x08;
    pub(super) const CHECK_LBA: u8 = 0x41;
    pub(super) const READ_LBA: u8 = 0x42;
    pub(super) const WRITE_LBA: u8 = 0x43;
}

/// What a failed call leaves in AH.
mod status {
    pub(super) const WRITE_PROTECTED: u8 = 0x03;
    pub(super) const DISK_CHANGED: u8 = 0x06;
    /// The data had an error, which the drive corrected.
    pub(super) const CORRECTED: u8 = 0x11;
    /// QEMU reports this for an empty drive.
    pub(super) const CONTROLLER_FAILED: u8 = 0x20;
    pub(super) const NO_MEDIA: u8 = 0x31;
    pub(super) const TIMED_OUT: u8 = 0x80;
}

/// The BIOS numbers floppy drives from zero, and hard disks from this.
const FIRST_HARD_DISK: u8 = 0x80;
/// A floppy's first attempt often fails, while its motor comes up to speed.
const MAX_ATTEMPTS: u8 = 4;
/// One track of a 1.44 MB floppy.
const CACHE_SECTORS: usize = 18;

/// In a call without LBA, the low bits of CL are the sector. The rest of CX is the cylinder.
const SECTOR_BITS: u32 = 6;
const MAX_CYLINDER: u32 = 1023;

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

fn install_floppy_table() {
    let mut table = FLOPPY_TABLE.lock();
    let original: FarPointer = FLOPPY_TABLE_VECTOR.read();
    *table = FloppyTable { copy: original.read(), original: Some(original) };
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Read,
    Write,
}

pub(super) struct BiosDisk {
    /// The BIOS's number for the drive.
    drive: u8,
    /// Whether the BIOS takes a sector's number, and not only its cylinder, head and sector.
    has_lba: bool,
    geometry: Geometry,
    cache: [Sector; CACHE_SECTORS],
    /// The numbers of the sectors that are in the cache.
    cached: Range<u32>,
}

impl BiosDisk {
    /// All zeros. It cannot be used before [`attach`](Self::attach).
    pub(super) const DETACHED: Self = Self {
        drive: 0,
        has_lba: false,
        geometry: Geometry { sectors_per_track: 0, heads: 0 },
        cache: [[0; SECTOR_SIZE]; CACHE_SECTORS],
        cached: 0..0,
    };

    pub(super) fn attach(&mut self, drive: u8) {
        self.drive = drive;
        if self.is_floppy() {
            // This is enough to read the boot sector, which has the real geometry.
            self.geometry = Geometry { sectors_per_track: 1, heads: 1 };
            install_floppy_table();
        } else {
            self.geometry = self.ask_geometry();
            self.has_lba = self.ask_has_lba();
        }
    }

    fn is_floppy(&self) -> bool {
        self.drive < FIRST_HARD_DISK
    }

    fn ask_geometry(&self) -> Geometry {
        // SAFETY: it answers in registers.
        let answer = unsafe { self.call(Registers::call(function::GET_GEOMETRY, 0)) };
        let last_sector = answer.cx % (1 << SECTOR_BITS);
        let last_head = high(answer.dx);
        Geometry { sectors_per_track: last_sector.max(1), heads: u16::from(last_head) + 1 }
    }

    fn ask_has_lba(&self) -> bool {
        const QUESTION: u16 = 0x55AA;
        const ANSWER: u16 = 0xAA55;
        const TAKES_PACKETS: u16 = 1;
        // SAFETY: it answers in registers.
        let answer = unsafe { self.call(Registers { bx: QUESTION, ..Registers::call(function::CHECK_LBA, 0) }) };
        !answer.carry() && answer.bx == ANSWER && answer.cx & TAKES_PACKETS != 0
    }

    /// Calls INT 13h with the drive in DL.
    ///
    /// # Safety
    /// Any memory that the call writes must be the caller's to write.
    unsafe fn call(&self, registers: Registers) -> Registers {
        let dx = pair(high(registers.dx), self.drive);
        // SAFETY: the caller answers for the memory.
        unsafe { cpu::interrupt::<DISK_INTERRUPT>(Registers { dx, ..registers }) }
    }

    fn sectors_left_in_track(&self, number: u32) -> usize {
        let sectors_per_track = u32::from(self.geometry.sectors_per_track);
        (sectors_per_track - number % sectors_per_track) as usize
    }

    /// Returns the registers that name sectors by cylinder, head and sector, if the BIOS can reach them that way.
    fn chs_request(&self, direction: Direction, first: u32, sectors: *const [Sector]) -> Option<Registers> {
        let sectors_per_track = u32::from(self.geometry.sectors_per_track);
        let heads = u32::from(self.geometry.heads);
        let track = first / sectors_per_track;
        if track / heads > MAX_CYLINDER {
            return None;
        }
        let cylinder = (track / heads) as u16;
        let head = (track % heads) as u8;
        let sector = (first % sectors_per_track + 1) as u8;
        let function = if direction == Direction::Read { function::READ } else { function::WRITE };
        Some(Registers {
            bx: offset_of(sectors),
            cx: pair(low(cylinder), high(cylinder) << SECTOR_BITS | sector),
            dx: pair(head, 0),
            ..Registers::call(function, sectors.len() as u8)
        })
    }

    /// Reads or writes sectors that lie on one track, making up to `attempts` calls.
    ///
    /// # Safety
    /// `sectors` must be valid to read, or to write if the direction is `Read`.
    unsafe fn transfer(
        &self,
        direction: Direction,
        first: u32,
        sectors: *const [Sector],
        attempts: u8,
    ) -> Result<(), DeviceError> {
        let mut last_status = 0;
        for _ in 0..attempts {
            let mut packet = AddressPacket {
                size: size_of::<AddressPacket>() as u8,
                reserved: 0,
                sector_count: sectors.len() as u16,
                buffer: FarPointer::to(sectors),
                first_sector: first,
                first_sector_high: 0,
            };
            let request = if self.has_lba {
                let function = if direction == Direction::Read { function::READ_LBA } else { function::WRITE_LBA };
                Registers { si: offset_of(&raw mut packet), ..Registers::call(function, 0) }
            } else {
                self.chs_request(direction, first, sectors).ok_or(DeviceError::BadSector)?
            };
            // SAFETY: the BIOS writes only the packet, and the sectors that the caller answers for.
            let answer = unsafe { self.call(request) };
            last_status = high(answer.ax);
            if !answer.carry() || last_status == status::CORRECTED {
                return Ok(());
            }
            // Only the boot sector may be read from a disk that has just been put in.
            let is_boot_sector_read = direction == Direction::Read && first == 0;
            if last_status == status::DISK_CHANGED && !is_boot_sector_read {
                return Err(DeviceError::Changed);
            }
            // SAFETY: a reset writes no memory.
            unsafe { self.call(Registers::call(function::RESET, 0)) };
        }
        Err(match last_status {
            status::WRITE_PROTECTED => DeviceError::WriteProtected,
            status::CONTROLLER_FAILED | status::NO_MEDIA | status::TIMED_OUT => DeviceError::NotReady,
            _ => DeviceError::BadSector,
        })
    }

    fn fill_cache(&mut self, first: u32, count: usize, attempts: u8) -> Result<(), DeviceError> {
        self.cached = 0..0;
        let sectors = &raw mut self.cache[..count];
        // SAFETY: the cache is borrowed mutably.
        unsafe { self.transfer(Direction::Read, first, sectors, attempts) }?;
        self.cached = first..first + count as u32;
        Ok(())
    }
}

impl BlockDevice for BiosDisk {
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError> {
        self.fill_cache(0, 1, MAX_ATTEMPTS)?;
        self.read(0, sector)
    }

    fn set_geometry(&mut self, geometry: Geometry) {
        // A hard disk has the geometry that the BIOS gave it, whatever its boot sector says.
        if self.is_floppy() {
            self.geometry = geometry;
            FLOPPY_TABLE.lock().copy[FloppyTable::SECTORS_PER_TRACK] = geometry.sectors_per_track as u8;
        }
    }

    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError> {
        if !self.cached.contains(&number) {
            let count = self.sectors_left_in_track(number).min(CACHE_SECTORS);
            match self.fill_cache(number, count, 1) {
                Ok(()) => {}
                Err(DeviceError::Changed) => return Err(DeviceError::Changed),
                // The bad sector may be one that is further on.
                Err(_) => self.fill_cache(number, 1, MAX_ATTEMPTS)?,
            }
        }
        *sector = self.cache[(number - self.cached.start) as usize];
        Ok(())
    }

    fn write(&mut self, mut first: u32, mut sectors: &[Sector]) -> Result<(), DeviceError> {
        self.cached = 0..0;
        while !sectors.is_empty() {
            let (on_this_track, rest) = sectors.split_at(self.sectors_left_in_track(first).min(sectors.len()));
            // SAFETY: they are borrowed, and a write only reads them.
            unsafe { self.transfer(Direction::Write, first, on_this_track, MAX_ATTEMPTS) }?;
            first += on_this_track.len() as u32;
            sectors = rest;
        }
        Ok(())
    }
}
