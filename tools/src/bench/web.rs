//! The web page in Chromium. The measuring is in `tools/web/tests/page.bench.ts`.

use anyhow::Result;

use crate::build::dist::Dist;
use crate::build::site;
use crate::harness::browser::playwright;
use crate::run::setup::{self, BIOSES, CHROMIUM, NODE};
use crate::shell;

pub(super) fn run() -> Result<()> {
    setup::ensure(&[NODE, BIOSES, CHROMIUM])?;
    site::install_packages()?;
    let sites = tempfile::tempdir()?;
    site::write(&Dist::build()?.floppy, &sites.path().join("current"))?;
    shell::run(&mut playwright("bench", sites.path())?)
}
