//! Plays a scale on the keys 1 to 8.

#![no_std]
#![no_main]

use dos_rt::keyboard::{self, Key};
use dos_rt::screen::Screen;
use dos_rt::text;
use dos_rt::{ExitCode, clock, speaker};

dos_rt::dos_program!(main, stack_size = 8 * 1024);

const SCALE_HERTZ: [u16; 8] = [262, 294, 330, 349, 392, 440, 494, 523];
const YELLOW_ON_BLUE: u8 = 0x1E;

fn main() -> ExitCode {
    let mut screen = Screen::open();
    screen.put(20, 10, YELLOW_ON_BLUE, text!("Press 1 to 8 for a note, or Esc to stop."));
    loop {
        screen.show();
        match keyboard::wait() {
            Key::Char(digit @ '1'..='8') => {
                let hertz = SCALE_HERTZ[digit as usize - '1' as usize];
                screen.put(37, 12, YELLOW_ON_BLUE, text!("{hertz} Hz"));
                speaker::play(hertz);
                clock::sleep(clock::TICKS_PER_SECOND / 4);
                speaker::stop();
            }
            Key::Escape => return ExitCode::Success,
            _ => {}
        }
    }
}
