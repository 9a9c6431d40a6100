//! The BIOS's count of timer ticks.

use super::cpu::FarPointer;
use crate::machine::Ticks;

/// Read directly, because INT 1Ah would take the midnight flag from DOS.
const TICKS_SINCE_MIDNIGHT: FarPointer = FarPointer::bios(0x6C);
const TICKS_PER_DAY: Ticks = 0x0018_00B0;

/// Keeps counting upwards past midnight.
#[derive(Default)]
pub(crate) struct Clock {
    last_reading: Ticks,
    past_days: Ticks,
}

impl Clock {
    pub(crate) fn ticks(&mut self) -> Ticks {
        let reading: Ticks = TICKS_SINCE_MIDNIGHT.read();
        if reading < self.last_reading {
            self.past_days += TICKS_PER_DAY;
        }
        self.last_reading = reading;
        self.past_days + reading
    }
}
