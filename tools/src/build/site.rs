//! The static site that runs the games in a browser. Its source is in `web/`, and its tools are in `tools/web/`.

pub mod program;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use game_night::platform::view::PageTexts;
use sha2::{Digest, Sha256};

use super::floppy::Image;
use super::translations;
use crate::shell::{command, output, root, run};

/// The page and its worker have this wherever the site's version belongs.
const VERSION_PLACEHOLDER: &str = "{version}";

fn tools() -> PathBuf {
    root().join("tools").join("web")
}

/// Returns a command for `npm`, where the page's tools are.
pub fn npm() -> Result<Command> {
    let mut npm = command("npm")?;
    npm.current_dir(tools());
    Ok(npm)
}

/// Returns a command for the bundler, which is also a web server.
pub fn esbuild() -> Command {
    let mut esbuild = Command::new(tools().join("node_modules/.bin/esbuild"));
    esbuild.current_dir(root());
    esbuild
}

fn read_lock_file() -> Result<Vec<u8>> {
    Ok(fs::read(tools().join("package-lock.json"))?)
}

/// Installs the packages of the lock file, unless those are the ones that were installed last.
pub fn install_packages() -> Result<()> {
    let lock = read_lock_file()?;
    let installed_lock = tools().join("node_modules").join(".installed-lock.json");
    if fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    println!("Installing the web page's packages: npm ci");
    run(npm()?.args(["ci", "--no-audit", "--no-fund"]))?;
    Ok(fs::write(installed_lock, lock)?)
}

/// Writes the site into a folder. Other files there stay. Returns the site's size in bytes.
pub fn write(floppy: &Image, folder: &Path) -> Result<usize> {
    let mut files = BTreeMap::from([
        // A host may not compress these, may refuse a `.wasm`, and may take a `.gz` for something to unpack.
        ("games.bin", gzip(&program::build()?)?),
        ("floppy.bin", gzip(&floppy.0)?),
        ("page.js", bundle("web/site/main.js")?),
        ("page.css", bundle("web/site/page.css")?),
        ("icon.svg", read("web/site/icon.svg")?.into()),
        ("manifest.json", read("web/site/manifest.json")?.into()),
        ("licenses.txt", licenses()?.into()),
    ]);
    let page = PageTexts::new(translations::read_all()?).fill(&read("web/site/index.html")?, "site.");
    let hash = files.values().fold(Sha256::new_with_prefix(&page), Sha256::chain_update).finalize();
    for (name, text) in [("index.html", page), ("offline.js", read("web/site/offline.js")?)] {
        files.insert(name, text.replace(VERSION_PLACEHOLDER, &format!("{hash:.16x}")).into());
    }

    fs::create_dir_all(folder)?;
    for (name, contents) in &files {
        fs::write(folder.join(name), contents)?;
    }
    Ok(files.values().map(Vec::len).sum())
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(root().join(path)).with_context(|| format!("{path} cannot be read"))
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// Returns a script or a style sheet with all that it imports.
fn bundle(entry: &str) -> Result<Vec<u8>> {
    Ok(output(esbuild().args([entry, "--bundle", "--minify", "--target=es2022", "--format=esm"]))?.into())
}

fn licenses() -> Result<String> {
    let font = read("web/view/font.js")?;
    let (font_notice, _) = font.trim_start_matches("/*! ").split_once("*/").context("the font has no notice")?;
    Ok([&read("web/site/licenses.txt")?, &read("LICENSE")?, font_notice].join("\n\n"))
}
