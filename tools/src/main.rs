//! `cargo xtask`: builds, runs and tests Game Night.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::dist::Dist;
use xtask::{bench, check, play, referee, setup};

/// Builds, runs and tests Game Night.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Set up what is missing, build, and boot the floppy in QEMU
    Play {
        /// Run it in DOSBox instead
        #[arg(long)]
        dosbox: bool,
    },
    /// Set up what is missing, then check the format, lint, and run every test
    Test,
    /// Write the DOS files and the boot floppy into dist/
    Dist,
    /// Play Monopoly scenario files on the real rules
    Referee {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Measure speed, memory and skill, and play whole games by real keys
    Bench { parts: Vec<bench::Part> },
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Play { dosbox } => play::play(dosbox),
        Task::Test => check::everything(),
        Task::Dist => setup::ensure(&[]).and_then(|()| Dist::build()?.write()),
        Task::Referee { files } => referee::judge_files(&files),
        Task::Bench { parts } => bench::run(&parts),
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
