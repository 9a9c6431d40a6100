//! Disk images: formatting the boot floppy, and reaching the files on one.

use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, anyhow, ensure};
use game_night::fat::{
    BlockDevice, BootRecord, DeviceError, DirEntry, SECTOR_SIZE, Sector, ShortName, Volume, attribute,
};
use game_night::machine::DateTime;
use zerocopy::{FromZeros, IntoBytes};

pub const KERNEL: &str = "KERNEL.SYS";
const LABEL: [u8; 11] = *b"GAME NIGHT ";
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
    /// An empty 1.44 MB floppy.
    pub fn formatted() -> Self {
        let record = BootRecord {
            jump: [0xEB, 0x3C, 0x90],
            // Some versions of DOS trust the figures only under a name like this.
            maker: *b"MSWIN4.1",
            bytes_per_sector: (SECTOR_SIZE as u16).into(),
            sectors_per_cluster: 1,
            reserved_sectors: 1.into(),
            fat_count: 2,
            root_entries: 224.into(),
            total_sectors: 2880.into(),
            media: 0xF0,
            sectors_per_fat: 9.into(),
            sectors_per_track: 18.into(),
            heads: 2.into(),
            extended_signature: 0x29,
            serial_number: 0x0386_6A3E.into(),
            label: LABEL,
            file_system: *b"FAT12   ",
            ..BootRecord::new_zeroed()
        };
        let mut image = Self(vec![0; usize::from(record.total_sectors) * SECTOR_SIZE]);
        image.put(0, record.as_bytes());
        image.put(SECTOR_SIZE - 2, &[0x55, 0xAA]);
        for copy in 0..usize::from(record.fat_count) {
            let sector = usize::from(record.reserved_sectors) + copy * usize::from(record.sectors_per_fat);
            image.put(sector * SECTOR_SIZE, &[record.media, 0xFF, 0xFF]);
        }
        let label = DirEntry::new(ShortName(LABEL), attribute::LABEL, DateTime::EPOCH);
        image.put(record.root_start() as usize * SECTOR_SIZE, label.as_bytes());
        image
    }

    /// A floppy that boots this kernel, and holds nothing else.
    pub fn bootable(boot_sector: &[u8], kernel: &[u8]) -> Result<Self> {
        ensure!(boot_sector.len() == SECTOR_SIZE, "the boot sector is {} bytes long", boot_sector.len());
        let mut image = Self::formatted();
        let first_sector = BootRecord::of(&image.0.as_chunks().0[0]).data_start() as u16;
        let code = size_of::<BootRecord>();
        image.put(code, &boot_sector[code..]);
        image.put(KERNEL_PLACE, &first_sector.to_le_bytes());
        image.put(KERNEL_PLACE + 2, &(kernel.len().div_ceil(SECTOR_SIZE) as u16).to_le_bytes());
        // The first file on an empty disk lies in one piece. As a system file, no defragmenter moves it.
        image.add_with(KERNEL, kernel, attribute::HIDDEN | attribute::SYSTEM | attribute::READ_ONLY)?;
        Ok(image)
    }

    fn put(&mut self, offset: usize, bytes: &[u8]) {
        self.0[offset..offset + bytes.len()].copy_from_slice(bytes);
    }

    /// Adds or replaces a file, with a fixed date so that a build can be repeated.
    pub fn add(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.add_with(name, contents, attribute::ARCHIVE)
    }

    fn add_with(&mut self, name: &str, contents: &[u8], attributes: u8) -> Result<()> {
        let short_name = ShortName::parse(name.as_bytes()).with_context(|| format!("{name} is not a DOS name"))?;
        let failed = |error| anyhow!("{name} could not be put on the floppy: {error:?}");
        let mut volume = Volume::new(self);
        let mut file = volume.create(short_name, attributes, DateTime::EPOCH).map_err(failed)?;
        let written = volume.write(&mut file, contents).map_err(failed)?;
        volume.close(file, DateTime::EPOCH).map_err(failed)?;
        ensure!(written == contents.len(), "{name} does not fit on the floppy");
        Ok(())
    }

    /// Every file's path and contents. This goes through the `fatfs` crate,
    /// which knows the directories and long names that a player may have added.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let volume = fatfs::FileSystem::new(Cursor::new(self.0.clone()), fatfs::FsOptions::new())?;
        let (mut files, mut directories) = (Vec::new(), vec![(String::new(), volume.root_dir())]);
        while let Some((prefix, directory)) = directories.pop() {
            ensure!(prefix.len() < 260, "its directories go round in a circle");
            for entry in directory.iter() {
                let entry = entry?;
                let path = format!("{prefix}{}", entry.file_name());
                if entry.is_file() {
                    let mut contents = Vec::new();
                    entry.to_file().read_to_end(&mut contents)?;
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
        found.map(|file| file.1).with_context(|| format!("{name} is not on the floppy"))
    }

    /// Adds a file at any path that [`files`](Self::files) may give.
    pub fn add_path(&mut self, path: &str, contents: &[u8]) -> Result<()> {
        if ShortName::parse(path.as_bytes()).is_some() {
            return self.add(path, contents);
        }
        let volume = fatfs::FileSystem::new(Cursor::new(&mut self.0[..]), fatfs::FsOptions::new())?;
        for (end, _) in path.match_indices('/') {
            volume.root_dir().create_dir(&path[..end])?;
        }
        let written = volume.root_dir().create_file(path).and_then(|mut file| file.write_all(contents));
        written.with_context(|| format!("{path} could not be put on the floppy"))
    }
}
