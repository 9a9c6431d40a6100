//! Where the parts of a volume are, according to its boot sector.

use super::boot_record::BootRecord;
use super::device::SECTOR_SIZE;

/// A volume with more clusters than this is FAT16.
const MAX_FAT12_CLUSTERS: u32 = 4084;
const MAX_FAT16_CLUSTERS: u32 = 65_524;
const MIN_MEDIA_CODE: u8 = 0xF0;

/// A cluster's number.
pub(super) type Cluster = u16;
const FIRST_CLUSTER: Cluster = 2;

/// The figures from a valid boot sector. Sector numbers count from the start of the disk.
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
    /// A placeholder until a disk has been read.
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

    /// Returns the layout of a volume that begins at sector `start`, or `None` if the record is invalid.
    pub(super) fn of(record: &BootRecord, start: u32) -> Option<Self> {
        let is_plausible = usize::from(record.bytes_per_sector.get()) == SECTOR_SIZE
            && record.sectors_per_cluster.is_power_of_two()
            && record.reserved_sectors.get() > 0
            && (1..=2).contains(&record.fat_count)
            && record.root_entries.get() > 0
            && record.media >= MIN_MEDIA_CODE
            && (1..=63).contains(&record.sectors_per_track.get())
            && (1..=255).contains(&record.heads.get());
        if !is_plausible {
            return None;
        }
        let total_sectors = match record.total_sectors.get() {
            0 => record.large_total_sectors.get(),
            total => total.into(),
        };
        let sectors_per_cluster = u32::from(record.sectors_per_cluster);
        let sectors_per_fat = u32::from(record.sectors_per_fat.get());
        let clusters = total_sectors.checked_sub(record.data_start())? / sectors_per_cluster;
        let bits_per_entry = if clusters > MAX_FAT12_CLUSTERS { 16 } else { 12 };
        let fat_entries = sectors_per_fat * SECTOR_SIZE as u32 * u8::BITS / bits_per_entry;
        if !(1..=MAX_FAT16_CLUSTERS).contains(&clusters) || clusters + u32::from(FIRST_CLUSTER) > fat_entries {
            return None;
        }
        Some(Self {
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

    /// Returns the numbers of all the clusters.
    pub(super) fn clusters(&self) -> core::ops::Range<Cluster> {
        FIRST_CLUSTER..FIRST_CLUSTER + self.cluster_count
    }

    /// Returns the sectors of the root directory.
    pub(super) fn root_directory(&self) -> core::ops::Range<u32> {
        self.root_start..self.data_start
    }

    pub(super) fn is_fat16(&self) -> bool {
        u32::from(self.cluster_count) > MAX_FAT12_CLUSTERS
    }

    /// Returns the size of a cluster in bytes.
    pub(super) fn cluster_size(&self) -> u32 {
        self.sectors_per_cluster * SECTOR_SIZE as u32
    }

    pub(super) fn first_sector_of(&self, cluster: Cluster) -> u32 {
        self.data_start + u32::from(cluster - FIRST_CLUSTER) * self.sectors_per_cluster
    }
}
