//! The web page, in Chromium. The tests themselves are in `tools/web/tests/`.

use anyhow::Result;
use xtask::build::site;
use xtask::harness::browser::playwright;
use xtask::harness::deadline::{LONG_TIMEOUT, output_within};

use crate::DIST;

#[test]
fn the_page_passes_its_playwright_tests() -> Result<()> {
    site::install_packages()?;
    let sites = tempfile::tempdir()?;
    site::write(&DIST.floppy, &sites.path().join("current"))?;
    // A later release has other help, about 100 KB free, and a file that a player may have too.
    let mut newer = DIST.floppy.clone();
    newer.add("GAMES.HLP", b"# Game Night\r\nThis is the newer floppy.\r\n")?;
    let mut list = vec![b'\n'; newer.0.len()];
    while newer.clone().add("PETS.LST", &list).is_err() {
        list.truncate(list.len() - 50_000);
    }
    newer.add("PETS.LST", &list[100_000..])?;
    site::write(&newer, &sites.path().join("newer"))?;

    let report = output_within(
        LONG_TIMEOUT,
        playwright("tests", sites.path())?.env("TERMINAL_PROGRAM", env!("CARGO_BIN_EXE_game-night")),
    )?;
    println!("{report}");
    Ok(())
}
