//! The file allocation table, which links each cluster of a file to the next.

use super::Volume;
use super::device::{BlockDevice, SECTOR_SIZE, Sector};
use super::error::Error;
use super::file::StoredEntry;
use super::layout::Cluster;

const FREE: u16 = 0;
/// An entry of this or more ends a chain. FAT12 stores only the low twelve bits of these three.
const MIN_END_MARK: u16 = 0xFFF8;
const END_MARK: u16 = 0xFFFF;
const BAD_MARK: u16 = 0xFFF7;

/// A window on two sectors of the table. One is not enough, because a 12-bit entry may straddle two.
pub(super) struct Table {
    window: [Sector; 2],
    /// The first sector in the window, counted from the start of the table.
    first_sector: u32,
    is_loaded: bool,
    is_dirty: [bool; 2],
    /// The file whose last write left changes in the window.
    writer: Option<StoredEntry>,
    /// How many times changes have been dropped before they were written.
    pub(super) losses: u32,
}

impl Table {
    pub(super) const EMPTY: Self = Self {
        window: [[0; SECTOR_SIZE]; 2],
        first_sector: 0,
        is_loaded: false,
        is_dirty: [false; 2],
        writer: None,
        losses: 0,
    };

    /// Notes which file any changes in the window are for.
    pub(super) fn set_writer(&mut self, file: StoredEntry) {
        self.writer = self.is_dirty.contains(&true).then_some(file);
    }

    pub(super) fn has_changes_for(&self, file: StoredEntry) -> bool {
        self.writer == Some(file)
    }

    /// Forgets the window, including any changes to it.
    pub(super) fn discard(&mut self) {
        if self.is_dirty.contains(&true) {
            self.losses += 1;
        }
        self.is_loaded = false;
        self.is_dirty = [false; 2];
        self.writer = None;
    }
}

impl<D: BlockDevice> Volume<D> {
    /// Returns the cluster after this one, or `None` at the end of its chain.
    pub(super) fn next_cluster(&mut self, cluster: Cluster) -> Result<Option<Cluster>, Error> {
        match self.link(cluster)? {
            link if link >= MIN_END_MARK & self.link_mask() => Ok(None),
            next if self.layout.clusters().contains(&next) => Ok(Some(next)),
            _ => Err(Error::Corrupt),
        }
    }

    /// Visits each cluster of a chain, and returns their number. Fails if the chain is broken, or loops.
    ///
    /// An empty file's `first` is zero.
    pub(super) fn walk_chain(&mut self, first: Cluster, mut visit: impl FnMut(Cluster)) -> Result<u32, Error> {
        let mut length = 0;
        let mut next = (first != 0).then_some(first);
        while let Some(cluster) = next {
            // A chain that is longer than the disk must loop.
            if length == self.layout.clusters().len() {
                return Err(Error::Corrupt);
            }
            visit(cluster);
            length += 1;
            next = self.next_cluster(cluster)?;
        }
        Ok(length as u32)
    }

    /// Adds a free cluster to the chain that ends at `last`, or starts a chain. Returns `None` if the disk is full.
    pub(super) fn allocate(&mut self, last: Option<Cluster>) -> Result<Option<Cluster>, Error> {
        let all = self.layout.clusters();
        let from = last.unwrap_or(all.start);
        for cluster in (from..all.end).chain(all.start..from) {
            if self.link(cluster)? == FREE {
                self.set_link(cluster, END_MARK)?;
                if let Some(last) = last {
                    self.set_link(last, cluster)?;
                }
                return Ok(Some(cluster));
            }
        }
        Ok(None)
    }

    /// Frees a chain up to its end, or to where it is broken. A loop stops at a cluster that was just freed.
    pub(super) fn free_chain(&mut self, first: Cluster) -> Result<(), Error> {
        let mut cluster = self.layout.clusters().contains(&first).then_some(first);
        while let Some(current) = cluster {
            cluster = match self.next_cluster(current) {
                Err(Error::Corrupt) => break,
                next => next?,
            };
            self.set_link(current, FREE)?;
        }
        self.flush_table()
    }

    /// Frees one cluster, unless it is marked as damaged.
    pub(super) fn free_unless_bad(&mut self, cluster: Cluster) -> Result<(), Error> {
        let link = self.link(cluster)?;
        if link == FREE || link == BAD_MARK & self.link_mask() { Ok(()) } else { self.set_link(cluster, FREE) }
    }

    /// Writes any changes that a write left in the window, provided that their disk is still in the device.
    pub(super) fn finish_write(&mut self) -> Result<(), Error> {
        if let Some(writer) = self.table.writer {
            self.check_entry(writer)?;
            self.flush_table()?;
        }
        Ok(())
    }

    /// Empties the window, because the disk may be another from here on.
    pub(super) fn reset_table(&mut self) {
        // A failure counts as a loss, which the file that was being written will report.
        let _ = self.finish_write();
        self.table.discard();
    }

    /// Writes the changes in the window to every copy of the table.
    pub(super) fn flush_table(&mut self) -> Result<(), Error> {
        let dirty = match self.table.is_dirty {
            [false, false] => return Ok(()),
            [true, false] => 0..1,
            [false, true] => 1..2,
            [true, true] => 0..2,
        };
        let first = self.layout.fat_start + self.table.first_sector + dirty.start as u32;
        for copy in 0..self.layout.fat_count {
            let written =
                self.device.write(first + copy * self.layout.sectors_per_fat, &self.table.window[dirty.clone()]);
            // After a failure, the window no longer matches the disk, and must be read again.
            written.inspect_err(|_| self.table.discard())?;
        }
        self.table.is_dirty = [false; 2];
        self.table.writer = None;
        Ok(())
    }

    /// Returns a cluster's entry in the table.
    fn link(&mut self, cluster: Cluster) -> Result<u16, Error> {
        let offset = self.load_window(cluster)?;
        let bytes = self.table.window.as_flattened();
        let word = u16::from_le_bytes([bytes[offset], bytes[offset + 1]]);
        Ok((word >> self.link_shift(cluster)) & self.link_mask())
    }

    fn set_link(&mut self, cluster: Cluster, link: u16) -> Result<(), Error> {
        let offset = self.load_window(cluster)?;
        let shift = self.link_shift(cluster);
        let mask = self.link_mask() << shift;
        let bytes = &mut self.table.window.as_flattened_mut()[offset..offset + 2];
        let word = u16::from_le_bytes([bytes[0], bytes[1]]);
        let word = (word & !mask) | ((link << shift) & mask);
        bytes.copy_from_slice(&word.to_le_bytes());
        self.table.is_dirty[offset / SECTOR_SIZE] = true;
        self.table.is_dirty[(offset + 1) / SECTOR_SIZE] = true;
        Ok(())
    }

    fn link_mask(&self) -> u16 {
        if self.layout.is_fat16() { 0xFFFF } else { 0xFFF }
    }

    /// Returns the bit where an entry starts in its two bytes. In FAT12, an odd entry starts halfway through a byte.
    fn link_shift(&self, cluster: Cluster) -> u16 {
        if self.layout.is_fat16() || cluster.is_multiple_of(2) { 0 } else { 4 }
    }

    /// Moves the window to the two bytes that hold a cluster's entry, and returns their offset in it.
    fn load_window(&mut self, cluster: Cluster) -> Result<usize, Error> {
        if !self.layout.clusters().contains(&cluster) {
            return Err(Error::Corrupt);
        }
        let bits_per_entry = if self.layout.is_fat16() { 16 } else { 12 };
        let offset = usize::from(cluster) * bits_per_entry / 8;
        let start = self.table.first_sector as usize * SECTOR_SIZE;
        if self.table.is_loaded && (start..start + 2 * SECTOR_SIZE - 1).contains(&offset) {
            return Ok(offset - start);
        }
        self.flush_table()?;
        self.table.is_loaded = false;
        self.table.first_sector = (offset / SECTOR_SIZE) as u32;
        let numbers = self.table.first_sector..self.layout.sectors_per_fat;
        for (number, sector) in numbers.zip(&mut self.table.window) {
            self.device.read(self.layout.fat_start + number, sector)?;
        }
        self.table.is_loaded = true;
        Ok(offset % SECTOR_SIZE)
    }
}
