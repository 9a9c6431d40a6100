//! `cargo dos`: makes, builds and runs DOS programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cargo_dos::dosbox::{self, Display};
use cargo_dos::project::Build;
use cargo_dos::template::{self, Source};
use cargo_dos::toolchain::{Profile, Toolchain, pinned};
use cargo_dos::{setup, shell, wrapper};
use clap::{Args, Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Cargo {
    /// Makes, builds and runs DOS programs
    #[command(subcommand, version, display_name = "cargo-dos")]
    Dos(Task),
}

#[derive(Subcommand)]
enum Task {
    /// Make a project. By default it gets dos-rt from where cargo-dos came from
    New {
        /// Its folder, whose name is the program's
        folder: PathBuf,
        /// Get dos-rt from this git repository
        #[arg(long, value_name = "URL", conflicts_with = "path")]
        git: Option<String>,
        /// Get dos-rt from this folder, or from this checkout of its repository
        #[arg(long, value_name = "DIR")]
        path: Option<PathBuf>,
    },
    /// Write the project's programs into target/dos/
    Build(Options),
    /// Build a program and run it in DOSBox. With no display, print its output
    Run {
        #[command(flatten)]
        options: Options,
        /// With no display, stop the program after this long
        #[arg(long, value_name = "SECONDS", default_value_t = 60)]
        timeout: u64,
        /// The program's command line
        #[arg(trailing_var_arg = true)]
        arguments: Vec<String>,
    },
    /// Lint the project as it is compiled for DOS
    Clippy {
        #[command(flatten)]
        options: Options,
        /// Clippy's own arguments, such as -Dwarnings
        #[arg(last = true)]
        arguments: Vec<String>,
    },
}

#[derive(Args)]
struct Options {
    /// Leave out debug assertions, overflow checks, and the file and line of each panic
    #[arg(long, short)]
    release: bool,
    /// Also make {:?} print nothing, which saves room in a large program
    #[arg(long, requires = "release")]
    no_debug_format: bool,
    /// Only this binary
    #[arg(long, value_name = "NAME")]
    bin: Vec<String>,
    /// Only this example
    #[arg(long, value_name = "NAME")]
    example: Vec<String>,
    /// Only this package of the workspace
    #[arg(long, short, value_name = "NAME")]
    package: Option<String>,
    /// Features to turn on, separated by commas
    #[arg(long, short = 'F')]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Turn off the default features
    #[arg(long)]
    no_default_features: bool,
    /// The project's Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<String>,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Do not use the network
    #[arg(long)]
    offline: bool,
    /// Do not print cargo's progress
    #[arg(long, short)]
    quiet: bool,
}

/// Returns one argument for each value of one of cargo's options.
fn with_values<'a>(option: &str, values: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    values.into_iter().map(|value| format!("--{option}={value}")).collect()
}

impl Options {
    fn into_build(self) -> Result<Build> {
        let manifest = with_values("manifest-path", &self.manifest_path);
        let metadata =
            shell::output(pinned("cargo").args(["metadata", "--format-version=1", "--no-deps"]).args(&manifest))?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        let target =
            Path::new(metadata["target_directory"].as_str().context("cargo named no target folder")?).join("dos");

        let mut project =
            [manifest, with_values("package", &self.package), with_values("features", &self.features)].concat();
        let switches = [
            ("--all-features", self.all_features),
            ("--no-default-features", self.no_default_features),
            ("--locked", self.locked),
            ("--offline", self.offline),
            ("--quiet", self.quiet),
        ];
        project.extend(switches.iter().filter(|(_, is_on)| *is_on).map(|(switch, _)| switch.to_string()));
        let profile = match (self.release, self.no_debug_format) {
            (false, _) => Profile::Debug,
            (true, false) => Profile::Release,
            (true, true) => Profile::Smallest,
        };
        Ok(Build {
            output: target.join(if self.release { "release" } else { "debug" }),
            toolchain: Toolchain { target_directory: target, profile, wrapper: Some(env::current_exe()?) },
            project,
            targets: [with_values("bin", &self.bin), with_values("example", &self.example)].concat(),
        })
    }
}

/// Returns the exit code.
fn run(task: Task) -> Result<u8> {
    match task {
        Task::New { folder, git, path } => {
            let source = git.map(|url| Source::Git { url, revision: None }).or(path.map(Source::Path));
            template::create(&folder, &source.unwrap_or_else(Source::of_this_program))?;
        }
        Task::Build(options) => {
            setup::ensure(&[])?;
            options.into_build()?.run()?;
        }
        Task::Run { options, timeout, arguments } => {
            setup::ensure(&[setup::DOSBOX])?;
            let programs = options.into_build()?.run()?;
            let [program] = programs.as_slice() else {
                bail!("there are {} programs. Choose one with --bin or --example", programs.len());
            };
            let display = Display::choose(Duration::from_secs(timeout));
            return dosbox::run(program, &arguments, Path::new("."), display)?.report();
        }
        Task::Clippy { options, arguments } => {
            setup::ensure(&[])?;
            setup::ensure_component("clippy", "clippy")?;
            let Build { toolchain, project, targets, .. } = options.into_build()?;
            let status = toolchain.cargo("clippy")?.args(project).args(targets).arg("--").args(arguments).status()?;
            return Ok(u8::from(!status.success()));
        }
    }
    Ok(0)
}

fn main() -> ExitCode {
    let result = wrapper::run_if_asked().unwrap_or_else(|| {
        let Cargo::Dos(task) = Cargo::parse();
        run(task)
    });
    match result {
        Ok(code) => code.into(),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
