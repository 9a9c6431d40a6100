//! A small neural network in integers, which gives one player a score.
//!
//! Each input adds its value times a row of weights to a set of sums. The first sum counts as it is, and the
//! others only where they are positive. The score is their weighted total. Because the first step is only a sum,
//! the inputs that a deal leaves alone are added once and reused.

use super::inputs::{INPUT_COUNT, ONE};

/// How many sums the shipped network has.
pub const WIDTH: usize = 24;
/// No weight is larger than this, so that no sum overflows.
pub const MAX_WEIGHT: i16 = 4 * ONE as i16;
/// A score of this much makes a player e times as likely to win.
pub(super) const SCORE_UNIT: i32 = 1 << 14;

/// The weights are in fixed point, like the inputs.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Network<const W: usize = WIDTH> {
    pub rows: [[i16; W]; INPUT_COUNT],
    pub output: [i16; W],
}

/// Each is a sum of products of two fixed-point numbers.
pub(super) type Sums<const W: usize> = [i32; W];

impl<const W: usize> Network<W> {
    pub(super) fn add(&self, sums: &mut Sums<W>, input: usize, value: i16) {
        if value == 0 {
            return;
        }
        for (sum, &weight) in sums.iter_mut().zip(&self.rows[input]) {
            *sum += i32::from(value) * i32::from(weight);
        }
    }

    /// Adds the values of some inputs in a row.
    pub(super) fn add_all(&self, sums: &mut Sums<W>, first_input: usize, values: &[i16]) {
        for (input, &value) in (first_input..).zip(values) {
            self.add(sums, input, value);
        }
    }

    /// Returns the score, in units of [`SCORE_UNIT`].
    pub(super) fn score(&self, sums: &Sums<W>) -> i32 {
        let term = |sum: i32, weight: i16| ((sum >> ONE.ilog2()).min(MAX_UNIT) * i32::from(weight)) >> SCORE_SHIFT;
        let mut total = term(sums[0].max(-MAX_UNIT * ONE), self.output[0]);
        for (&sum, &weight) in sums[1..].iter().zip(&self.output[1..]) {
            total += term(sum.max(0), weight);
        }
        total
    }
}

/// A sum counts up to this much, in fixed point.
const MAX_UNIT: i32 = 64 * ONE;
const SCORE_SHIFT: u32 = (ONE * ONE / SCORE_UNIT).ilog2();

/// The value of [`exp`] at zero.
pub(super) const EXP_ONE: u32 = 1 << 15;

/// Returns e to the power of a score that is zero or less, within 0.4%.
pub(super) fn exp(score: i32) -> u32 {
    const UNIT: u32 = SCORE_UNIT as u32;
    /// log2(e), in 1,024ths.
    const LOG2_E: u32 = 1477;
    /// A parabola through 2 to the powers 0, -0.5 and -1, in units of `EXP_ONE`.
    const LINEAR: u32 = 22_006;
    const SQUARE: u32 = 5_622;
    let halvings = score.unsigned_abs().min(16 * UNIT) * LOG2_E / 1024;
    let fraction = halvings % UNIT;
    (EXP_ONE - fraction * (LINEAR - fraction * SQUARE / UNIT) / UNIT) >> (halvings / UNIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_and_never_rises_as_the_score_falls() {
        let mut last = EXP_ONE;
        for score in (-20 * SCORE_UNIT..=0).rev().step_by(7) {
            let exact = f64::from(EXP_ONE) * (f64::from(score) / f64::from(SCORE_UNIT)).exp();
            assert!((f64::from(exp(score)) - exact).abs() <= exact * 0.004 + 1.0, "{score}");
            assert!(exp(score) <= last);
            last = exp(score);
        }
    }
}
