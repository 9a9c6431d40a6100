//! Where things lie on a volume, according to its boot sector.

use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::directory::ENTRIES_PER_SECTOR;
use super::{SECTOR_SIZE, Sector};

/// With any more, a volume is FAT16.
const MAX_FAT12_CLUSTERS: u32 = 4084;
const MAX_CLUSTERS: u32 = 65_524;

/// The start of a boot sector: the BIOS parameter block, as DOS 4 extended it.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct BootRecord {
    pub jump: [u8; 3],
    pub maker: [u8; 8],
    pub bytes_per_sector: U16,
    pub sectors_per_cluster: u8,
    pub reserved_sectors: U16,
    pub fat_count: u8,
    pub root_entries: U16,
    pub total_sectors: U16,
    pub media: u8,
    pub sectors_per_fat: U16,
    pub sectors_per_track: U16,
    pub heads: U16,
    pub hidden_sectors: U32,
    pub large_total_sectors: U32,
    pub drive: u8,
    pub unused: u8,
    pub extended_signature: u8,
    pub serial_number: U32,
    pub label: [u8; 11],
    pub file_system: [u8; 8],
}

impl BootRecord {
    pub fn of(sector: &Sector) -> &Self {
        Self::ref_from_prefix(sector).map(|(record, _)| record).unwrap_or_else(|_| unreachable!("it fits a sector"))
    }

    pub fn geometry(&self) -> Geometry {
        Geometry { sectors_per_track: self.sectors_per_track.get(), heads: self.heads.get() }
    }

    pub fn root_start(&self) -> u32 {
        u32::from(self.reserved_sectors.get()) + u32::from(self.fat_count) * u32::from(self.sectors_per_fat.get())
    }

    /// The first sector of the first cluster.
    pub fn data_start(&self) -> u32 {
        self.root_start() + u32::from(self.root_entries.get().div_ceil(ENTRIES_PER_SECTOR))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub sectors_per_track: u16,
    pub heads: u16,
}

/// An entry in the table of a disk's first sector.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Partition {
    pub status: u8,
    pub first_place: [u8; 3],
    pub kind: u8,
    pub last_place: [u8; 3],
    pub first_sector: U32,
    pub sector_count: U32,
}

impl Partition {
    pub const TABLE: usize = 446;

    /// Where the first partition starts that is FAT12 or FAT16.
    pub fn first_fat(sector: &Sector) -> Option<u32> {
        let ((table, signature), is_fat) = (<[Self; 4]>::read_from_prefix(&sector[Self::TABLE..]).ok()?, |kind| {
            matches!(kind, 0x01 | 0x04 | 0x06 | 0x0E)
        });
        let partition = table
            .iter()
            .find(|partition| is_fat(partition.kind) && partition.status & 0x7F == 0 && signature == [0x55, 0xAA])?;
        Some(partition.first_sector.get()).filter(|first| (1..1 << 31).contains(first))
    }
}

/// A cluster's number. The first is 2.
pub(super) type Cluster = u16;
pub(super) const FIRST_CLUSTER: Cluster = 2;

/// The figures of a boot sector that has been found to make sense.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    serial_number: u32,
    pub(super) fat_start: u32,
    pub(super) fat_count: u32,
    pub(super) sectors_per_fat: u32,
    pub(super) root_start: u32,
    pub(super) root_entries: u16,
    pub(super) sectors_per_cluster: u32,
    data_start: u32,
    cluster_count: u16,
}

impl Layout {
    pub(super) const NONE: Self = Self {
        serial_number: 0,
        fat_start: 0,
        fat_count: 0,
        sectors_per_fat: 0,
        root_start: 0,
        root_entries: 0,
        sectors_per_cluster: 0,
        data_start: 0,
        cluster_count: 0,
    };

    pub(super) fn of(record: &BootRecord, start: u32) -> Option<Self> {
        let plausible = usize::from(record.bytes_per_sector.get()) == SECTOR_SIZE
            && record.sectors_per_cluster.is_power_of_two()
            && record.reserved_sectors.get() > 0
            && (1..=2).contains(&record.fat_count)
            && record.root_entries.get() > 0
            && record.media >= 0xF0
            && (1..=63).contains(&record.sectors_per_track.get())
            && (1..=255).contains(&record.heads.get());
        if !plausible {
            return None;
        }
        let total_sectors = match record.total_sectors.get() {
            0 => record.large_total_sectors.get(),
            total => total.into(),
        };
        let sectors_per_cluster = u32::from(record.sectors_per_cluster);
        let sectors_per_fat = u32::from(record.sectors_per_fat.get());
        let clusters = total_sectors.checked_sub(record.data_start())? / sectors_per_cluster;
        let fat_entries = sectors_per_fat * SECTOR_SIZE as u32 * 2 / if clusters > MAX_FAT12_CLUSTERS { 4 } else { 3 };
        ((1..=MAX_CLUSTERS).contains(&clusters) && clusters + 2 <= fat_entries).then(|| Self {
            serial_number: record.serial_number.get(),
            fat_start: start + u32::from(record.reserved_sectors.get()),
            fat_count: record.fat_count.into(),
            sectors_per_fat,
            root_start: start + record.root_start(),
            root_entries: record.root_entries.get(),
            sectors_per_cluster,
            data_start: start + record.data_start(),
            cluster_count: clusters as u16,
        })
    }

    pub(super) fn clusters(&self) -> core::ops::Range<Cluster> {
        FIRST_CLUSTER..FIRST_CLUSTER + self.cluster_count
    }

    pub(super) fn is_fat16(&self) -> bool {
        u32::from(self.cluster_count) > MAX_FAT12_CLUSTERS
    }

    pub(super) fn cluster_size(&self) -> u32 {
        self.sectors_per_cluster * SECTOR_SIZE as u32
    }

    pub(super) fn first_sector_of(&self, cluster: Cluster) -> u32 {
        self.data_start + u32::from(cluster - FIRST_CLUSTER) * self.sectors_per_cluster
    }
}
