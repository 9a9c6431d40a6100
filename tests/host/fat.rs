//! The FAT driver, checked against the `fatfs` crate.

use std::collections::BTreeMap;

use game_night::fat::{Error, ShortName, Volume, attribute};
use game_night::machine::DateTime;
use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use xtask::harness::monkey::Monkey;

/// The bytes that files can use on a 1.44 MB floppy.
const CAPACITY: usize = 2847 * 512;

fn name(text: &str) -> ShortName {
    ShortName::parse(text.as_bytes()).unwrap()
}

fn read(image: &mut Image, file: &str) -> Result<Vec<u8>, Error> {
    let mut volume = Volume::new(image);
    let mut file = volume.open(name(file), false)?;
    let mut contents = Vec::new();
    let mut piece = [0; 700];
    while let count @ 1.. = volume.read(&mut file, &mut piece)? {
        contents.extend(&piece[..count]);
    }
    Ok(contents)
}

#[test]
fn random_operations_agree_with_fatfs_and_leak_no_cluster() {
    let (mut monkey, mut image, mut model) =
        (Monkey::new(1), Medium::Floppy1440.formatted(), BTreeMap::<String, Vec<u8>>::new());
    for step in 0..400 {
        let one = format!("F{}.DAT", monkey.below(20));
        let other = format!("F{}.DAT", monkey.below(20));
        let length = monkey.pick(&[2, 600, 5000, 60_000]);
        let bytes: Vec<u8> = (0..monkey.below(length)).map(|offset| (offset * 7 + step) as u8).collect();
        let mut volume = Volume::new(&mut image);
        match (monkey.below(5), model.get_mut(&one)) {
            (0, old) => {
                assert_eq!(volume.delete(name(&one)).is_ok(), old.is_some());
                model.remove(&one);
            }
            (1, Some(_)) => {
                assert_eq!(volume.rename(name(&one), name(&other)).is_ok(), !model.contains_key(&other));
                if !model.contains_key(&other) {
                    let contents = model.remove(&one).unwrap();
                    model.insert(other, contents);
                }
            }
            (2 | 3, Some(old)) => {
                let mut file = volume.open(name(&one), true).unwrap();
                let offset = monkey.below(old.len() + 1);
                file.seek(offset as u32);
                assert_eq!(volume.write(&mut file, &bytes), Ok(bytes.len()));
                volume.close(file, DateTime::EPOCH).unwrap();
                old.splice(offset..old.len().min(offset + bytes.len()), bytes);
            }
            _ => {
                image.add(&one, &bytes).unwrap();
                model.insert(one, bytes);
            }
        }
        assert_eq!(image.files().unwrap().into_iter().collect::<BTreeMap<_, _>>(), model, "step {step}");
    }
    for (file, contents) in &model {
        assert_eq!(&read(&mut image, file).unwrap(), contents);
        Volume::new(&mut image).delete(name(file)).unwrap();
    }
    image.add("ALL.DAT", &vec![1; CAPACITY]).unwrap();
}

#[test]
fn files_that_are_written_in_turn_keep_their_own_clusters() {
    let mut image = Medium::Floppy1440.formatted();
    let mut volume = Volume::new(&mut image);
    let mut files = ["A", "B"].map(|file| volume.create(name(file), attribute::ARCHIVE, DateTime::EPOCH).unwrap());
    for _ in 0..3 {
        for (byte, file) in (1..).zip(&mut files) {
            assert_eq!(volume.write(file, &[byte; 700]), Ok(700));
        }
        assert_eq!(volume.delete(name("C")), Err(Error::NotFound));
    }
    for file in files {
        volume.close(file, DateTime::EPOCH).unwrap();
    }
    assert_eq!(image.file("A").unwrap(), [1; 2100]);
    assert_eq!(image.file("B").unwrap(), [2; 2100]);
}

#[test]
fn a_file_whose_disk_was_out_before_its_fat_entries_were_stored_stays_empty() {
    let other_disk = Medium::Floppy1440.formatted();
    let (mut image, mut out_of_drive) = (other_disk.clone(), other_disk.clone());
    let mut volume = Volume::new(&mut image);
    let mut file = volume.create(name("A"), attribute::ARCHIVE, DateTime::EPOCH).unwrap();
    assert_eq!(volume.write(&mut file, &[1; 700]), Ok(700));
    std::mem::swap(*volume.device(), &mut out_of_drive);
    assert_eq!(volume.delete(name("B")), Err(Error::NotFound));
    std::mem::swap(*volume.device(), &mut out_of_drive);
    assert_eq!(volume.close(file, DateTime::EPOCH), Err(Error::Corrupt));
    assert!(image.file("A").unwrap().is_empty());
    assert!(out_of_drive.0 == other_disk.0);
}

#[test]
fn a_full_disk_shows_as_a_short_write_and_a_full_directory_as_an_error() {
    let mut image = Medium::Floppy1440.formatted();
    let mut volume = Volume::new(&mut image);
    let mut file = volume.create(name("BIG"), attribute::ARCHIVE, DateTime::EPOCH).unwrap();
    assert_eq!(volume.write(&mut file, &vec![1; CAPACITY + 1]), Ok(CAPACITY));
    volume.close(file, DateTime::EPOCH).unwrap();
    let mut create =
        |number: u32| volume.create(name(&number.to_string()), attribute::ARCHIVE, DateTime::EPOCH).map(drop);
    assert_eq!((0..222).try_for_each(&mut create), Ok(()));
    assert_eq!(create(222), Err(Error::DirectoryFull));
}

#[test]
fn overwriting_in_place_changes_no_fat_entry() {
    let mut image = Medium::Floppy1440.formatted();
    let tables = 512..19 * 512;
    image.add("SAVE", &[1; 7168]).unwrap();
    let before = image.0[tables.clone()].to_vec();
    let mut volume = Volume::new(&mut image);
    let mut file = volume.open(name("SAVE"), true).unwrap();
    file.seek(3584);
    volume.write(&mut file, &[2; 3584]).unwrap();
    volume.close(file, DateTime::EPOCH).unwrap();
    assert_eq!(image.0[tables], before);
    assert_eq!(image.file("SAVE").unwrap(), [[1; 3584], [2; 3584]].concat());
}

#[test]
fn long_names_directories_and_the_label_are_skipped() {
    let mut image = Medium::Floppy1440.formatted();
    image.add_path("A long name.txt", b"long").unwrap();
    image.add_path("DIR/INNER.TXT", b"inner").unwrap();
    assert_eq!(read(&mut image, "ALOHA25U.TXT").unwrap(), b"long");
    assert_eq!(read(&mut image, "DIR"), Err(Error::Denied));
    Volume::new(&mut image).delete(name("ALOHA25U.TXT")).unwrap();
    image.add("NEW", b"new").unwrap();
    assert_eq!(image.files().unwrap(), [("NEW".into(), b"new".to_vec()), ("DIR/INNER.TXT".into(), b"inner".to_vec())]);
}

#[test]
fn only_lost_clusters_are_freed_and_none_if_a_file_is_damaged() {
    for medium in [Medium::Floppy1440, Medium::HardDisk] {
        let mut image = medium.formatted();
        image.add("BIG", &vec![1; image.0.len() / 4 * 3]).unwrap();
        for number in 0..40 {
            image.add_path(&format!("DIR/Inner {}/File {number}", number % 2), &[number; 600]).unwrap();
        }
        image.add("LOST", b"").unwrap();
        image.add("OPEN", b"").unwrap();
        let mut volume = Volume::new(&mut image);
        let mut open = volume.open(name("OPEN"), true).unwrap();
        volume.write(&mut open, &[2; 5000]).unwrap();
        let tables = ..64 * 1024;
        let mut lost = volume.open(name("LOST"), true).unwrap();
        let before = volume.device().0[tables].to_vec();
        volume.write(&mut lost, &[3; 5000]).unwrap();
        // Any call that takes a name stores the FATs.
        volume.open(name("BIG"), false).unwrap();
        assert!(volume.device().0[tables] != before);
        volume.free_lost_clusters([&open].into_iter()).unwrap();
        assert!(volume.device().0[tables] == before, "{medium:?}");
    }

    let mut image = Medium::Floppy1440.formatted();
    image.add("A", &[1; 2000]).unwrap();
    // The file's chain now ends at its first cluster.
    image.put(512 + 3, &[0xFF, 0x4F]);
    let before = image.clone();
    assert_eq!(Volume::new(&mut image).free_lost_clusters([].into_iter()), Err(Error::Corrupt));
    assert!(image.0 == before.0);
}

#[test]
fn an_unformatted_disk_and_a_broken_chain_are_refused() {
    let mut blank = Image(vec![0xF6; 1_474_560]);
    assert_eq!(Volume::new(&mut blank).create(name("A"), 0, DateTime::EPOCH).map(drop), Err(Error::NotFat));
    assert!(blank.0.iter().all(|&byte| byte == 0xF6));

    let mut image = Medium::Floppy1440.formatted();
    image.add("A", &[1; 2000]).unwrap();
    // The FAT now says that the file's first cluster is free.
    image.0[512 + 3] = 0;
    assert_eq!(read(&mut image, "A"), Err(Error::Corrupt));
}
