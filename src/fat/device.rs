//! What the driver needs from a disk.

use core::fmt;
use core::ops::Range;

/// The size of a sector, in bytes.
pub const SECTOR_SIZE: usize = 512;
/// The contents of a sector.
pub type Sector = [u8; SECTOR_SIZE];

/// A disk, as sectors that are numbered from 0.
pub trait BlockDevice {
    /// Reads one sector.
    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError>;

    /// Writes consecutive sectors. For the promises about power cuts to hold, they must be on the disk when it returns.
    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DeviceError>;

    /// Reads sector 0. A device with a cache must empty it here, unless it knows that the disk has not been swapped.
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError> {
        self.read(0, sector)
    }

    /// Receives what the boot sector says: the geometry, which a floppy drive needs, and the sectors of the root
    /// directory, which are worth keeping in a cache.
    fn set_format(&mut self, _geometry: Geometry, _root_directory: Range<u32>) {}
}

/// How a disk's sectors are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// From 1 to 63.
    pub sectors_per_track: u16,
    /// From 1 to 255.
    pub heads: u16,
}

/// Why a [`BlockDevice`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceError {
    /// There is no disk in the drive.
    NotReady,
    /// The disk cannot be written.
    WriteProtected,
    /// The sector is damaged, or does not exist.
    BadSector,
    /// The disk has no sectors that the drive can find.
    NotFormatted,
    /// The disk has been swapped since the boot sector was read.
    Changed,
}

impl fmt::Display for DeviceError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotReady => "there is no disk in the drive",
            Self::WriteProtected => "the disk is write-protected",
            Self::BadSector => "a sector is damaged or missing",
            Self::NotFormatted => "the disk is not formatted",
            Self::Changed => "the disk was swapped while it was in use",
        })
    }
}

impl core::error::Error for DeviceError {}
