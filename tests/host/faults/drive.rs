//! A drive that fails on demand, and the kernel's file calls on top of it.

use std::sync::LazyLock;

use game_night::dos::failure;
use game_night::fat::{Geometry, SECTOR_SIZE, Sector, ShortName, Volume};
use game_night::kernel::disk::Disk;
use game_night::kernel::drive::{Drive, Status};
use game_night::kernel::error::Error;
use game_night::kernel::files::{self, Files as KernelFiles, OpenFiles};
use game_night::machine::{Access, DateTime, FileError, Files, Handle};
use xtask::build::floppy::Image;
use xtask::build::media::Medium;

/// The disk that a swap puts in the drive.
pub(super) static OTHER_DISK: LazyLock<Image> = LazyLock::new(|| {
    let mut image = Medium::Floppy1440.formatted();
    image.add("OTHER.DAT", &[7; 40_000]).unwrap();
    image
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    /// The power goes after this many bytes of a sector are written.
    PowerCut(usize),
    /// One command fails.
    Transient(Status),
    /// Every command fails from then on.
    Lasting(Status),
    /// Every command that reaches one sector stops there. The sector itself is still read.
    AtSector(Status),
    /// One command fails, and the drive then works on the other disk.
    Swap(Status),
    /// The disk is changed between two calls on an open file, and no command fails.
    SilentSwap,
}

/// A drive that fails at a chosen step. What counts as a step depends on the fault.
pub(super) struct FaultyDrive {
    pub(super) image: Image,
    /// The disk that is not in the drive, which exists only if the fault is a swap.
    pub(super) other: Image,
    /// The number of steps that succeed first, and the fault.
    pub(super) fault: Option<(usize, Fault)>,
    pub(super) steps: usize,
    /// The reads and writes that it has been asked for.
    pub(super) commands: usize,
    /// Whether it has been idle for long enough to change the disk.
    pub(super) has_paused: bool,
    faulty_sector: Option<u32>,
    sectors_per_track: u32,
}

impl FaultyDrive {
    /// Counts a read or a write of one sector, and fails if it is time to.
    fn step(&mut self, number: u32, written: Option<&Sector>) -> Result<(), Status> {
        let Some((good_steps, fault)) = self.fault else { return Ok(()) };
        let is_step = match fault {
            Fault::SilentSwap => false,
            Fault::PowerCut(_) | Fault::Lasting(Status::WRITE_PROTECTED) => written.is_some(),
            Fault::AtSector(Status::CORRECTED) => written.is_none(),
            _ => true,
        };
        if is_step {
            self.steps += 1;
        }
        if self.steps <= good_steps {
            return Ok(());
        }
        let is_first_failure = is_step && self.steps == good_steps + 1;
        match fault {
            Fault::PowerCut(bytes) => {
                if is_first_failure && let Some(sector) = written {
                    self.image.put(number as usize * SECTOR_SIZE, &sector[..bytes]);
                }
                Err(Status::TIMED_OUT)
            }
            Fault::Lasting(status) if is_step => Err(status),
            Fault::Transient(status) if is_first_failure => Err(status),
            Fault::AtSector(status) if is_step && *self.faulty_sector.get_or_insert(number) == number => Err(status),
            Fault::Swap(status) if is_first_failure => {
                self.swap_disks();
                Err(status)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn swap_disks(&mut self) {
        std::mem::swap(&mut self.image, &mut self.other);
    }

    fn start_command(&mut self, first: u32, count: usize) {
        self.commands += 1;
        assert!(first % self.sectors_per_track + count as u32 <= self.sectors_per_track, "it crosses a track");
    }

    fn sector(&mut self, number: u32) -> Result<&mut Sector, Status> {
        self.image.0.as_chunks_mut().0.get_mut(number as usize).ok_or(Status::SECTOR_NOT_FOUND)
    }
}

impl Drive for FaultyDrive {
    fn read(&mut self, first: u32, sectors: &mut [Sector]) -> Result<(), Status> {
        self.start_command(first, sectors.len());
        for (number, sector) in (first..).zip(sectors) {
            *sector = *self.sector(number)?;
            self.step(number, None)?;
        }
        Ok(())
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), Status> {
        self.start_command(first, sectors.len());
        for (number, sector) in (first..).zip(sectors) {
            self.step(number, Some(sector))?;
            *self.sector(number)? = *sector;
        }
        Ok(())
    }

    fn reset(&mut self) {}

    fn may_have_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_paused)
    }

    fn sectors_per_track(&self) -> u32 {
        self.sectors_per_track
    }

    fn set_geometry(&mut self, geometry: Geometry) {
        self.sectors_per_track = geometry.sectors_per_track.into();
    }
}

/// A disk as a program sees it through the kernel.
pub(super) struct Mounted {
    volume: Volume<Disk<FaultyDrive>>,
    open: OpenFiles,
}

/// Returns what a program makes of the kernel's codes for an error.
fn file_error(error: Error) -> FileError {
    let codes = error.codes();
    match codes.critical {
        Some(code) => failure::of_critical_error(code, || None),
        None => failure::of_error_code(codes.basic, codes.extended, || false),
    }
}

pub(super) fn short_name(name: &str) -> ShortName {
    ShortName::parse(name.as_bytes()).unwrap()
}

impl Mounted {
    pub(super) fn new(image: &Image, fault: Option<(usize, Fault)>) -> Self {
        let is_swap = matches!(fault, Some((_, Fault::Swap(_) | Fault::SilentSwap)));
        let drive = FaultyDrive {
            image: image.clone(),
            other: if is_swap { OTHER_DISK.clone() } else { Image(Vec::new()) },
            fault,
            steps: 0,
            commands: 0,
            has_paused: false,
            faulty_sector: None,
            sectors_per_track: 18,
        };
        Self { volume: Volume::new(Disk::new(drive)), open: OpenFiles::default() }
    }

    pub(super) fn drive(&mut self) -> &mut FaultyDrive {
        self.volume.device().drive()
    }

    fn kernel(&mut self) -> KernelFiles<'_, FaultyDrive> {
        KernelFiles { volume: &mut self.volume, open: &mut self.open }
    }

    /// Returns the kernel for a call on an open file. For a silent swap, this is one step.
    fn kernel_after_step(&mut self) -> KernelFiles<'_, FaultyDrive> {
        let drive = self.drive();
        if let Some((good_steps, Fault::SilentSwap)) = drive.fault {
            drive.steps += 1;
            if drive.steps == good_steps + 1 {
                drive.swap_disks();
                drive.has_paused = true;
            }
        }
        self.kernel()
    }
}

impl Files for Mounted {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let handle = match access {
            Access::Create => self.kernel().create(short_name(name), DateTime::EPOCH),
            _ => self.kernel().open(short_name(name), access == Access::Update),
        };
        handle.map(Handle).map_err(file_error)
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        self.kernel_after_step().read(file.0, buffer).map_err(file_error)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        let count = self.kernel_after_step().write(file.0, bytes).map_err(file_error)?;
        if count == bytes.len() { Ok(()) } else { Err(FileError::DiskFull) }
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        files::file(self.kernel_after_step().open, file.0).map_err(file_error)?.seek(offset);
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        self.kernel_after_step().close(file.0, DateTime::EPOCH).map_err(file_error)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        self.kernel().rename(short_name(from), short_name(to)).map_err(file_error)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.kernel().delete(short_name(name)).map_err(file_error)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let pattern = ShortName::pattern(format!("*.{extension}").as_bytes()).unwrap();
        let mut from = 0;
        while let Some((entry, next)) = self.volume.search(pattern, from).map_err(|error| file_error(error.into()))? {
            found(&entry.name().to_string());
            from = next;
        }
        Ok(())
    }
}
