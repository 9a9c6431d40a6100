//! `cargo xtask tune`: regenerates the hard level's weights.
//!
//! Each step nudges every weight at random, plays the same games with the nudge
//! added and subtracted, and moves toward whichever won more (the method is SPSA).
//! The opponents are the baselines and the player itself, so it cannot rely on one opponent's flaws.

use std::array;

use anyhow::Result;
use game_night::games::monopoly::computer::Weights;
use indicatif::ProgressIterator;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use rayon::prelude::*;

use super::{Baseline, Preset, Seat, play};
use crate::build::toolchain::pinned;
use crate::shell::{root, run};

const WEIGHT_COUNT: usize = size_of::<Weights>() / size_of::<i32>();
const NUDGES_PER_STEP: usize = 16;
const GAMES_PER_NUDGE: u32 = 32;
/// Each weight stays within this many nudges of its start, and never goes below zero.
const MAX_NUDGES: f64 = 8.0;
/// The learning rate falls in a straight line from this...
const FIRST_LEARNING_RATE: f64 = 0.25;
/// ...by this much over all the steps.
const LEARNING_RATE_DROP: f64 = 0.2;
/// The arena's own seeds are all below this.
const FIRST_SEED: u64 = 1 << 31;
const FILE: &str = "src/games/monopoly/computer/tuned.rs";

/// Where the search begins.
#[rustfmt::skip]
const START: Weights = Weights {
    near_rounds: 21, far_rounds: 2, rounds_per_thousand: 6, later_income: 376, rounds_until_later: 2,
    rents: [62, 106, 103, 157, 145, 119, 81, 71], deed_worth: 83, house_worth: 140, borrowing: 87, assumed_reserve: 65,
    unbuilt_rent: 116, partial_group_values: [630, 1643, 1061, 1277, 545, 300, 200, 1171], completion_odds: [[26, 35], [8, 22]], base_wealth: 2309,
    steepness: 58, reserve: 44, reserve_for_roll: 235, reserve_for_worst: 0, loans_in_reserve: 42, borrow_to_build: 534,
    reserve_for_unmortgaging: 151, no_hotels_below: 13, scarce_bid: 222, jail_danger: 15, auction_margin: 81,
    auction_fund: 400, idle_yield: 120, bidding: 132, min_gain_to_accept: 1000, min_gain_to_offer: 1900, fair_share: 94, offer_share: 54, minor_deal_share: 2500, premium: 30,
    markup: 87, modest_share: 20, score_after_rejection: 51, borrow_to_offer: 9257, max_offers: 3, advanced_tactics: 1,
};

/// How far each weight is nudged.
#[rustfmt::skip]
const NUDGE: Weights = Weights {
    near_rounds: 4, far_rounds: 3, rounds_per_thousand: 3, later_income: 120, rounds_until_later: 2, rents: [12; 8],
    deed_worth: 12, house_worth: 12, borrowing: 15, assumed_reserve: 60, unbuilt_rent: 20,
    partial_group_values: [200; 8], completion_odds: [[0; 2]; 2], base_wealth: 200, steepness: 7,
    reserve: 30, reserve_for_roll: 70, reserve_for_worst: 7, loans_in_reserve: 15, borrow_to_build: 70, reserve_for_unmortgaging: 80,
    no_hotels_below: 3, scarce_bid: 30, jail_danger: 10, auction_margin: 50, auction_fund: 60, idle_yield: 20, bidding: 10,
    min_gain_to_accept: 0, min_gain_to_offer: 0, fair_share: 0, offer_share: 12, minor_deal_share: 0, premium: 0, markup: 12, modest_share: 4, score_after_rejection: 6,
    borrow_to_offer: 1200, max_offers: 0, advanced_tactics: 0,
};

/// One number for each weight.
type Vector = [f64; WEIGHT_COUNT];

fn to_vector(weights: Weights) -> Vector {
    let numbers: [i32; WEIGHT_COUNT] = zerocopy::transmute!(weights);
    numbers.map(f64::from)
}

/// Returns the weights that lie this many nudges from the start.
fn weights_at(offsets: Vector) -> Weights {
    let start = to_vector(START);
    let nudge = to_vector(NUDGE);
    let numbers: [i32; WEIGHT_COUNT] = array::from_fn(|i| (start[i] + nudge[i] * offsets[i]).round().max(0.0) as i32);
    zerocopy::transmute!(numbers)
}

/// Returns the share of games that some weights win, each against three copies of one opponent.
fn win_rate(weights: &Weights, rival: &Weights, seed: u64) -> f64 {
    let [steady, haggler, eager] = [Baseline::Steady, Baseline::Haggler, Baseline::Eager].map(Seat::Baseline);
    let opponents = [steady, haggler, Seat::Computer(rival), steady, steady, Seat::Computer(rival), steady, eager];
    let is_won = |&number: &u32| {
        // Four games in a row have one opponent, so that the weights play from each seat.
        let opponent = opponents[number as usize / 4 % opponents.len()];
        let players = [Seat::Computer(weights), opponent, opponent, opponent];
        play(Preset::Official.rules(), &players, seed, number).winner == 0
    };
    (0..GAMES_PER_NUDGE).filter(is_won).count() as f64 / f64::from(GAMES_PER_NUDGE)
}

/// Estimates which way each weight should move to win more often.
fn gradient(offsets: Vector, step: u32, generator: &mut impl Rng) -> Vector {
    let mut random_sign = || if generator.next_u32() & 1 == 0 { 1.0 } else { -1.0 };
    let nudges: Vec<Vector> = (0..NUDGES_PER_STEP).map(|_| array::from_fn(|_| random_sign())).collect();
    let rival = weights_at(offsets);
    let advantage = |(number, nudge): (usize, &Vector)| {
        let seed = FIRST_SEED + u64::from(step) * NUDGES_PER_STEP as u64 + number as u64;
        let nudged = |sign: f64| weights_at(array::from_fn(|i| offsets[i] + sign * nudge[i]));
        win_rate(&nudged(1.0), &rival, seed) - win_rate(&nudged(-1.0), &rival, seed)
    };
    let advantages: Vec<f64> = nudges.par_iter().enumerate().map(advantage).collect();
    array::from_fn(|i| nudges.iter().zip(&advantages).map(|(nudge, advantage)| nudge[i] * advantage).sum())
}

pub fn tune(steps: u32) -> Result<()> {
    let mut generator = Xoshiro128StarStar::seed_from_u64(1);
    let start = to_vector(START);
    let nudge = to_vector(NUDGE);
    let min_offsets: Vector = array::from_fn(|i| (-start[i] / nudge[i].max(1.0)).max(-MAX_NUDGES));
    // The average over the last third of the steps is less noisy than the last step alone.
    let averaged_steps = steps.div_ceil(3);
    let mut offsets = [0.0; WEIGHT_COUNT];
    let mut average = [0.0; WEIGHT_COUNT];
    for step in (0..steps).progress() {
        let gradient = gradient(offsets, step, &mut generator);
        let learning_rate = FIRST_LEARNING_RATE - LEARNING_RATE_DROP * f64::from(step) / f64::from(steps);
        for i in 0..WEIGHT_COUNT {
            offsets[i] = (offsets[i] + learning_rate * gradient[i]).clamp(min_offsets[i], MAX_NUDGES);
            if step >= steps - averaged_steps {
                average[i] += offsets[i] / f64::from(averaged_steps);
            }
        }
    }
    let source = format!(
        "//! Written by `cargo xtask tune`.\n\nuse super::Weights;\n\npub(super) const HARD: Weights = {:?};\n",
        weights_at(average)
    );
    std::fs::write(root().join(FILE), source)?;
    println!("Wrote {FILE}");
    run(pinned("rustfmt").arg(FILE))
}
