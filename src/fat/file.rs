//! Reading and writing an open file.

use super::layout::Cluster;
use super::{BlockDevice, DeviceError, DirEntry, Error, SECTOR_SIZE, Sector, Volume, attribute};
use crate::machine::DateTime;

pub struct OpenFile {
    entry: DirEntry,
    /// As it is on the disk until the file is closed.
    stored_entry: DirEntry,
    entry_index: u16,
    writable: bool,
    written: bool,
    position: u32,
    /// The cluster last used and its place in the chain, so that going on from
    /// there needs no walk from the start.
    bookmark: Option<(u32, Cluster)>,
}

impl OpenFile {
    pub(super) fn new(entry: DirEntry, entry_index: u16, writable: bool) -> Self {
        Self { entry, stored_entry: entry, entry_index, writable, written: false, position: 0, bookmark: None }
    }

    pub fn size(&self) -> u32 {
        self.entry.size.get()
    }

    pub fn position(&self) -> u32 {
        self.position
    }

    /// Goes no further than the end, so a file never has a hole.
    pub fn seek(&mut self, position: u32) {
        self.position = position.min(self.size());
    }

    fn offset_in_sector(&self) -> usize {
        self.position as usize % SECTOR_SIZE
    }
}

impl<D: BlockDevice> Volume<D> {
    /// Fills the buffer, unless the file ends first.
    pub fn read(&mut self, file: &mut OpenFile, buffer: &mut [u8]) -> Result<usize, Error> {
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

    /// Writes less than it was given only when the disk is full.
    pub fn write(&mut self, file: &mut OpenFile, bytes: &[u8]) -> Result<usize, Error> {
        if !file.writable {
            return Err(Error::Denied);
        }
        self.require_same_disk(file.entry_index, &file.stored_entry)?;
        let written = self.write_data(file, bytes);
        // Even after a failure, so that the table covers all that the entry will claim.
        let flushed = if written == Err(DeviceError::Changed.into()) { written.map(drop) } else { self.flush_table() };
        // If it does not, the entry must stay as it is.
        file.written &= flushed.is_ok();
        let count = written?;
        flushed.map(|()| count)
    }

    /// Makes what was written part of the directory.
    pub fn close(&mut self, mut file: OpenFile, now: DateTime) -> Result<(), Error> {
        if !file.written {
            return Ok(());
        }
        self.require_same_disk(file.entry_index, &file.stored_entry)?;
        file.entry.stamp(now);
        file.entry.attributes |= attribute::ARCHIVE;
        self.store_entry(file.entry_index, file.entry)
    }

    /// A chain that loops never ends, and is refused before any of it is used.
    pub(super) fn require_chain(&mut self, entry: &DirEntry) -> Result<(), Error> {
        let mut cluster = Some(entry.first_cluster.get()).filter(|&first| first != 0);
        for _ in self.layout.clusters() {
            let Some(current) = cluster else { return Ok(()) };
            cluster = self.next_cluster(current)?;
        }
        cluster.map_or(Ok(()), |_| Err(Error::Corrupt))
    }

    fn write_data(&mut self, file: &mut OpenFile, bytes: &[u8]) -> Result<usize, Error> {
        let mut done = 0;
        while done < bytes.len() {
            let Some(number) = self.sector_at(file, file.position)? else { break };
            let rest = &bytes[done..];
            let count = match rest.as_chunks().0 {
                whole @ [_, ..] if file.offset_in_sector() == 0 => self.write_run(file, number, whole)?,
                _ => self.write_part(file, number, rest)?,
            };
            done += count;
            file.position += count as u32;
            file.entry.size = file.size().max(file.position).into();
            file.written = true;
        }
        Ok(done)
    }

    /// Writes as many sectors as lie together on the disk, since on a floppy
    /// each separate write can cost a whole revolution.
    fn write_run(&mut self, file: &mut OpenFile, first: u32, sectors: &[Sector]) -> Result<usize, Error> {
        let start = file.bookmark;
        let mut count = 1;
        while count < sectors.len()
            && self.sector_at(file, file.position + (count * SECTOR_SIZE) as u32)? == Some(first + count as u32)
        {
            count += 1;
        }
        file.bookmark = start;
        self.device.write(first, &sectors[..count])?;
        Ok(count * SECTOR_SIZE)
    }

    fn write_part(&mut self, file: &OpenFile, number: u32, bytes: &[u8]) -> Result<usize, Error> {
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

    /// The sector that holds a place in a file. Past the file's end the chain
    /// grows to reach it, and `None` means that the disk is full.
    fn sector_at(&mut self, file: &mut OpenFile, position: u32) -> Result<Option<u32>, Error> {
        let cluster_size = self.layout.cluster_size();
        let wanted = position / cluster_size;
        let clusters_in_use = file.size().div_ceil(cluster_size);
        if clusters_in_use as usize > self.layout.clusters().len() {
            return Err(Error::Corrupt);
        }
        let (mut place, mut cluster) = match (file.bookmark, file.entry.first_cluster.get()) {
            (Some(bookmark), _) if bookmark.0 <= wanted => bookmark,
            (_, 0) if clusters_in_use == 0 => {
                let Some(first) = self.allocate(None)? else { return Ok(None) };
                file.entry.first_cluster = first.into();
                (0, first)
            }
            (_, first) if self.layout.clusters().contains(&first) => (0, first),
            _ => return Err(Error::Corrupt),
        };
        while place < wanted {
            place += 1;
            cluster = match self.next_cluster(cluster)? {
                Some(next) => next,
                None if place < clusters_in_use => return Err(Error::Corrupt),
                None => match self.allocate(Some(cluster))? {
                    Some(added) => added,
                    None => return Ok(None),
                },
            };
        }
        file.bookmark = Some((place, cluster));
        Ok(Some(self.layout.first_sector_of(cluster) + position % cluster_size / SECTOR_SIZE as u32))
    }
}
