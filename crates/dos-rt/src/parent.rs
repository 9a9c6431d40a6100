//! Running a child program in the memory of its parent, which starts again from `main` afterward.
//!
//! ```no_run
//! use dos_rt::files::Directory;
//! use dos_rt::parent::{self, Command};
//!
//! // This runs CHILD.EXE three times.
//! let runs = parent::resume::<u8>().map_or(0, |(runs, _)| runs);
//! if runs < 3 {
//!     let child_path = &Directory::of_program().path("CHILD.EXE")?;
//!     let parent_path = &Directory::of_program().path("PARENT.EXE")?;
//!     parent::run_child(&Command { child_path, arguments: "", parent_path, notice: &"Loading" }, runs + 1);
//! }
//! # Ok::<(), dos_rt::files::FileError>(())
//! ```

use core::any::TypeId;
use core::fmt::{Display, Write};
use core::mem::MaybeUninit;

use crate::cpu::{self, FarPointer};
use crate::executable::DAMAGED_EXIT_CODE;
use crate::files::{FileError, Path};
use crate::frame::ROWS;
use crate::stub::{self, Outcome};
use crate::video::{self, Cursor, Notice, SCREEN_BYTES};
use crate::{failure, floppy, process};

const YELLOW_ON_BLACK: u8 = 0x0E;
const NOTICE_COLUMN: usize = 28;

/// What is in the stub's saved area, after the cells of DOS's screen.
#[repr(C)]
struct Saved<State> {
    state_type: TypeId,
    cursor: Cursor,
    state: State,
}

/// What [`run_child`] needs to know.
pub struct Command<'a> {
    /// The program to run.
    pub child_path: &'a Path,
    /// Its command line, which is cut to 126 bytes.
    pub arguments: &'a str,
    /// The running program's own file.
    pub parent_path: &'a Path,
    /// Shown while the child loads.
    pub notice: &'a dyn Display,
}

/// Restores the machine as an exit does, frees this program's memory, and runs a child.
///
/// This program then starts again from `main`, where [`resume`] returns `state`. Statics do not survive.
pub fn run_child<State: Copy + 'static>(command: &Command, state: State) -> ! {
    const { assert!(SCREEN_BYTES + size_of::<Saved<State>>() <= stub::SAVED_AREA_SIZE) };
    process::restore_machine();
    let saved = Saved { state_type: TypeId::of::<State>(), cursor: Cursor::current(0), state };
    // SAFETY: both fit the saved area, which only this module uses.
    unsafe {
        cpu::copy(video::text_memory(), stub::saved_area(), SCREEN_BYTES);
        cpu::copy(FarPointer::to(&saved), stub::saved_area().plus(SCREEN_BYTES), size_of_val(&saved));
    }
    // Writing to the screen cannot fail.
    let _ = write!(Notice::new(YELLOW_ON_BLACK, NOTICE_COLUMN, ROWS / 2), "{}", command.notice);
    // SAFETY: `restore_machine` has put back the vectors.
    unsafe { stub::run_child(&command.child_path.0, command.arguments.as_bytes(), &command.parent_path.0) }
}

/// If this start follows [`run_child`], puts DOS's screen back and returns the state and whether the child could run.
///
/// # Panics
/// Panics if `run_child` was given a state of another type.
pub fn resume<State: Copy + 'static>() -> Option<(State, Result<(), FileError>)> {
    let outcome = stub::child_outcome()?;
    let mut saved = MaybeUninit::<Saved<State>>::uninit();
    // SAFETY: text memory holds no Rust value, and `saved` may hold any bytes. A child has run, so `run_child` wrote
    // a `Saved`, whose first field says whether it is one for this type of state.
    let saved = unsafe {
        cpu::copy(stub::saved_area(), video::text_memory(), SCREEN_BYTES);
        cpu::copy(stub::saved_area().plus(SCREEN_BYTES), FarPointer::to(saved.as_mut_ptr()), size_of_val(&saved));
        assert!((*saved.as_ptr()).state_type == TypeId::of::<State>(), "the saved state is of another type");
        saved.assume_init()
    };
    saved.cursor.set();
    Some((saved.state, result_of(outcome)))
}

fn result_of(outcome: Outcome) -> Result<(), FileError> {
    match (outcome.critical_error.checked_sub(1), outcome.dos_error) {
        (_, 0) if outcome.exit_code != DAMAGED_EXIT_CODE => Ok(()),
        (Some(code), _) => Err(failure::of_critical_error(code, || floppy::boot_sector_error(outcome.critical_drive))),
        (None, 0) => Err(FileError::NotAProgram),
        (None, code) => Err(failure::of_error_code(code, code, || false)),
    }
}
