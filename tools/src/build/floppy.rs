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
/// The attributes of a file that no defragmenter moves.
pub(super) const SYSTEM_FILE: u8 = attribute::HIDDEN | attribute::SYSTEM | attribute::READ_ONLY;
/// Where boot_sector.s has the kernel's first sector, size and checksum, as three words.
const KERNEL_DESCRIPTION_AT: usize = 504;
/// The longest path that Windows makes.
const MAX_PATH_LENGTH: usize = 260;

pub(super) fn short_name(name: &str) -> Result<ShortName> {
    ShortName::parse(name.as_bytes()).with_context(|| format!("{name} is not a DOS name"))
}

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
    /// Returns a disk that boots this kernel, and holds nothing else.
    pub fn bootable(medium: Medium, boot_code: &BootCode, kernel: &[u8]) -> Result<Self> {
        let boot_sector = &boot_code.boot_sector;
        ensure!(boot_sector.len() == SECTOR_SIZE, "the boot sector is {} bytes long", boot_sector.len());
        let mut image = medium.formatted();
        let volume_start = image.volume_start();
        if volume_start > 0 {
            image.put(0, &boot_code.master_boot);
        }
        let code_start = size_of::<BootRecord>();
        image.put(volume_start + code_start, &boot_sector[code_start..]);

        // The first file on an empty disk is contiguous.
        image.add_with(KERNEL, kernel, SYSTEM_FILE)?;
        let record = BootRecord::of(image.volume().first_chunk().context("the disk has no boot sector")?);
        let mut loaded = kernel.to_vec();
        loaded.resize(kernel.len().next_multiple_of(SECTOR_SIZE), 0);
        let words = loaded.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
        let checksum = words.rfold(0, |sum: u16, word| sum.rotate_left(1).wrapping_add(word));
        let description = [u16::try_from(record.data_start())?, u16::try_from(loaded.len())?, checksum];
        image.put(volume_start + KERNEL_DESCRIPTION_AT, description.map(u16::to_le_bytes).as_flattened());
        Ok(image)
    }

    /// Returns the offset of the FAT volume, in bytes.
    fn volume_start(&self) -> usize {
        let Some(first_sector) = self.0.first_chunk() else { return 0 };
        let has_no_partition_table = usize::from(BootRecord::of(first_sector).bytes_per_sector) == SECTOR_SIZE;
        if has_no_partition_table {
            return 0;
        }
        let start = Partition::first_fat(first_sector).unwrap_or(0) as usize * SECTOR_SIZE;
        start.min(self.0.len())
    }

    /// Writes the image to a file, replacing it whole or not at all.
    pub fn store(&self, path: &Path) -> Result<()> {
        let path = path.canonicalize().unwrap_or(path.into());
        let temporary = path.with_extension("img.new");
        let mut file = File::create(&temporary).with_context(|| format!("{temporary:?} cannot be written"))?;
        file.write_all(&self.0)?;
        file.sync_all()?;
        Ok(fs::rename(temporary, path)?)
    }

    /// Returns the FAT volume, without any partition table before it.
    pub fn volume(&self) -> &[u8] {
        &self.0[self.volume_start()..]
    }

    /// Overwrites bytes of the disk.
    pub fn put(&mut self, offset: usize, bytes: &[u8]) {
        self.0[offset..offset + bytes.len()].copy_from_slice(bytes);
    }

    /// Adds or replaces a file, with a fixed date so that a build can be repeated.
    pub fn add(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.add_with(name, contents, attribute::ARCHIVE)
    }

    fn add_with(&mut self, name: &str, contents: &[u8], attributes: u8) -> Result<()> {
        let failed = |error| anyhow!("{name} could not be put on the disk: {error:?}");
        let mut volume = Volume::new(self);
        let mut file = volume.create(short_name(name)?, attributes, DateTime::EPOCH).map_err(failed)?;
        let written = volume.write(&mut file, contents).map_err(failed)?;
        volume.close(file, DateTime::EPOCH).map_err(failed)?;
        ensure!(written == contents.len(), "{name} does not fit on the disk");
        Ok(())
    }

    /// Returns every file's path and contents. This goes through the `fatfs` crate,
    /// which knows the directories and long names that a player may have added.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let volume = fatfs::FileSystem::new(Cursor::new(self.volume().to_vec()), fatfs::FsOptions::new())?;
        let mut files = Vec::new();
        let mut directories = vec![(String::new(), volume.root_dir())];
        while let Some((prefix, directory)) = directories.pop() {
            ensure!(prefix.len() < MAX_PATH_LENGTH, "its directories form a loop");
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

    /// Returns the contents of one file.
    pub fn file(&self, name: &str) -> Result<Vec<u8>> {
        let found = self.files()?.into_iter().find(|(path, _)| path.eq_ignore_ascii_case(name));
        found.map(|(_, contents)| contents).with_context(|| format!("{name} is not on the disk"))
    }
}
