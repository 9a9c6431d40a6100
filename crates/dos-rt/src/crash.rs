//! The panic handler, which reports on the screen and on COM1.

use core::fmt::Write;
use core::panic::PanicInfo;

use portable_atomic::{AtomicBool, Ordering};

use crate::process::ExitCode;
use crate::serial::Serial;
use crate::video::Notice;
use crate::{keyboard, speaker};

const WHITE_ON_RED: u8 = 0x4F;
const REPORT_COLUMN: usize = 4;
const REPORT_ROW: usize = 7;
const REPORT_BAUD: u32 = 9600;

static HAS_CRASHED: AtomicBool = AtomicBool::new(false);

/// Reports a panic in a DOS program, and exits.
pub fn end_program(info: &PanicInfo) -> ! {
    report(info, "Press any key to leave the program.");
    ExitCode::Crash.exit()
}

/// Silences the speaker, shows the panic's message followed by `prompt`, and waits for a key.
pub(crate) fn report(info: &PanicInfo, prompt: &str) {
    speaker::stop();
    // If the report itself panics, do not try it again.
    if HAS_CRASHED.swap(true, Ordering::SeqCst) {
        return;
    }
    let write_report = |out: &mut dyn Write| {
        // There is nowhere left to report a failure.
        let _ = writeln!(
            out,
            "The program has stopped because of a bug:\n\n{}\n\nFiles that were saved are still on the disk.\n{prompt}",
            info.message()
        );
    };
    write_report(&mut Notice::new(WHITE_ON_RED, REPORT_COLUMN, REPORT_ROW));
    if let Some(mut serial) = Serial::com1(REPORT_BAUD) {
        write_report(&mut serial);
    }
    keyboard::pause();
}
