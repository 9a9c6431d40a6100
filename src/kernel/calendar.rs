//! The date and time, from the battery-backed clock.

use crate::dos::cpu::{self, Registers, high, low};
use crate::machine::DateTime;

const CLOCK_INTERRUPT: u8 = 0x1A;
/// Returns the hour in CH, the minute in CL and the second in DH.
const READ_TIME: u8 = 0x02;
/// Returns the century in CH, the year in CL, the month in DH and the day in DL.
const READ_DATE: u8 = 0x04;

/// Returns the time, or the start of 1980 if the clock holds nonsense, as it does with a dead battery.
pub(super) fn now() -> DateTime {
    let date = read_clock(READ_DATE);
    let time = read_clock(READ_TIME);
    let year = from_bcd(low(date.cx));
    // Many old clocks never move their century on from 19.
    let century = if year < 80 { 2000 } else { 1900 };
    let now = DateTime {
        year: century + u16::from(year),
        month: from_bcd(high(date.dx)),
        day: from_bcd(low(date.dx)),
        hour: from_bcd(high(time.cx)),
        minute: from_bcd(low(time.cx)),
        second: from_bcd(high(time.dx)),
    };
    let is_valid_date = year < 100 && (1..=12).contains(&now.month) && (1..=31).contains(&now.day);
    let is_valid_time = now.hour < 24 && now.minute < 60 && now.second < 60;
    if is_valid_date && is_valid_time { now } else { DateTime::EPOCH }
}

fn read_clock(function: u8) -> Registers {
    // SAFETY: both functions answer in registers.
    unsafe { cpu::interrupt::<CLOCK_INTERRUPT>(Registers::call(function, 0)) }
}

/// Converts from binary-coded decimal, which has one digit in each half of the byte.
fn from_bcd(bcd: u8) -> u8 {
    (bcd >> 4) * 10 + (bcd & 0xF)
}
