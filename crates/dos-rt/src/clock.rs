//! The timer and the calendar.
//!
//! ```no_run
//! use dos_rt::clock::{self, Clock, TICKS_PER_SECOND};
//!
//! let mut timer = Clock::default();
//! let start = timer.ticks();
//! dos_rt::keyboard::wait();
//! let seconds = (timer.ticks() - start) / TICKS_PER_SECOND;
//! dos_rt::print(format_args!("On {} you took {seconds} seconds.\n", clock::now().day_only()));
//! ```

use crate::cpu::{self, FarPointer, Registers, high, low};
pub use crate::date::DateTime;
use crate::numbers::{function, interrupt};

/// A number of ticks of the PC's timer, which ticks 18.2 times a second.
pub type Ticks = u32;
/// The ticks in a second, rounded down.
pub const TICKS_PER_SECOND: Ticks = 18;

/// Read directly, because INT 1Ah would clear the midnight flag before DOS saw it.
const TICKS_SINCE_MIDNIGHT: FarPointer = FarPointer::bios(0x6C);
const TICKS_PER_DAY: Ticks = 0x0018_00B0;

/// A count of timer ticks that keeps going up past midnight, provided that it is read at least once a day.
#[derive(Debug, Default)]
pub struct Clock {
    last_reading: Ticks,
    past_days: Ticks,
}

impl Clock {
    /// Returns the count. Only the difference between two counts means anything.
    pub fn ticks(&mut self) -> Ticks {
        let reading: Ticks = TICKS_SINCE_MIDNIGHT.read();
        if reading < self.last_reading {
            self.past_days += TICKS_PER_DAY;
        }
        self.last_reading = reading;
        self.past_days + reading
    }
}

/// Halts the CPU until the timer has ticked this many times.
pub fn sleep(ticks: Ticks) {
    let mut clock = Clock::default();
    let start = clock.ticks();
    while clock.ticks() - start < ticks {
        cpu::halt();
    }
}

/// Returns the date and time, according to DOS.
pub fn now() -> DateTime {
    // SAFETY: both functions return their results in registers, and write no memory.
    let date = unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::GET_DATE, 0)) };
    // SAFETY: as above.
    let time = unsafe { cpu::interrupt::<{ interrupt::DOS }>(Registers::call(function::GET_TIME, 0)) };
    DateTime {
        year: date.cx,
        month: high(date.dx),
        day: low(date.dx),
        hour: high(time.cx),
        minute: low(time.cx),
        second: high(time.dx),
    }
}
