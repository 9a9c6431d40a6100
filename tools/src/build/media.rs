//! The kinds of disk that Game Night comes on, and formatting them.

use game_night::fat::{BootRecord, DirEntry, Partition, SECTOR_SIZE, ShortName, attribute};
use game_night::machine::DateTime;
use zerocopy::{FromZeros, IntoBytes};

use super::floppy::Image;

/// DOS 3.3 and 4 ignore a hard disk's boot record unless its maker is a DOS that they know. They then guess another
/// layout, and destroy the disk when they write to it.
const OEM_NAME: [u8; 8] = *b"IBM  3.3";
const LABEL: [u8; 11] = *b"GAME NIGHT ";
/// Each medium adds its own number, so that DOS can tell them apart.
const FIRST_SERIAL_NUMBER: u32 = 0x0386_6A3E;
/// The last two bytes of a boot sector.
const BOOT_SIGNATURE: [u8; 2] = [0x55, 0xAA];

// The hard disk fits the smallest CF cards, of 16 MB. Its first track holds only the partition table.
const HARD_DISK_CYLINDERS: u8 = 30;
const HARD_DISK_HEADS: u8 = 16;
const HARD_DISK_SECTORS_PER_TRACK: u8 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Floppy1440,
    Floppy1200,
    Floppy720,
    /// Also for a CF card or a USB stick.
    HardDisk,
}

/// The parts of the boot record that differ between media.
struct Parameters {
    total_sectors: u16,
    sectors_per_cluster: u8,
    root_entries: u16,
    /// The byte by which old versions of DOS recognize the format.
    media_descriptor: u8,
    sectors_per_fat: u16,
    sectors_per_track: u16,
    heads: u16,
}

impl Medium {
    pub const ALL: [Self; 4] = [Self::Floppy1440, Self::Floppy1200, Self::Floppy720, Self::HardDisk];

    pub fn file_name(self) -> String {
        let suffix = match self {
            Self::Floppy1440 => "1440",
            Self::Floppy1200 => "1200",
            Self::Floppy720 => "720",
            Self::HardDisk => "hdd",
        };
        format!("game-night-{suffix}.img")
    }

    fn parameters(self) -> Parameters {
        match self {
            Self::Floppy1440 => Parameters {
                total_sectors: 2880,
                sectors_per_cluster: 1,
                root_entries: 224,
                media_descriptor: 0xF0,
                sectors_per_fat: 9,
                sectors_per_track: 18,
                heads: 2,
            },
            Self::Floppy1200 => Parameters {
                total_sectors: 2400,
                sectors_per_cluster: 1,
                root_entries: 224,
                media_descriptor: 0xF9,
                sectors_per_fat: 7,
                sectors_per_track: 15,
                heads: 2,
            },
            Self::Floppy720 => Parameters {
                total_sectors: 1440,
                sectors_per_cluster: 2,
                root_entries: 112,
                media_descriptor: 0xF9,
                sectors_per_fat: 3,
                sectors_per_track: 9,
                heads: 2,
            },
            Self::HardDisk => {
                let tracks = u16::from(HARD_DISK_CYLINDERS) * u16::from(HARD_DISK_HEADS) - 1;
                Parameters {
                    total_sectors: tracks * u16::from(HARD_DISK_SECTORS_PER_TRACK),
                    sectors_per_cluster: 4,
                    root_entries: 512,
                    media_descriptor: 0xF8,
                    sectors_per_fat: 30,
                    sectors_per_track: HARD_DISK_SECTORS_PER_TRACK.into(),
                    heads: HARD_DISK_HEADS.into(),
                }
            }
        }
    }

    fn boot_record(self) -> BootRecord {
        /// A short jump over the record, and a `nop`.
        const JUMP_TO_CODE: [u8; 3] = [0xEB, 0x3C, 0x90];
        /// Means that the serial number, label and file system are present.
        const EXTENDED_SIGNATURE: u8 = 0x29;
        const FIRST_HARD_DISK: u8 = 0x80;

        let parameters = self.parameters();
        let mut record = BootRecord {
            jump: JUMP_TO_CODE,
            maker: OEM_NAME,
            bytes_per_sector: (SECTOR_SIZE as u16).into(),
            sectors_per_cluster: parameters.sectors_per_cluster,
            reserved_sectors: 1.into(),
            fat_count: 2,
            root_entries: parameters.root_entries.into(),
            total_sectors: parameters.total_sectors.into(),
            media: parameters.media_descriptor,
            sectors_per_fat: parameters.sectors_per_fat.into(),
            sectors_per_track: parameters.sectors_per_track.into(),
            heads: parameters.heads.into(),
            extended_signature: EXTENDED_SIGNATURE,
            serial_number: (FIRST_SERIAL_NUMBER + self as u32).into(),
            label: LABEL,
            file_system: *b"FAT12   ",
            ..BootRecord::new_zeroed()
        };
        if self == Self::HardDisk {
            record.hidden_sectors = u32::from(HARD_DISK_SECTORS_PER_TRACK).into();
            record.drive = FIRST_HARD_DISK;
            record.file_system = *b"FAT16   ";
        }
        record
    }

    /// Returns an empty disk.
    pub fn formatted(self) -> Image {
        let record = self.boot_record();
        let volume_start = record.hidden_sectors.get() as usize * SECTOR_SIZE;
        let offset_of_sector = |number: usize| volume_start + number * SECTOR_SIZE;
        let mut image = Image(vec![0; offset_of_sector(record.total_sectors.into())]);
        image.put(volume_start, record.as_bytes());
        image.put(offset_of_sector(1) - BOOT_SIGNATURE.len(), &BOOT_SIGNATURE);

        // The first two entries of a FAT are reserved. They take three bytes in FAT12, and four in FAT16.
        let mut reserved_entries = vec![record.media, 0xFF, 0xFF];
        if self == Self::HardDisk {
            reserved_entries.push(0xFF);
            add_partition_table(&mut image, &record);
        }
        for copy in 0..usize::from(record.fat_count) {
            let fat = usize::from(record.reserved_sectors) + copy * usize::from(record.sectors_per_fat);
            image.put(offset_of_sector(fat), &reserved_entries);
        }
        let label = DirEntry::new(ShortName(LABEL), attribute::LABEL, DateTime::EPOCH);
        image.put(offset_of_sector(record.root_start() as usize), label.as_bytes());
        image
    }
}

fn add_partition_table(image: &mut Image, record: &BootRecord) {
    const DISK_SIGNATURE_AT: usize = 440;
    const BOOTABLE: u8 = 0x80;
    const SMALL_FAT16: u8 = 0x04;
    // Each end of the partition is a head, a sector and a cylinder.
    let partition = Partition {
        status: BOOTABLE,
        first_place: [1, 1, 0],
        kind: SMALL_FAT16,
        last_place: [HARD_DISK_HEADS - 1, HARD_DISK_SECTORS_PER_TRACK, HARD_DISK_CYLINDERS - 1],
        first_sector: record.hidden_sectors,
        sector_count: u32::from(record.total_sectors.get()).into(),
    };
    image.put(DISK_SIGNATURE_AT, record.serial_number.as_bytes());
    image.put(Partition::TABLE, partition.as_bytes());
    image.put(SECTOR_SIZE - BOOT_SIGNATURE.len(), &BOOT_SIGNATURE);
}
