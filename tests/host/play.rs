//! How `cargo xtask play` keeps the player's floppy.

use std::fs;

use xtask::build::floppy::Image;
use xtask::build::media::Medium;
use xtask::run::play::{refresh, unpack};

fn build(version: &str) -> Image {
    let mut image = Medium::Floppy1440.formatted();
    image.add("GAMES.COM", version.as_bytes()).unwrap();
    image
}

#[test]
fn saves_last_across_rebuilds_and_between_emulators() {
    let saves = tempfile::tempdir().unwrap();
    let floppy = saves.path().join("floppy.img");
    let folder = saves.path().join("dosbox");
    let mut image = refresh(&build("old"), &floppy, &folder).unwrap();
    image.add("MONOPLY.GAM", b"from QEMU").unwrap();
    image.add_path("Mine/my notes.txt", b"notes").unwrap();
    fs::write(&floppy, image.0).unwrap();

    let image = refresh(&build("new"), &floppy, &folder).unwrap();
    assert_eq!(image.file("GAMES.COM").unwrap(), b"new");
    unpack(&image, &folder).unwrap();
    assert_eq!(fs::read(folder.join("MONOPLY.GAM")).unwrap(), b"from QEMU");
    fs::write(folder.join("MONOPLY.GAM"), "from DOSBox").unwrap();

    refresh(&build("new"), &floppy, &folder).unwrap();
    let image = Image(fs::read(&floppy).unwrap());
    assert_eq!(image.file("MONOPLY.GAM").unwrap(), b"from DOSBox");
    assert_eq!(image.file("Mine/my notes.txt").unwrap(), b"notes");
    assert!(!folder.exists());
}

#[test]
fn a_floppy_that_cannot_be_read_is_left_alone() {
    let saves = tempfile::tempdir().unwrap();
    let floppy = saves.path().join("floppy.img");
    fs::write(&floppy, "not a disk").unwrap();
    assert!(refresh(&build("new"), &floppy, &saves.path().join("dosbox")).is_err());
    assert_eq!(fs::read(&floppy).unwrap(), b"not a disk");
}
