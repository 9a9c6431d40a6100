//! A [`Drive`] as a block device: a cache, retries, and never mixing up two disks.
//!
//! Each command to a floppy drive can cost a revolution. So a read goes on to the end of its track, and the boot
//! sector, the FAT and the root directory stay in the cache from one call to the next. Writes go to the disk at once.
//!
//! Not every drive reports that its disk was changed. So the disk is in doubt after any command fails, and whenever
//! [`Drive::may_have_changed`] says so. What happens next depends on the call:
//!
//! - A call that names a file starts with the boot sector. It empties the cache, and takes whichever disk is there.
//! - Any other command, including a retry, first identifies the disk: it reads again all that is in the cache. If
//!   anything differs, every command fails with [`DeviceError::Changed`] until the next call that names a file.

mod cache;

use core::ops::Range;

use super::drive::{Drive, Status};
use crate::fat::{BlockDevice, DeviceError, Geometry, Sector};
use cache::{Cache, Run};

/// A floppy's first attempt often fails, while its motor comes up to speed.
const MAX_ATTEMPTS: u8 = 4;

/// Whether the disk in the drive is the one that the cache was read from.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Identity {
    /// It is another, or none has been read. This is zero, so that a new `Disk` takes no room in `KERNEL.SYS`.
    Unknown = 0,
    InDoubt,
    Confirmed,
}

pub struct Disk<D> {
    drive: D,
    cache: Cache,
    identity: Identity,
    root_directory: Range<u32>,
}

fn error_of(status: Status) -> DeviceError {
    match status {
        Status::WRITE_PROTECTED => DeviceError::WriteProtected,
        Status::DISK_CHANGED => DeviceError::Changed,
        Status::CONTROLLER_FAILED | Status::NO_MEDIA | Status::TIMED_OUT => DeviceError::NotReady,
        _ => DeviceError::BadSector,
    }
}

impl<D: Drive> Disk<D> {
    pub const fn new(drive: D) -> Self {
        Self { drive, cache: Cache::EMPTY, identity: Identity::Unknown, root_directory: 0..0 }
    }

    pub fn drive(&mut self) -> &mut D {
        &mut self.drive
    }

    /// Fails unless the drive has the disk that the cache was read from.
    pub(super) fn identify(&mut self) -> Result<(), DeviceError> {
        self.note_any_change();
        match self.identity {
            Identity::Confirmed => return Ok(()),
            Identity::Unknown => return Err(DeviceError::Changed),
            Identity::InDoubt => {}
        }
        for run in Run::ALL {
            if let Err(error) = self.compare_with_disk(run) {
                self.forget_disk();
                return Err(error);
            }
        }
        self.identity = Identity::Confirmed;
        Ok(())
    }

    fn compare_with_disk(&mut self, run: Run) -> Result<(), DeviceError> {
        let numbers = self.cache.numbers(run);
        if numbers.is_empty() {
            return Ok(());
        }
        let before = self.cache.fingerprint(run);
        let mut attempts = 1;
        while let Err(status) = self.fill(run, numbers.clone()) {
            if status == Status::DISK_CHANGED || attempts == MAX_ATTEMPTS {
                return Err(error_of(status));
            }
            attempts += 1;
        }
        if self.cache.fingerprint(run) == before { Ok(()) } else { Err(DeviceError::Changed) }
    }

    fn note_any_change(&mut self) {
        if self.drive.may_have_changed() && self.identity == Identity::Confirmed {
            self.identity = Identity::InDoubt;
        }
    }

    fn forget_disk(&mut self) {
        self.cache.clear();
        self.identity = Identity::Unknown;
    }

    /// Prepares for whatever follows a failed command.
    fn recover(&mut self, status: Status) {
        self.drive.reset();
        if status == Status::DISK_CHANGED {
            self.forget_disk();
        } else if self.identity == Identity::Confirmed {
            self.identity = Identity::InDoubt;
        }
    }

    /// Makes one attempt to read sectors into a run.
    fn fill(&mut self, run: Run, numbers: Range<u32>) -> Result<(), Status> {
        self.cache.set_numbers(run, 0..0);
        match self.drive.read(numbers.start, self.cache.buffer(run, numbers.len())) {
            Ok(()) => {}
            Err(Status::CORRECTED) if numbers.len() == 1 => {}
            Err(status) => {
                self.recover(status);
                return Err(status);
            }
        }
        self.cache.set_numbers(run, numbers);
        Ok(())
    }

    /// Returns the sectors from `first` on, up to `limit` of them or to the end of the track.
    fn rest_of_track(&self, first: u32, limit: usize) -> Range<u32> {
        let sectors_per_track = self.drive.sectors_per_track();
        first..first + (sectors_per_track - first % sectors_per_track).min(limit as u32)
    }

    /// Reads a sector into a run, with as many of the following ones as it can.
    ///
    /// The first two attempts are for all of them. The rest are for that sector alone, as the bad one may be another.
    fn load(&mut self, run: Run, number: u32) -> Result<(), DeviceError> {
        let mut attempts = 0;
        loop {
            if run != Run::Start {
                self.identify()?;
            }
            let limit = if attempts < 2 { run.slots().len() } else { 1 };
            let Err(status) = self.fill(run, self.rest_of_track(number, limit)) else { return Ok(()) };
            attempts += 1;
            if attempts > MAX_ATTEMPTS {
                let is_blank =
                    matches!(status, Status::NO_ADDRESS_MARK | Status::SECTOR_NOT_FOUND | Status::UNKNOWN_MEDIA);
                return Err(if run == Run::Start && is_blank { DeviceError::NotFormatted } else { error_of(status) });
            }
        }
    }

    /// Writes sectors that lie on one track.
    fn store(&mut self, numbers: Range<u32>, sectors: &[Sector]) -> Result<(), DeviceError> {
        let mut attempts = 0;
        loop {
            self.identify()?;
            let Err(status) = self.drive.write(numbers.start, sectors) else { break };
            // Any of them may have been written, or damaged.
            self.cache.forget(numbers.clone());
            self.recover(status);
            attempts += 1;
            if status == Status::WRITE_PROTECTED || attempts == MAX_ATTEMPTS {
                return Err(error_of(status));
            }
        }
        for (number, sector) in numbers.zip(sectors) {
            self.cache.update(number, sector);
        }
        Ok(())
    }
}

impl<D: Drive> BlockDevice for Disk<D> {
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError> {
        self.note_any_change();
        if self.identity != Identity::Confirmed {
            self.forget_disk();
            self.load(Run::Start, 0)?;
            self.identity = Identity::Confirmed;
        }
        self.read(0, sector)
    }

    fn set_format(&mut self, geometry: Geometry, root_directory: Range<u32>) {
        self.drive.set_geometry(geometry);
        self.root_directory = root_directory;
    }

    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError> {
        if self.cache.get(number).is_none() {
            let starts_directory =
                self.root_directory.contains(&number) && self.cache.numbers(Run::Directory).is_empty();
            self.load(if starts_directory { Run::Directory } else { Run::Data }, number)?;
        }
        *sector = *self.cache.get(number).expect("the sector has just been read");
        Ok(())
    }

    fn write(&mut self, mut first: u32, mut sectors: &[Sector]) -> Result<(), DeviceError> {
        while !sectors.is_empty() {
            let numbers = self.rest_of_track(first, sectors.len());
            let (on_this_track, rest) = sectors.split_at(numbers.len());
            first = numbers.end;
            sectors = rest;
            self.store(numbers, on_this_track)?;
        }
        Ok(())
    }
}
