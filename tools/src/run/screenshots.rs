//! `cargo xtask screenshots`: the pictures in the README and the docs, from the real floppy in QEMU and the real page.

use std::fs::{self, File};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};

use super::setup::{self, CHROMIUM, NODE, QEMU};
use crate::build::dist::Dist;
use crate::build::site;
use crate::harness::browser::playwright;
use crate::harness::emulator::{Emulator, Qemu};
use crate::shell::{self, root};

/// Of VGA's text mode, in pixels.
const WIDTH: u16 = 720;
const HEIGHT: u16 = 400;
const FRAME_COUNT: usize = 90;
const FRAME_TIME: Duration = Duration::from_millis(120);
const GIF_TIME_UNIT: Duration = Duration::from_millis(10);
/// Longer than any animation that follows a key.
const TIME_TO_SETTLE: Duration = Duration::from_secs(1);
const MENU: &str = "What shall we play?";

pub fn run() -> Result<()> {
    setup::ensure(&[QEMU, NODE, CHROMIUM])?;
    let folder = root().join("docs/images");
    fs::create_dir_all(&folder)?;
    let mut image = Dist::build()?.floppy;
    let scratch = tempfile::tempdir()?;
    site::install_packages()?;
    site::write(&image, &scratch.path().join("current"))?;
    shell::run(&mut playwright("pictures", scratch.path())?)?;

    image.add("GAMES.CFG", b"SEED=7\r\n")?;
    let floppy = scratch.path().join("floppy.img");
    fs::write(&floppy, image.0)?;
    let mut qemu = Qemu::boot(&floppy)?;
    qemu.wait_for(MENU)?;

    qemu.press("2", "H A N G M A N")?;
    qemu.press("12\nSam\nAnn\nypenguin\n\ny", "Press any key")?;
    qemu.press(" eatsnor", "5 of 11")?;
    qemu.press("lmid", "8 of 11")?;
    take_picture(&mut qemu, &folder.join("hangman.png"))?;
    qemu.press("{Esc}m", "H A N G M A N")?;
    qemu.press("op{Esc}ltkvolcano\n\nyy", "Red team, your guess")?;
    qemu.press("eoatnis", "4 of 11")?;
    take_picture(&mut qemu, &folder.join("class.png"))?;
    qemu.press("{Esc}m6", MENU)?;

    qemu.press("3", "Password")?;
    qemu.press("mysticalninja\n", "Your text")?;
    qemu.press("Rust runs on a 386 with no operating system at all. Room 101 still costs $45.{F7}", "Translations: 1")?;
    take_picture(&mut qemu, &folder.join("elite.png"))?;
    qemu.press("{Esc}y", MENU)?;

    qemu.press("1", "(H)all of fame")?;
    qemu.press("ok111222333444{Esc}", "House rules")?;
    qemu.press("n4n", "Round 2")?;
    record_animation(&mut qemu, &scratch.path().join("screen.ppm"), &folder.join("monopoly.gif"))?;
    println!("Wrote docs/images/");
    Ok(())
}

fn take_picture(qemu: &mut Qemu, file: &Path) -> Result<()> {
    sleep(TIME_TO_SETTLE);
    qemu.screenshot(file)
}

fn record_animation(qemu: &mut Qemu, scratch_file: &Path, file: &Path) -> Result<()> {
    const RGB_SIZE: usize = 3 * WIDTH as usize * HEIGHT as usize;
    let mut frames = Vec::new();
    for _ in 0..FRAME_COUNT {
        qemu.screenshot(scratch_file)?;
        let ppm = fs::read(scratch_file)?;
        let header_size = ppm.len().checked_sub(RGB_SIZE).context("the screen has another size")?;
        frames.push(ppm[header_size..].to_vec());
        sleep(FRAME_TIME);
    }
    let mut animation = gif::Encoder::new(File::create(file)?, WIDTH, HEIGHT, &[])?;
    animation.set_repeat(gif::Repeat::Infinite)?;
    for identical in frames.chunk_by(PartialEq::eq) {
        let delay = (identical.len() as u128 * FRAME_TIME.as_millis() / GIF_TIME_UNIT.as_millis()) as u16;
        animation.write_frame(&gif::Frame { delay, ..gif::Frame::from_rgb(WIDTH, HEIGHT, &identical[0]) })?;
    }
    Ok(())
}
