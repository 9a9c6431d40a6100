//! `cargo xtask screenshots`: the README's pictures, from the real floppy in QEMU.

use std::fs::{self, File};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};

use super::setup::{self, QEMU};
use crate::build::dist::Dist;
use crate::harness::emulator::{Emulator, Qemu};
use crate::shell::root;

const SIZE: (u16, u16) = (720, 400);
const FRAME_TIME: Duration = Duration::from_millis(120);

pub fn run() -> Result<()> {
    setup::ensure(&[QEMU])?;
    let (mut image, scratch, folder) = (Dist::build()?.floppy, tempfile::tempdir()?, root().join("docs/images"));
    fs::create_dir_all(&folder)?;
    image.add("GAMES.CFG", b"SEED=7\r\n")?;
    let floppy = scratch.path().join("floppy.img");
    fs::write(&floppy, image.0)?;
    let mut qemu = Qemu::boot(&floppy)?;
    qemu.wait_for("What shall we play?")?;
    // Keys, the text that they lead to, and the name of any picture to take there.
    let tour = [
        ("2", "H A N G M A N", ""),
        ("12\nSam\nAnn\nypenguin\n\ny", "Press any key", ""),
        (" eatsnor", "5 of 11", ""),
        ("lmid", "8 of 11", "hangman"),
        ("{Esc}m6", "What shall we play?", ""),
        ("3", "Password", ""),
        ("mysticalninja\n", "Your text", ""),
        (
            "Rust runs on a 386 with no operating system at all. Room 101 still costs $45.{F7}",
            "Translations: 1",
            "elite",
        ),
        ("{Esc}y", "What shall we play?", ""),
        ("1", "Load a game", ""),
        ("ok111222333444{Esc}", "House rules", ""),
        ("n4n", "Round 2", ""),
    ];
    for (keys, then, name) in tour {
        for key in crate::harness::keys::parse(keys) {
            qemu.send(key)?;
            sleep(Duration::from_millis(40));
        }
        qemu.wait_for(then)?;
        if !name.is_empty() {
            sleep(Duration::from_secs(1));
            qemu.screenshot(&folder.join(format!("{name}.png")))?;
        }
    }

    let mut animation = gif::Encoder::new(File::create(folder.join("monopoly.gif"))?, SIZE.0, SIZE.1, &[])?;
    animation.set_repeat(gif::Repeat::Infinite)?;
    let (dump, mut stills) = (scratch.path().join("screen.ppm"), Vec::new());
    for _ in 0..90 {
        qemu.screenshot(&dump)?;
        let ppm = fs::read(&dump)?;
        let header = ppm
            .len()
            .checked_sub(3 * usize::from(SIZE.0) * usize::from(SIZE.1))
            .context("the screen has another size")?;
        stills.push(ppm[header..].to_vec());
        sleep(FRAME_TIME);
    }
    for alike in stills.chunk_by(PartialEq::eq) {
        let delay = (alike.len() as u128 * FRAME_TIME.as_millis() / 10) as u16;
        animation.write_frame(&gif::Frame { delay, ..gif::Frame::from_rgb(SIZE.0, SIZE.1, &alike[0]) })?;
    }
    println!("Wrote docs/images/");
    Ok(())
}
