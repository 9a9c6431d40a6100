//! `cargo dos build`: from a project's source to its `.EXE` files.

use std::fs;
use std::io::{BufRead, BufReader, IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::link::{Cause, Elf, Limits, Linked, Refusal, Sizes};
use crate::toolchain::Toolchain;

/// A PC has 640 KB, and DOS takes some. The stack is also checked at run time, so the nesting need not be the worst.
const LIMITS: Limits = Limits { memory: 600 * 1024, nested_pointer_calls: 2, interrupt_handlers: &[] };

/// With these, each function keeps its name, and the linker writes its file even if the data does not fit.
const DIAGNOSTIC_FLAGS: [&str; 3] =
    ["-Zinline-mir=no", "-Cllvm-args=-inline-threshold=-100000", "-Clink-arg=--noinhibit-exec"];

/// DOS takes a file with one of these names for a device.
const DEVICES: [&str; 11] = ["CON", "PRN", "AUX", "NUL", "COM1", "COM2", "COM3", "COM4", "LPT1", "LPT2", "LPT3"];

/// What to build, and how.
pub struct Build {
    /// How to compile it.
    pub toolchain: Toolchain,
    /// Cargo's arguments for the project and its features, such as `--manifest-path` and `--features`.
    pub project: Vec<String>,
    /// Cargo's arguments that choose the programs, such as `--bin`.
    pub targets: Vec<String>,
    /// Where the `.EXE` files go.
    pub output: PathBuf,
}

/// One line of cargo's `--message-format=json`.
#[derive(Deserialize)]
struct Message {
    target: Option<Target>,
    executable: Option<PathBuf>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
    name: String,
}

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    rendered: Option<String>,
}

impl Build {
    /// Compiles, checks and writes each program, and returns their paths. It reports its progress to standard error.
    pub fn run(&self) -> Result<Vec<PathBuf>> {
        let mut written = Vec::new();
        for (target, elf) in self.compile()? {
            let path = self.output.join(file_name(&target.name)?);
            ensure!(!written.contains(&path), "two programs would be {}. Rename one of them", path.display());
            let elf = read_elf(&elf)?;
            let (program, sizes) = link(&elf).map_err(|error| self.explain(&target, error))?;
            let file = program.into_exe()?;
            fs::create_dir_all(&self.output)?;
            fs::write(&path, &file).with_context(|| format!("{} cannot be written", path.display()))?;
            let Sizes { stack, data_segment, .. } = sizes;
            eprintln!(
                "{:>12} {}: {} bytes. It needs {} of its {} bytes of stack, and fills {data_segment} of its 64 KB of data",
                "Wrote",
                path.display(),
                file.len(),
                stack.bytes,
                stack.limit,
            );
            written.push(path);
        }
        Ok(written)
    }

    fn cargo(&self, subcommand: &str) -> Result<Command> {
        let format = if stderr().is_terminal() { "json-diagnostic-rendered-ansi" } else { "json" };
        let mut cargo = self.toolchain.cargo(subcommand)?;
        cargo.args(&self.project).args(["--message-format", format]).stdout(Stdio::piped());
        Ok(cargo)
    }

    /// Returns each program's ELF file.
    fn compile(&self) -> Result<Vec<(Target, PathBuf)>> {
        let mut cargo = self.cargo("build")?.args(&self.targets).spawn().context("cargo did not start")?;
        let mut programs = Vec::new();
        let mut link_failure = None;
        for line in BufReader::new(cargo.stdout.take().context("cargo has no output")?).lines() {
            // A procedural macro may print lines of its own.
            let Ok(Message { target: Some(target), executable, message }) = serde_json::from_str(&line?) else {
                continue;
            };
            if let Some(Diagnostic { message, rendered: Some(text) }) = message {
                if message.starts_with("linking with") {
                    link_failure = Some((target, text));
                } else {
                    eprint!("{text}");
                }
            } else if let Some(elf) = executable {
                programs.push((target, elf));
            }
        }
        let status = cargo.wait()?;
        if let Some((target, text)) = link_failure {
            // Too much data shows first as addresses that do not fit their instructions.
            let is_overfull = text.contains("out of range") || text.contains("over 64 KB");
            let refusal = if is_overfull { self.diagnose(&target) } else { None };
            bail!("{} cannot be built: {}", target.name, refusal.map_or(text, |refusal| refusal.to_string()));
        }
        ensure!(status.success(), "the project does not compile");
        Ok(programs)
    }

    /// Gives a refusal the names of functions that the compiler had inlined.
    fn explain(&self, target: &Target, mut error: anyhow::Error) -> anyhow::Error {
        if let Some(refusal) = error.downcast_mut::<Refusal>()
            && let Some(detailed) = self.diagnose(target).filter(|detailed| detailed.cause == refusal.cause)
        {
            // Only the real build's sizes are right.
            let has_no_sizes = matches!(refusal.cause, Cause::Instruction | Cause::Recursion);
            if has_no_sizes {
                refusal.problem = detailed.problem;
            }
            refusal.culprits = detailed.culprits;
        }
        error.context(format!("{} cannot be built", target.name))
    }

    /// Builds a program again with [`DIAGNOSTIC_FLAGS`], and returns why that is refused.
    fn diagnose(&self, target: &Target) -> Option<Refusal> {
        let mut cargo = self.cargo("rustc").ok()?;
        cargo.arg(format!("--{}={}", target.kind.first()?, target.name)).arg("--").args(DIAGNOSTIC_FLAGS);
        let messages = String::from_utf8(cargo.stderr(Stdio::null()).output().ok()?.stdout).ok()?;
        let elf = messages.lines().find_map(|line| serde_json::from_str::<Message>(line).ok()?.executable)?;
        link(&read_elf(&elf).ok()?).err()?.downcast().ok()
    }
}

fn read_elf(path: &Path) -> Result<Elf> {
    Elf::parse(&fs::read(path)?)
        .with_context(|| format!("{} is not a DOS program. Does it use `dos_rt::dos_program!`?", path.display()))
}

fn link(elf: &Elf) -> Result<(Linked<'_>, Sizes)> {
    let program = Linked::with_stack_checks(elf)?;
    let sizes = program.sizes(LIMITS)?;
    sizes.check()?;
    Ok((program, sizes))
}

/// Returns a program's name as DOS takes it: up to eight capitals, and `.EXE`.
pub fn file_name(program: &str) -> Result<String> {
    let stem: String = program.to_ascii_uppercase().chars().take(8).collect();
    ensure!(
        stem.is_ascii() && !DEVICES.contains(&stem.as_str()),
        "DOS cannot have a program named {stem}. Choose another name"
    );
    Ok(format!("{stem}.EXE"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_cut_to_eight_capitals_and_a_device_is_refused() {
        assert_eq!(file_name("my-long-name").unwrap(), "MY-LONG-.EXE");
        assert!(file_name("aux").is_err() && file_name("zoë").is_err());
    }
}
