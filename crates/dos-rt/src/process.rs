//! Starting and ending a program, and reading what DOS passed to it.

use core::ops::Deref;

use heapless::String;

use crate::cp437;
use crate::cpu::{self, FarPointer, Registers};
use crate::numbers::{ProgramSegmentPrefix, function, interrupt};
use crate::{saved_screen, speaker, stack, vectors};

linked! {
    /// The segment of the program segment prefix. start.s sets it before any Rust code runs.
    static psp_segment: u16;
}

/// Runs a program's `main`, and exits. Only `dos_program!` should call it.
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
    saved_screen::restore();
    #[cfg(dos)]
    crate::serial::restore();
    vectors::restore();
}

pub(crate) fn prefix() -> ProgramSegmentPrefix {
    FarPointer::new(psp_segment, 0).read()
}

/// Returns what followed the program's name on the command line, usually starting with a space.
///
/// ```no_run
/// let arguments = dos_rt::command_line();
/// let wants_help = arguments.split_ascii_whitespace().any(|word| word == "/?");
/// ```
#[inline(never)] // Its temporaries would stay in the frame of `main`.
pub fn command_line() -> impl Deref<Target = str> {
    /// There are up to 127 characters, and each takes up to three bytes in UTF-8.
    const CAPACITY: usize = 127 * 3;
    let tail = prefix().command_tail;
    let codes = tail.text.iter().take(tail.length.into());
    codes.map(|&code| if code < b' ' { ' ' } else { cp437::decode(code) }).collect::<String<CAPACITY>>()
}
