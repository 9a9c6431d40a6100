//! The panic handler.

use core::fmt::{self, Display, Write};
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicU8, Ordering};

use crate::process::ExitCode;
use crate::serial::Serial;
use crate::video::{self, Mode, Notice};
use crate::{console, keyboard, saved_screen, speaker};

const WHITE_ON_RED: u8 = 0x4F;
const REPORT_COLUMN: usize = 4;
const REPORT_ROW: usize = 7;
const REPORT_BAUD: u32 = 9600;
/// A report may itself panic, or overflow the stack. That is reported too, but nothing after it.
const MAX_REPORTS: u8 = 2;

static REPORTS: AtomicU8 = AtomicU8::new(0);

/// Reports a panic, and exits. A release build has no locations.
pub fn end_program<const HAS_LOCATION: bool>(info: &PanicInfo) -> ! {
    speaker::stop();
    let reports = REPORTS.load(Ordering::SeqCst);
    if reports < MAX_REPORTS {
        REPORTS.store(reports + 1, Ordering::SeqCst);
        let cause = fmt::from_fn(|f| {
            if HAS_LOCATION && let Some(location) = info.location() {
                writeln!(f, "panicked at {location}:")?;
            }
            info.message().fmt(f)
        });
        if saved_screen::was_taken() {
            show(&cause);
        } else {
            console::print_error(format_args!("The program has stopped because of a bug:\n{cause}\n"));
        }
    }
    ExitCode::Crash.exit()
}

/// Shows the report on the screen, sends it to COM1, and waits for a key.
fn show(cause: &dyn Display) {
    let write_report = |out: &mut dyn Write| {
        // There is nowhere left to report a failure.
        let _ = writeln!(
            out,
            "The program has stopped because of a bug:\n\n{cause}\n\nFiles that were saved are still on the disk.\n\
             Press any key to leave the program."
        );
    };
    if !Mode::current().is_standard() {
        video::set_text_mode();
    }
    write_report(&mut Notice::new(WHITE_ON_RED, REPORT_COLUMN, REPORT_ROW));
    if let Some(mut serial) = Serial::com1(REPORT_BAUD) {
        write_report(&mut serial);
    }
    keyboard::pause();
}
