//! Saves through the kernel's own file, error and disk code, with a fault at each step.

mod drive;

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;

use game_night::fat::{DateTime, SECTOR_SIZE, Volume};
use game_night::games::monopoly::session::game::Game;
use game_night::kernel::drive::Status;
use game_night::machine::{Access, File, FileError, Files};
use game_night::storage::atomic_file::{read_replaced, replace};
use game_night::storage::records::{self, SaveError};
use game_night::storage::settings::{self, Settings};
use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use xtask::harness::deadline;
use xtask::harness::monkey::Monkey;
use xtask::shell::command;

use drive::{Fault, FaultyDrive, Mounted, OTHER_DISK, short_name};

/// The sectors that files can use on a 1.44 MB floppy.
const DATA_SECTORS: usize = 2847;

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

/// Returns the lines in which `fsck.fat` reports a problem.
fn problems(image: &Image) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, image.volume()).unwrap();
    let mut fsck = command("fsck.fat").unwrap();
    let output = deadline::run(fsck.arg("-n").arg(file.path()), Stdio::null(), deadline::TIMEOUT).unwrap();
    let mut lines: Vec<String> = String::from_utf8(output.stdout).unwrap().lines().skip(1).map(String::from).collect();
    assert!(lines.pop().is_some_and(|totals| totals.contains(" files, ")), "{lines:?}");
    lines.retain(|line| !line.is_empty());
    lines
}

fn assert_nothing_worse_than_lost_clusters(image: &Image, case: &str) {
    const HARMLESS: [&str; 4] = ["FATs differ", "Using first FAT", "Reclaimed", "Leaving filesystem unchanged"];
    let problems = problems(image);
    assert!(problems.iter().all(|line| HARMLESS.iter().any(|text| line.contains(text))), "{case}: {problems:?}");
}

/// Injects a fault at each step of each kind of save, both new and overwriting, and passes each result to `check`.
fn at_each_step(medium: Medium, fault: Fault, mut check: impl FnMut(&mut FaultyDrive, Result<(), SaveError>, &str)) {
    for (number, kind) in [GAME, SETTINGS, TEXT].iter().enumerate() {
        for old in [None, Some(2)] {
            let mut files = Mounted::new(&used_disk(medium), None);
            for version in 1..=old.unwrap_or(0) {
                (kind.store)(&mut files, version).unwrap();
            }
            let before = files.drive().image.clone();
            let untouched = unrelated_files(&before);
            for step in 0.. {
                let mut files = Mounted::new(&before, Some((step, fault)));
                let case = format!("{fault:?} at step {step} of kind {number} over {old:?}");
                let result = (kind.store)(&mut files, 3);
                let drive = files.drive();
                if drive.steps <= step {
                    assert!(step > 1 && result.is_ok(), "{case}");
                    break;
                }
                let is_swap = matches!(fault, Fault::Swap(_) | Fault::SilentSwap);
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
                assert!(unrelated_files(&files.drive().image) == untouched, "{case}");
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
        (Fault::Lasting(Status::TIMED_OUT), FileError::NoDisk),
        (Fault::Lasting(Status::WRITE_PROTECTED), FileError::WriteProtected),
        (Fault::AtSector(Status::BAD_CHECKSUM), FileError::BadDisk),
    ];
    for (fault, cause) in cases {
        at_each_step(Medium::Floppy1440, fault, |_, result, case| {
            assert!(result.is_ok() || result == Err(cause.into()), "{case}: {result:?}")
        });
    }
}

#[test]
fn a_fault_that_passes_or_is_corrected_at_any_step_goes_unnoticed() {
    for fault in [Fault::Transient(Status::TIMED_OUT), Fault::AtSector(Status::CORRECTED)] {
        at_each_step(Medium::Floppy1440, fault, |_, result, case| assert_eq!(result, Ok(()), "{case}"));
    }
}

#[test]
fn a_floppy_with_no_sectors_is_called_unformatted() {
    let mut files = Mounted::new(&OTHER_DISK, Some((0, Fault::Lasting(Status::NO_ADDRESS_MARK))));
    assert_eq!((GAME.store)(&mut files, 1), Err(FileError::NotFormatted.into()));
}

#[test]
fn the_clusters_that_a_power_cut_loses_in_a_first_save_are_freed_by_the_next() {
    let mut cuts_that_lost_clusters = 0;
    for (medium, kind) in [(Medium::Floppy1440, GAME), (Medium::Floppy720, TEXT), (Medium::HardDisk, SETTINGS)] {
        let before = used_disk(medium);
        for step in 0.. {
            let mut files = Mounted::new(&before, Some((step, Fault::PowerCut(256))));
            if (kind.store)(&mut files, 1).is_ok() {
                break;
            }
            let mut files = Mounted::new(&files.drive().image, None);
            if problems(&files.drive().image).iter().any(|line| line.contains("Reclaimed")) {
                cuts_that_lost_clusters += 1;
            }
            (kind.store)(&mut files, 2).unwrap();
            assert_eq!(problems(&files.drive().image), [""; 0], "{medium:?} at step {step}");
        }
    }
    // Each of the three saves has such a step: between its FATs and its directory entry.
    assert!(cuts_that_lost_clusters >= 3, "{cuts_that_lost_clusters}");
}

#[test]
fn a_disk_that_is_full_of_lost_clusters_takes_a_save() {
    let mut image = used_disk(Medium::Floppy1440);
    let untouched = unrelated_files(&image);
    let mut volume = Volume::new(&mut image);
    let mut never_closed = volume.create(short_name("LOST"), 0, DateTime::EPOCH).unwrap();
    volume.write(&mut never_closed, &vec![1; DATA_SECTORS * SECTOR_SIZE]).unwrap();

    let mut files = Mounted::new(&image, None);
    assert_eq!(((GAME.store)(&mut files, 1), (GAME.load)(&mut files)), (Ok(()), Some(1)));
    assert_eq!(problems(&files.drive().image), [""; 0]);
    assert!(unrelated_files(&files.drive().image) == untouched);
}

/// Returns a disk that has been given these versions of a game, in order.
fn disk_with_games(versions: [u32; 2]) -> Image {
    let mut files = Mounted::new(&Medium::Floppy1440.formatted(), None);
    for version in versions {
        (GAME.store)(&mut files, version).unwrap();
    }
    files.drive().image.clone()
}

#[test]
fn a_copy_of_the_disk_with_other_saves_is_never_taken_for_it() {
    let copy = disk_with_games([8, 9]);
    let mut files = Mounted::new(&disk_with_games([1, 2]), None);
    assert_eq!((GAME.load)(&mut files), Some(2));
    files.drive().other = copy.clone();
    files.drive().swap_disks();
    files.drive().has_paused = true;
    assert_eq!((GAME.load)(&mut files), Some(9));

    let handle = files.open("MONOPLY.GAM", Access::Update).unwrap();
    files.drive().swap_disks();
    files.drive().has_paused = true;
    let before = files.drive().image.clone();
    assert_eq!(files.write(handle, &[0; SECTOR_SIZE]), Err(FileError::DiskChanged));
    files.close(handle).unwrap();
    assert!(files.drive().image.0 == before.0);
}

#[test]
fn saving_over_a_game_takes_one_command_each_for_the_fat_the_directory_the_file_and_the_write() {
    let mut image = Medium::Floppy1440.formatted();
    // After this, the save starts a track.
    image.add("FIRST", &[0; 3 * SECTOR_SIZE]).unwrap();
    let mut files = Mounted::new(&image, None);
    (GAME.store)(&mut files, 1).unwrap();
    let mut files = Mounted::new(&files.drive().image, None);
    (GAME.store)(&mut files, 2).unwrap();
    assert_eq!(files.drive().commands, 4);
}

#[test]
fn a_first_save_writes_each_record_and_each_fat_once() {
    let mut image = Medium::Floppy1440.formatted();
    // After this, the save starts a track.
    image.add("FIRST", &[0; 3 * SECTOR_SIZE]).unwrap();
    let mut files = Mounted::new(&image, None);
    (GAME.store)(&mut files, 1).unwrap();
    // It reads the FAT and the directory. It writes the entry, two records, two FATs, the size and the name.
    assert_eq!(files.drive().commands, 2 + 7);
}

#[test]
fn nothing_is_written_to_a_disk_for_what_was_read_from_another() {
    for fault in [Fault::Swap(Status::DISK_CHANGED), Fault::Swap(Status::TIMED_OUT), Fault::SilentSwap] {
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
            assert_nothing_worse_than_lost_clusters(&files.drive().image, "a full disk");
        }
    }
}

#[test]
fn a_damaged_volume_never_panics_or_hangs_and_a_looping_chain_is_never_written_to() {
    let mut files = Mounted::new(&used_disk(Medium::Floppy720), None);
    for kind in [GAME, SETTINGS] {
        (kind.store)(&mut files, 1).unwrap();
    }
    let valid = files.drive().image.clone();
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
    let mut image = files.drive().image.clone();
    // The fifth cluster leads back to the first.
    image.0[512 + 7] = 2;
    let mut files = Mounted::new(&image, None);
    assert_eq!(((GAME.load)(&mut files), (GAME.store)(&mut files, 2)), (None, Err(FileError::BadDisk.into())));
    assert!(files.drive().image.0 == image.0);
}
