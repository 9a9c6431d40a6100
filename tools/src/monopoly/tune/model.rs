//! The network in floating point, and how it learns.

use std::array;

use game_night::games::monopoly::computer::inputs::{self, INPUT_COUNT, ONE};
use game_night::games::monopoly::computer::network::{MAX_WEIGHT, Network};
use game_night::games::monopoly::rules::{MAX_PLAYERS, Position};
use rand_core::Rng;

/// The index of the output's weights among a model's rows.
const OUTPUT: usize = INPUT_COUNT;
/// The first weights are random, up to this size.
const FIRST_WEIGHT: f32 = 0.25;
/// The constants of Adam: how much of the average gradient, and of its average square, each batch keeps.
const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-5;
/// Each batch pulls every weight toward zero by this times the learning rate, so rare positions get no wild scores.
const WEIGHT_DECAY: f32 = 0.01;

/// Each seat's chance of winning.
pub(super) type Chances = [f32; MAX_PLAYERS];

/// The inputs of a position that are not zero.
pub(super) struct Inputs(Box<[Input]>);

#[derive(Clone, Copy)]
struct Input {
    seat: u8,
    index: u8,
    value: i16,
}

impl Inputs {
    pub(super) fn of(position: &Position) -> Self {
        const _: () = assert!(INPUT_COUNT <= u8::MAX as usize);
        let mut all = Vec::with_capacity(MAX_PLAYERS * INPUT_COUNT / 2);
        inputs::each_input(position, |player, index, value| {
            if value != 0 {
                all.push(Input { seat: player.index() as u8, index: index as u8, value });
            }
        });
        Self(all.as_slice().into())
    }

    fn by_seat(&self) -> impl Iterator<Item = (usize, &[Input])> {
        self.0.chunk_by(|one, next| one.seat == next.seat).map(|inputs| (inputs[0].seat.into(), inputs))
    }
}

impl Input {
    fn value(self) -> f32 {
        f32::from(self.value) / ONE as f32
    }
}

pub(super) struct Example {
    pub(super) inputs: Inputs,
    pub(super) target: Chances,
}

/// A row of weights for each input, and then the output's.
pub(super) struct Model<const W: usize>(Vec<[f32; W]>);

fn add_scaled<const W: usize>(sums: &mut [f32; W], row: &[f32; W], factor: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += factor * weight;
    }
}

impl<const W: usize> Model<W> {
    fn zeros() -> Self {
        Self(vec![[0.0; W]; OUTPUT + 1])
    }

    pub(super) fn random(generator: &mut impl Rng) -> Self {
        let mut weight = || (generator.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0) * FIRST_WEIGHT;
        let mut model = Self((0..=OUTPUT).map(|_| array::from_fn(|_| weight())).collect());
        model.0[OUTPUT][0] = 1.0;
        model
    }

    pub(super) fn to_network(&self) -> Network<W> {
        let row = |index: usize| self.0[index].map(|weight| (weight * ONE as f32).round() as i16);
        Network { rows: array::from_fn(row), output: row(OUTPUT) }
    }

    pub(super) fn chances(&self, inputs: &Inputs) -> Chances {
        self.forward(inputs).0
    }

    /// Returns the chances, and each seat's sums after the negative ones are set to zero.
    fn forward(&self, inputs: &Inputs) -> (Chances, [[f32; W]; MAX_PLAYERS]) {
        let mut units = [[0.0; W]; MAX_PLAYERS];
        let mut scores = [f32::NEG_INFINITY; MAX_PLAYERS];
        for (seat, inputs) in inputs.by_seat() {
            let mut sums = [0.0; W];
            for input in inputs {
                add_scaled(&mut sums, &self.0[usize::from(input.index)], input.value());
            }
            units[seat] = sums.map(|sum| sum.max(0.0));
            units[seat][0] = sums[0];
            scores[seat] = units[seat].iter().zip(&self.0[OUTPUT]).map(|(unit, weight)| unit * weight).sum();
        }
        let top = scores.into_iter().fold(f32::NEG_INFINITY, f32::max);
        let odds = scores.map(|score| (score - top).exp());
        let total: f32 = odds.iter().sum();
        (odds.map(|odds| odds / total), units)
    }

    /// Adds the gradient of the cross-entropy between its chances and an example's target.
    fn add_gradient(&self, example: &Example, gradient: &mut Self) {
        let (chances, units) = self.forward(&example.inputs);
        for (seat, inputs) in example.inputs.by_seat() {
            let error = chances[seat] - example.target[seat];
            let is_active = |unit: usize| unit == 0 || units[seat][unit] > 0.0;
            let errors = array::from_fn(|unit| if is_active(unit) { error * self.0[OUTPUT][unit] } else { 0.0 });
            add_scaled(&mut gradient.0[OUTPUT], &units[seat], error);
            for input in inputs {
                add_scaled(&mut gradient.0[usize::from(input.index)], &errors, input.value());
            }
        }
    }
}

/// Adam, with weight decay.
pub(super) struct Optimizer<const W: usize> {
    average: Model<W>,
    average_square: Model<W>,
    batches: i32,
}

impl<const W: usize> Optimizer<W> {
    pub(super) fn new() -> Self {
        Self { average: Model::zeros(), average_square: Model::zeros(), batches: 0 }
    }

    pub(super) fn learn<'a>(&mut self, model: &mut Model<W>, batch: impl Iterator<Item = &'a Example>, rate: f32) {
        let mut gradient = Model::zeros();
        for example in batch {
            model.add_gradient(example, &mut gradient);
        }
        self.batches += 1;
        // Both averages start at zero, which this corrects for.
        let correction = (1.0 - SQUARE_MOMENTUM.powi(self.batches)).sqrt() / (1.0 - MOMENTUM.powi(self.batches));
        let max_weight = f32::from(MAX_WEIGHT) / ONE as f32;
        let averages = self.average.0.as_flattened_mut().iter_mut().zip(self.average_square.0.as_flattened_mut());
        let weights = model.0.as_flattened_mut().iter_mut().zip(gradient.0.as_flattened());
        for ((weight, &slope), (average, square)) in weights.zip(averages) {
            // The epsilon keeps the averages of an unused weight from becoming denormal, which is very slow.
            let slope = slope + EPSILON * EPSILON;
            *average = MOMENTUM * *average + (1.0 - MOMENTUM) * slope;
            *square = SQUARE_MOMENTUM * *square + (1.0 - SQUARE_MOMENTUM) * slope * slope;
            let change = correction * *average / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * change).clamp(-max_weight, max_weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use game_night::games::monopoly::computer::{Evaluator, WIN};
    use rand_core::SeedableRng;
    use rand_xoshiro::Xoshiro128StarStar;

    use super::*;
    use crate::monopoly::referee;

    fn position() -> Position {
        referee::play("players Ann Bob Cy\nown Ann 16 18 19 5\nown Bob 39 12\ncash Cy 90\nplay")
            .unwrap()
            .position()
            .clone()
    }

    #[test]
    fn the_network_in_integers_gives_the_chances_that_the_model_learned() {
        let position = position();
        let example = Example { inputs: Inputs::of(&position), target: [0.7, 0.2, 0.1, 0.0, 0.0, 0.0, 0.0, 0.0] };
        let mut model = Model::<24>::random(&mut Xoshiro128StarStar::seed_from_u64(1));
        let mut optimizer = Optimizer::new();
        for _ in 0..300 {
            optimizer.learn(&mut model, [&example].into_iter(), 0.002);
        }
        let network = model.to_network();
        let evaluator = Evaluator::new(&position, &network);
        for player in position.seats() {
            let chance = evaluator.chance(player) as f32 / WIN as f32;
            assert!((chance - example.target[player.index()]).abs() < 0.005, "{player:?}: {chance}");
        }
    }
}
