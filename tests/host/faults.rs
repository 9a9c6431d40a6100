//! Saves on the real FAT driver, with a fault at each step.

use std::collections::BTreeMap;
use std::fs;

use game_night::fat::{BlockDevice, DeviceError, Error, OpenFile, Sector, ShortName, Volume, attribute};
use game_night::games::monopoly::session::game::Game;
use game_night::machine::{Access, DateTime, File, FileError, Files, Handle};
use game_night::storage::atomic_file::{read_replaced, replace};
use game_night::storage::records::{self, SaveError};
use game_night::storage::settings::{self, Settings};
use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use xtask::shell::command;

use crate::monkey::Monkey;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mishap {
    /// This many bytes of the sector are written.
    PowerCut(usize),
    /// It fails once.
    Passing(DeviceError),
    BadSector,
    NoDisk,
    /// The drive says so once, and then works on the other disk.
    Swap,
    /// A drive with no change line says nothing. The disk is changed between two calls.
    SilentSwap,
}

/// A drive that has a mishap after some steps.
struct Drive {
    image: Image,
    other: Image,
    mishap: Option<(usize, Mishap)>,
    steps: usize,
    bad_sector: Option<u32>,
}

impl Drive {
    fn step(&mut self, number: u32, written: Option<&Sector>) -> Result<(), DeviceError> {
        let Some((at, mishap)) = self.mishap else { return Ok(()) };
        if mishap != Mishap::SilentSwap && (written.is_some() || !matches!(mishap, Mishap::PowerCut(_))) {
            self.steps += 1;
        }
        match (mishap, self.steps == at + 1, self.steps > at) {
            (Mishap::PowerCut(bytes), true, _) if let Some(sector) = written => {
                self.image.put(number as usize * 512, &sector[..bytes])
            }
            (Mishap::PowerCut(_) | Mishap::NoDisk, _, true) => {}
            (Mishap::Passing(error), true, _) => return Err(error),
            (Mishap::BadSector, _, true) if *self.bad_sector.get_or_insert(number) == number => {
                return Err(DeviceError::BadSector);
            }
            (Mishap::Swap, true, _) => {
                std::mem::swap(&mut self.image, &mut self.other);
                return Err(DeviceError::Changed);
            }
            _ => return Ok(()),
        }
        Err(DeviceError::NotReady)
    }
}

impl BlockDevice for Drive {
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError> {
        self.read(0, sector)
    }

    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError> {
        self.step(number, None).and_then(|()| (&mut self.image).read(number, sector))
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DeviceError> {
        (first..).zip(sectors).try_for_each(|(number, sector)| {
            self.step(number, Some(sector)).and_then(|()| (&mut self.image).write(number, &[*sector]))
        })
    }
}

/// What the kernel and DOS's error codes make of a volume.
struct Mounted(Volume<Drive>, Vec<Option<OpenFile>>);

fn cause(error: Error) -> FileError {
    match error {
        Error::Device(DeviceError::NotReady) => FileError::NoDisk,
        Error::Device(DeviceError::WriteProtected) => FileError::WriteProtected,
        Error::Device(DeviceError::Changed) => FileError::DiskChanged,
        Error::Device(DeviceError::BadSector) | Error::Corrupt => FileError::BadDisk,
        Error::NotFat => FileError::NotFormatted,
        Error::NotFound => FileError::NotFound,
        Error::Denied => FileError::Denied,
        Error::DirectoryFull => FileError::DirectoryFull,
    }
}

fn short(name: &str) -> ShortName {
    ShortName::parse(name.as_bytes()).unwrap()
}

impl Mounted {
    fn new(image: &Image, mishap: Option<(usize, Mishap)>) -> Self {
        let mut other = Medium::Floppy1440.formatted();
        other.add("OTHER.DAT", &[7; 40_000]).unwrap();
        Self(Volume::new(Drive { image: image.clone(), other, mishap, steps: 0, bad_sector: None }), Vec::new())
    }

    /// The volume, and an open file. A silent swap comes here.
    fn parts(&mut self, handle: Handle) -> (&mut Volume<Drive>, &mut Option<OpenFile>) {
        let drive = self.0.device();
        if let Some((at, Mishap::SilentSwap)) = drive.mishap {
            drive.steps += 1;
            if drive.steps == at + 1 {
                std::mem::swap(&mut drive.image, &mut drive.other);
            }
        }
        (&mut self.0, &mut self.1[usize::from(handle.0)])
    }
}

impl Files for Mounted {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let file = match access {
            Access::Create => self.0.create(short(name), attribute::ARCHIVE, DateTime::EPOCH),
            _ => self.0.open(short(name), access == Access::Update),
        };
        self.1.push(Some(file.map_err(cause)?));
        Ok(Handle(self.1.len() as u16 - 1))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        let (volume, file) = self.parts(file);
        volume.read(file.as_mut().unwrap(), buffer).map_err(cause)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        let (volume, file) = self.parts(file);
        if volume.write(file.as_mut().unwrap(), bytes).map_err(cause)? == bytes.len() {
            Ok(())
        } else {
            Err(FileError::DiskFull)
        }
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        self.parts(file).1.iter_mut().for_each(|file| file.seek(offset));
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        let (volume, file) = self.parts(file);
        volume.close(file.take().unwrap(), DateTime::EPOCH).map_err(cause)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        self.0.rename(short(from), short(to)).map_err(cause)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.0.delete(short(name)).map_err(cause)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let (pattern, mut from) = (ShortName::pattern(format!("*.{extension}").as_bytes()).unwrap(), 0);
        while let Some((entry, next)) = self.0.search(pattern, from).map_err(cause)? {
            found(&entry.name().spelled().map(char::from).collect::<String>());
            from = next;
        }
        Ok(())
    }
}

/// One kind of save: how version `n` of something is stored, and which version loads.
struct Kind {
    store: fn(&mut Mounted, u32) -> Result<(), SaveError>,
    load: fn(&mut Mounted) -> Option<u32>,
}

/// Every game's own files are records like this one.
const GAME: Kind = Kind {
    store: |files, version| {
        records::store(
            files,
            "MONOPLY.GAM",
            1,
            &xtask::monopoly::referee::play(&format!("players A B\npot {version}\nplay")).unwrap(),
        )
        .map(drop)
    },
    load: |files| {
        let game = &mut Game::default();
        records::load(files, "MONOPLY.GAM", game).ok().map(|_| game.position().pot().0)
    },
};
const SETTINGS: Kind = Kind {
    store: |files, version| Ok(settings::store(files, "SEED", &version)?),
    load: |files| Some(Settings::load(files)).filter(|(_, problem)| problem.is_none())?.0.seed.map(|seed| seed as u32),
};
/// Scores, and Elite's texts.
const TEXT: Kind = Kind {
    store: |files, version| {
        Ok(replace(files, "A.TXT", "A.NEW", |file| (0..3).try_for_each(|_| file.write(&[version as u8; 700])))?)
    },
    load: |files| {
        let mut bytes = [0; 3000];
        let length = read_replaced(files, "A.TXT", "A.NEW", |file| file.read(&mut bytes)).ok()?;
        (length == 2100 && bytes[..length].iter().all(|&byte| byte == bytes[0])).then_some(bytes[0].into())
    },
};

/// Its free space is in pieces, some where the FAT's entries straddle sectors, and a deleted entry points into a live file.
fn used_disk(medium: Medium) -> Image {
    let mut image = medium.formatted();
    image.add("BIG.DAT", &vec![1; 335 * 512]).unwrap();
    (0..8).for_each(|number| image.add(&format!("{number}.DAT"), &[number; 1500]).unwrap());
    [1, 3, 6].into_iter().for_each(|number| Volume::new(&mut image).delete(short(&format!("{number}.DAT"))).unwrap());
    image.add("0.DAT", &[9; 2500]).unwrap();
    image
}

fn bystanders(image: &Image) -> BTreeMap<String, Vec<u8>> {
    let mut files = Mounted::new(image, None);
    let mut names = Vec::new();
    files.list("DAT", &mut |name| names.push(name.to_string())).unwrap();
    let read = |name: String| {
        let mut bytes = vec![0; 200_000];
        let length = File::with(&mut files, &name, Access::Read, |file| file.read(&mut bytes)).unwrap();
        (name, bytes[..length].to_vec())
    };
    names.into_iter().map(read).collect()
}

fn assert_nothing_worse_than_lost_clusters(image: &Image, case: &str) {
    const HARMLESS: [&str; 6] =
        ["fsck.fat", "FATs differ", "Using first FAT", "Reclaimed", "Leaving filesystem unchanged", " files, "];
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, image.volume()).unwrap();
    let report =
        String::from_utf8(command("fsck.fat").unwrap().arg("-n").arg(file.path()).output().unwrap().stdout).unwrap();
    assert!(
        report.contains(" files, ")
            && report.lines().all(|line| line.is_empty() || HARMLESS.iter().any(|text| line.contains(text))),
        "{case}: {report}"
    );
}

/// Gives each step of each kind of save, first-time and overwriting, a mishap. `check` gets what came of it.
fn at_each_step(medium: Medium, mishap: Mishap, mut check: impl FnMut(&mut Drive, Result<(), SaveError>, &str)) {
    for (number, kind) in [GAME, SETTINGS, TEXT].iter().enumerate() {
        for old in [None, Some(2)] {
            let mut files = Mounted::new(&used_disk(medium), None);
            (1..=old.unwrap_or(0)).for_each(|version| (kind.store)(&mut files, version).unwrap());
            let before = files.0.device().image.clone();
            for step in 0.. {
                let (mut files, case) = (
                    Mounted::new(&before, Some((step, mishap))),
                    format!("{mishap:?} at step {step} of kind {number} over {old:?}"),
                );
                let result = (kind.store)(&mut files, 3);
                let drive = files.0.device();
                if drive.steps <= step {
                    assert!(step > 1 && result.is_ok(), "{case}");
                    break;
                }
                if matches!(mishap, Mishap::Swap | Mishap::SilentSwap) {
                    std::mem::swap(&mut drive.image, &mut drive.other);
                }
                check(drive, result, &case);
                let mut files = Mounted::new(&drive.image, None);
                let found = (kind.load)(&mut files);
                assert!(
                    found == Some(3)
                        || found == old
                            && (result.is_err()
                                || drive.other.file("OTHER.DAT").is_ok() && drive.other.files().unwrap().len() > 1),
                    "{case}: {found:?}"
                );
                for version in [4, 5] {
                    assert_eq!(
                        ((kind.store)(&mut files, version), (kind.load)(&mut files)),
                        (Ok(()), Some(version)),
                        "{case}"
                    );
                }
                assert!(bystanders(&files.0.device().image) == bystanders(&before), "{case}");
            }
        }
    }
}

#[test]
fn a_power_cut_at_any_sector_leaves_the_old_or_the_new_and_a_sound_disk() {
    for (medium, torn_at) in [
        (Medium::Floppy1440, 0),
        (Medium::Floppy1440, 112),
        (Medium::Floppy1440, 256),
        (Medium::Floppy720, 496),
        (Medium::HardDisk, 256),
    ] {
        at_each_step(medium, Mishap::PowerCut(torn_at), |drive, _, case| {
            assert_nothing_worse_than_lost_clusters(&drive.image, case)
        });
    }
}

#[test]
fn a_fault_at_any_step_is_named_and_loses_nothing() {
    let cases = [
        (Mishap::Passing(DeviceError::NotReady), FileError::NoDisk),
        (Mishap::Passing(DeviceError::WriteProtected), FileError::WriteProtected),
        (Mishap::BadSector, FileError::BadDisk),
        (Mishap::NoDisk, FileError::NoDisk),
    ];
    for (mishap, cause) in cases {
        at_each_step(Medium::Floppy1440, mishap, |_, result, case| {
            assert!(result.is_ok() || result == Err(cause.into()), "{case}: {result:?}")
        });
    }
}

#[test]
fn nothing_is_written_to_a_disk_for_what_was_read_from_another() {
    for mishap in [Mishap::Swap, Mishap::SilentSwap] {
        at_each_step(Medium::Floppy1440, mishap, |drive, result, case| {
            assert_eq!(drive.other.file("OTHER.DAT").unwrap(), [7; 40_000], "{case}");
            assert!(result.is_ok() || drive.other.0 == Mounted::new(&drive.image, None).0.device().other.0, "{case}");
        });
    }
}

#[test]
fn a_disk_that_fills_at_any_sector_says_so_and_keeps_what_it_had() {
    for kind in [GAME, SETTINGS, TEXT] {
        for free in 0..15 {
            let mut image = Medium::Floppy1440.formatted();
            image.add("BIG.DAT", &vec![1; (2847 - free) * 512]).unwrap();
            let mut files = Mounted::new(&image, None);
            let stored = (1..3).map_while(|version| {
                (kind.store)(&mut files, version)
                    .inspect_err(|&fault| assert_eq!(fault, FileError::DiskFull.into()))
                    .ok()
                    .map(|()| version)
            });
            assert_eq!(stored.last(), (kind.load)(&mut files));
            assert_nothing_worse_than_lost_clusters(&files.0.device().image, "a full disk");
        }
    }
}

#[test]
fn a_damaged_volume_never_panics_or_hangs_and_a_looping_chain_is_never_written_to() {
    let mut files = Mounted::new(&used_disk(Medium::Floppy720), None);
    [GAME, SETTINGS].iter().for_each(|kind| (kind.store)(&mut files, 1).unwrap());
    let (sound, mut monkey) = (files.0.device().image.clone(), Monkey::new(1));
    for _ in 0..1500 {
        let mut image = sound.clone();
        for _ in 0..=monkey.below(4) {
            let (start, length) = monkey.pick(&[(11, 26), (512, 400), (7 * 512, 400)]);
            image.0[start + monkey.below(length)] = [0, 0xFF, monkey.below(256) as u8][monkey.below(3)];
        }
        let files = &mut Mounted::new(&image, None);
        for kind in [GAME, SETTINGS, TEXT] {
            (kind.load)(files);
            assert!((kind.store)(files, 2).is_err() || (kind.load)(files) != Some(1));
        }
    }

    let mut files = Mounted::new(&Medium::Floppy1440.formatted(), None);
    (GAME.store)(&mut files, 1).unwrap();
    let mut image = files.0.device().image.clone();
    // The fifth cluster leads back to the first.
    image.0[512 + 9] = 2;
    let mut files = Mounted::new(&image, None);
    assert_eq!(((GAME.load)(&mut files), (GAME.store)(&mut files, 2)), (None, Err(FileError::BadDisk.into())));
    assert!(files.0.device().image.0 == image.0);
}
