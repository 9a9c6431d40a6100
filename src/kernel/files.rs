//! The open files, by handle. There is one drive, with one directory.

use super::disk::Disk;
use super::drive::Drive;
use super::error::Error;
use crate::dos::failure::error;
use crate::fat::{self, DateTime, OpenFile, ShortName, Volume, attribute};

/// DOS keeps the handles below this for devices.
const FIRST_HANDLE: u16 = 5;
const MAX_OPEN_FILES: u16 = 4;

const INVALID_HANDLE: Error = Error::Dos(error::INVALID_HANDLE);

/// The file of each handle, in order.
pub type OpenFiles = [Option<OpenFile>; MAX_OPEN_FILES as usize];

pub struct Files<'a, D> {
    pub volume: &'a mut Volume<Disk<D>>,
    pub open: &'a mut OpenFiles,
}

fn slot(open: &mut OpenFiles, handle: u16) -> Result<&mut Option<OpenFile>, Error> {
    open.get_mut(usize::from(handle.wrapping_sub(FIRST_HANDLE))).ok_or(INVALID_HANDLE)
}

pub fn file(open: &mut OpenFiles, handle: u16) -> Result<&mut OpenFile, Error> {
    slot(open, handle)?.as_mut().ok_or(INVALID_HANDLE)
}

impl<D: Drive> Files<'_, D> {
    /// Returns the file's handle.
    pub fn open(&mut self, name: ShortName, is_writable: bool) -> Result<u16, Error> {
        let index = self.free_slot()?;
        self.open[index] = Some(self.volume.open(name, is_writable)?);
        Ok(FIRST_HANDLE + index as u16)
    }

    /// Returns the file's handle.
    pub fn create(&mut self, name: ShortName, now: DateTime) -> Result<u16, Error> {
        let index = self.free_slot()?;
        self.clean_up_if_unfinished(name)?;
        self.open[index] = Some(self.volume.create(name, attribute::ARCHIVE, now)?);
        Ok(FIRST_HANDLE + index as u16)
    }

    fn free_slot(&self) -> Result<usize, Error> {
        self.open.iter().position(Option::is_none).ok_or(Error::Dos(error::TOO_MANY_FILES))
    }

    pub fn close(&mut self, handle: u16, now: DateTime) -> Result<(), Error> {
        let file = slot(self.open, handle)?.take().ok_or(INVALID_HANDLE)?;
        Ok(self.volume.close(file, now)?)
    }

    /// Closes what a program left open when it ended.
    pub fn close_all(&mut self, now: DateTime) {
        for handle in FIRST_HANDLE..FIRST_HANDLE + MAX_OPEN_FILES {
            // The program is gone, so nobody can be told of a failure.
            let _ = self.close(handle, now);
        }
    }

    /// Returns the number of bytes read.
    pub fn read(&mut self, handle: u16, buffer: &mut [u8]) -> Result<usize, Error> {
        Ok(self.volume.read(file(self.open, handle)?, buffer)?)
    }

    /// Returns the number of bytes written. As in DOS, a full disk is not an error: the number is then too low.
    pub fn write(&mut self, handle: u16, bytes: &[u8]) -> Result<usize, Error> {
        // The volume's own check would pass a copy of the disk that differs only in the contents of its saves.
        self.volume.device().identify().map_err(fat::Error::Device)?;
        let mut count = self.volume.write(file(self.open, handle)?, bytes)?;
        if count < bytes.len() {
            self.free_lost_clusters()?;
            count += self.volume.write(file(self.open, handle)?, &bytes[count..])?;
        }
        Ok(count)
    }

    pub fn delete(&mut self, name: ShortName) -> Result<(), Error> {
        self.clean_up_if_unfinished(name)?;
        Ok(self.volume.delete(name)?)
    }

    pub fn rename(&mut self, from: ShortName, to: ShortName) -> Result<(), Error> {
        Ok(self.volume.rename(from, to)?)
    }

    /// A new file is empty until it is closed. So an empty one suggests that a write was cut short and lost clusters.
    fn clean_up_if_unfinished(&mut self, name: ShortName) -> Result<(), Error> {
        match self.volume.open(name, false) {
            Ok(file) if file.size() == 0 => self.free_lost_clusters(),
            Err(error @ fat::Error::Device(_)) => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn free_lost_clusters(&mut self) -> Result<(), Error> {
        match self.volume.free_lost_clusters(self.open.iter().flatten()) {
            // Damage to some other file is no reason to stop a save.
            Ok(()) | Err(fat::Error::Corrupt) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
