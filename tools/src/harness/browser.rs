//! Running the web page's Playwright tests and benchmark.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::build::site;
use crate::shell::find;

/// Returns the command for one of the projects in `playwright.config.ts`. `sites` has a folder for each release.
pub fn playwright(project: &str, sites: &Path) -> Result<Command> {
    let mut npm = site::npm()?;
    npm.args(["exec", "--no", "--", "playwright", "test", "--project", project]);
    npm.env("SITES", sites).env("CHROMIUM", find("chromium").context("Chromium is not installed")?);
    npm.envs(find("firefox").map(|path| ("FIREFOX", path)));
    // Firefox, WebKit and the terminal program would speak the machine's language.
    npm.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
    Ok(npm)
}
