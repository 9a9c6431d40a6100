//! Copying a player's files between disk images, as mtools and `fsck.fat` see the result.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use clap::Parser;
use game_night::fat::{DateTime, ShortName, Volume};
use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use xtask::build::tree::Entry;
use xtask::harness::deadline::output;
use xtask::harness::released::released_lists;
use xtask::run::disk::Disk;
use xtask::run::play::{refresh, unpack};
use xtask::shell::command;

use crate::Floppy;

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    disk: Disk,
}

/// Runs `cargo xtask disk`.
fn disk(action: &str, image: &Floppy, arguments: &[&Path]) -> Result<()> {
    let image = image.path();
    let start = [Path::new("disk"), Path::new("--yes"), Path::new(action), &image];
    CommandLine::try_parse_from(start.iter().chain(arguments))?.disk.run()
}

/// Runs one of the mtools in UTF-8.
fn mtools(floppy: &Floppy, program: &str, arguments: &[&str]) -> Result<String> {
    output(command(program)?.env("LC_ALL", "C.UTF-8").current_dir(&floppy.0).args(["-i", "floppy.img"]).args(arguments))
}

fn in_2019() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_560_000_000)
}

fn write_dated(path: &Path, contents: &str) -> Result<()> {
    fs::write(path, contents)?;
    Ok(File::options().write(true).open(path)?.set_modified(in_2019())?)
}

fn empty() -> Image {
    Medium::Floppy1440.formatted()
}

/// Returns a floppy that has been used on a modern computer.
fn used_floppy() -> Result<Floppy> {
    let floppy = Floppy::of(&empty())?;
    mtools(&floppy, "mmd", &["::My lists", "::My lists/OLD", "::EMPTY", "::.Trashes"])?;
    let names = ["TÜREN.LST", "pets.lst", "._pets.lst", "слова.lst", "spelling-week1.lst", "spelling-week2.lst"];
    let nested = (0..9).map(|number| format!("My lists/OLD/A long name {number}.txt"));
    for path in names.map(String::from).into_iter().chain(nested) {
        write_dated(&floppy.0.path().join("in"), &path.repeat(100))?;
        mtools(&floppy, "mcopy", &["-m", "in", &format!("::{path}")])?;
    }
    // The other list keeps its short name, SPELLI~2.LST.
    mtools(&floppy, "mdel", &["::spelling-week1.lst"])?;
    mtools(&floppy, "mattrib", &["+h", "::._pets.lst", "::.Trashes"])?;
    mtools(&floppy, "mattrib", &["+r", "::TÜREN.LST"])?;
    Ok(floppy)
}

/// Returns every name, size, date and attribute, in no particular order.
fn description(floppy: &Floppy) -> Result<Vec<String>> {
    floppy.check()?;
    let text = mtools(floppy, "mdir", &["-/", "-a"])? + &mtools(floppy, "mattrib", &["-/", "::"])?;
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    lines.sort();
    let mut files = Image(fs::read(floppy.path())?).files()?;
    files.sort();
    lines.extend(files.into_iter().map(|(_, contents)| String::from_utf8_lossy(&contents).into()));
    Ok(lines)
}

/// Returns the word lists that a game would find.
fn word_lists(floppy: &Floppy) -> Result<Vec<String>> {
    let mut image = Image(fs::read(floppy.path())?);
    let mut volume = Volume::new(&mut image);
    let mut names = Vec::new();
    let mut from = 0;
    while let Some((entry, next)) = volume.search(ShortName(*b"????????LST"), from)? {
        names.push(entry.name().to_string());
        from = next;
    }
    Ok(names)
}

#[test]
fn move_keeps_names_attributes_and_dates() -> Result<()> {
    let old = used_floppy()?;
    let new = Floppy::of(&empty())?;
    disk("move", &old, &[&new.path()])?;
    assert_eq!(description(&new)?, description(&old)?);

    let hard_disk = Floppy::of(&Medium::HardDisk.formatted())?;
    let copy = Floppy::of(&empty())?;
    disk("move", &old, &[&hard_disk.path()])?;
    Floppy::of(&Image(Image(fs::read(hard_disk.path())?).volume().into()))?.check()?;
    disk("move", &hard_disk, &[&copy.path()])?;
    assert_eq!(description(&copy)?, description(&old)?);
    Ok(())
}

#[test]
fn play_keeps_them_too_and_shows_dosbox_no_dot_files() -> Result<()> {
    let floppy = used_floppy()?;
    let before = description(&floppy)?;
    let folder = floppy.0.path().join("dosbox");
    let image = refresh(&empty(), &floppy.path(), &folder)?;
    assert_eq!(description(&floppy)?, before);

    unpack(&image, &folder)?;
    assert!(folder.join("TÜREN.LST").exists() && !folder.join("._pets.lst").exists());
    refresh(&empty(), &floppy.path(), &folder)?;
    assert_eq!(description(&floppy)?, before);
    Ok(())
}

#[test]
fn play_drops_the_first_releases_word_lists_unless_they_were_edited() -> Result<()> {
    let floppy = Floppy::of(&empty())?;
    for (name, contents) in &released_lists()?[..2] {
        floppy.put(name, contents)?;
    }
    floppy.put("FOOD.LST", b"grits")?;
    refresh(&empty(), &floppy.path(), &floppy.0.path().join("dosbox"))?;
    assert_eq!(word_lists(&floppy)?, ["FOOD.LST"]);
    Ok(())
}

#[test]
fn put_and_get_keep_names_and_dates() -> Result<()> {
    let floppy = Floppy::of(&empty())?;
    let names = ["türen.lst", "._türen.lst", "spelling-week1.lst", "spelling-week2.lst"];
    // The second round replaces each file with a shorter one.
    for length in [200, 1] {
        for name in names {
            let path = floppy.0.path().join(name);
            write_dated(&path, &name.repeat(length))?;
            disk("put", &floppy, &[&path])?;
        }
    }
    floppy.check()?;
    // A terminal and a page give the two long names the same short ones.
    assert_eq!(word_lists(&floppy)?, ["TÜREN.LST", "SPEUNZKH.LST", "SPEACQ03.LST"]);
    assert_eq!(mtools(&floppy, "mdir", &[])?.matches(" 2019-06-0").count(), 3);
    assert_eq!(mtools(&floppy, "mtype", &["::spelling-week2.lst"])?, "spelling-week2.lst");

    let folder = floppy.0.path().join("got");
    disk("get", &floppy, &[Path::new("--to"), &folder])?;
    assert_eq!(fs::read_dir(&folder)?.count(), 3);
    for name in ["TÜREN.LST", "spelling-week1.lst"] {
        assert_eq!(fs::metadata(folder.join(name))?.modified()?, in_2019());
    }
    Ok(())
}

#[test]
fn move_repairs_an_invalid_date_and_a_visible_macos_file() -> Result<()> {
    let old = Floppy::of(&empty())?;
    old.put("._PETS.LST", b"metadata")?;
    let mut image = Image(fs::read(old.path())?);
    image.add("PETS.LST", b"rex")?;
    let entry = image.0.windows(11).position(|name| name == b"PETS    LST").expect("it was added");
    const DATE_OFFSET: usize = 24;
    image.put(entry + DATE_OFFSET, &[0, 0]);
    let old = Floppy::of(&image)?;

    let new = Floppy::of(&empty())?;
    disk("move", &old, &[&new.path()])?;
    assert_eq!(word_lists(&new)?, ["PETS.LST"]);
    assert!(mtools(&new, "mdir", &[])?.contains("1980-01-01"));
    Ok(())
}

#[test]
fn a_full_disk_a_full_root_and_a_bad_name_are_refused() {
    let add =
        |image: &mut Image, path: &str, size| image.add_entry(&Entry::file(path, &vec![0; size], DateTime::EPOCH));
    assert!(add(&mut empty(), "BIG", 1_500_000).is_err());
    assert!(add(&mut empty(), "what?.txt", 1).is_err());
    let mut image = empty();
    let added = (0..300).take_while(|number| add(&mut image, &number.to_string(), 0).is_ok()).count();
    assert_eq!(added, 223, "the label takes the other entry");
}
