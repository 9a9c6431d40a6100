//! Builds the games as WebAssembly.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use sha2::{Digest, Sha256};

use super::npm;
use crate::build::toolchain::{self, pinned};
use crate::shell::run;

const TARGET: &str = "wasm32-unknown-unknown";

const WASM_OPT_FLAGS: [&str; 10] = [
    // What rustc uses.
    "--enable-bulk-memory",
    "--enable-bulk-memory-opt",
    "--enable-sign-ext",
    "--enable-nontrapping-float-to-int",
    // A game blocks while it waits, and a page may not. This lets these two imports suspend the program.
    "--asyncify",
    "--pass-arg=asyncify-imports@page.wait,page.commit",
    // It assumes that any call through a pointer can suspend. Panics and formatting never do, and nearly every function
    // uses one or the other, so naming them saves 80 KB of the download. These are parts of their mangled names.
    "--pass-arg=asyncify-removelist@*4core9panicking*,*3std9panicking*,*4core3fmt5write,*3fmt7Display3fmt*",
    // Higher levels take far longer, and gain 2%.
    "-O1",
    "--strip-debug",
    "--strip-producers",
];

fn target_directory() -> PathBuf {
    toolchain::target_directory().join("wasm")
}

/// Returns a command that runs a subcommand of cargo, such as `build` or `clippy`, for the page.
pub fn cargo_for_page(subcommand: &str) -> Command {
    let mut cargo = pinned("cargo");
    cargo
        .args([subcommand, "--locked", "--package=game-night-wasm", "--profile=wasm", "--target", TARGET])
        // From the source that the PC's build needs anyway, so there is no target to install.
        .args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"])
        .arg("--target-dir")
        .arg(target_directory())
        .env("RUSTC_BOOTSTRAP", "1")
        // The first keeps the builder's own paths out of the site, and nothing there shows a value with `Debug`.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Zlocation-detail=none\x1F-Zfmt-debug=none");
    cargo
}

/// Returns the program. The slow step, `wasm-opt`, is skipped if its input and flags have not changed.
pub fn build() -> Result<Vec<u8>> {
    run(&mut cargo_for_page("build"))?;
    let compiled = target_directory().join(TARGET).join("wasm").join("game_night_wasm.wasm");
    let inputs = [fs::read(&compiled)?, WASM_OPT_FLAGS.concat().into(), super::read_lock_file()?];
    let hash = inputs.iter().fold(Sha256::new(), Sha256::chain_update).finalize();

    let finished = target_directory().join("games.wasm");
    let hash_file = finished.with_extension("sha256");
    if !fs::read(&hash_file).is_ok_and(|old| old == hash[..]) {
        let mut wasm_opt = npm()?;
        wasm_opt.args(["exec", "--no", "--", "wasm-opt"]).args(WASM_OPT_FLAGS);
        run(wasm_opt.arg(compiled).arg("--output").arg(&finished))?;
        fs::write(hash_file, hash)?;
    }
    Ok(fs::read(finished)?)
}
