//! The PC speaker. The [`keyboard`](super::keyboard) module has an example.

use crate::cpu::{Port, high, low};

// Channel 2 of the 8253 interval timer drives the speaker.
const TIMER_CHANNEL_2: Port = Port(0x42);
const TIMER_COMMAND: Port = Port(0x43);
const SYSTEM_CONTROL: Port = Port(0x61);

const TIMER_HERTZ: u32 = 1_193_182;
/// The command to make a square wave on channel 2. The divisor follows, low byte first.
const CHANNEL_2_SQUARE_WAVE: u8 = 0xB6;
/// The bits of `SYSTEM_CONTROL` that start the timer and connect the speaker.
const SPEAKER_BITS: u8 = 0b11;

/// Plays a tone until the next call, [`stop`], or the end of the program.
///
/// Zero is silence, and the lowest tone is about 18 Hz.
pub fn play(hertz: u16) {
    if hertz == 0 {
        stop();
        return;
    }
    let divisor = u16::try_from(TIMER_HERTZ / u32::from(hertz)).unwrap_or(u16::MAX);
    // SAFETY: these ports and bits control only the speaker.
    unsafe {
        TIMER_COMMAND.write(CHANNEL_2_SQUARE_WAVE);
        TIMER_CHANNEL_2.write(low(divisor));
        TIMER_CHANNEL_2.write(high(divisor));
        SYSTEM_CONTROL.write(SYSTEM_CONTROL.read() | SPEAKER_BITS);
    }
}

/// Silences the speaker.
pub fn stop() {
    // SAFETY: it changes only the bits that control the speaker.
    unsafe { SYSTEM_CONTROL.write(SYSTEM_CONTROL.read() & !SPEAKER_BITS) };
}
