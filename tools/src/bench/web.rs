//! The web page in Chromium and WebKit. The measuring is in `tools/web/tests/page.bench.ts`.

use anyhow::Result;

use crate::build::dist::Dist;
use crate::build::site;
use crate::harness::browser::playwright;
use crate::run::setup::{self, CHROMIUM, NODE, VIRTUAL_DISPLAY, WEBKIT};
use crate::shell;

pub(super) fn run() -> Result<()> {
    setup::ensure(&[NODE, CHROMIUM, WEBKIT, VIRTUAL_DISPLAY])?;
    site::install_packages()?;
    let sites = tempfile::tempdir()?;
    site::write(&Dist::build()?.floppy, &sites.path().join("current"))?;
    shell::run(&mut playwright("bench", sites.path())?)
}
