//! Runs a program in DOSBox.
//!
//! DOS's shell cannot redirect standard error or report an exit code, and it would act on a `>` in an argument.
//! So a small `.COM` file, which is assembled here, starts the program.

use std::io::{self, Write};
use std::path::{self, Path};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use dos_rt::cp437;
use iced_x86::code_asm::*;

use crate::setup;
use crate::shell::command;

/// What DOS takes, with the space before the first argument.
const MAX_ARGUMENTS_LENGTH: usize = 126;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Whether DOSBox is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// The program has a window, which stays open after it until a key is pressed.
    Window,
    /// The program has no screen or keyboard, and what it prints is captured.
    Hidden {
        /// It is stopped after this long, in case it is waiting for a key.
        timeout: Duration,
    },
}

/// What a program did. The text is empty if it had a window.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Its standard output, with `\n` at the end of each line.
    pub output: String,
    /// Its standard error, in the same form.
    pub errors: String,
    /// `None` if it timed out.
    pub exit_code: Option<u8>,
}

impl Display {
    /// Returns a window if there is a display, and otherwise hides DOSBox.
    pub fn choose(timeout: Duration) -> Self {
        if setup::has_display() { Self::Window } else { Self::Hidden { timeout } }
    }
}

impl Outcome {
    /// Prints what the program printed, and returns its exit code. Fails if it has none.
    pub fn report(self) -> Result<u8> {
        io::stdout().write_all(self.output.as_bytes())?;
        eprint!("{}", self.errors);
        self.exit_code.context(
            "the program did not end in time. A program that waits for a key needs a display, and a slow \
            one needs a longer --timeout",
        )
    }
}

/// Runs a program on a 386, in the folder `drive_c`. The program's own folder is drive D.
pub fn run(program: &Path, arguments: &[impl AsRef<str>], drive_c: &Path, display: Display) -> Result<Outcome> {
    let program = path::absolute(program)?;
    let (folder, name) = program.parent().zip(program.file_name()).context("the program has no name")?;
    let scratch = tempfile::tempdir()?;
    let is_hidden = display != Display::Window;
    let starter = starter(&format!("D:\\{}", name.display()), &command_tail(arguments)?, is_hidden)?;
    fs::write(scratch.path().join("START.COM"), starter)?;

    // In a window it is about as fast as a 486.
    let (cycles, sound, ending) = if is_hidden { (200_000, "nosound=true", "") } else { (20_000, "", "pause") };
    let configuration = format!(
        "[cpu]\ncputype=386\ncore=normal\ncycles=fixed {cycles}\n[mixer]\n{sound}\n[midi]\nmididevice=none\n\
        [autoexec]\n@echo off\nmount c .\nmount d \"{}\"\nmount t \"{}\"\nc:\ncls\nT:\\START\n{ending}\nexit\n",
        folder.display(),
        scratch.path().display(),
    );
    let configuration_file = scratch.path().join("dosbox.conf");
    fs::write(&configuration_file, configuration)?;
    let log_file = scratch.path().join("log");
    let log = fs::File::create(&log_file)?;
    let mut dosbox = command("dosbox")?;
    dosbox.current_dir(drive_c).arg("-conf").arg(configuration_file);
    dosbox.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    if is_hidden {
        dosbox.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    }

    let mut dosbox = dosbox.spawn().context("DOSBox did not start")?;
    let started = Instant::now();
    let has_timed_out = loop {
        if dosbox.try_wait()?.is_some() {
            break false;
        }
        if matches!(display, Display::Hidden { timeout } if started.elapsed() > timeout) {
            dosbox.kill()?;
            dosbox.wait()?;
            break true;
        }
        thread::sleep(POLL_INTERVAL);
    };
    let read = |name| fs::read(scratch.path().join(name)).unwrap_or_default();
    let exit_code = match read("STATUS")[..] {
        [code, 0] => Some(code),
        [_, _] => bail!("DOS could not load {}", program.display()),
        _ if has_timed_out => None,
        // Its exit code is zero even if it could not open a window.
        _ => bail!("DOSBox ended before the program did. It said:\n{}", String::from_utf8_lossy(&fs::read(log_file)?)),
    };
    Ok(Outcome { output: decode(&read("STDOUT")), errors: decode(&read("STDERR")), exit_code })
}

fn decode(codes: &[u8]) -> String {
    let characters = codes.iter().map(|&code| if code.is_ascii() { code.into() } else { cp437::decode(code) });
    characters.collect::<String>().replace("\r\n", "\n")
}

/// Returns the arguments as DOS passes them: a length, the text, and a carriage return.
fn command_tail(arguments: &[impl AsRef<str>]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for character in arguments.iter().flat_map(|argument| " ".chars().chain(argument.as_ref().chars())) {
        let code = cp437::encode(character).filter(|&code| code >= b' ');
        text.push(code.with_context(|| format!("an argument has {character:?}, which DOS cannot pass"))?);
    }
    ensure!(
        text.len() <= MAX_ARGUMENTS_LENGTH,
        "DOS takes at most {} characters of arguments",
        MAX_ARGUMENTS_LENGTH - 1
    );
    Ok([&[text.len() as u8], &text[..], b"\r"].concat())
}

/// Returns a `.COM` file that runs a program. It then writes `T:\STATUS`: the exit code, and zero if the program loaded.
fn starter(program: &str, command_tail: &[u8], captures_output: bool) -> Result<Vec<u8>> {
    // Its offsets in memory.
    const CODE: usize = 0x100;
    const DATA: usize = 0x200;
    const STACK_TOP: u32 = 0x500;
    const DOS: u32 = 0x21;
    let mut data = Vec::new();
    let mut place = |bytes: &[u8]| {
        let offset = (DATA + data.len()) as u32;
        data.extend([bytes, &[0]].concat());
        offset
    };
    let mut code = CodeAssembler::new(16)?;
    let call_dos = |code: &mut CodeAssembler, function: u32| {
        code.mov(ax, function << 8)?;
        code.int(DOS)
    };
    // It leaves the handle in BX.
    let create = |code: &mut CodeAssembler, name: u32| {
        code.mov(dx, name)?;
        code.xor(cx, cx)?;
        call_dos(code, 0x3C)?;
        code.mov(bx, ax)
    };

    code.mov(sp, STACK_TOP)?;
    code.mov(bx, STACK_TOP / 16)?;
    call_dos(&mut code, 0x4A)?; // Free the rest of memory.
    if captures_output {
        for (handle, name) in [(1, "T:\\STDOUT"), (2, "T:\\STDERR")] {
            create(&mut code, place(name.as_bytes()))?;
            code.mov(cx, handle)?;
            call_dos(&mut code, 0x46)?; // Make CX a handle of the same file.
            call_dos(&mut code, 0x3E)?; // Close.
        }
    }
    // The environment's segment, and the far addresses of the arguments and of two file control blocks.
    let tail = place(command_tail) as u16;
    let control_block = place(&[0; 16]) as u16;
    let parameters = place([0, tail, 0, control_block, 0, control_block, 0].map(u16::to_le_bytes).as_flattened());
    for segment in [4, 8, 12] {
        code.mov(word_ptr(parameters + segment), cs)?;
    }
    code.mov(bx, parameters)?;
    code.mov(dx, place(program.as_bytes()))?;
    call_dos(&mut code, 0x4B)?; // Run it.

    let status = place(&[0; 2]);
    code.setc(byte_ptr(status + 1))?;
    call_dos(&mut code, 0x4D)?; // Get the exit code.
    code.mov(byte_ptr(status), al)?;
    create(&mut code, place(b"T:\\STATUS"))?;
    code.mov(cx, 2)?;
    code.mov(dx, status)?;
    call_dos(&mut code, 0x40)?; // Write.
    call_dos(&mut code, 0x4C)?; // Exit, which closes the files.

    let mut file = code.assemble(CODE as u64)?;
    file.resize(DATA - CODE, 0);
    file.extend(data);
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_that_dos_cannot_pass_are_refused() {
        assert_eq!(command_tail(&["Zoë", ">"]).unwrap(), b"\x06 Zo\x89 >\r");
        assert!(command_tail(&["a".repeat(125)]).is_ok());
        for argument in ["a".repeat(126), "€".into(), "a\nb".into()] {
            assert!(command_tail(&[argument]).is_err());
        }
    }
}
