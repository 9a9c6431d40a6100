//! `cargo xtask tune`: makes the hard level's weights again.
//!
//! Each step nudges every weight at random, plays the same games with the nudge
//! added and taken away, and moves towards whichever won more. The opponents are
//! the baselines and the player itself, so that it leans on no one's quirks.

use anyhow::Result;
use game_night::games::monopoly::computer::Weights;
use indicatif::ProgressIterator;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use rayon::prelude::*;

use super::{Baseline, Preset, Seat, play};
use crate::build::toolchain::pinned;
use crate::shell::{root, run};

const COUNT: usize = size_of::<Weights>() / size_of::<i32>();
const NUDGES_A_STEP: usize = 16;
const GAMES_A_NUDGE: u32 = 32;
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

/// How far each weight is nudged. It is also kept within eight nudges of its start, and above zero.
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

fn numbers(weights: Weights) -> [f64; COUNT] {
    let numbers: [i32; COUNT] = zerocopy::transmute!(weights);
    numbers.map(f64::from)
}

/// The weights that lie this many nudges from the start.
fn weights_at(place: [f64; COUNT]) -> Weights {
    let (start, nudge) = (numbers(START), numbers(NUDGE));
    let numbers: [i32; COUNT] = std::array::from_fn(|at| (start[at] + nudge[at] * place[at]).round().max(0.0) as i32);
    zerocopy::transmute!(numbers)
}

fn wins(weights: &Weights, rival: &Weights, seed: u64) -> f64 {
    let [steady, haggler, eager] = [Baseline::Steady, Baseline::Haggler, Baseline::Eager].map(Seat::Baseline);
    let opponents = [steady, haggler, Seat::Computer(rival), steady, steady, Seat::Computer(rival), steady, eager];
    let is_won = |&number: &u32| {
        let opponent = opponents[number as usize / 4 % opponents.len()];
        play(Preset::Official.rules(), &[Seat::Computer(weights), opponent, opponent, opponent], seed, number).0 == 0
    };
    (0..GAMES_A_NUDGE).filter(is_won).count() as f64 / f64::from(GAMES_A_NUDGE)
}

pub fn tune(steps: u32) -> Result<()> {
    let (mut place, mut average, mut generator) = ([0.0; COUNT], [0.0; COUNT], Xoshiro128StarStar::seed_from_u64(1));
    let lowest: [f64; COUNT] = std::array::from_fn(|at| (-numbers(START)[at] / numbers(NUDGE)[at].max(1.0)).max(-8.0));
    for step in (0..steps).progress() {
        let nudges: Vec<[f64; COUNT]> = (0..NUDGES_A_STEP)
            .map(|_| std::array::from_fn(|_| if generator.next_u32() & 1 == 0 { 1.0 } else { -1.0 }))
            .collect();
        let rival = weights_at(place);
        let edge = |(number, nudge): (usize, &[f64; COUNT])| {
            let seed = FIRST_SEED + u64::from(step) * NUDGES_A_STEP as u64 + number as u64;
            let [more, less] =
                [1.0, -1.0].map(|sign| weights_at(std::array::from_fn(|at| place[at] + sign * nudge[at])));
            wins(&more, &rival, seed) - wins(&less, &rival, seed)
        };
        let edges: Vec<f64> = nudges.par_iter().enumerate().map(edge).collect();
        let pace = 0.25 - 0.2 * f64::from(step) / f64::from(steps);
        for at in 0..COUNT {
            let pull: f64 = nudges.iter().zip(&edges).map(|(nudge, edge)| nudge[at] * edge).sum();
            place[at] = (place[at] + pace * pull).clamp(lowest[at], 8.0);
            // The last third's average is steadier than its last place.
            average[at] +=
                if step >= steps - steps.div_ceil(3) { place[at] / f64::from(steps.div_ceil(3)) } else { 0.0 };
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
