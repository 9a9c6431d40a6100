//! The boot records that Game Night's disks have.

use game_night::fat::{BootRecord, Partition, SECTOR_SIZE};
use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use zerocopy::FromBytes;

fn boot_record(image: &Image) -> &BootRecord {
    BootRecord::of(image.volume().first_chunk().unwrap())
}

#[test]
fn every_medium_has_a_maker_that_dos_3_and_4_trust() {
    for medium in Medium::ALL {
        let maker = boot_record(&medium.formatted()).maker;
        let (name, version) = maker.split_at(5);
        assert!(name.starts_with(b"IBM ") && version.starts_with(b"3.") && version[2] >= b'1', "{medium:?}");
    }
}

/// Those versions read only the sizes of a cluster, the root and the FAT from the boot record.
#[test]
fn the_hard_disk_has_what_dos_3_and_4_assume() {
    const SMALL_FAT16: u8 = 0x04;
    const MIN_FAT16_CLUSTERS: u32 = 4086;
    let image = Medium::HardDisk.formatted();
    let record = boot_record(&image);
    let (partition, _) = Partition::read_from_prefix(&image.0[Partition::TABLE..]).unwrap();
    assert_eq!((record.reserved_sectors.get(), record.fat_count, record.media), (1, 2, 0xF8));
    assert_eq!(partition.kind, SMALL_FAT16);
    assert_eq!(partition.first_sector, record.hidden_sectors);
    assert_eq!(partition.sector_count.get(), u32::from(record.total_sectors));
    assert!(image.0.len() / SECTOR_SIZE <= 1 << 16, "DOS 3.3 has 16-bit sector numbers");

    let clusters = (partition.sector_count.get() - record.data_start()) / u32::from(record.sectors_per_cluster);
    assert!(clusters >= MIN_FAT16_CLUSTERS);
    assert!((clusters as usize + 2) * 2 <= usize::from(record.sectors_per_fat) * SECTOR_SIZE);
}
