//! Freeing the clusters that a power cut left in no file.

use core::ops::Range;

use heapless::Vec;

use super::Volume;
use super::device::BlockDevice;
use super::entry::{DirEntry, ENTRIES_PER_SECTOR, attribute};
use super::error::Error;
use super::file::OpenFile;
use super::layout::Cluster;

/// The clusters that one pass over the directories checks. A floppy needs only one pass.
const CLUSTERS_PER_PASS: usize = 4096;
const MAX_WAITING_DIRECTORIES: usize = 64;

/// The state of one pass.
struct Scan {
    first_cluster: Cluster,
    /// A bit for each cluster from `first_cluster` on, set if some file has it.
    in_use: [u8; CLUSTERS_PER_PASS / 8],
    /// The first clusters of the subdirectories that have been found and not yet read.
    waiting: Vec<Cluster, MAX_WAITING_DIRECTORIES>,
}

impl Scan {
    /// Returns a cluster's byte and bit, if it is in this pass.
    fn bit(&mut self, cluster: Cluster) -> Option<(&mut u8, u8)> {
        let index = usize::from(cluster.checked_sub(self.first_cluster)?);
        Some((self.in_use.get_mut(index / 8)?, 1 << (index % 8)))
    }
}

#[derive(PartialEq, Eq)]
enum Listing {
    Continues,
    Ended,
}

impl<D: BlockDevice> Volume<D> {
    /// Frees the clusters that are marked as used but are in no file. `open_files` must have every open file.
    ///
    /// It reads every directory. If a file is damaged, or more than 64 subdirectories are waiting to be read at once,
    /// it fails with [`Error::Corrupt`] and frees nothing.
    #[inline(never)] // Holds a `Scan`.
    pub fn free_lost_clusters<'a>(
        &mut self,
        open_files: impl Iterator<Item = &'a OpenFile> + Clone,
    ) -> Result<(), Error> {
        for file in open_files.clone() {
            self.check_same_disk(file)?;
        }
        self.mount()?;
        let all = self.layout.clusters();
        for first_cluster in all.clone().step_by(CLUSTERS_PER_PASS) {
            let mut scan = Scan { first_cluster, in_use: [0; _], waiting: Vec::new() };
            for file in open_files.clone() {
                self.mark_chain(&file.entry, &mut scan)?;
            }
            self.mark_all_files(&mut scan)?;
            for cluster in first_cluster..all.end {
                let Some((byte, bit)) = scan.bit(cluster) else { break };
                if *byte & bit == 0 {
                    self.free_unless_bad(cluster)?;
                }
            }
        }
        self.flush_table()
    }

    fn mark_all_files(&mut self, scan: &mut Scan) -> Result<(), Error> {
        self.mark_listed_files(self.layout.root_directory(), scan)?;
        // Directories that have more clusters than the disk must form a loop.
        let mut allowance = self.layout.clusters();
        while let Some(cluster) = scan.waiting.pop() {
            allowance.next().ok_or(Error::Corrupt)?;
            let first = self.layout.first_sector_of(cluster);
            if self.mark_listed_files(first..first + self.layout.sectors_per_cluster, scan)? == Listing::Continues
                && let Some(next) = self.next_cluster(cluster)?
            {
                scan.waiting.push(next).map_err(|_| Error::Corrupt)?;
            }
        }
        Ok(())
    }

    /// Marks the clusters of everything that these sectors of a directory list.
    fn mark_listed_files(&mut self, sectors: Range<u32>, scan: &mut Scan) -> Result<Listing, Error> {
        for number in sectors {
            self.device.read(number, &mut self.sector)?;
            for index in 0..ENTRIES_PER_SECTOR {
                let entry = *self.entry_in_buffer(index);
                if entry.is_end() {
                    return Ok(Listing::Ended);
                }
                let is_self_or_parent = entry.name[0] == b'.';
                if entry.is_deleted() || entry.attributes == attribute::LONG_NAME || is_self_or_parent {
                    continue;
                }
                self.mark_chain(&entry, scan)?;
                if entry.has_any(attribute::DIRECTORY) && entry.first_cluster != 0 {
                    scan.waiting.push(entry.first_cluster.get()).map_err(|_| Error::Corrupt)?;
                }
            }
        }
        Ok(Listing::Continues)
    }

    fn mark_chain(&mut self, entry: &DirEntry, scan: &mut Scan) -> Result<(), Error> {
        let length = self.walk_chain(entry.first_cluster.get(), |cluster| {
            if let Some((byte, bit)) = scan.bit(cluster) {
                *byte |= bit;
            }
        })?;
        // The rest of a file that was cut short is among the lost clusters, where a repair tool can find it.
        if length < entry.size().div_ceil(self.layout.cluster_size()) { Err(Error::Corrupt) } else { Ok(()) }
    }
}
