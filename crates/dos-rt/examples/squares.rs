//! Keeps 60,000 bytes of squares, and its text, outside the 64 KB data segment.

#![no_std]
#![no_main]

use dos_rt::ExitCode;
use dos_rt::{far_deque, text};

dos_rt::dos_program!(main, stack_size = 8 * 1024);

const COUNT: u32 = 15_000;

fn main() -> ExitCode {
    let mut squares = far_deque![u32; COUNT as usize];
    for number in 1..=COUNT {
        squares.push_back_overwriting(number * number);
    }
    let sum: u64 = squares.iter().map(u64::from).sum();
    dos_rt::print(text!("The first {COUNT} squares add up to {sum}.\n"));
    ExitCode::Success
}
