//! The file allocation table: which cluster follows which.

use super::layout::Cluster;
use super::{BlockDevice, Error, SECTOR_SIZE, Sector, Volume};

const FREE: u16 = 0;
/// In FAT12, only the low twelve bits of these are stored.
const FIRST_END_MARK: u16 = 0xFFF8;
const END_MARK: u16 = 0xFFFF;

/// A window of two sectors on the table, because a 12-bit entry may straddle them.
pub(super) struct Table {
    window: [Sector; 2],
    /// The first sector in the window, counted from the table's start.
    first: u32,
    loaded: bool,
    changed: [bool; 2],
}

impl Table {
    pub(super) const EMPTY: Self = Self { window: [[0; SECTOR_SIZE]; 2], first: 0, loaded: false, changed: [false; 2] };

    pub(super) fn forget(&mut self) {
        (self.loaded, self.changed) = (false, [false; 2]);
    }
}

impl<D: BlockDevice> Volume<D> {
    /// The cluster after this one, or `None` at the end of its chain.
    pub(super) fn next_cluster(&mut self, cluster: Cluster) -> Result<Option<Cluster>, Error> {
        match self.link(cluster)? {
            link if link >= FIRST_END_MARK & self.place_in_pair(0).1 => Ok(None),
            next if self.layout.clusters().contains(&next) => Ok(Some(next)),
            _ => Err(Error::Corrupt),
        }
    }

    /// Adds a free cluster to the chain that ends at `last`, or starts a chain.
    /// Gives `None` when the disk is full.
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

    /// Frees a chain up to its end, or to where it is broken. A chain that
    /// loops meets a cluster that it has just freed, and stops there.
    pub(super) fn free_chain(&mut self, first: Cluster) -> Result<(), Error> {
        let mut cluster = Some(first).filter(|first| self.layout.clusters().contains(first));
        while let Some(current) = cluster {
            cluster = match self.next_cluster(current) {
                Err(Error::Corrupt) => break,
                next => next?,
            };
            self.set_link(current, FREE)?;
        }
        self.flush_table()
    }

    /// Writes what has changed to every copy of the table.
    pub(super) fn flush_table(&mut self) -> Result<(), Error> {
        let changed = match core::mem::take(&mut self.table.changed) {
            [false, false] => return Ok(()),
            [true, false] => 0..1,
            [false, true] => 1..2,
            [true, true] => 0..2,
        };
        let first = self.layout.fat_start + self.table.first + changed.start as u32;
        let written = (0..self.layout.fat_count).try_for_each(|copy| {
            self.device.write(first + copy * self.layout.sectors_per_fat, &self.table.window[changed.clone()])
        });
        self.table.loaded = written.is_ok();
        Ok(written?)
    }

    fn link(&mut self, cluster: Cluster) -> Result<u16, Error> {
        let at = self.bring_into_window(cluster)?;
        let bytes = self.table.window.as_flattened();
        let pair = u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let (shift, mask) = self.place_in_pair(cluster);
        Ok(pair >> shift & mask)
    }

    fn set_link(&mut self, cluster: Cluster, link: u16) -> Result<(), Error> {
        let at = self.bring_into_window(cluster)?;
        let (shift, mask) = self.place_in_pair(cluster);
        let bytes = &mut self.table.window.as_flattened_mut()[at..at + 2];
        let pair = u16::from_le_bytes([bytes[0], bytes[1]]);
        let pair = pair & !(mask << shift) | (link & mask) << shift;
        bytes.copy_from_slice(&pair.to_le_bytes());
        self.table.changed[at / SECTOR_SIZE] = true;
        self.table.changed[(at + 1) / SECTOR_SIZE] = true;
        Ok(())
    }

    /// How far up in its two bytes a cluster's entry lies, and its bits.
    fn place_in_pair(&self, cluster: Cluster) -> (u16, u16) {
        if self.layout.is_fat16() { (0, 0xFFFF) } else { (cluster % 2 * 4, 0xFFF) }
    }

    /// Gives the place in the window of the two bytes that hold a cluster's entry.
    fn bring_into_window(&mut self, cluster: Cluster) -> Result<usize, Error> {
        if !self.layout.clusters().contains(&cluster) {
            return Err(Error::Corrupt);
        }
        let offset = usize::from(cluster) * if self.layout.is_fat16() { 4 } else { 3 } / 2;
        let start = self.table.first as usize * SECTOR_SIZE;
        if self.table.loaded && (start..start + 2 * SECTOR_SIZE - 1).contains(&offset) {
            return Ok(offset - start);
        }
        self.flush_table()?;
        self.table.loaded = false;
        self.table.first = (offset / SECTOR_SIZE) as u32;
        let sectors = self.table.first..self.layout.sectors_per_fat;
        for (number, sector) in sectors.zip(&mut self.table.window) {
            self.device.read(self.layout.fat_start + number, sector)?;
        }
        self.table.loaded = true;
        Ok(offset % SECTOR_SIZE)
    }
}
