//! The chains of clusters on a FAT12 or FAT16 volume in memory.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use game_night::fat::{BootRecord, SECTOR_SIZE};

use super::entry::SLOT_SIZE;

/// The first cluster that stands for the root directory.
pub(super) const ROOT: u16 = 0;
/// The FAT entry of a free cluster, and the first cluster of an empty file.
const NONE: u16 = 0;
const FIRST_CLUSTER: u16 = 2;
const END_OF_CHAIN: u16 = 0xFFFF;
const MAX_FAT12_CLUSTERS: usize = 4084;
const MAX_FAT16_CLUSTERS: usize = 65524;

/// All offsets and sizes are in bytes.
pub(super) struct Clusters<B> {
    bytes: B,
    fat_offsets: Vec<usize>,
    entry_bits: usize,
    root: Range<usize>,
    data_offset: usize,
    cluster_size: usize,
    numbers: Range<u16>,
}

impl<B: AsRef<[u8]>> Clusters<B> {
    pub(super) fn new(bytes: B) -> Result<Self> {
        let record = BootRecord::of(bytes.as_ref().first_chunk().context("it has no boot sector")?).clone();
        let fat_size = usize::from(record.sectors_per_fat) * SECTOR_SIZE;
        let cluster_size = usize::from(record.sectors_per_cluster) * SECTOR_SIZE;
        ensure!(
            usize::from(record.bytes_per_sector) == SECTOR_SIZE
                && record.fat_count > 0
                && fat_size > 0
                && cluster_size > 0,
            "it is not FAT12 or FAT16"
        );
        let total_sectors = match record.total_sectors.get() {
            0 => record.large_total_sectors.get(),
            total => total.into(),
        };
        let size = total_sectors as usize * SECTOR_SIZE;
        let data_offset = record.data_start() as usize * SECTOR_SIZE;
        ensure!((data_offset..=bytes.as_ref().len()).contains(&size), "it is cut short");
        let count = (size - data_offset) / cluster_size;
        let entry_bits = if count <= MAX_FAT12_CLUSTERS { 12 } else { 16 };
        let end = usize::from(FIRST_CLUSTER) + count;
        ensure!(count <= MAX_FAT16_CLUSTERS && end * entry_bits <= fat_size * 8, "its FAT is too small");

        let first_fat = usize::from(record.reserved_sectors) * SECTOR_SIZE;
        let root_offset = record.root_start() as usize * SECTOR_SIZE;
        Ok(Self {
            bytes,
            fat_offsets: (first_fat..root_offset).step_by(fat_size).collect(),
            entry_bits,
            root: root_offset..root_offset + usize::from(record.root_entries) * SLOT_SIZE,
            data_offset,
            cluster_size,
            numbers: FIRST_CLUSTER..end as u16,
        })
    }

    /// Returns the offset in a FAT of the word that holds a cluster's entry, and a mask of the entry's bits.
    fn entry_place(&self, cluster: u16) -> (usize, u16) {
        let first_bit = usize::from(cluster) * self.entry_bits;
        (first_bit / 8, u16::MAX >> (16 - self.entry_bits) << (first_bit % 8))
    }

    fn word(&self, offset: usize) -> u16 {
        let bytes = self.bytes.as_ref();
        u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
    }

    fn next(&self, cluster: u16) -> u16 {
        let (offset, mask) = self.entry_place(cluster);
        (self.word(self.fat_offsets[0] + offset) & mask) >> mask.trailing_zeros()
    }

    fn chain(&self, first: u16) -> Result<Vec<u16>> {
        let mut chain = Vec::new();
        let mut cluster = first;
        while self.numbers.contains(&cluster) {
            ensure!(chain.len() < self.numbers.len(), "its clusters form a loop");
            chain.push(cluster);
            cluster = self.next(cluster);
        }
        Ok(chain)
    }

    fn extent(&self, cluster: u16) -> Range<usize> {
        let start = self.data_offset + usize::from(cluster - FIRST_CLUSTER) * self.cluster_size;
        start..start + self.cluster_size
    }

    pub(super) fn read(&self, first: u16, size: usize) -> Result<Vec<u8>> {
        let mut contents = Vec::new();
        for cluster in self.chain(first)? {
            contents.extend(&self.bytes.as_ref()[self.extent(cluster)]);
        }
        ensure!(contents.len() >= size, "some of its clusters are missing");
        contents.truncate(size);
        Ok(contents)
    }

    /// Returns the offset of each slot in a directory.
    pub(super) fn slots(&self, directory: u16) -> Result<Vec<usize>> {
        if directory == ROOT {
            return Ok(self.root.clone().step_by(SLOT_SIZE).collect());
        }
        Ok(self.chain(directory)?.into_iter().flat_map(|cluster| self.extent(cluster).step_by(SLOT_SIZE)).collect())
    }

    pub(super) fn slot(&self, offset: usize) -> &[u8] {
        &self.bytes.as_ref()[offset..offset + SLOT_SIZE]
    }
}

impl Clusters<&mut [u8]> {
    pub(super) fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[offset..offset + bytes.len()].copy_from_slice(bytes);
    }

    fn set_next(&mut self, cluster: u16, next: u16) {
        let (offset, mask) = self.entry_place(cluster);
        for fat_offset in self.fat_offsets.clone() {
            let word = (self.word(fat_offset + offset) & !mask) | ((next << mask.trailing_zeros()) & mask);
            self.write(fat_offset + offset, &word.to_le_bytes());
        }
    }

    /// Stores `contents` in a new chain, padded with zeros. Returns its first cluster.
    pub(super) fn store(&mut self, contents: &[u8]) -> Result<u16> {
        let pieces = contents.chunks(self.cluster_size);
        let free = self.numbers.clone().filter(|&cluster| self.next(cluster) == NONE);
        let chain: Vec<u16> = free.take(pieces.len()).collect();
        ensure!(chain.len() == pieces.len(), "the disk is full");
        for (index, piece) in pieces.enumerate() {
            let extent = self.extent(chain[index]);
            self.bytes[extent.clone()].fill(0);
            self.write(extent.start, piece);
            self.set_next(chain[index], chain.get(index + 1).copied().unwrap_or(END_OF_CHAIN));
        }
        Ok(chain.first().copied().unwrap_or(NONE))
    }

    /// Adds a cluster of zeros to the end of a chain.
    pub(super) fn extend(&mut self, first: u16) -> Result<()> {
        let last = *self.chain(first)?.last().context("a directory has no clusters")?;
        let added = self.store(&[0])?;
        self.set_next(last, added);
        Ok(())
    }

    pub(super) fn free(&mut self, first: u16) -> Result<()> {
        for cluster in self.chain(first)? {
            self.set_next(cluster, NONE);
        }
        Ok(())
    }
}
