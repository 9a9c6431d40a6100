//! `cargo xtask tune`: trains the computer players' network, and then the swindler's.
//!
//! Each step plays some games with the latest network, and gives each of their positions a target by TD(λ): a blend of
//! the network's own later estimates and of who won. The network then learns from a sample of the recent positions.
//! The swindler's network learns in the same way, from other games that the finished first network plays.

mod model;
mod self_play;

use std::collections::VecDeque;
use std::fmt::Write;

use anyhow::Result;
use game_night::games::monopoly::computer::network::{Network, WIDTH};
use indicatif::ProgressIterator;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128StarStar;
use rayon::prelude::*;

use super::arena::swindler;
use crate::shell::root;
use model::{Example, Model, Optimizer};

const GAMES_PER_STEP: u64 = 100;
/// How many of the latest examples it learns from.
const MAX_EXAMPLES: usize = 60_000;
const BATCH_SIZE: usize = 256;
/// How often an example is learned from, on average.
const USES_PER_EXAMPLE: usize = 4;
/// The learning rate falls from the first to the last by the same factor each step.
const FIRST_LEARNING_RATE: f32 = 0.003;
const LAST_LEARNING_RATE: f32 = 0.000_1;
/// The arena's own games all have seeds of 32 bits in the upper half, and a small game number in the lower.
const TRAINING_GAME: u64 = 1 << 31;

const HARD_FILE: &str = "src/games/monopoly/computer/trained.rs";
const SWINDLER_FILE: &str = "tools/src/monopoly/arena/swindler/trained.rs";

#[derive(clap::Args)]
pub struct Tune {
    /// How many batches of 100 games each network learns from
    #[arg(long, default_value_t = 550, value_parser = clap::value_parser!(u32).range(1..))]
    pub steps: u32,
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
}

impl Tune {
    pub fn run(&self) -> Result<()> {
        let hard = self.train_hard();
        write_source(HARD_FILE, "super", "pub(super)", &hard)?;
        write_source(SWINDLER_FILE, "game_night::games::monopoly::computer", "pub", &self.train_swindler(&hard))
    }

    pub fn train_hard(&self) -> Network {
        train(self.steps, u64::from(self.seed) * 2, Model::<WIDTH>::to_network)
    }

    pub fn train_swindler(&self, hard: &Network) -> Network<{ swindler::WIDTH }> {
        train(self.steps, u64::from(self.seed) * 2 + 1, |_| hard.clone())
    }
}

/// `player` returns the network that plays a step's games.
fn train<const W: usize>(steps: u32, seed: u64, player: impl Fn(&Model<W>) -> Network) -> Network<W> {
    let generator = &mut Xoshiro128StarStar::seed_from_u64(seed);
    let mut model = Model::<W>::random(generator);
    let mut optimizer = Optimizer::new();
    let mut examples = VecDeque::<Example>::new();
    for step in (0..steps).progress() {
        let player = player(&model);
        let first_game = u64::from(step) * GAMES_PER_STEP;
        let games = (first_game..first_game + GAMES_PER_STEP).into_par_iter();
        let new: Vec<Example> = games
            .flat_map_iter(|number| self_play::examples(&player, &model, seed << 32 | TRAINING_GAME | number))
            .collect();
        let batches = new.len() * USES_PER_EXAMPLE / BATCH_SIZE;
        examples.extend(new);
        examples.drain(..examples.len().saturating_sub(MAX_EXAMPLES));

        let progress = step as f32 / steps as f32;
        let learning_rate = FIRST_LEARNING_RATE * (LAST_LEARNING_RATE / FIRST_LEARNING_RATE).powf(progress);
        for _ in 0..batches {
            let batch = (0..BATCH_SIZE).map(|_| &examples[below(generator, examples.len())]);
            optimizer.learn(&mut model, batch, learning_rate);
        }
    }
    model.to_network()
}

fn below(generator: &mut impl Rng, bound: usize) -> usize {
    (generator.next_u64() % bound as u64) as usize
}

pub fn write_source<const W: usize>(file: &str, module: &str, visibility: &str, network: &Network<W>) -> Result<()> {
    let mut source = format!(
        "//! Written by `cargo xtask tune`.\n\nuse {module}::network::Network;\n\n\
         {visibility} static NETWORK: Network<{W}> = Network {{\n    rows: [\n"
    );
    for row in &network.rows {
        writeln!(source, "        {row:?},")?;
    }
    writeln!(source, "    ],\n    output: {:?},\n}};", network.output)?;
    std::fs::write(root().join(file), source)?;
    println!("Wrote {file}");
    Ok(())
}
