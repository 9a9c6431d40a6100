//! Running cargo for the PC: the pinned compiler, and the flags that real mode needs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::output;

/// The far-call rewriter depends on what this compiler emits, so no other will do.
pub const RUST_VERSION: &str = "1.95.0";

const TARGET: &str = "x86_64-dos";
const TARGET_SPECIFICATION: &str = include_str!(env!("TARGET_SPECIFICATION"));

const PROFILE: [&str; 5] = ["inherits='release'", "opt-level='z'", "lto='fat'", "codegen-units=1", "panic='abort'"];

const CODEGEN_FLAGS: &[&str] = &[
    // `dos-rt` supplies this. A binary's own `-T` takes its place.
    "-Clink-arg=--default-script=dos-rt.ld",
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

/// Returns a command for `cargo` or `rustc` of the pinned version.
pub fn pinned(program: &str) -> Command {
    let mut command = Command::new(program);
    if !default_is_pinned() {
        command = Command::new("rustup");
        command.args(["run", RUST_VERSION, program]);
    }
    command
}

/// Returns where the `rust-src` component belongs.
pub fn library_source() -> Result<PathBuf> {
    let sysroot = output(pinned("rustc").args(["--print", "sysroot"]))?;
    Ok(Path::new(sysroot.trim()).join("lib").join("rustlib").join("src").join("rust").join("library"))
}

/// How to compile for DOS.
pub struct Toolchain {
    /// Where cargo keeps what it builds.
    pub target_directory: PathBuf,
}

impl Toolchain {
    /// Returns where `cargo build` leaves its ELF files.
    pub fn output_directory(&self) -> PathBuf {
        self.target_directory.join(TARGET).join("dos")
    }

    /// Returns a command that runs a subcommand of cargo, such as `build` or `clippy`, for DOS.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        let mut cargo = pinned("cargo");
        cargo
            .args([subcommand, "--profile=dos", "-Zjson-target-spec", "-Zbuild-std=core,alloc"])
            .arg("-Zbuild-std-features=compiler-builtins-mem,optimize_for_size")
            .args(PROFILE.map(|setting| format!("--config=profile.dos.{setting}")))
            .arg("--target")
            .arg(self.write_target()?)
            .arg("--target-dir")
            .arg(&self.target_directory)
            // A custom target is unstable, though the compiler is a stable release.
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_ENCODED_RUSTFLAGS", CODEGEN_FLAGS.join("\x1F"));
        Ok(cargo)
    }

    fn write_target(&self) -> Result<PathBuf> {
        let path = self.target_directory.join(format!("{TARGET}.json"));
        // Writing it again would make cargo build everything again.
        if !fs::read_to_string(&path).is_ok_and(|text| text == TARGET_SPECIFICATION) {
            fs::create_dir_all(&self.target_directory)
                .and_then(|()| fs::write(&path, TARGET_SPECIFICATION))
                .with_context(|| format!("{} cannot be written", path.display()))?;
        }
        Ok(path)
    }
}
