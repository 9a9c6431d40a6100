//! A FAT12 and FAT16 driver, for the root directory of a floppy or of a disk's first FAT partition.
//!
//! It needs no heap, and works on any target. Implement [`BlockDevice`] for a disk, and give it to a [`Volume`]:
//!
//! ```
//! use game_night::fat::{BlockDevice, DateTime, DeviceError, Sector, ShortName, Volume, attribute};
//!
//! struct RamDisk(Vec<Sector>);
//!
//! impl BlockDevice for RamDisk {
//!     fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError> {
//!         *sector = *self.0.get(number as usize).ok_or(DeviceError::BadSector)?;
//!         Ok(())
//!     }
//!
//!     fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DeviceError> {
//!         let range = first as usize..first as usize + sectors.len();
//!         self.0.get_mut(range).ok_or(DeviceError::BadSector)?.copy_from_slice(sectors);
//!         Ok(())
//!     }
//! }
//!
//! # // The BIOS parameter block of a 360 KB floppy.
//! # let mut formatted_floppy = vec![[0; 512]; 720];
//! # formatted_floppy[0][11..28].copy_from_slice(&[0, 2, 2, 1, 0, 2, 112, 0, 0xD0, 2, 0xFD, 2, 0, 9, 0, 2, 0]);
//! let mut volume = Volume::new(RamDisk(formatted_floppy));
//! let name = ShortName::parse(b"notes.txt").expect("it is a valid name");
//!
//! let mut file = volume.create(name, attribute::ARCHIVE, DateTime::EPOCH)?;
//! assert_eq!(volume.write(&mut file, b"Buy milk")?, 8);
//! volume.close(file, DateTime::EPOCH)?;
//!
//! let mut file = volume.open(name, false)?;
//! let mut buffer = [0; 100];
//! let length = volume.read(&mut file, &mut buffer)?;
//! assert_eq!(&buffer[..length], b"Buy milk");
//!
//! let pattern = ShortName::pattern(b"*.TXT").expect("it is a valid pattern");
//! let (entry, next) = volume.search(pattern, 0)?.expect("one file matches");
//! assert_eq!(entry.name().to_string(), "NOTES.TXT");
//! assert!(volume.search(pattern, next)?.is_none());
//! # Ok::<(), game_night::fat::Error>(())
//! ```
//!
//! # Power cuts
//!
//! A write stores the data, and closing stores both FATs and then the directory entry. A delete goes in the opposite
//! order. So no name ever points at clusters that are not its own, and the worst that a power cut leaves is some lost
//! clusters, which [`Volume::free_lost_clusters`] gets back. Overwriting in place changes no FAT entry at all.
//!
//! # Changing disks
//!
//! Every call that takes a name reads the boot sector again, so a disk may be swapped whenever no file is open. In case
//! it is swapped at another time, nothing is written for an open file unless its directory entry is still there.
//!
//! # Limits
//!
//! Sectors are 512 bytes. There are no subdirectories, no FAT32 and no formatting. A file with a long name goes by its
//! short one, and loses the long one if it is renamed.

mod boot_record;
mod device;
mod directory;
mod entry;
mod error;
mod file;
mod layout;
mod lost;
mod name;
mod table;

#[doc(hidden)]
pub use boot_record::{BootRecord, Partition};
pub use device::{BlockDevice, DeviceError, Geometry, SECTOR_SIZE, Sector};
pub use entry::{DirEntry, attribute};
pub use error::Error;
pub use file::OpenFile;
pub use name::ShortName;

#[doc(inline)]
pub use crate::machine::DateTime;
use layout::Layout;
use table::Table;

/// The files in the root directory of whichever disk is in a device.
pub struct Volume<D> {
    device: D,
    layout: Layout,
    table: Table,
    /// A buffer for one sector of a directory or a file.
    sector: Sector,
}

impl<D: BlockDevice> Volume<D> {
    /// Returns a volume for the device. It reads nothing until a call names a file.
    pub const fn new(device: D) -> Self {
        Self { device, layout: Layout::NONE, table: Table::EMPTY, sector: [0; SECTOR_SIZE] }
    }

    /// Returns the device.
    pub fn device(&mut self) -> &mut D {
        &mut self.device
    }

    /// Forgets the last disk, and reads the layout of the one that is in the device now.
    fn mount(&mut self) -> Result<(), Error> {
        self.reset_table();
        self.read_layout()
    }

    fn read_layout(&mut self) -> Result<(), Error> {
        self.device.read_boot_sector(&mut self.sector)?;
        let mut start = 0;
        if Layout::of(BootRecord::of(&self.sector), start).is_none() {
            start = Partition::first_fat(&self.sector).ok_or(Error::NotFat)?;
            self.device.read(start, &mut self.sector)?;
        }
        let record = BootRecord::of(&self.sector);
        self.layout = Layout::of(record, start).ok_or(Error::NotFat)?;
        self.device.set_format(record.geometry(), self.layout.root_directory());
        Ok(())
    }

    /// Writes the buffer to a sector.
    fn write_sector(&mut self, number: u32) -> Result<(), Error> {
        Ok(self.device.write(number, core::slice::from_ref(&self.sector))?)
    }
}
