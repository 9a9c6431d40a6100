//! What the kernel needs from the BIOS's disk services. The tests supply a drive that fails on demand.

use crate::fat::{Geometry, Sector};

/// What a failed INT 13h call leaves in AH.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(pub u8);

impl Status {
    /// The track has no sectors at all.
    pub const NO_ADDRESS_MARK: Self = Self(0x02);
    pub const WRITE_PROTECTED: Self = Self(0x03);
    pub const SECTOR_NOT_FOUND: Self = Self(0x04);
    /// Only a drive with a change line reports this, and only once.
    pub const DISK_CHANGED: Self = Self(0x06);
    pub const UNKNOWN_MEDIA: Self = Self(0x0C);
    pub const BAD_CHECKSUM: Self = Self(0x10);
    /// A sector had an error, which the drive corrected. An old BIOS reads no further than that sector.
    pub const CORRECTED: Self = Self(0x11);
    /// QEMU reports this for an empty drive.
    pub const CONTROLLER_FAILED: Self = Self(0x20);
    pub const NO_MEDIA: Self = Self(0x31);
    pub const TIMED_OUT: Self = Self(0x80);
}

/// A drive. Each read or write is one attempt, at sectors that lie on one track.
pub trait Drive {
    fn read(&mut self, first: u32, sectors: &mut [Sector]) -> Result<(), Status>;

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), Status>;

    /// Prepares for another attempt after a failure.
    fn reset(&mut self);

    /// Returns whether someone could have changed the disk since the last call of this.
    fn may_have_changed(&mut self) -> bool;

    fn sectors_per_track(&self) -> u32;

    /// Receives the geometry that the disk's boot sector gives.
    fn set_geometry(&mut self, geometry: Geometry);
}
