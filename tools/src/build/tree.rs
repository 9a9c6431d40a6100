//! A disk image's files and directories, with their long names, attributes and dates.
//!
//! The `fat` module has no directories or long names. The `fatfs` crate cannot set attributes or short names, and
//! writes directories that `fsck.fat` rejects. Both matter here: the games see short names, and skip hidden files.

mod clusters;
mod entry;
mod names;

use anyhow::{Context, Result, ensure};
use game_night::fat::{DateTime, ShortName, attribute};
use zerocopy::{FromBytes, IntoBytes};

use super::floppy::Image;
use clusters::{Clusters, ROOT};
pub use entry::Entry;
use entry::{DELETED, RawEntry, SLOT_SIZE};
use names::is_same_name;

/// The longest path that Windows makes.
const MAX_PATH_LENGTH: usize = 260;

/// An entry as it was found in its directory.
struct Listed {
    name: String,
    raw: RawEntry,
    /// The offsets in the volume of its long name's slots and its own.
    slots: Vec<usize>,
}

impl Listed {
    fn has_name(&self, name: &str) -> bool {
        is_same_name(&self.name, name) || is_same_name(&self.raw.short_name().to_string(), name)
    }
}

impl Image {
    /// Returns every file and directory. A directory comes before what is in it.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let volume = Clusters::new(self.volume())?;
        let mut entries = Vec::new();
        let mut directories = vec![(String::new(), ROOT)];
        while let Some((prefix, directory)) = directories.pop() {
            ensure!(prefix.len() < MAX_PATH_LENGTH, "its directories form a loop");
            for Listed { name, mut raw, .. } in list(&volume, directory)? {
                if raw.modified().is_none() {
                    raw.set_modified(DateTime::EPOCH);
                }
                let path = format!("{prefix}{name}");
                let mut contents = Vec::new();
                if raw.is_directory() {
                    directories.push((format!("{path}/"), raw.first_cluster.get()));
                } else {
                    let read = volume.read(raw.first_cluster.get(), raw.size.get() as usize);
                    contents = read.with_context(|| format!("{path} is damaged"))?;
                }
                entries.push(Entry { path, contents, raw });
            }
        }
        Ok(entries)
    }

    /// Adds a file or a directory, and any missing directories above it. A file of that name is replaced.
    pub fn add_entry(&mut self, entry: &Entry) -> Result<()> {
        let start = self.0.len() - self.volume().len();
        let mut volume = Clusters::new(&mut self.0[start..])?;
        let mut add_with_parents = || {
            let mut directory = ROOT;
            let mut parents = entry.path.split('/');
            let name = parents.next_back().unwrap_or_default();
            for parent in parents {
                directory = add(&mut volume, directory, parent, entry.raw.for_parent(), &[])?;
            }
            add(&mut volume, directory, name, entry.raw, &entry.contents)
        };
        add_with_parents().with_context(|| format!("{} could not be put on the disk", entry.path))?;
        Ok(())
    }

    /// Adds a file at any path, with a fixed date.
    pub fn add_path(&mut self, path: &str, contents: &[u8]) -> Result<()> {
        self.add_entry(&Entry::file(path, contents, DateTime::EPOCH))
    }
}

fn list(volume: &Clusters<impl AsRef<[u8]>>, directory: u16) -> Result<Vec<Listed>> {
    let mut listed = Vec::new();
    let mut long_name_slots = Vec::new();
    for offset in volume.slots(directory)? {
        let raw = RawEntry::read_from_bytes(volume.slot(offset)).expect("a slot is the size of an entry");
        match raw.name[0] {
            0 => break,
            DELETED | b'.' => long_name_slots.clear(),
            _ if raw.attributes == names::LONG_NAME => long_name_slots.push(offset),
            _ if raw.attributes & attribute::LABEL != 0 => long_name_slots.clear(),
            _ => {
                let mut slots = std::mem::take(&mut long_name_slots);
                let long_name = names::decode_long_name(slots.iter().map(|&slot| volume.slot(slot)), raw.short_name());
                slots.push(offset);
                listed.push(Listed { name: long_name.unwrap_or_else(|| raw.displayed_short_name()), raw, slots });
            }
        }
    }
    Ok(listed)
}

/// Adds one name to a directory, and returns its first cluster. A directory of that name is kept as it is.
fn add(
    volume: &mut Clusters<&mut [u8]>,
    directory: u16,
    name: &str,
    mut raw: RawEntry,
    contents: &[u8],
) -> Result<u16> {
    let mut siblings = list(volume, directory)?;
    if let Some(index) = siblings.iter().position(|sibling| sibling.has_name(name)) {
        let old = siblings.remove(index);
        ensure!(old.raw.is_directory() == raw.is_directory(), "a file and a directory are both named {name}");
        if old.raw.is_directory() {
            return Ok(old.raw.first_cluster.get());
        }
        volume.free(old.raw.first_cluster.get())?;
        for slot in old.slots {
            volume.write(slot, &[DELETED]);
        }
        raw.name = old.raw.name;
    }

    let is_free = |short_name: ShortName| !siblings.iter().any(|sibling| sibling.has_name(&short_name.to_string()));
    if raw.name == RawEntry::NO_NAME || !is_free(raw.short_name()) {
        raw.name = names::short_names_for(name).find(|&name| is_free(name)).context("no short name is free")?.0;
    }
    // macOS keeps a file's metadata in `._NAME`, which must never be taken for a word list.
    if name.starts_with("._") {
        raw.attributes |= attribute::HIDDEN;
    }
    raw.size = u32::try_from(contents.len())?.into();
    raw.first_cluster =
        if raw.is_directory() { new_directory(volume, directory, raw) } else { volume.store(contents) }?.into();

    let mut slots = Vec::new();
    if name != raw.displayed_short_name() {
        slots = names::encode_long_name(name, raw.short_name())?;
    }
    slots.push(zerocopy::transmute!(raw));
    for (offset, slot) in free_slots(volume, directory, slots.len())?.into_iter().zip(slots) {
        volume.write(offset, &slot);
    }
    Ok(raw.first_cluster.get())
}

/// Stores a directory that has only its `.` and `..` entries, and returns its cluster.
fn new_directory(volume: &mut Clusters<&mut [u8]>, parent: u16, raw: RawEntry) -> Result<u16> {
    let cluster = volume.store(&[0; SLOT_SIZE])?;
    let link =
        |name: &[u8; 11], target: u16| RawEntry { name: *name, first_cluster: target.into(), ..raw.for_parent() };
    let links = [link(b".          ", cluster), link(b"..         ", parent)];
    volume.write(volume.slots(cluster)?[0], links.as_bytes());
    Ok(cluster)
}

/// Returns the offsets of `count` free slots in a row, and grows the directory if it has none.
fn free_slots(volume: &mut Clusters<&mut [u8]>, directory: u16, count: usize) -> Result<Vec<usize>> {
    loop {
        let slots = volume.slots(directory)?;
        let is_free = |&offset: &usize| matches!(volume.slot(offset)[0], 0 | DELETED);
        if let Some(run) = slots.windows(count).find(|run| run.iter().all(is_free)) {
            return Ok(run.to_vec());
        }
        ensure!(directory != ROOT, "the disk has no room for another file name");
        volume.extend(directory)?;
    }
}
