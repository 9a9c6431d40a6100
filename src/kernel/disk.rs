//! The boot drive as a block device, over INT 13h.
//!
//! A separate call for each sector can cost a revolution each, so reads go a
//! track at a time. The kernel lies wholly in the first 64 KB, so none of its
//! buffers crosses the boundary that the floppy's DMA cannot.

use core::ops::Range;

use spin::Mutex;

use crate::dos::cpu::{self, FarPointer, Registers, high, low, offset_of, pair};
use crate::fat::{BlockDevice, DeviceError, Geometry, SECTOR_SIZE, Sector};

const RESET: u8 = 0x00;
const READ: u8 = 0x02;
const WRITE: u8 = 0x03;
const GET_GEOMETRY: u8 = 0x08;

const CHECK_EXTENSIONS: u8 = 0x41;
/// Added to `READ` or `WRITE`, for a sector's number in place of its cylinder and head.
const EXTENDED: u8 = 0x40;

const WRITE_PROTECTED: u8 = 0x03;
const CHANGED: u8 = 0x06;
const CORRECTED: u8 = 0x11;
/// What QEMU says of an empty drive.
const CONTROLLER_FAILED: u8 = 0x20;
const NO_MEDIA: u8 = 0x31;
const TIMED_OUT: u8 = 0x80;

const FIRST_HARD_DISK: u8 = 0x80;
/// A floppy's first try often fails, while its motor comes up to speed.
const TRIES: u8 = 4;
const CACHED_SECTORS: usize = 18;

const FLOPPY_TABLE_VECTOR: FarPointer = FarPointer::vector(0x1E);
const SECTORS_PER_TRACK_IN_TABLE: usize = 4;

/// Our copy of the BIOS's floppy timings, and where its own is.
static FLOPPY_TABLE: Mutex<([u8; 11], Option<FarPointer>)> = Mutex::new(([0; 11], None));

pub(super) fn restore_bios_table() {
    if let Some(original) = FLOPPY_TABLE.try_lock().and_then(|table| table.1) {
        // SAFETY: it is what the vector held.
        unsafe { FLOPPY_TABLE_VECTOR.write(&original) };
    }
}

#[repr(C)]
struct AddressPacket {
    size: u16,
    count: u16,
    buffer: FarPointer,
    first: [u32; 2],
}

pub(super) struct BiosDisk {
    drive: u8,
    has_extensions: bool,
    geometry: Geometry,
    cache: [Sector; CACHED_SECTORS],
    cached: Range<u32>,
}

impl BiosDisk {
    pub(super) const UNKNOWN: Self = Self {
        drive: 0,
        has_extensions: false,
        geometry: Geometry { sectors_per_track: 0, heads: 0 },
        cache: [[0; SECTOR_SIZE]; CACHED_SECTORS],
        cached: 0..0,
    };

    pub(super) fn attach(&mut self, drive: u8) {
        self.drive = drive;
        // Enough to read a boot sector.
        self.geometry = Geometry { sectors_per_track: 1, heads: 1 };
        if drive >= FIRST_HARD_DISK {
            // SAFETY: it answers in registers.
            let answer = unsafe { self.call(Registers::call(GET_GEOMETRY, 0)) };
            let sectors_per_track = (answer.cx & 0x3F).max(1);
            self.geometry = Geometry { sectors_per_track, heads: u16::from(high(answer.dx)) + 1 };
            // SAFETY: it answers in registers.
            let answer = unsafe { self.call(Registers { bx: 0x55AA, ..Registers::call(CHECK_EXTENSIONS, 0) }) };
            self.has_extensions = !answer.carry() && answer.bx == 0xAA55 && answer.cx & 1 != 0;
        } else {
            let (copy, original) = &mut *FLOPPY_TABLE.lock();
            *copy = original.insert(FLOPPY_TABLE_VECTOR.read()).read();
            // SAFETY: the copy is a static, and the BIOS only reads it.
            unsafe { FLOPPY_TABLE_VECTOR.write(&FarPointer::to(copy)) };
        }
    }

    /// # Safety
    /// The call must touch only memory that the caller has set aside for it.
    unsafe fn call(&self, registers: Registers) -> Registers {
        // SAFETY: the caller's promise.
        unsafe { cpu::interrupt::<0x13>(Registers { dx: registers.dx | u16::from(self.drive), ..registers }) }
    }

    fn sectors_left_in_track(&self, number: u32) -> usize {
        let length = u32::from(self.geometry.sectors_per_track);
        (length - number % length) as usize
    }

    /// Moves sectors that lie on one track, and tries again after a failure.
    ///
    /// # Safety
    /// For a read, `sectors` must be writable.
    unsafe fn transfer(
        &self,
        function: u8,
        first: u32,
        sectors: *const [Sector],
        tries: u8,
    ) -> Result<(), DeviceError> {
        let (length, heads) = (u32::from(self.geometry.sectors_per_track), u32::from(self.geometry.heads));
        let (track, sector) = (first / length, (first % length + 1) as u8);
        let (cylinder, head) = ((track / heads) as u16, (track % heads) as u8);
        let request = Registers {
            bx: offset_of(sectors),
            cx: pair(low(cylinder), high(cylinder) << 6 | sector),
            dx: pair(head, 0),
            ..Registers::call(function, sectors.len() as u8)
        };
        if track / heads > 1023 && !self.has_extensions {
            return Err(DeviceError::BadSector);
        }
        let mut status = 0;
        for _ in 0..tries {
            // A failed call changes the count.
            let mut packet = AddressPacket {
                size: size_of::<AddressPacket>() as u16,
                count: sectors.len() as u16,
                buffer: FarPointer::to(sectors),
                first: [first, 0],
            };
            let request = if self.has_extensions {
                Registers { si: offset_of(&raw mut packet), ..Registers::call(function + EXTENDED, 0) }
            } else {
                request
            };
            // SAFETY: the BIOS touches only these sectors.
            let answer = unsafe { self.call(request) };
            status = high(answer.ax);
            if !answer.carry() || status == CORRECTED {
                return Ok(());
            }
            // Only the boot sector may be read from a disk that has just been put in.
            if status == CHANGED && (function, first) != (READ, 0) {
                return Err(DeviceError::Changed);
            }
            // SAFETY: a reset is given no memory.
            unsafe { self.call(Registers::call(RESET, 0)) };
        }
        Err(match status {
            WRITE_PROTECTED => DeviceError::WriteProtected,
            CONTROLLER_FAILED | NO_MEDIA | TIMED_OUT => DeviceError::NotReady,
            _ => DeviceError::BadSector,
        })
    }

    fn fill_cache(&mut self, first: u32, count: usize, tries: u8) -> Result<(), DeviceError> {
        self.cached = 0..0;
        let sectors = &raw mut self.cache[..count];
        // SAFETY: the cache is ours to write.
        unsafe { self.transfer(READ, first, sectors, tries) }?;
        self.cached = first..first + count as u32;
        Ok(())
    }
}

impl BlockDevice for BiosDisk {
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError> {
        self.fill_cache(0, 1, TRIES)?;
        self.read(0, sector)
    }

    fn set_geometry(&mut self, geometry: Geometry) {
        // A hard disk has the shape that the BIOS gave it, whatever its boot sector says.
        if self.drive < FIRST_HARD_DISK {
            self.geometry = geometry;
            FLOPPY_TABLE.lock().0[SECTORS_PER_TRACK_IN_TABLE] = geometry.sectors_per_track as u8;
        }
    }

    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError> {
        if !self.cached.contains(&number) {
            let count = self.sectors_left_in_track(number).min(CACHED_SECTORS);
            // A bad sector further on must not spoil this one.
            self.fill_cache(number, count, 1).or_else(|error| {
                if error == DeviceError::Changed { Err(error) } else { self.fill_cache(number, 1, TRIES) }
            })?;
        }
        *sector = self.cache[(number - self.cached.start) as usize];
        Ok(())
    }

    fn write(&mut self, mut first: u32, mut sectors: &[Sector]) -> Result<(), DeviceError> {
        self.cached = 0..0;
        while !sectors.is_empty() {
            let run;
            (run, sectors) = sectors.split_at(self.sectors_left_in_track(first).min(sectors.len()));
            // SAFETY: a write only reads them.
            unsafe { self.transfer(WRITE, first, run, TRIES) }?;
            first += run.len() as u32;
        }
        Ok(())
    }
}
