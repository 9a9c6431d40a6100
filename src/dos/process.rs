//! A DOS program's life: its command line, its start and end, and its children.

use core::fmt::{self, Write};

use heapless::String;
use zerocopy::FromZeros;

use super::cpu::{self, FarPointer, Registers, offset_of};
use super::files::{self, Directory, Path};
use super::numbers::{CommandTail, ExecuteParameters, ProgramSegmentPrefix, STANDARD_ERROR, STANDARD_OUTPUT, function};
use super::{crash, speaker, vectors, video};
use crate::machine::{FileError, Files, Handle};
use crate::platform::pc::Pc;
use crate::storage::settings::{Request, Usage};
use crate::text::{self, cp437};

unsafe extern "C" {
    /// Set once by start.s, before any Rust runs.
    safe static psp_segment: u16;
}

#[derive(Clone, Copy)]
pub enum ExitCode {
    Success = 0,
    Failure = 1,
    BadCommandLine = 2,
    Crash = 70,
}

impl ExitCode {
    pub fn exit(self) -> ! {
        loop {
            // SAFETY: it is given no memory, and does not return.
            unsafe { cpu::interrupt::<0x21>(Registers::call(function::EXIT, self as u8)) };
        }
    }
}

/// Standard output or standard error, which DOS lets a user redirect.
struct Console(Handle);

impl Console {
    const OUTPUT: Self = Self(Handle(STANDARD_OUTPUT));
    const ERROR: Self = Self(Handle(STANDARD_ERROR));

    fn print(mut self, text: impl fmt::Display) {
        // There is nowhere left to report a failure.
        let _ = write!(self, "{text}");
    }
}

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let code = [cp437::encode(character).unwrap_or(b'?')];
            files::write(self.0, if character == '\n' { b"\r\n" } else { &code }).map_err(|_| fmt::Error)?;
        }
        Ok(())
    }
}

/// Obeys the command line. If that asks to play, gives `play` the machine and
/// any seed, and afterwards leaves all as it was found.
pub fn run(usage: &Usage, play: impl FnOnce(&mut Pc, Option<u64>)) -> ExitCode {
    let command_line = command_line();
    match Request::parse(&command_line) {
        Request::Run { seed } => {
            vectors::hook();
            video::take_over();
            let mut pc = Pc::new(Directory { prefix: program_directory() }, &command_line);
            play(&mut pc, seed);
            drop(pc);
            crash::check_stack_guard();
            hand_back();
            return ExitCode::Success;
        }
        Request::Usage => {
            Console::OUTPUT.print(usage);
            return ExitCode::Success;
        }
        Request::BadSwitch(word, reason) => Console::ERROR.print(format_args!("{word}: {reason}.\n\n")),
    }
    Console::OUTPUT.print(usage);
    ExitCode::BadCommandLine
}

/// Does a job that needs no screen, on the current directory's files, and prints how it went.
pub fn run_batch<T: fmt::Display, E: fmt::Display>(job: impl FnOnce(&mut dyn Files) -> Result<T, E>) -> ExitCode {
    vectors::hook();
    let result = job(&mut Directory { prefix: Path::new() });
    // Both go to standard output, as DOS's shell cannot redirect standard error.
    match &result {
        Ok(report) => Console::OUTPUT.print(format_args!("{report}\n")),
        Err(cause) => Console::OUTPUT.print(format_args!("{cause}\n")),
    }
    vectors::restore();
    result.map_or(ExitCode::Failure, |_| ExitCode::Success)
}

/// Undoes all that [`run`] and the game did to the machine.
pub(crate) fn hand_back() {
    speaker::set(None);
    video::restore();
    vectors::restore();
}

fn prefix() -> ProgramSegmentPrefix {
    FarPointer::new(psp_segment, 0).read()
}

/// The first paragraph beyond the memory that DOS gave us.
pub(crate) fn end_segment() -> u16 {
    FarPointer::new(psp_segment, core::mem::offset_of!(ProgramSegmentPrefix, end_segment) as u16).read()
}

/// Each of its 127 characters may take three bytes.
pub fn command_line() -> String<381> {
    let tail = prefix().command_tail;
    let codes = tail.text.iter().take(tail.length.into());
    codes.map(|&code| if code < b' ' { ' ' } else { cp437::decode(code) }).collect()
}

/// DOS puts the program's path after the environment. Our kernel gives none.
fn program_directory() -> Path {
    const LARGEST_ENVIRONMENT: usize = 32 * 1024;
    let mut path = Path::new();
    let environment = FarPointer::new(prefix().environment, 0);
    if environment.segment == 0 {
        return path;
    }
    // Two zeros end the variables, and a count of strings comes before the path.
    let Some(end) = (0..LARGEST_ENVIRONMENT).find(|&at| environment.plus(at).read::<u16>() == 0) else { return path };
    let codes = (end + 4..).map(|at| environment.plus(at).read::<u8>());
    path.extend(codes.take_while(|&code| code != 0).take(path.capacity()));
    path.truncate(path.iter().rposition(|code| b"\\/:".contains(code)).map_or(0, |separator| separator + 1));
    path
}

/// Runs a program that lies beside this one.
/// It gets this program's switches, and some more.
pub fn run_program(pc: &mut Pc, name: &str, more: &dyn fmt::Display) -> Result<(), FileError> {
    let arguments: String<126> = text::format(format_args!("{}{more}", pc.switches));
    // The child opens its own.
    pc.console = None;
    let mut tail = CommandTail { length: arguments.len() as u8, ..CommandTail::new_zeroed() };
    tail.text[..arguments.len()].copy_from_slice(arguments.as_bytes());
    tail.text[arguments.len()] = b'\r';
    let empty_control_block = [0_u8; 16];
    let parameters = ExecuteParameters {
        environment: 0,
        command_tail: FarPointer::to(&tail),
        file_control_blocks: [FarPointer::to(&empty_control_block); 2],
    };
    let path = pc.files.path(name)?;
    let (bx, dx) = (offset_of(&parameters), offset_of(path.as_ptr()));
    // SAFETY: DOS only reads these, and the child runs in memory of its own.
    unsafe { files::call(Registers { bx, dx, ..Registers::call(function::EXECUTE, 0) }) }.map(drop)
}
