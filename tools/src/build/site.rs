//! The static site that boots the floppy in a browser. Its source is in `tools/web/`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use game_night::text::cp437;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::floppy::Image;
use crate::shell::{command, output, root, run};

/// A BIOS from one of Debian's packages.
pub struct Firmware {
    package: &'static str,
    pub path: &'static str,
}

pub const FIRMWARE: [Firmware; 2] = [
    Firmware { package: "seabios", path: "/usr/share/seabios/bios.bin" },
    Firmware { package: "vgabios", path: "/usr/share/vgabios/vgabios.bin" },
];

const WEB_ASSEMBLY: [&str; 2] = ["node_modules/v86/build/v86.wasm", "node_modules/js-fatfs/dist/fatfs.wasm"];
const PAGE: &str = "index.html";
/// The page has this wherever the site's version belongs.
const VERSION_PLACEHOLDER: &str = "SITE_VERSION";

/// Each part of the site, and the file with its license. A relative path is in [`source`].
const LICENSES: [(&str, &str); 11] = [
    ("Game Night", "../../LICENSE"),
    ("v86", "node_modules/v86/LICENSE"),
    ("SoftFloat, in v86", "/usr/share/common-licenses/BSD"),
    ("js-fatfs", "node_modules/js-fatfs/LICENSE"),
    ("FatFs", "node_modules/js-fatfs/fatfs/LICENSE.txt"),
    ("idb", "node_modules/idb/LICENSE"),
    ("SeaBIOS", "/usr/share/doc/seabios/copyright"),
    ("The LGPL VGA BIOS", "/usr/share/doc/vgabios/copyright"),
    ("LGPL 3, for SeaBIOS", "/usr/share/common-licenses/LGPL-3"),
    ("GPL 3, which LGPL 3 refers to", "/usr/share/common-licenses/GPL-3"),
    ("LGPL 2.1, for the VGA BIOS", "/usr/share/common-licenses/LGPL-2.1"),
];

pub fn source() -> PathBuf {
    root().join("tools").join("web")
}

/// Returns a command for `npm`, in the page's source.
pub fn npm() -> Result<Command> {
    let mut npm = command("npm")?;
    npm.current_dir(source());
    Ok(npm)
}

/// Returns a command for the bundler, which is also a web server.
pub fn esbuild() -> Command {
    let mut esbuild = Command::new(source().join("node_modules/.bin/esbuild"));
    esbuild.current_dir(source());
    esbuild
}

/// Installs the packages of the lock file, unless those are the ones that were installed last.
pub fn install_packages() -> Result<()> {
    let lock = read("package-lock.json")?;
    let installed_lock = source().join("node_modules").join(".installed-lock.json");
    if fs::read(&installed_lock).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    println!("Installing the web page's packages: npm ci");
    run(npm()?.args(["ci", "--no-audit", "--no-fund"]))?;
    Ok(fs::write(installed_lock, lock)?)
}

/// Writes the site into a folder. Other files there stay. Returns the site's size in bytes.
pub fn write(floppy: &Image, folder: &Path) -> Result<usize> {
    let mut files = BTreeMap::<String, Vec<u8>>::new();
    for entry in fs::read_dir(source().join("static"))? {
        let path = entry?.path();
        files.insert(file_name(&path), fs::read(&path)?);
    }
    // A host may not compress these, and must not take them for something that it has to unpack, as it may a `.gz`.
    files.insert("floppy.img.packed".into(), gzip(&floppy.0)?);
    for path in WEB_ASSEMBLY.into_iter().chain(FIRMWARE.map(|firmware| firmware.path)) {
        files.insert(format!("{}.packed", file_name(Path::new(path))), gzip(&read(path)?)?);
    }
    let code_page: String = (0..=u8::MAX).map(cp437::decode).collect();
    files.insert("page.js".into(), bundle("src/main.ts", "esm", &[("CODE_PAGE_437", json!(code_page))])?);
    files.insert("licenses.txt".into(), licenses()?);

    let hash = files.values().fold(Sha256::new(), Sha256::chain_update).finalize();
    let version = format!("{hash:.16x}");
    let page = String::from_utf8(files.remove(PAGE).context("the site has no page")?)?;
    let constants = [("SITE_VERSION", json!(version)), ("SITE_FILES", json!(Vec::from_iter(files.keys())))];
    files.insert("offline.js".into(), bundle("worker/offline.ts", "iife", &constants)?);
    files.insert(PAGE.into(), page.replace(VERSION_PLACEHOLDER, &version).into_bytes());

    fs::create_dir_all(folder)?;
    for (name, contents) in &files {
        fs::write(folder.join(name), contents)?;
    }
    Ok(files.values().map(Vec::len).sum())
}

fn read(path: &str) -> Result<Vec<u8>> {
    fs::read(source().join(path)).with_context(|| format!("{path} cannot be read"))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// Returns a script with all that it imports, and with these values for its constants.
fn bundle(entry: &str, format: &str, constants: &[(&str, serde_json::Value)]) -> Result<Vec<u8>> {
    // The libraries import these only when they run under Node.js.
    const NODE_MODULES: [&str; 7] = ["node:*", "crypto", "fs", "module", "path", "perf_hooks", "url"];
    let mut esbuild = esbuild();
    esbuild.args([entry, "--bundle", "--minify", "--target=es2022", &format!("--format={format}")]);
    esbuild.args(NODE_MODULES.map(|module| format!("--external:{module}")));
    esbuild.args(constants.iter().map(|(name, value)| format!("--define:{name}={value}")));
    Ok(output(&mut esbuild)?.into_bytes())
}

/// Returns the list of the site's parts with where their source is, and then each license.
fn licenses() -> Result<Vec<u8>> {
    let mut text = String::from_utf8(read("licenses.txt")?)?;
    let v86: serde_json::Value = serde_json::from_slice(&read("node_modules/v86/package.json")?)?;
    text = text.replace("{v86}", v86["version"].as_str().context("v86 has no version")?);
    for Firmware { package, .. } in FIRMWARE {
        let version = output(command("dpkg-query")?.args(["--show", "--showformat=${Version}", package]))?;
        text = text.replace(&format!("{{{package}}}"), &version);
    }
    let mut text = text.into_bytes();
    for (part, path) in LICENSES {
        text.extend(format!("\n\n{}\n{part}\n\n", "=".repeat(80)).bytes());
        text.extend(read(path)?);
    }
    Ok(text)
}
