//! The structures in a disk's first sector.

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::device::{Geometry, Sector};
use super::entry::ENTRIES_PER_SECTOR;

/// The start of a volume's boot sector: the BIOS parameter block, as DOS 4 extended it.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct BootRecord {
    /// An instruction that jumps over this structure to the boot code.
    pub jump: [u8; 3],
    /// The name of the program that formatted the disk.
    pub maker: [u8; 8],
    /// This driver takes only 512.
    pub bytes_per_sector: U16,
    /// A power of two.
    pub sectors_per_cluster: u8,
    /// The sectors before the first FAT, including this one.
    pub reserved_sectors: U16,
    /// The number of copies of the FAT.
    pub fat_count: u8,
    /// The capacity of the root directory.
    pub root_entries: U16,
    /// The size of the volume, or zero if that is in `large_total_sectors`.
    pub total_sectors: U16,
    /// The kind of disk, from F0h to FFh.
    pub media: u8,
    /// The size of each copy of the FAT.
    pub sectors_per_fat: U16,
    /// The sectors on one side of one cylinder.
    pub sectors_per_track: U16,
    /// The number of sides.
    pub heads: U16,
    /// The sectors on the disk before this volume.
    pub hidden_sectors: U32,
    /// The size of a volume that has 65,536 sectors or more.
    pub large_total_sectors: U32,
    /// The BIOS's number for the drive: 0 for a floppy, and 80h for a hard disk.
    pub drive: u8,
    /// Reserved.
    pub unused: u8,
    /// It is 29h if the next three fields are present.
    pub extended_signature: u8,
    /// A number that tells one disk from another.
    pub serial_number: U32,
    /// The volume's name, padded with spaces.
    pub label: [u8; 11],
    /// `FAT12` or `FAT16`, padded with spaces. It is only a comment: the number of clusters decides.
    pub file_system: [u8; 8],
}

impl BootRecord {
    /// Views the start of a sector as a boot record, whether or not it is a valid one.
    pub fn of(sector: &Sector) -> &Self {
        match Self::ref_from_prefix(sector) {
            Ok((record, _)) => record,
            Err(_) => unreachable!("it fits a sector"),
        }
    }

    /// Returns the disk's geometry.
    pub fn geometry(&self) -> Geometry {
        Geometry { sectors_per_track: self.sectors_per_track.get(), heads: self.heads.get() }
    }

    /// Returns the first sector of the root directory, counted from the start of the volume.
    pub fn root_start(&self) -> u32 {
        u32::from(self.reserved_sectors.get()) + u32::from(self.fat_count) * u32::from(self.sectors_per_fat.get())
    }

    /// Returns the first sector of the first cluster, counted from the start of the volume.
    pub fn data_start(&self) -> u32 {
        self.root_start() + u32::from(self.root_entries.get().div_ceil(ENTRIES_PER_SECTOR))
    }
}

/// An entry in a hard disk's partition table.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Partition {
    /// It is 80h for the partition that boots, and 0 for any other.
    pub status: u8,
    /// The head, sector and cylinder where it starts, packed as for INT 13h.
    pub first_place: [u8; 3],
    /// A code for its file system.
    pub kind: u8,
    /// The head, sector and cylinder where it ends.
    pub last_place: [u8; 3],
    /// The number of its first sector.
    pub first_sector: U32,
    /// Its size.
    pub sector_count: U32,
}

impl Partition {
    /// The offset of the table in the disk's first sector.
    pub const TABLE: usize = 446;

    /// Returns the first sector of the first FAT12 or FAT16 partition, given the disk's first sector.
    pub fn first_fat(sector: &Sector) -> Option<u32> {
        const BOOT_SIGNATURE: [u8; 2] = [0x55, 0xAA];
        /// With this limit, no sector number in the volume overflows.
        const MAX_START: u32 = u32::MAX / 2;
        let (table, signature) = <[Self; 4]>::read_from_prefix(&sector[Self::TABLE..]).ok()?;
        if signature != BOOT_SIGNATURE {
            return None;
        }
        let start = table.iter().find(|partition| partition.is_fat())?.first_sector.get();
        (1..=MAX_START).contains(&start).then_some(start)
    }

    fn is_fat(&self) -> bool {
        const BOOTABLE: u8 = 0x80;
        const FAT12: u8 = 0x01;
        const SMALL_FAT16: u8 = 0x04;
        const FAT16: u8 = 0x06;
        const FAT16_WITH_LBA: u8 = 0x0E;
        matches!(self.status, 0 | BOOTABLE) && matches!(self.kind, FAT12 | SMALL_FAT16 | FAT16 | FAT16_WITH_LBA)
    }
}
