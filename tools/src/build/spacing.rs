//! Places the files on a high-density floppy so that the drive seldom waits for the disk to come around.
//!
//! After the last sector of a track, the first sector of the next passes before the drive is ready for it, which costs
//! a whole revolution. So our files leave out the first few sectors of each track. A hidden file takes those sectors,
//! or a save would be scattered over them. The free space for saves is at the start of the disk, next to the FATs.

use anyhow::{Context, Result, ensure};
use game_night::fat::{BootRecord, SECTOR_SIZE, Volume, attribute};
use game_night::machine::DateTime;
use game_night::text::translation::is_for_a_language;

use super::floppy::{Image, KERNEL, SYSTEM_FILE, short_name};

/// The file that holds the sectors that are left out. Nothing reads it.
pub const SPACER: &str = "SPACER.SYS";
/// They take 33 ms to pass. A step of the head takes 18 of those, and the rest is for the CPU.
const SKIPPED_SECTORS: usize = 3;
/// The cylinders before this one are left free, which is room for about 20 saves.
const FIRST_CYLINDER: usize = 10;
/// It fills those cylinders until the files are in place.
const PLACEHOLDER: &str = "RESERVED.TMP";

/// Adds files, in order, to a floppy that holds only the kernel and has one sector in each cluster.
pub(super) fn add_files(image: &mut Image, files: &[&(String, Vec<u8>)]) -> Result<()> {
    let record = BootRecord::of(image.0.first_chunk().context("the disk has no boot sector")?);
    let track_length = usize::from(record.sectors_per_track);
    let first_free = record.data_start() as usize + image.file(KERNEL)?.len().div_ceil(SECTOR_SIZE);
    let mut next_sector = FIRST_CYLINDER * usize::from(record.heads) * track_length;
    image.add(PLACEHOLDER, &vec![0; (next_sector - first_free) * SECTOR_SIZE])?;

    // Each write takes the first free sectors.
    let mut volume = Volume::new(&mut *image);
    let mut spacer = volume.create(short_name(SPACER)?, SYSTEM_FILE, DateTime::EPOCH)?;
    for (name, contents) in files {
        // A language has one second to load, so its files touch as few tracks as they can.
        if is_for_a_language(name) {
            let skipped = next_sector.next_multiple_of(track_length) - next_sector;
            volume.write(&mut spacer, &vec![0; skipped * SECTOR_SIZE])?;
            next_sector += skipped;
        }
        let mut file = volume.create(short_name(name)?, attribute::ARCHIVE, DateTime::EPOCH)?;
        for sector in contents.chunks(SECTOR_SIZE) {
            if next_sector.is_multiple_of(track_length) {
                volume.write(&mut spacer, &[0; SKIPPED_SECTORS * SECTOR_SIZE])?;
                next_sector += SKIPPED_SECTORS;
            }
            ensure!(volume.write(&mut file, sector)? == sector.len(), "{name} does not fit on the disk");
            next_sector += 1;
        }
        volume.close(file, DateTime::EPOCH)?;
    }
    volume.close(spacer, DateTime::EPOCH)?;

    // Emptied first, because reusing a deleted entry that still names a cluster costs an extra write.
    image.add(PLACEHOLDER, &[])?;
    Ok(Volume::new(image).delete(short_name(PLACEHOLDER)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::media::Medium;

    /// Returns the numbers of the sectors that start with `byte`, after the directory.
    fn sectors_of(image: &Image, byte: u8) -> Vec<usize> {
        (33..image.0.len() / SECTOR_SIZE).filter(|number| image.0[number * SECTOR_SIZE] == byte).collect()
    }

    #[test]
    fn files_skip_the_start_of_each_track_and_a_save_goes_whole_after_the_kernel() -> Result<()> {
        let mut image = Medium::Floppy1440.formatted();
        image.add(KERNEL, &[1; 1000])?;
        let first = ("FIRST".to_string(), vec![2; 20 * SECTOR_SIZE - 1]);
        let second = ("SECOND".to_string(), vec![3; 11 * SECTOR_SIZE]);
        add_files(&mut image, &[&first, &second])?;
        image.add("SAVE", &[4; 14 * SECTOR_SIZE])?;

        assert_eq!(sectors_of(&image, 2), Vec::from_iter((363..378).chain(381..386)));
        assert_eq!(sectors_of(&image, 3), Vec::from_iter((386..396).chain([399])));
        assert_eq!(sectors_of(&image, 4), Vec::from_iter(35..49));
        assert_eq!([image.file("FIRST")?, image.file("SECOND")?], [first.1, second.1]);
        Ok(())
    }
}
