//! Disk images: making one bootable, and reaching the files on one.

use std::fs::{self, File};
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use game_night::fat::{
    BlockDevice, BootRecord, DeviceError, Partition, SECTOR_SIZE, Sector, ShortName, Volume, attribute,
};
use game_night::machine::DateTime;

use super::link::BootCode;
use super::media::Medium;

pub const KERNEL: &str = "KERNEL.SYS";
/// Where boot_sector.s keeps the kernel's first sector and its length.
const KERNEL_PLACE: usize = 506;

/// A disk in memory.
#[derive(Clone)]
pub struct Image(pub Vec<u8>);

impl BlockDevice for &mut Image {
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError> {
        self.read(0, sector)
    }

    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError> {
        *sector = *self.0.as_chunks().0.get(number as usize).ok_or(DeviceError::BadSector)?;
        Ok(())
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DeviceError> {
        let range = first as usize..first as usize + sectors.len();
        self.0.as_chunks_mut().0.get_mut(range).ok_or(DeviceError::BadSector)?.copy_from_slice(sectors);
        Ok(())
    }
}

impl Image {
    /// A disk that boots this kernel, and holds nothing else.
    pub fn bootable(medium: Medium, boot_code: &BootCode, kernel: &[u8]) -> Result<Self> {
        ensure!(
            boot_code.boot_sector.len() == SECTOR_SIZE,
            "the boot sector is {} bytes long",
            boot_code.boot_sector.len()
        );
        let mut image = medium.formatted();
        let (start, code) = (image.volume_start(), size_of::<BootRecord>());
        let first_sector =
            (start / SECTOR_SIZE) as u16 + BootRecord::of(&image.volume().as_chunks().0[0]).data_start() as u16;
        image.put(0, &boot_code.master_boot[..if start > 0 { boot_code.master_boot.len() } else { 0 }]);
        image.put(start + code, &boot_code.boot_sector[code..]);
        image.put(start + KERNEL_PLACE, &first_sector.to_le_bytes());
        image.put(start + KERNEL_PLACE + 2, &(kernel.len().div_ceil(SECTOR_SIZE) as u16).to_le_bytes());
        // The first file on an empty disk lies in one piece. As a system file, no defragmenter moves it.
        image.add_with(KERNEL, kernel, attribute::HIDDEN | attribute::SYSTEM | attribute::READ_ONLY)?;
        Ok(image)
    }

    /// In bytes. A floppy has no partition table.
    fn volume_start(&self) -> usize {
        let first =
            self.0.first_chunk().filter(|sector| usize::from(BootRecord::of(sector).bytes_per_sector) != SECTOR_SIZE);
        first.and_then(Partition::first_fat).map_or(0, |start| start as usize * SECTOR_SIZE).min(self.0.len())
    }

    /// Replaces a file whole or not at all.
    pub fn store(&self, path: &Path) -> Result<()> {
        let path = path.canonicalize().unwrap_or(path.into());
        let temporary = path.with_extension("img.new");
        let mut file = File::create(&temporary).with_context(|| format!("{temporary:?} cannot be written"))?;
        file.write_all(&self.0)?;
        file.sync_all()?;
        Ok(fs::rename(temporary, path)?)
    }

    pub fn volume(&self) -> &[u8] {
        &self.0[self.volume_start()..]
    }

    pub fn put(&mut self, offset: usize, bytes: &[u8]) {
        self.0[offset..offset + bytes.len()].copy_from_slice(bytes);
    }

    /// Adds or replaces a file, with a fixed date so that a build can be repeated.
    pub fn add(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.add_with(name, contents, attribute::ARCHIVE)
    }

    fn add_with(&mut self, name: &str, contents: &[u8], attributes: u8) -> Result<()> {
        let short_name = ShortName::parse(name.as_bytes()).with_context(|| format!("{name} is not a DOS name"))?;
        let failed = |error| anyhow!("{name} could not be put on the disk: {error:?}");
        let mut volume = Volume::new(self);
        let mut file = volume.create(short_name, attributes, DateTime::EPOCH).map_err(failed)?;
        let written = volume.write(&mut file, contents).map_err(failed)?;
        volume.close(file, DateTime::EPOCH).map_err(failed)?;
        ensure!(written == contents.len(), "{name} does not fit on the disk");
        Ok(())
    }

    /// Every file's path and contents. This goes through the `fatfs` crate,
    /// which knows the directories and long names that a player may have added.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let volume = fatfs::FileSystem::new(Cursor::new(self.volume().to_vec()), fatfs::FsOptions::new())?;
        let (mut files, mut directories) = (Vec::new(), vec![(String::new(), volume.root_dir())]);
        while let Some((prefix, directory)) = directories.pop() {
            ensure!(prefix.len() < 260, "its directories go round in a circle");
            for entry in directory.iter() {
                let entry = entry?;
                let path = format!("{prefix}{}", entry.file_name());
                if entry.is_file() {
                    let mut contents = Vec::new();
                    entry.to_file().take(self.0.len() as u64).read_to_end(&mut contents)?;
                    files.push((path, contents));
                } else if !entry.short_file_name().starts_with('.') {
                    directories.push((path + "/", entry.to_dir()));
                }
            }
        }
        Ok(files)
    }

    pub fn file(&self, name: &str) -> Result<Vec<u8>> {
        let found = self.files()?.into_iter().find(|file| file.0.eq_ignore_ascii_case(name));
        found.map(|file| file.1).with_context(|| format!("{name} is not on the disk"))
    }

    /// Adds a file at any path that [`files`](Self::files) may give.
    pub fn add_path(&mut self, path: &str, contents: &[u8]) -> Result<()> {
        if ShortName::parse(path.as_bytes()).is_some() {
            return self.add(path, contents);
        }
        let start = self.volume_start();
        let volume = fatfs::FileSystem::new(Cursor::new(&mut self.0[start..]), fatfs::FsOptions::new())?;
        for (end, _) in path.match_indices('/') {
            volume.root_dir().create_dir(&path[..end])?;
        }
        let written = volume
            .root_dir()
            .create_file(path)
            .and_then(|mut file| file.truncate().and_then(|()| file.write_all(contents)));
        written.with_context(|| format!("{path} could not be put on the disk"))
    }
}
