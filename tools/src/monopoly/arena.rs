//! `cargo xtask arena`: computer players against one another, in the session that the screens use.

mod baseline;
mod game;
mod swindler;
pub mod tune;

pub use baseline::Baseline;
pub use game::{Match, Seat, new_game};

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, ensure};
use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::{MAX_PLAYERS, Rules};
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use serde_json::json;

/// After this many rounds, the richest player wins.
const ROUND_LIMIT: u16 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Preset {
    Official,
    Turbo,
}

impl Preset {
    pub fn rules(self) -> Rules {
        let mut rules = match self {
            Self::Official => Rules::OFFICIAL,
            Self::Turbo => Rules::TURBO,
        };
        rules.rounds = ROUND_LIMIT;
        rules
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Name {
    Easy,
    Normal,
    Hard,
    Steady,
    Haggler,
    Eager,
    Swindler,
}

impl Name {
    pub fn seat(self) -> Seat<'static> {
        match self {
            Self::Easy => Seat::Computer(Level::Easy.weights()),
            Self::Normal => Seat::Computer(Level::Normal.weights()),
            Self::Hard => Seat::Computer(Level::Hard.weights()),
            Self::Steady => Seat::Baseline(Baseline::Steady),
            Self::Haggler => Seat::Baseline(Baseline::Haggler),
            Self::Eager => Seat::Baseline(Baseline::Eager),
            Self::Swindler => Seat::Swindler,
        }
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(clap::Args)]
pub struct Arena {
    #[arg(long, default_value = "official")]
    pub rules: Preset,
    #[arg(long, default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    pub games: u32,
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
    /// Two to eight, with commas between them
    #[arg(long, value_delimiter = ',', default_value = "hard,steady,steady,steady")]
    pub players: Vec<Name>,
    /// All cores, unless this is given
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// Print one JSON object in place of the table
    #[arg(long)]
    pub json: bool,
}

pub struct Results {
    /// With the seats of one name added up.
    pub wins: BTreeMap<Name, u32>,
    /// How many games reached the round limit.
    pub capped: u32,
    pub games_per_second: f64,
}

struct Outcome {
    /// An index into the list of players, before it was rotated.
    winner: usize,
    reached_round_limit: bool,
}

/// Plays one game. Its number picks the dice, and how far the players are rotated around the seats.
fn play(rules: Rules, players: &[Seat], seed: u64, number: u32) -> Outcome {
    let rotation = number as usize % players.len();
    let mut seats = players.to_vec();
    seats.rotate_left(rotation);
    let mut game = new_game(rules, seats.len(), seed << 32 | u64::from(number));
    let winning_seat = Match::new(&mut game, &seats).finish();
    Outcome {
        winner: (winning_seat.index() + rotation) % players.len(),
        reached_round_limit: game.position().ending().is_some(),
    }
}

impl Arena {
    pub fn play(&self) -> Result<Results> {
        ensure!(
            (2..=MAX_PLAYERS).contains(&self.players.len()),
            "a game has 2 to {MAX_PLAYERS} players, not {}",
            self.players.len()
        );
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?;
        let seats: Vec<Seat> = self.players.iter().map(|name| name.seat()).collect();
        let bar = ProgressBar::new(self.games.into());
        let started = Instant::now();
        let games = (0..self.games).into_par_iter().progress_with(bar.clone());
        let games: Vec<_> =
            pool.install(|| games.map(|number| play(self.rules.rules(), &seats, self.seed.into(), number)).collect());
        bar.finish_and_clear();
        let wins_of = |name| games.iter().filter(|game| self.players[game.winner] == name).count() as u32;
        Ok(Results {
            wins: self.players.iter().map(|&name| (name, wins_of(name))).collect(),
            capped: games.iter().filter(|game| game.reached_round_limit).count() as u32,
            games_per_second: f64::from(self.games) / started.elapsed().as_secs_f64(),
        })
    }

    pub fn run(&self) -> Result<()> {
        let Results { wins, capped, games_per_second } = self.play()?;
        let games = self.games;
        if self.json {
            let wins: BTreeMap<String, u32> = wins.iter().map(|(name, &count)| (name.to_string(), count)).collect();
            println!(
                "{}",
                json!({ "games": games, "wins": wins, "capped": capped, "games_per_second": games_per_second })
            );
            return Ok(());
        }
        println!("player     seats    wins   share   95% interval");
        for (name, count) in wins {
            let seats = self.players.iter().filter(|&&other| other == name).count();
            let share = 100.0 * f64::from(count) / f64::from(games);
            let (low, high) = confidence_interval(count, games);
            println!("{name:<10} {seats:>5} {count:>7} {share:>6.1}%   {low:.1}% to {high:.1}%");
        }
        println!("{games} games, {capped} of them stopped after {ROUND_LIMIT} rounds, {games_per_second:.0} a second");
        Ok(())
    }
}

/// Returns the 95% Wilson score interval, in percent.
fn confidence_interval(wins: u32, games: u32) -> (f64, f64) {
    const Z: f64 = 1.96;
    let wins = f64::from(wins);
    let games = f64::from(games);
    let center = wins + Z * Z / 2.0;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    let percent = |count: f64| 100.0 * count / (games + Z * Z);
    (percent(center - spread), percent(center + spread))
}
