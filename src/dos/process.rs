//! Starting and ending a program, and reading what DOS passed to it.

use core::ops::Deref;

use heapless::String;

use super::cpu::{self, FarPointer, Registers};
use super::files::{self, Directory, Path};
use super::numbers::{ProgramSegmentPrefix, function, interrupt};
use super::{screen, speaker, stack, vectors};
use crate::text::cp437;

unsafe extern "C" {
    /// The segment of the program segment prefix. start.s sets it before any Rust code runs.
    safe static psp_segment: u16;
}

/// Runs a program's `main`, and exits. Only `dos_program!` should call it.
#[cfg(feature = "pc")]
pub fn run_main(main: impl FnOnce() -> ExitCode) -> ! {
    vectors::hook();
    let code = main();
    stack::check_guard();
    code.exit()
}

/// How a program ended. A batch file can test the number with `IF ERRORLEVEL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExitCode {
    /// It did its job.
    Success = 0,
    /// It could not do its job.
    Failure = 1,
    /// It did not understand its command line.
    BadCommandLine = 2,
    /// It panicked.
    Crash = 70,
}

impl ExitCode {
    /// Silences the speaker, restores the screen, COM1 and the interrupt vectors, and ends the program.
    ///
    /// No destructors run, but DOS closes any open files.
    pub fn exit(self) -> ! {
        restore_machine();
        loop {
            // SAFETY: it does not return, and no vector points into this program any more.
            unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::EXIT, self as u8)) };
        }
    }
}

/// Undoes everything that the runtime has changed outside the program's own memory.
pub(crate) fn restore_machine() {
    speaker::stop();
    screen::restore();
    #[cfg(feature = "pc")]
    super::serial::restore();
    vectors::restore();
}

fn prefix() -> ProgramSegmentPrefix {
    FarPointer::new(psp_segment, 0).read()
}

/// Returns what followed the program's name on the command line, usually starting with a space.
#[inline(never)] // Its temporaries would stay in the frame of `main`.
pub fn command_line() -> impl Deref<Target = str> {
    /// There are up to 127 characters, and each takes up to three bytes in UTF-8.
    const CAPACITY: usize = 127 * 3;
    let tail = prefix().command_tail;
    let codes = tail.text.iter().take(tail.length.into());
    codes.map(|&code| if code < b' ' { ' ' } else { cp437::decode(code) }).collect::<String<CAPACITY>>()
}

/// Returns the directory that holds the program's file, or the current one if DOS does not say.
pub(crate) fn program_directory() -> Directory {
    const MAX_ENVIRONMENT_SIZE: usize = 32 * 1024;
    /// Two zero bytes end the variables. A two-byte count follows them, and then the program's path.
    const GAP_BEFORE_PATH: usize = 4;

    let environment = FarPointer::new(prefix().environment, 0);
    if environment.segment == 0 {
        return Directory::current();
    }
    let Some(end) = (0..MAX_ENVIRONMENT_SIZE).find(|&offset| environment.plus(offset).read::<u16>() == 0) else {
        return Directory::current();
    };
    let mut path = Path::new();
    for offset in end + GAP_BEFORE_PATH.. {
        let code = environment.plus(offset).read_byte();
        if code == 0 || path.push(code).is_err() {
            break;
        }
    }
    files::remove_file_name(&mut path);
    Directory { prefix: path, outside: None }
}
