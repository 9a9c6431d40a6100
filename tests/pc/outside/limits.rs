//! The `main` of an outside project. Its first argument chooses what it does.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use core::hint::black_box;

use dos_rt::mouse::Mouse;
use dos_rt::{ExitCode, print};

dos_rt::dos_program!(main, stack_size = 20 * 1024, heap_size = 8 * 1024, recursion = true);

fn sum_up_to(number: u32) -> u32 {
    if number == 0 { 0 } else { number + black_box(sum_up_to(number - 1)) }
}

fn main() -> ExitCode {
    let arguments = dos_rt::command_line();
    let words: Vec<&str> = arguments.split_ascii_whitespace().collect();
    match words[..] {
        ["heap"] => {
            // In all, this is far more than the heap holds at once.
            let lengths = (0..1000).map(|number| (number % 3, format!("{number:>100}").trim().len()));
            print(format_args!("{:?}", BTreeMap::from_iter(lengths.filter(|&(_, length)| length == 2))));
        }
        ["leak"] => print(black_box(Vec::<u8>::with_capacity(9000)).len()),
        ["divide", top, bottom] => {
            let [top, bottom] = [top, bottom].map(|word| word.parse::<f64>().expect("it is a number"));
            print(format_args!("{} {:?}", top / bottom, top as f32 / bottom as f32));
        }
        ["sum", number] => print(sum_up_to(number.parse().expect("it is a number"))),
        ["mouse"] => print(format_args!("{:?}", Mouse::detect().map(|mouse| mouse.state()))),
        ["wait"] => print(format_args!("{:?}", dos_rt::keyboard::wait())),
        ["panic"] => panic!("on line {}", line!()),
        _ => {
            print(format_args!("{words:?}\n"));
            dos_rt::print_error("not understood\n");
            return ExitCode::BadCommandLine;
        }
    }
    ExitCode::Success
}
