//! A FAT12 and FAT16 driver, for the root directory of a floppy or of a disk's first such partition.
//!
//! It is our own because of what it promises about a power cut. A write puts
//! down data, then both FATs, and only on closing the directory entry; a delete
//! goes the other way. So no name ever points at clusters that are not its own,
//! and the worst that a cut leaves is some lost clusters. Overwriting in place
//! touches no FAT entry at all.
//!
//! Nothing unwritten is held between calls, and every call that takes a name
//! rereads the boot sector, so a disk may be swapped whenever no file is open.
//! In case it is swapped at another time, each write first looks for its file's entry.

mod directory;
mod file;
mod layout;
mod name;
mod table;

pub use directory::{DirEntry, attribute};
pub use file::OpenFile;
pub use layout::{BootRecord, Geometry, Partition};
pub use name::ShortName;

use zerocopy::IntoBytes;

use layout::Layout;
use table::Table;

pub const SECTOR_SIZE: usize = 512;
pub type Sector = [u8; SECTOR_SIZE];

/// A disk, as numbered sectors.
pub trait BlockDevice {
    /// Forgets all that it knew of the disk, which may be another by now, and
    /// reads the first sector.
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError>;
    /// Learns the shape of the disk whose boot sector was just read.
    fn set_geometry(&mut self, _geometry: Geometry) {}
    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError>;
    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DeviceError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceError {
    NotReady,
    WriteProtected,
    BadSector,
    /// Another disk has been put in since the boot sector was read.
    Changed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Device(DeviceError),
    /// The boot sector does not describe a FAT12 or FAT16 volume.
    NotFat,
    /// A cluster chain is broken.
    Corrupt,
    NotFound,
    /// The name is taken, or belongs to a directory or a read-only file.
    Denied,
    DirectoryFull,
}

impl From<DeviceError> for Error {
    fn from(error: DeviceError) -> Self {
        Self::Device(error)
    }
}

pub struct Volume<D> {
    device: D,
    layout: Layout,
    table: Table,
    /// Working space for one sector of a directory or a file.
    sector: Sector,
}

impl<D: BlockDevice> Volume<D> {
    /// Touches no disk until a file is named.
    pub const fn new(device: D) -> Self {
        Self { device, layout: Layout::NONE, table: Table::EMPTY, sector: [0; SECTOR_SIZE] }
    }

    pub fn device(&mut self) -> &mut D {
        &mut self.device
    }

    fn mount(&mut self) -> Result<(), Error> {
        self.table.forget();
        self.device.read_boot_sector(&mut self.sector)?;
        let mut start = 0;
        if Layout::of(BootRecord::of(&self.sector), start).is_none() {
            start = Partition::first_fat(&self.sector).ok_or(Error::NotFat)?;
            self.device.read(start, &mut self.sector)?;
        }
        let record = BootRecord::of(&self.sector);
        self.layout = Layout::of(record, start).ok_or(Error::NotFat)?;
        self.device.set_geometry(record.geometry());
        Ok(())
    }

    /// Fails unless this is still the disk that a file was opened on, as far as that can be told.
    fn require_same_disk(&mut self, index: u16, entry: &DirEntry) -> Result<(), Error> {
        let layout = self.layout;
        let is_same = self
            .mount()
            .and_then(|()| Ok(self.layout == layout && self.load_entry(index)?.as_bytes() == entry.as_bytes()));
        self.layout = layout;
        if matches!(is_same, Ok(false) | Err(Error::NotFat)) {
            Err(DeviceError::Changed.into())
        } else {
            is_same.map(drop)
        }
    }

    fn write_sector(&mut self, number: u32) -> Result<(), Error> {
        Ok(self.device.write(number, core::slice::from_ref(&self.sector))?)
    }
}
