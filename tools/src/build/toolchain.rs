//! Running cargo for the PC: the pinned compiler, and the flags that real mode needs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{output, root};

/// The far-call rewriter depends on what this compiler emits, so no other will do.
pub const RUST_VERSION: &str = "1.95.0";

const CODEGEN_FLAGS: [&str; 15] = [
    // Each panic's file and line would take kilobytes of the data segment, so a crash report has only its message.
    "-Zlocation-detail=none",
    // It would align frames to 8 bytes, which makes every use of a local longer.
    "-Cllvm-args=-opt-disable=infer-alignment",
    // Nothing on the PC shows a value with `Debug`.
    "-Zfmt-debug=none",
    // These merge functions, texts and constants that are the same.
    "-Clink-arg=--icf=all",
    "-Clink-arg=--ignore-data-address-equality",
    // Optimizing the whole program once more, after link-time optimization, finds another 1%. LLVM then needs
    // names for the constants that this makes.
    "-Cpasses=default<Oz> name-anon-globals",
    // These keep an address or a constant in a register. With so few registers, that is longer than making it again.
    "-Cllvm-args=-disable-x86-lea-opt",
    "-Cllvm-args=-disable-machine-licm",
    "-Cllvm-args=-disable-machine-cse",
    "-Cllvm-args=-split-spill-mode=size",
    // The rewriter finds function pointers by their relocations.
    "-Clink-arg=--emit-relocs",
    // Every function must jump only within itself.
    "-Cjump-tables=no",
    "-Cllvm-args=-opt-disable=tailcallelim",
    // An inlined comparison of bytes would use the 486's `bswap`.
    "-Cllvm-args=-max-loads-per-memcmp-opt-size=0",
    "-Cllvm-args=-max-loads-per-memcmp=0",
];

/// Returns whether plain `rustc` is the pinned version.
pub fn default_is_pinned() -> bool {
    output(Command::new("rustc").arg("--version")).is_ok_and(|text| text.split(' ').nth(1) == Some(RUST_VERSION))
}

/// Returns a command for `cargo` or `rustc` of the pinned version, in the project's root.
pub fn pinned(program: &str) -> Command {
    let mut command = Command::new(program);
    if !default_is_pinned() {
        command = Command::new("rustup");
        command.args(["run", RUST_VERSION, program]);
    }
    command.current_dir(root());
    command
}

/// Returns where the `rust-src` component belongs.
pub fn library_source() -> Result<PathBuf> {
    let sysroot = output(pinned("rustc").args(["--print", "sysroot"]))?;
    Ok(Path::new(sysroot.trim()).join("lib").join("rustlib").join("src").join("rust").join("library"))
}

fn target_directory() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into())).join("pc")
}

/// Returns where `cargo_for_pc("build")` leaves its ELF files.
pub fn built_for_pc() -> PathBuf {
    target_directory().join("x86_64-dos").join("pc")
}

/// Returns a command that runs a subcommand of cargo, such as `build` or `clippy`, for the PC.
pub fn cargo_for_pc(subcommand: &str) -> Command {
    let mut cargo = pinned("cargo");
    cargo
        .args([subcommand, "--locked", "--package=game-night", "--no-default-features", "--features=pc"])
        .args(["--profile=pc", "--target=x86_64-dos.json", "-Zjson-target-spec", "-Zbuild-std=core"])
        .arg("-Zbuild-std-features=compiler-builtins-mem,optimize_for_size")
        .arg("--target-dir")
        .arg(target_directory())
        // A custom target is unstable, though the compiler is a stable release.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", CODEGEN_FLAGS.join("\x1F"));
    cargo
}
