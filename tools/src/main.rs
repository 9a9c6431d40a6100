//! `cargo xtask`: builds, runs and tests Game Night.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::build::dist::Dist;
use xtask::build::toolchain::pinned;
use xtask::monopoly::{arena, referee, tune};
use xtask::run::{disk, example, play, screenshots, setup, web};
use xtask::{bench, check, languages};

/// Builds, runs and tests Game Night.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Set up what is missing, build, and boot the floppy in QEMU
    Play {
        /// Run it in DOSBox instead
        #[arg(long)]
        dosbox: bool,
        /// Connect COM1 to a terminal that hosts a linked game of Monopoly
        #[arg(long, value_name = "ADDRESS")]
        join: Option<String>,
    },
    /// Set up what is missing, write the site into dist/web/, and serve it on this computer
    Web(web::Web),
    /// Set up what is missing, then check the format, lint, and run every test
    Test,
    /// Write the disk images, the DOS files and their archive into dist/
    Dist,
    /// Build one of the DOS programs in examples/, and run it in DOSBox
    Example {
        name: String,
        /// Its command line
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Play Monopoly scenario files on the real rules
    Referee {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// List a disk image, or copy saves and word lists to and from it
    Disk(disk::Disk),
    /// Update the template and the translations in assets/languages/, and check them
    Languages(languages::Languages),
    /// Take the README's pictures again
    Screenshots,
    /// Have computer players play Monopoly against one another
    Arena(arena::Arena),
    /// Train the network of Monopoly's computer players again, and the swindler's
    Tune(tune::Tune),
    /// Measure speed, memory and skill, and play whole games by real keys
    Bench(bench::Bench),
}

fn run(task: Task) -> Result<()> {
    let needs_fast_code = match &task {
        Task::Arena(_) | Task::Tune(_) => true,
        Task::Bench(bench) => bench.needs_fast_code(),
        _ => false,
    };
    if cfg!(debug_assertions) && needs_fast_code {
        // These need the fastest code, which takes too long to build for the other tasks.
        let status = pinned("cargo")
            .args(["run", "--quiet", "--release", "--package=xtask", "--"])
            .args(std::env::args_os().skip(1))
            .status()?;
        std::process::exit(status.code().unwrap_or(1));
    }
    match task {
        Task::Play { dosbox, join } => play::play(dosbox, join.as_deref()),
        Task::Web(web) => web.run(),
        Task::Test => check::everything(),
        Task::Example { name, arguments } => example::run(&name, &arguments),
        Task::Dist => {
            setup::ensure(&[])?;
            Dist::build()?.write()
        }
        Task::Referee { files } => referee::judge_files(&files),
        Task::Disk(disk) => disk.run(),
        Task::Languages(languages) => languages.run(),
        Task::Screenshots => screenshots::run(),
        Task::Arena(arena) => arena.run(),
        Task::Tune(tune) => tune.run(),
        Task::Bench(bench) => bench.run(),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
