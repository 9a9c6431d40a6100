//! A DOS program that fails on purpose, with the speaker on: `p` panics, and `s` overflows the stack.

#![no_std]
#![no_main]

use core::hint::black_box;

use game_night::machine::{Key, Limit, Machine, Prompt, Sound};
use game_night::platform::pc::{self, ExitCode, Pc};
use game_night::storage::settings::Usage;
use game_night::text;

game_night::dos_program!(main, stack_size = 8 * 1024, recursion = true);

fn main() -> ExitCode {
    pc::run(&Usage { command: text!("CRASH"), purpose: text!("Fails on purpose."), more: text!("") }, |pc, _| {
        pc.sound(Sound::Tone { hertz: 440 });
        match pc.wait(Limit::Forever, &Prompt::NONE).unwrap_or(None) {
            Some(Key::Char('p')) => panic!("asked to fail with {}", black_box(42)),
            Some(Key::Char('s')) => recurse_forever(pc, 0),
            _ => {}
        }
    })
}

fn recurse_forever(pc: &mut Pc, depth: u32) {
    let padding = black_box([depth; 16]);
    let _ = pc.wait(Limit::Pause(0), &Prompt::NONE);
    if black_box(true) {
        recurse_forever(pc, depth + 1);
    }
    black_box(padding);
}
