//! The kinds of disk that Game Night comes on, and formatting them.

use game_night::fat::{BootRecord, DirEntry, Partition, SECTOR_SIZE, ShortName, attribute};
use game_night::machine::DateTime;
use zerocopy::{FromZeros, IntoBytes};

use super::floppy::Image;

const LABEL: [u8; 11] = *b"GAME NIGHT ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Floppy1440,
    Floppy1200,
    Floppy720,
    /// Also for a CF card or a USB stick.
    HardDisk,
}

impl Medium {
    pub const ALL: [Self; 4] = [Self::Floppy1440, Self::Floppy1200, Self::Floppy720, Self::HardDisk];

    pub fn file_name(self) -> String {
        format!("game-night-{}.img", ["1440", "1200", "720", "hdd"][self as usize])
    }

    fn boot_record(self) -> BootRecord {
        let (total_sectors, sectors_per_cluster, root_entries, media, sectors_per_fat, sectors_per_track, heads): (
            u16,
            u8,
            u16,
            u8,
            u16,
            u16,
            u16,
        ) = match self {
            Self::Floppy1440 => (2880, 1, 224, 0xF0, 9, 18, 2),
            Self::Floppy1200 => (2400, 1, 224, 0xF9, 7, 15, 2),
            Self::Floppy720 => (1440, 2, 112, 0xF9, 3, 9, 2),
            // 30 cylinders, less the first track. That fits the smallest CF cards, of 16 MB.
            Self::HardDisk => (30 * 16 * 63 - 63, 4, 512, 0xF8, 30, 63, 16),
        };
        let is_hard = self == Self::HardDisk;
        BootRecord {
            jump: [0xEB, 0x3C, 0x90],
            // Some versions of DOS trust the figures only under a name like this.
            maker: *b"MSWIN4.1",
            bytes_per_sector: (SECTOR_SIZE as u16).into(),
            sectors_per_cluster,
            reserved_sectors: 1.into(),
            fat_count: 2,
            root_entries: root_entries.into(),
            total_sectors: total_sectors.into(),
            media,
            sectors_per_fat: sectors_per_fat.into(),
            sectors_per_track: sectors_per_track.into(),
            heads: heads.into(),
            hidden_sectors: if is_hard { 63 } else { 0 }.into(),
            drive: if is_hard { 0x80 } else { 0 },
            extended_signature: 0x29,
            serial_number: (0x0386_6A3E + self as u32).into(),
            label: LABEL,
            file_system: if is_hard { *b"FAT16   " } else { *b"FAT12   " },
            ..BootRecord::new_zeroed()
        }
    }

    /// An empty disk.
    pub fn formatted(self) -> Image {
        let record = self.boot_record();
        let (start, total) = (record.hidden_sectors.get() as usize, usize::from(record.total_sectors));
        let mut image = Image(vec![0; (start + total) * SECTOR_SIZE]);
        let mut put = |sector: usize, offset: usize, bytes: &[u8]| image.put(sector * SECTOR_SIZE + offset, bytes);
        put(start, 0, record.as_bytes());
        [0, start].into_iter().for_each(|sector| put(sector, SECTOR_SIZE - 2, &[0x55, 0xAA]));
        for copy in 0..usize::from(record.fat_count) {
            let reserved = &[record.media, 0xFF, 0xFF, 0xFF][..if start > 0 { 4 } else { 3 }];
            put(start + usize::from(record.reserved_sectors) + copy * usize::from(record.sectors_per_fat), 0, reserved);
        }
        put(
            start + record.root_start() as usize,
            0,
            DirEntry::new(ShortName(LABEL), attribute::LABEL, DateTime::EPOCH).as_bytes(),
        );
        if start > 0 {
            let (first_sector, sector_count) = (record.hidden_sectors, (total as u32).into());
            let partition = Partition {
                status: 0x80,
                first_place: [1, 1, 0],
                kind: 0x04,
                last_place: [15, 63, 29],
                first_sector,
                sector_count,
            };
            put(0, Partition::TABLE - 6, record.serial_number.as_bytes());
            put(0, Partition::TABLE, partition.as_bytes());
        }
        image
    }
}
