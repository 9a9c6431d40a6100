//! Running cargo for the PC: the pinned compiler, and the flags that real mode needs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};

use crate::shell::output;
use crate::wrapper;

/// The far-call rewriter depends on what this compiler emits, so no other will do.
pub const RUST_VERSION: &str = "1.95.0";

const TARGET: &str = "x86_64-dos";
const TARGET_SPECIFICATION: &str = include_str!(env!("TARGET_SPECIFICATION"));

/// Cargo's profiles. A project needs none of its own, and its `release` profile cannot remove what the rewriter reads.
const PROFILES: [&str; 11] = [
    "dos.inherits='release'",
    "dos.opt-level='z'",
    "dos.lto='fat'",
    "dos.codegen-units=1",
    "dos.panic='abort'",
    "dos.strip=false",
    "dos-debug.inherits='dos'",
    "dos-debug.debug-assertions=true",
    "dos-debug.overflow-checks=true",
    "dos-debug.package.'*'.debug-assertions=false",
    "dos-debug.package.'*'.overflow-checks=false",
];

const CODEGEN_FLAGS: &[&str] = &[
    // `dos-rt` supplies this. A binary's own `-T` takes its place.
    "-Clink-arg=--default-script=dos-rt.ld",
    // It would align frames to 8 bytes, which makes every use of a local longer.
    "-Cllvm-args=-opt-disable=infer-alignment",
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
    // An inlined comparison of bytes would use the 486's `bswap`, whose replacement is long.
    "-Cllvm-args=-max-loads-per-memcmp-opt-size=0",
    "-Cllvm-args=-max-loads-per-memcmp=0",
];

/// Returns the version of a compiler, such as `1.95.0`.
pub fn version_of(rustc: &mut Command) -> Result<String> {
    let text = output(rustc.arg("--version"))?;
    Ok(text.split_whitespace().nth(1).context("the compiler did not say its version")?.into())
}

/// Returns whether plain `rustc` is the pinned version.
pub fn default_is_pinned() -> bool {
    static IS_PINNED: LazyLock<bool> =
        LazyLock::new(|| version_of(&mut Command::new("rustc")).is_ok_and(|version| version == RUST_VERSION));
    *IS_PINNED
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

/// What a build leaves out. Each is optimized for size, or little would fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// A panic names its file and line. The workspace's own crates have debug assertions and overflow checks.
    Debug,
    /// Those are left out. Files and lines alone would take kilobytes of the data segment.
    Release,
    /// As `Release`, and `{:?}` prints nothing.
    Smallest,
}

impl Profile {
    fn name(self) -> &'static str {
        if self == Self::Debug { "dos-debug" } else { "dos" }
    }

    fn flags(self) -> &'static [&'static str] {
        match self {
            // The messages of the library's own checks would fill the data segment.
            Self::Debug => &["-Zub-checks=no"],
            Self::Release => &["-Zlocation-detail=none"],
            Self::Smallest => &["-Zlocation-detail=none", "-Zfmt-debug=none"],
        }
    }
}

/// How to compile for DOS.
pub struct Toolchain {
    /// Where cargo keeps what it builds.
    pub target_directory: PathBuf,
    /// What to leave out of the programs.
    pub profile: Profile,
    /// A program that calls [`wrapper::run_if_asked`] when it starts. Only a project that uses `libm` needs one.
    pub wrapper: Option<PathBuf>,
}

impl Toolchain {
    /// Returns where `cargo build` leaves its ELF files.
    pub fn output_directory(&self) -> PathBuf {
        self.target_directory.join(TARGET).join(self.profile.name())
    }

    /// Returns a command that runs a subcommand of cargo, such as `build` or `clippy`, for DOS.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        let mut cargo = pinned("cargo");
        cargo
            .args([subcommand, "--profile", self.profile.name(), "-Zjson-target-spec", "-Zbuild-std=core,alloc"])
            .arg("-Zbuild-std-features=compiler-builtins-mem,optimize_for_size")
            .args(PROFILES.map(|setting| format!("--config=profile.{setting}")))
            .arg("--target")
            .arg(self.write_target()?)
            .arg("--target-dir")
            .arg(&self.target_directory)
            // A custom target is unstable, though the compiler is a stable release.
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_ENCODED_RUSTFLAGS", [self.profile.flags(), CODEGEN_FLAGS].concat().join("\x1F"));
        if let Some(program) = &self.wrapper {
            cargo.env("RUSTC_WRAPPER", program).env(wrapper::VARIABLE, "1");
        }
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
