//! Saves on the real FAT driver, with a fault at each step.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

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

const SECTOR_SIZE: usize = size_of::<Sector>();
/// The sectors that files can use on a 1.44 MB floppy.
const DATA_SECTORS: usize = 2847;

/// The disk that a swap puts in the drive.
static OTHER_DISK: LazyLock<Image> = LazyLock::new(|| {
    let mut image = Medium::Floppy1440.formatted();
    image.add("OTHER.DAT", &[7; 40_000]).unwrap();
    image
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    /// The power goes after this many bytes of a sector are written.
    PowerCut(usize),
    /// One read or write fails.
    Transient(DeviceError),
    BadSector,
    NoDisk,
    /// The drive reports the change once, and then works on the other disk.
    Swap,
    /// The disk is changed between two file calls, in a drive that cannot detect it.
    SilentSwap,
}

/// A drive that fails at a chosen step. What counts as a step depends on the fault.
struct Drive {
    image: Image,
    /// The disk that is not in the drive, which exists only if the fault is a swap.
    other: Image,
    /// The number of steps that succeed first, and the fault.
    fault: Option<(usize, Fault)>,
    steps: usize,
    bad_sector: Option<u32>,
}

impl Drive {
    /// Counts a read or a write of one sector, and fails if it is time to.
    fn step(&mut self, number: u32, written: Option<&Sector>) -> Result<(), DeviceError> {
        let Some((good_steps, fault)) = self.fault else { return Ok(()) };
        let is_step = match fault {
            Fault::SilentSwap => false,
            Fault::PowerCut(_) => written.is_some(),
            _ => true,
        };
        if is_step {
            self.steps += 1;
        }
        if self.steps <= good_steps {
            return Ok(());
        }
        let is_first_failure = is_step && self.steps == good_steps + 1;
        match fault {
            Fault::PowerCut(bytes) => {
                if is_first_failure && let Some(sector) = written {
                    self.image.put(number as usize * SECTOR_SIZE, &sector[..bytes]);
                }
                Err(DeviceError::NotReady)
            }
            Fault::NoDisk => Err(DeviceError::NotReady),
            Fault::Transient(error) if is_first_failure => Err(error),
            Fault::BadSector if *self.bad_sector.get_or_insert(number) == number => Err(DeviceError::BadSector),
            Fault::Swap if is_first_failure => {
                self.swap_disks();
                Err(DeviceError::Changed)
            }
            _ => Ok(()),
        }
    }

    fn swap_disks(&mut self) {
        std::mem::swap(&mut self.image, &mut self.other);
    }
}

impl BlockDevice for Drive {
    fn read_boot_sector(&mut self, sector: &mut Sector) -> Result<(), DeviceError> {
        self.read(0, sector)
    }

    fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DeviceError> {
        self.step(number, None)?;
        (&mut self.image).read(number, sector)
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DeviceError> {
        for (number, sector) in (first..).zip(sectors) {
            self.step(number, Some(sector))?;
            (&mut self.image).write(number, &[*sector])?;
        }
        Ok(())
    }
}

/// A volume as a program sees it through the kernel.
struct Mounted {
    volume: Volume<Drive>,
    /// By handle.
    open_files: Vec<Option<OpenFile>>,
}

fn file_error(error: Error) -> FileError {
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

fn short_name(name: &str) -> ShortName {
    ShortName::parse(name.as_bytes()).unwrap()
}

impl Mounted {
    fn new(image: &Image, fault: Option<(usize, Fault)>) -> Self {
        let is_swap = matches!(fault, Some((_, Fault::Swap | Fault::SilentSwap)));
        let other = if is_swap { OTHER_DISK.clone() } else { Image(Vec::new()) };
        let drive = Drive { image: image.clone(), other, fault, steps: 0, bad_sector: None };
        Self { volume: Volume::new(drive), open_files: Vec::new() }
    }

    /// Returns the volume and an open file. For a silent swap, this is one step.
    fn volume_and_file(&mut self, handle: Handle) -> (&mut Volume<Drive>, &mut Option<OpenFile>) {
        let drive = self.volume.device();
        if let Some((good_steps, Fault::SilentSwap)) = drive.fault {
            drive.steps += 1;
            if drive.steps == good_steps + 1 {
                drive.swap_disks();
            }
        }
        (&mut self.volume, &mut self.open_files[usize::from(handle.0)])
    }
}

impl Files for Mounted {
    fn open(&mut self, name: &str, access: Access) -> Result<Handle, FileError> {
        let file = match access {
            Access::Create => self.volume.create(short_name(name), attribute::ARCHIVE, DateTime::EPOCH),
            _ => self.volume.open(short_name(name), access == Access::Update),
        };
        self.open_files.push(Some(file.map_err(file_error)?));
        Ok(Handle(self.open_files.len() as u16 - 1))
    }

    fn read(&mut self, file: Handle, buffer: &mut [u8]) -> Result<usize, FileError> {
        let (volume, file) = self.volume_and_file(file);
        volume.read(file.as_mut().unwrap(), buffer).map_err(file_error)
    }

    fn write(&mut self, file: Handle, bytes: &[u8]) -> Result<(), FileError> {
        let (volume, file) = self.volume_and_file(file);
        if volume.write(file.as_mut().unwrap(), bytes).map_err(file_error)? == bytes.len() {
            Ok(())
        } else {
            Err(FileError::DiskFull)
        }
    }

    fn seek(&mut self, file: Handle, offset: u32) -> Result<(), FileError> {
        let (_, file) = self.volume_and_file(file);
        file.as_mut().unwrap().seek(offset);
        Ok(())
    }

    fn close(&mut self, file: Handle) -> Result<(), FileError> {
        let (volume, file) = self.volume_and_file(file);
        volume.close(file.take().unwrap(), DateTime::EPOCH).map_err(file_error)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), FileError> {
        self.volume.rename(short_name(from), short_name(to)).map_err(file_error)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.volume.delete(short_name(name)).map_err(file_error)
    }

    fn list(&mut self, extension: &str, found: &mut dyn FnMut(&str)) -> Result<(), FileError> {
        let pattern = ShortName::pattern(format!("*.{extension}").as_bytes()).unwrap();
        let mut from = 0;
        while let Some((entry, next)) = self.volume.search(pattern, from).map_err(file_error)? {
            found(&entry.name().spelled().map(char::from).collect::<String>());
            from = next;
        }
        Ok(())
    }
}

/// One kind of save: how version `n` of something is stored, and which version loads.
struct SaveKind {
    store: fn(&mut Mounted, u32) -> Result<(), SaveError>,
    load: fn(&mut Mounted) -> Option<u32>,
}

/// Every game's own files are records like this one.
const GAME: SaveKind = SaveKind {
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
const SETTINGS: SaveKind = SaveKind {
    store: |files, version| Ok(settings::store(files, "SEED", &version)?),
    load: |files| Some(Settings::load(files)).filter(|(_, problem)| problem.is_none())?.0.seed.map(|seed| seed as u32),
};
/// Scores, and Elite's texts.
const TEXT: SaveKind = SaveKind {
    store: |files, version| {
        Ok(replace(files, "A.TXT", "A.NEW", |file| (0..3).try_for_each(|_| file.write(&[version as u8; 700])))?)
    },
    load: |files| {
        let mut bytes = [0; 3000];
        let length = read_replaced(files, "A.TXT", "A.NEW", |file| file.read(&mut bytes)).ok()?;
        (length == 2100 && bytes[..length].iter().all(|&byte| byte == bytes[0])).then_some(bytes[0].into())
    },
};

/// Returns a disk with fragmented free space, some of it where FAT entries straddle sectors, and with a deleted
/// directory entry that points into a live file.
fn used_disk(medium: Medium) -> Image {
    let mut image = medium.formatted();
    image.add("BIG.DAT", &vec![1; 335 * SECTOR_SIZE]).unwrap();
    for number in 0..8 {
        image.add(&format!("{number}.DAT"), &[number; 1500]).unwrap();
    }
    for number in [1, 3, 6] {
        Volume::new(&mut image).delete(short_name(&format!("{number}.DAT"))).unwrap();
    }
    image.add("0.DAT", &[9; 2500]).unwrap();
    image
}

/// Returns the files that no save should touch.
fn unrelated_files(image: &Image) -> BTreeMap<String, Vec<u8>> {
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

/// Injects a fault at each step of each kind of save, both new and overwriting, and passes each result to `check`.
fn at_each_step(medium: Medium, fault: Fault, mut check: impl FnMut(&mut Drive, Result<(), SaveError>, &str)) {
    for (number, kind) in [GAME, SETTINGS, TEXT].iter().enumerate() {
        for old in [None, Some(2)] {
            let mut files = Mounted::new(&used_disk(medium), None);
            for version in 1..=old.unwrap_or(0) {
                (kind.store)(&mut files, version).unwrap();
            }
            let before = files.volume.device().image.clone();
            let untouched = unrelated_files(&before);
            for step in 0.. {
                let mut files = Mounted::new(&before, Some((step, fault)));
                let case = format!("{fault:?} at step {step} of kind {number} over {old:?}");
                let result = (kind.store)(&mut files, 3);
                let drive = files.volume.device();
                if drive.steps <= step {
                    assert!(step > 1 && result.is_ok(), "{case}");
                    break;
                }
                let is_swap = matches!(fault, Fault::Swap | Fault::SilentSwap);
                if is_swap {
                    drive.swap_disks();
                }
                check(drive, result, &case);
                let mut files = Mounted::new(&drive.image, None);
                let found = (kind.load)(&mut files);
                // After a swap, the whole save may have gone to the other disk.
                let saved_elsewhere = || is_swap && drive.other.files().unwrap().len() > 1;
                let kept_old = found == old && (result.is_err() || saved_elsewhere());
                assert!(found == Some(3) || kept_old, "{case}: {found:?}");
                for version in [4, 5] {
                    assert_eq!(
                        ((kind.store)(&mut files, version), (kind.load)(&mut files)),
                        (Ok(()), Some(version)),
                        "{case}"
                    );
                }
                assert!(unrelated_files(&files.volume.device().image) == untouched, "{case}");
            }
        }
    }
}

#[test]
fn a_power_cut_at_any_sector_leaves_the_old_or_the_new_and_a_valid_disk() {
    for (medium, torn_at) in [
        (Medium::Floppy1440, 0),
        (Medium::Floppy1440, 112),
        (Medium::Floppy1440, 256),
        (Medium::Floppy720, 496),
        (Medium::HardDisk, 256),
    ] {
        at_each_step(medium, Fault::PowerCut(torn_at), |drive, _, case| {
            assert_nothing_worse_than_lost_clusters(&drive.image, case)
        });
    }
}

#[test]
fn a_fault_at_any_step_is_named_and_loses_nothing() {
    let cases = [
        (Fault::Transient(DeviceError::NotReady), FileError::NoDisk),
        (Fault::Transient(DeviceError::WriteProtected), FileError::WriteProtected),
        (Fault::BadSector, FileError::BadDisk),
        (Fault::NoDisk, FileError::NoDisk),
    ];
    for (fault, cause) in cases {
        at_each_step(Medium::Floppy1440, fault, |_, result, case| {
            assert!(result.is_ok() || result == Err(cause.into()), "{case}: {result:?}")
        });
    }
}

#[test]
fn nothing_is_written_to_a_disk_for_what_was_read_from_another() {
    for fault in [Fault::Swap, Fault::SilentSwap] {
        at_each_step(Medium::Floppy1440, fault, |drive, result, case| {
            assert_eq!(drive.other.file("OTHER.DAT").unwrap(), [7; 40_000], "{case}");
            assert!(result.is_ok() || drive.other.0 == OTHER_DISK.0, "{case}");
        });
    }
}

#[test]
fn a_disk_that_fills_at_any_sector_says_so_and_keeps_what_it_had() {
    for kind in [GAME, SETTINGS, TEXT] {
        for free in 0..15 {
            let mut image = Medium::Floppy1440.formatted();
            image.add("BIG.DAT", &vec![1; (DATA_SECTORS - free) * SECTOR_SIZE]).unwrap();
            let mut files = Mounted::new(&image, None);
            let mut last_stored = None;
            for version in 1..3 {
                if let Err(error) = (kind.store)(&mut files, version) {
                    assert_eq!(error, FileError::DiskFull.into());
                    break;
                }
                last_stored = Some(version);
            }
            assert_eq!((kind.load)(&mut files), last_stored);
            assert_nothing_worse_than_lost_clusters(&files.volume.device().image, "a full disk");
        }
    }
}

#[test]
fn a_damaged_volume_never_panics_or_hangs_and_a_looping_chain_is_never_written_to() {
    let mut files = Mounted::new(&used_disk(Medium::Floppy720), None);
    for kind in [GAME, SETTINGS] {
        (kind.store)(&mut files, 1).unwrap();
    }
    let valid = files.volume.device().image.clone();
    let mut monkey = Monkey::new(1);
    for _ in 0..1500 {
        let mut image = valid.clone();
        for _ in 0..=monkey.below(4) {
            // The boot parameters, the first FAT, or the root directory.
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
    let mut image = files.volume.device().image.clone();
    // The fifth cluster leads back to the first.
    image.0[512 + 9] = 2;
    let mut files = Mounted::new(&image, None);
    assert_eq!(((GAME.load)(&mut files), (GAME.store)(&mut files, 2)), (None, Err(FileError::BadDisk.into())));
    assert!(files.volume.device().image.0 == image.0);
}
