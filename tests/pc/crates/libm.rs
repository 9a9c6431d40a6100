//! Floating point in software, printed to the last digit.

#![no_std]

use core::fmt::{Formatter, Result};
use core::hint::black_box;

pub fn report(f: &mut Formatter) -> Result {
    for x in black_box([0.1, 2.0, 123.456, 1e22]) {
        writeln!(f, "{:e} {:e} {:e}", libm::sqrt(x), libm::sin(x), libm::log(x))?;
        writeln!(f, "{:e} {:e} {:e}", libm::pow(x, 1.5), libm::exp(-x), libm::atan2(x, 3.0))?;
        writeln!(f, "{:e} {:.6} {} {}", libm::floor(x), x % 0.7, x as i64, x as u128 / 7)?;
        let x = x as f32;
        writeln!(f, "{:e} {:e} {:e} {:e}", libm::cosf(x), libm::cbrtf(x), libm::tanhf(x), x * x - x / 3.0)?;
    }
    writeln!(f, "{:?}", ["2.5e-310", "0.30000000000000004", "inf"].map(|text| black_box(text).parse::<f64>()))
}
