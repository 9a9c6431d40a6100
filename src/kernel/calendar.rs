//! The date and time, from the battery-backed clock.

use crate::dos::cpu::{self, Registers, high, low};
use crate::machine::DateTime;

const READ_TIME: u8 = 0x02;
const READ_DATE: u8 = 0x04;

/// The start of 1980 if the clock has stopped or holds nonsense, as with a flat battery.
pub(super) fn now() -> DateTime {
    // SAFETY: both functions answer in registers.
    let [date, time] =
        [READ_DATE, READ_TIME].map(|function| unsafe { cpu::interrupt::<0x1A>(Registers::call(function, 0)) });
    let from_bcd = |bcd: u8| (bcd >> 4) * 10 + (bcd & 0xF);
    let (year, month, day) = (from_bcd(low(date.cx)), from_bcd(high(date.dx)), from_bcd(low(date.dx)));
    let (hour, minute, second) = (from_bcd(high(time.cx)), from_bcd(low(time.cx)), from_bcd(high(time.dx)));
    if year > 99 || !(1..=12).contains(&month) || !(1..=31).contains(&day) || hour > 23 || minute > 59 || second > 59 {
        return DateTime::EPOCH;
    }
    // Many old clocks never move their century on from 19.
    let century = if year < 80 { 2000 } else { 1900 };
    DateTime { year: century + u16::from(year), month, day, hour, minute, second }
}
