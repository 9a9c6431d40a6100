//! Copying the player's files to and from a disk image.

use game_night::fat::{BlockDevice, DeviceError, Error, Sector, ShortName, Volume, attribute};
use game_night::games::manifest::{GAMES, LAUNCHER};
use game_night::text::translation::is_for_a_language;

use crate::{files, page};

/// The page refuses anything larger, so a damaged disk cannot make this ask for gigabytes.
const MAX_FILE_SIZE: u32 = 4 << 20;

struct Image<'a>(&'a mut [u8]);

impl BlockDevice for Image<'_> {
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

/// Gives the page each file on the disk that Game Night does not come with. Returns those that cannot be read, or
/// `None` if it is not a DOS disk.
pub(crate) fn copy_from(mut image: Vec<u8>) -> Option<Vec<String>> {
    let mut volume = Volume::new(Image(&mut image));
    let everything = ShortName::pattern(b"*.*").expect("it is a valid pattern");
    let mut unreadable = Vec::new();
    let mut from = 0;
    while let Some((entry, next)) = volume.search(everything, from).ok()? {
        from = next;
        let name = entry.name().to_string();
        let is_program = name == LAUNCHER.file || GAMES.iter().any(|game| game.program.file == name);
        if is_program || is_for_a_language(&name) || files::built_in(&name).is_some() {
            continue;
        }
        match read(&mut volume, entry.name()) {
            Some(contents) => page::write_file(&name, &contents),
            None => unreadable.push(name),
        }
    }
    Some(unreadable)
}

fn read(volume: &mut Volume<Image>, name: ShortName) -> Option<Vec<u8>> {
    let mut file = volume.open(name, false).ok().filter(|file| file.size() <= MAX_FILE_SIZE)?;
    let mut contents = vec![0; file.size() as usize];
    (volume.read(&mut file, &mut contents).ok()? == contents.len()).then_some(contents)
}

/// Puts the player's files on the disk, under the short names that saves know them by. Returns those that do not fit.
pub(crate) fn copy_to(image: &mut [u8]) -> Vec<String> {
    let mut volume = Volume::new(Image(image));
    let mut contents: Vec<_> = files::entries()
        .into_iter()
        .filter_map(|entry| Some((page::read_file(&files::real_name(&entry))?, entry)))
        .collect();
    // The smallest go first, so that a long list cannot keep a save off the disk.
    contents.sort_by_key(|(bytes, _)| bytes.len());
    let mut left_out = Vec::new();
    for (bytes, entry) in contents {
        let name = ShortName::parse(entry.short_name.as_bytes()).expect("a short name is valid");
        if !write(&mut volume, name, &bytes).is_ok_and(|written| written == bytes.len()) {
            // It may not even have been created.
            let _ = volume.delete(name);
            left_out.push(files::real_name(&entry));
        }
    }
    left_out
}

fn write(volume: &mut Volume<Image>, name: ShortName, bytes: &[u8]) -> Result<usize, Error> {
    let now = page::local_time();
    let mut file = volume.create(name, attribute::ARCHIVE, now)?;
    let written = volume.write(&mut file, bytes)?;
    volume.close(file, now)?;
    Ok(written)
}
