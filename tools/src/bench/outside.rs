//! Projects outside this one that use `cargo dos`. The tests try one crate in this way, and the benchmark tries all.

mod project;

use std::fs;
use std::time::Instant;

use anyhow::{Result, ensure};

pub use project::{Installed, Project};

use crate::build::dist::Dist;
use crate::build::floppy::Image;
use crate::build::source;
use crate::build::toolchain::pinned;
use crate::harness::emulator::{Bochs, Emulator};
use crate::run::setup::{self, BOCHS, DOSBOX};
use crate::shell::{output, root};

const MAX_HELLO_BYTES: usize = 4096;
const MAX_REBUILD_SECONDS: f64 = 5.0;

/// A crate that knows nothing of DOS. `tests/pc/crates/` has a library of the same name that uses it.
pub struct Sample {
    name: &'static str,
    version: &'static str,
    /// The items of a TOML list.
    features: &'static str,
    /// For `dos_program!`.
    options: &'static str,
}

pub const SHA2: Sample = Sample { name: "sha2", version: "0.10.9", features: "", options: "stack_size = 16 * 1024" };

const SAMPLES: [Sample; 5] = [
    SHA2,
    Sample {
        name: "serde_json",
        version: "1.0.157",
        features: "'alloc'",
        options: "stack_size = 20 * 1024, heap_size = 8 * 1024, recursion = true",
    },
    Sample {
        name: "miniz_oxide",
        version: "0.9.1",
        features: "'with-alloc'",
        options: "stack_size = 8 * 1024, heap_size = 22 * 1024",
    },
    Sample { name: "libm", version: "0.2.16", features: "'default'", options: "stack_size = 24 * 1024" },
    Sample {
        name: "nom",
        version: "8.0.0",
        features: "'alloc'",
        options: "stack_size = 16 * 1024, heap_size = 4 * 1024, recursion = true",
    },
];

/// With no arguments it waits afterward, so that the screen can be read.
const MAIN: &str = "
fn main() -> ExitCode {
    dos_rt::print(core::fmt::from_fn(sample::report));
    if dos_rt::command_line().is_empty() {
        dos_rt::keyboard::wait();
    }
    ExitCode::Success
}";
const ON_HOST: &str = r#"fn main() { print!("{}", std::fmt::from_fn(sample::report)) }"#;

impl Sample {
    /// Fails unless the crate prints in DOSBox and in Bochs what it does on the host. Returns the program's size.
    pub fn check(&self, tool: &Installed, boot_disk: &Image, flags: &[&str]) -> Result<usize> {
        let Self { name, features, version, options } = self;
        let project = tool.new_project("sample")?;
        project.add_dependency(&format!(
            "{name} = {{ version = '={version}', default-features = false, features = [{features}] }}"
        ))?;
        project.write("src/lib.rs", &fs::read_to_string(root().join(format!("tests/pc/crates/{name}.rs")))?)?;
        project.write("examples/host.rs", ON_HOST)?;
        project.write_main(options, MAIN)?;
        let expected = project.on_host(&["run", "--example=host"])?;
        ensure!(expected.lines().count() >= 5, "{name} printed too little on the host:\n{expected}");

        let in_dosbox = project.succeed(&[&["run"], flags, &["once"]].concat())?;
        ensure!(
            in_dosbox == expected,
            "{name} printed this in DOSBox:\n{in_dosbox}\nand this on the host:\n{expected}"
        );

        let program = project.program(flags)?;
        let mut image = boot_disk.clone();
        image.add("GAMES.COM", &program)?;
        let floppy = project.folder().join("floppy.img");
        fs::write(&floppy, image.0)?;
        let mut bochs = Bochs::boot(&floppy)?;
        // A long line goes on in the next row.
        let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
        bochs.wait_until(&expected, |screen| without_spaces(&screen.rows().concat()) == without_spaces(&expected))?;
        let log = bochs.switch_off()?;
        ensure!(!log.contains("beyond limit") && !log.contains("limit violation"), "{name} overran a segment:\n{log}");
        Ok(program.len())
    }
}

/// Measures hello world, and checks each crate both with and without `--release`.
pub fn run() -> Result<()> {
    setup::ensure(&[DOSBOX, BOCHS])?;
    let boot_disk = Dist::build()?.floppy;
    let tool = Installed::from_git()?;

    let hello = tool.new_project("hello")?;
    hello.succeed(&["clippy", "--", "-Dwarnings"])?;
    println!("\n{:<12} {:>12} {:>12}", "", "debug", "--release");
    let mut seconds = [0.0; 2];
    for (flags, seconds) in [&[][..], &["--release"]].into_iter().zip(&mut seconds) {
        let build = [&["build"], flags].concat();
        hello.succeed(&build)?;
        hello.write("src/lib.rs", &(hello.read("src/lib.rs")? + "\n"))?;
        let started = Instant::now();
        hello.succeed(&build)?;
        *seconds = started.elapsed().as_secs_f64();
    }
    let size = hello.program(&["--release"])?.len();
    let verdict = |is_within: bool| if is_within { "" } else { "  OVER BUDGET" };
    let is_quick = seconds.iter().all(|&seconds| seconds < MAX_REBUILD_SECONDS);
    println!("{:<12} {:>12.1} {:>12.1} seconds{}", "a rebuild", seconds[0], seconds[1], verdict(is_quick));
    println!(
        "{:<12} {:>12} {size:>12} bytes{}",
        "hello world",
        hello.program(&[])?.len(),
        verdict(size < MAX_HELLO_BYTES)
    );

    for sample in SAMPLES {
        let debug = sample.check(&tool, &boot_disk, &[])?;
        let release = sample.check(&tool, &boot_disk, &["--release"])?;
        println!("{:<12} {debug:>12} {release:>12} bytes, and prints in DOSBox and Bochs as on the host", sample.name);
    }
    Ok(())
}

/// Checks that each crate builds from what `cargo package` writes.
pub fn from_packages() -> Result<()> {
    setup::ensure(&[])?;
    let copy = source::copy()?;
    let mut cargo = pinned("cargo");
    // In a target folder that was used before, cargo would keep the older package of the same version.
    cargo.current_dir(&copy).env_remove("CARGO_TARGET_DIR");
    cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
    // Cargo unpacks each package and builds it, with the other packages as its dependencies.
    output(cargo.args(["package", "--workspace", "--locked"]))?;
    println!("\nEach crate builds from its package");
    Ok(())
}
