//! Reading and writing an open file.

use super::Volume;
use super::device::{BlockDevice, DeviceError, SECTOR_SIZE, Sector};
use super::entry::{DirEntry, attribute};
use super::error::Error;
use super::layout::Cluster;
use crate::machine::DateTime;

/// An open file, for use with the [`Volume`] that opened it.
///
/// After writing, pass it to [`Volume::close`], or the file keeps its old size. While it is open, do not delete, rename
/// or replace the file, or write to it through another `OpenFile`.
#[derive(Debug)]
pub struct OpenFile {
    pub(super) entry: DirEntry,
    pub(super) stored: StoredEntry,
    /// The table's count of losses when the file was opened.
    table_losses: u32,
    is_writable: bool,
    /// Whether closing must store the entry.
    is_modified: bool,
    position: u32,
    /// The cluster that was used last, so that going on from there does not walk the whole chain.
    last_used: Option<ChainPosition>,
}

/// A file's directory entry, as it is on the disk until the file is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StoredEntry {
    pub(super) entry: DirEntry,
    pub(super) index: u16,
}

/// One cluster of a file.
#[derive(Clone, Copy, Debug)]
struct ChainPosition {
    /// How many of the file's clusters come before it.
    index: u32,
    cluster: Cluster,
}

impl OpenFile {
    pub(super) fn new(entry: DirEntry, index: u16, is_writable: bool, table_losses: u32) -> Self {
        let stored = StoredEntry { entry, index };
        Self { entry, stored, table_losses, is_writable, is_modified: false, position: 0, last_used: None }
    }

    /// Returns the size in bytes, including what has been written since it was opened.
    pub fn size(&self) -> u32 {
        self.entry.size()
    }

    /// Returns the offset of the next read or write.
    pub fn position(&self) -> u32 {
        self.position
    }

    /// Sets the offset of the next read or write. It goes no further than the end, so a file never has a hole.
    pub fn seek(&mut self, position: u32) {
        self.position = position.min(self.size());
    }

    fn offset_in_sector(&self) -> usize {
        self.position as usize % SECTOR_SIZE
    }
}

impl<D: BlockDevice> Volume<D> {
    /// Fills `buffer`, unless the file ends first. Returns the number of bytes read.
    pub fn read(&mut self, file: &mut OpenFile, buffer: &mut [u8]) -> Result<usize, Error> {
        self.finish_write()?;
        let wanted = buffer.len().min((file.size() - file.position) as usize);
        let mut done = 0;
        while done < wanted {
            let number = self.sector_at(file, file.position)?.ok_or(Error::Corrupt)?;
            self.device.read(number, &mut self.sector)?;
            let rest = &self.sector[file.offset_in_sector()..];
            let count = rest.len().min(wanted - done);
            buffer[done..done + count].copy_from_slice(&rest[..count]);
            done += count;
            file.position += count as u32;
        }
        Ok(done)
    }

    /// Writes `bytes`, and returns how many were written. That is fewer than all only when the disk is full.
    pub fn write(&mut self, file: &mut OpenFile, bytes: &[u8]) -> Result<usize, Error> {
        if !file.is_writable {
            return Err(Error::Denied);
        }
        self.check_writable(file)?;
        let written = self.write_data(file, bytes);
        if written == Err(Error::Device(DeviceError::Changed)) {
            self.table.discard();
        }
        // On a floppy, each update of the FATs costs two seeks and a revolution or two. So it waits for the close.
        self.table.set_writer(file.stored);
        written
    }

    /// Closes a file. If it was written, this stores its clusters in the FATs and its size in the directory,
    /// with `now` as its time.
    ///
    /// A file that has kept its size since earlier that day keeps its time too, which saves a write.
    pub fn close(&mut self, mut file: OpenFile, now: DateTime) -> Result<(), Error> {
        if !file.is_modified {
            return Ok(());
        }
        file.entry.set_modified(now);
        file.entry.attributes |= attribute::ARCHIVE;
        self.check_writable(&file)?;
        self.flush_table()?;
        if file.entry.differs_only_in_time_of_day(&file.stored.entry) {
            return Ok(());
        }
        self.store_entry(file.stored.index, file.entry)
    }

    /// Fails if this is another disk, or if the table may lack clusters that the file was given.
    fn check_writable(&mut self, file: &OpenFile) -> Result<(), Error> {
        self.check_same_disk(file)?;
        if file.table_losses == self.table.losses { Ok(()) } else { Err(Error::Corrupt) }
    }

    fn write_data(&mut self, file: &mut OpenFile, bytes: &[u8]) -> Result<usize, Error> {
        let mut done = 0;
        while done < bytes.len() {
            let Some(number) = self.sector_at(file, file.position)? else { break };
            let rest = &bytes[done..];
            let (whole_sectors, _) = rest.as_chunks();
            let count = if file.offset_in_sector() == 0 && !whole_sectors.is_empty() {
                self.write_run(file, number, whole_sectors)?
            } else {
                self.write_partial_sector(file, number, rest)?
            };
            done += count;
            file.position += count as u32;
            file.entry.size = file.size().max(file.position).into();
            file.is_modified = true;
        }
        Ok(done)
    }

    /// Writes as many sectors as are consecutive on the disk, and returns the number of bytes. On a floppy, each
    /// separate write can cost a whole revolution.
    fn write_run(&mut self, file: &mut OpenFile, first: u32, sectors: &[Sector]) -> Result<usize, Error> {
        let start = file.last_used;
        let mut count = 1;
        while count < sectors.len()
            && self.sector_at(file, file.position + (count * SECTOR_SIZE) as u32)? == Some(first + count as u32)
        {
            count += 1;
        }
        file.last_used = start;
        self.device.write(first, &sectors[..count])?;
        Ok(count * SECTOR_SIZE)
    }

    /// Writes as many bytes as fit in the rest of one sector, and returns how many.
    fn write_partial_sector(&mut self, file: &OpenFile, number: u32, bytes: &[u8]) -> Result<usize, Error> {
        let offset = file.offset_in_sector();
        if offset == 0 && file.position == file.size() {
            self.sector.fill(0);
        } else {
            self.device.read(number, &mut self.sector)?;
        }
        let count = bytes.len().min(SECTOR_SIZE - offset);
        self.sector[offset..offset + count].copy_from_slice(&bytes[..count]);
        self.write_sector(number)?;
        Ok(count)
    }

    /// Returns the sector that holds a position in a file. Past the file's end, it allocates clusters to reach that
    /// position, and returns `None` if the disk is full.
    fn sector_at(&mut self, file: &mut OpenFile, position: u32) -> Result<Option<u32>, Error> {
        let cluster_size = self.layout.cluster_size();
        let wanted_index = position / cluster_size;
        let clusters_in_use = file.size().div_ceil(cluster_size);
        if clusters_in_use as usize > self.layout.clusters().len() {
            return Err(Error::Corrupt);
        }
        let first = file.entry.first_cluster.get();
        let mut current = match file.last_used {
            Some(last_used) if last_used.index <= wanted_index => last_used,
            _ if first == 0 && clusters_in_use == 0 => {
                let Some(cluster) = self.allocate(None)? else { return Ok(None) };
                file.entry.first_cluster = cluster.into();
                ChainPosition { index: 0, cluster }
            }
            _ if self.layout.clusters().contains(&first) => ChainPosition { index: 0, cluster: first },
            _ => return Err(Error::Corrupt),
        };
        while current.index < wanted_index {
            current.index += 1;
            current.cluster = match self.next_cluster(current.cluster)? {
                Some(next) => next,
                None if current.index < clusters_in_use => return Err(Error::Corrupt),
                None => match self.allocate(Some(current.cluster))? {
                    Some(added) => added,
                    None => return Ok(None),
                },
            };
        }
        file.last_used = Some(current);
        Ok(Some(self.layout.first_sector_of(current.cluster) + position % cluster_size / SECTOR_SIZE as u32))
    }
}
