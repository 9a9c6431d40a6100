//! The PC speaker, driven by channel 2 of the interval timer.

use super::cpu::{Port, high, low};

const TIMER_CHANNEL_2: Port = Port(0x42);
const TIMER_COMMAND: Port = Port(0x43);
const SYSTEM_CONTROL: Port = Port(0x61);

const TIMER_HERTZ: u32 = 1_193_182;
const CHANNEL_2_SQUARE_WAVE: u8 = 0xB6;
/// The timer's gate and the speaker's. The port's other bits are not ours.
const SPEAKER_BITS: u8 = 0b11;

pub(crate) fn set(hertz: Option<u16>) {
    let divisor = hertz.and_then(|hertz| TIMER_HERTZ.checked_div(hertz.into()));
    // SAFETY: these ports and bits control only the speaker.
    unsafe {
        let others = SYSTEM_CONTROL.read() & !SPEAKER_BITS;
        let Some(divisor) = divisor else { return SYSTEM_CONTROL.write(others) };
        let divisor = u16::try_from(divisor).unwrap_or(u16::MAX);
        TIMER_COMMAND.write(CHANNEL_2_SQUARE_WAVE);
        TIMER_CHANNEL_2.write(low(divisor));
        TIMER_CHANNEL_2.write(high(divisor));
        SYSTEM_CONTROL.write(others | SPEAKER_BITS);
    }
}
