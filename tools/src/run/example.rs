//! `cargo xtask example`: builds one of the DOS programs in `examples/`, and runs it in DOSBox.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use game_night::text::cp437;

use super::setup::{self, DOSBOX};
use crate::build::dist::read_elf;
use crate::build::link::{Linked, PROGRAM_LIMITS, Sizes};
use crate::build::toolchain::{built_for_pc, cargo_for_pc};
use crate::harness::emulator::DosBox;
use crate::shell::{self, command, root};

/// What a program did in DOSBox.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Its standard output, with `\n` at the end of each line.
    pub output: String,
    /// Whether its exit code was zero.
    pub succeeded: bool,
}

/// Builds an example and runs it: in a window if there is a display, and otherwise for its standard output.
pub fn run(name: &str, arguments: &[String]) -> Result<()> {
    require_example(name)?;
    setup::ensure(&[DOSBOX])?;
    let folder = built_for_pc().join("drive-c");
    let program = build(name, &folder)?;
    let command_line = format!("{program} {}", arguments.join(" "));

    if setup::has_display() {
        let mut dosbox = command("dosbox")?;
        for line in ["mount c .", "c:", "cls", &command_line, "pause", "exit"] {
            dosbox.args(["-c", line]);
        }
        return shell::run(dosbox.current_dir(folder));
    }
    let outcome = run_headless(&folder, &command_line)?;
    print!("{}", outcome.output);
    ensure!(outcome.succeeded, "{program} ended with an error");
    Ok(())
}

/// Returns the names of the examples, in alphabetical order.
pub fn names() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root().join("examples"))?.chain(fs::read_dir(root().join("crates/dos-rt/examples"))?) {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".rs") {
            names.push(name.to_string());
        }
    }
    names.sort();
    Ok(names)
}

fn require_example(name: &str) -> Result<()> {
    let names = names()?;
    ensure!(names.iter().any(|known| known == name), "there is no example {name:?}. There are: {}", names.join(", "));
    Ok(())
}

/// Compiles, checks and links an example, and writes it in `folder`. Returns its file name.
pub fn build(name: &str, folder: &Path) -> Result<String> {
    shell::run(cargo_for_pc("build")?.args(["--example", name]))?;
    let elf = read_elf(&format!("examples/{name}"))?;
    let linked = Linked::of(&elf)?;
    let sizes = Sizes::of(&linked, PROGRAM_LIMITS)?;
    sizes.check().with_context(|| format!("{name} cannot be built"))?;

    let stem: String = name.to_ascii_uppercase().chars().take(8).collect();
    let file_name = format!("{stem}.EXE");
    let path = folder.join(&file_name);
    fs::create_dir_all(folder)?;
    fs::write(&path, linked.into_exe()?)?;
    eprintln!("Wrote {}, which needs a stack of {} bytes", path.display(), sizes.stack.bytes);
    Ok(file_name)
}

/// Runs a command in DOSBox with no display or keyboard, and with `folder` as drive C.
pub fn run_headless(folder: &Path, command_line: &str) -> Result<Outcome> {
    // DOSBox creates the target of a redirection even if the `if` is false, so the answer is in the contents.
    let commands = [&format!("{command_line} > STDOUT.$$$"), "if errorlevel 1 echo failed > STATUS.$$$"];
    DosBox::run(folder, &commands).context("a program that waits for a key, or that panics, needs a display")?;
    let take = |name: &str| -> Result<Vec<u8>> {
        let contents = fs::read(folder.join(name))?;
        fs::remove_file(folder.join(name))?;
        Ok(contents)
    };
    let mut output = take("STDOUT.$$$")?;
    output.retain(|&code| code != b'\r');
    let has_failed = take("STATUS.$$$").is_ok_and(|status| !status.is_empty());
    Ok(Outcome { output: cp437::display(&output).to_string(), succeeded: !has_failed })
}
