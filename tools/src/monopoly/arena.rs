//! `cargo xtask arena`: computer players against one another, in the session that the screens use.

mod baseline;
mod bot;
mod dumper;
mod game;
mod opportunist;
pub mod stand_in;
pub mod swindler;
mod veteran;

pub use baseline::Baseline;
pub use game::{Match, Seat, new_game};

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use game_night::games::monopoly::computer::{Level, Strategy};
use game_night::games::monopoly::rules::{MAX_PLAYERS, Rules, Seats};
use indicatif::{ParallelProgressIterator, ProgressBar};
use rayon::prelude::*;
use serde_json::json;

use bot::Bots;

/// After this many rounds the richest player wins, unless `--rounds` says otherwise.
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
    /// `hard`, with every other name given to `--person`
    Polite,
    Steady,
    Haggler,
    Eager,
    /// The `hard` of the first release
    Veteran,
    /// It does what the hint says
    Adviser,
    Dumper,
    Swindler,
    /// `adviser`, but on its last turn it sells every deed that fetches more than its printed price
    Opportunist,
    /// The program that `--bot` names
    Bot,
}

impl Name {
    /// # Panics
    /// For [`Name::Bot`], which plays in the seat of its default player.
    pub fn seat(self) -> Seat<'static> {
        match self {
            Self::Easy => Seat::Computer(Strategy::of(Level::Easy)),
            Self::Normal => Seat::Computer(Strategy::of(Level::Normal)),
            Self::Hard | Self::Polite => Seat::Bargainer(Strategy::of(Level::Hard)),
            Self::Steady => Seat::Baseline(Baseline::Steady),
            Self::Haggler => Seat::Baseline(Baseline::Haggler),
            Self::Eager => Seat::Baseline(Baseline::Eager),
            Self::Veteran => Seat::Veteran,
            Self::Adviser => Seat::Adviser,
            Self::Opportunist => Seat::Opportunist,
            Self::Dumper => Seat::Dumper,
            Self::Swindler => Seat::Swindler(Strategy::of(Level::Hard), &swindler::NETWORK),
            Self::Bot => panic!("a bot has no seat of its own"),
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
    /// Have the computers treat the seats of this name as people, and give the computers their characters
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub person: Vec<Name>,
    /// After this many rounds, the richest player wins
    #[arg(long, default_value_t = ROUND_LIMIT, value_parser = clap::value_parser!(u16).range(1..=i64::from(Rules::MAX_LIMIT)))]
    pub rounds: u16,
    /// All cores, unless this is given
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// Print one JSON object in place of the table
    #[arg(long)]
    pub json: bool,
    /// The shell command that starts the player named `bot`
    #[arg(long, value_name = "COMMAND")]
    pub bot: Option<String>,
    /// Who answers for the bot when it says "default", or gives an answer that the rules refuse
    #[arg(long, default_value = "hard")]
    pub bot_default: Name,
}

pub struct Results {
    /// With the seats of one name added up.
    pub wins: BTreeMap<Name, u32>,
    /// How many games reached the round limit.
    pub capped: u32,
    pub games_per_second: f64,
    /// How many offers a person got in a game without asking, on average.
    pub approaches: f64,
    /// How many of the bot's answers were replaced by the default.
    pub refused_answers: u32,
}

struct Outcome {
    /// An index into the list of players, before it was rotated.
    winner: usize,
    reached_round_limit: bool,
    approaches: u32,
}

impl Arena {
    /// Returns an arena with the official rules, on all cores.
    pub fn new(players: Vec<Name>, games: u32, seed: u32) -> Self {
        Self {
            rules: Preset::Official,
            games,
            seed,
            players,
            person: Vec::new(),
            rounds: ROUND_LIMIT,
            threads: None,
            json: false,
            bot: None,
            bot_default: Name::Hard,
        }
    }

    fn is_person(&self, name: Name) -> bool {
        self.person.contains(&name) || (name != Name::Polite && self.players.contains(&Name::Polite))
    }

    fn people_count(&self) -> usize {
        self.players.iter().filter(|&&name| self.is_person(name)).count()
    }

    /// Plays one game. Its number picks the dice, and how far the players are rotated around the seats.
    fn play_game(&self, number: u32, bots: Option<&Bots>) -> Result<Outcome> {
        let rotation = number as usize % self.players.len();
        let mut names = self.players.clone();
        names.rotate_left(rotation);
        let seat_of = |&name: &Name| if name == Name::Bot { self.bot_default.seat() } else { name.seat() };
        let seats: Vec<Seat> = names.iter().map(seat_of).collect();
        let mut rules = self.rules.rules();
        rules.rounds = self.rounds;
        let mut game = new_game(rules, seats.len(), u64::from(self.seed) << 32 | u64::from(number));
        let bot_seats: Seats = game.position().seats().filter(|seat| names[seat.index()] == Name::Bot).collect();
        let people: Seats = game.position().seats().filter(|seat| self.is_person(names[seat.index()])).collect();

        let mut playing = Match::with_people(&mut game, &seats, people);
        playing.add_outsiders(bot_seats);
        if let Some(bots) = bots {
            bots.play(&mut playing, bot_seats, number + 1)?;
        }
        let winning_seat = playing.finish();
        Ok(Outcome {
            winner: (winning_seat.index() + rotation) % names.len(),
            approaches: playing.approaches(),
            reached_round_limit: game.position().ending().is_some(),
        })
    }

    fn bot_command(&self) -> Result<Option<&str>> {
        ensure!(self.bot_default != Name::Bot, "--bot-default must name a player other than the bot");
        if self.players.contains(&Name::Bot) {
            self.bot.as_deref().context("the player `bot` needs --bot COMMAND").map(Some)
        } else {
            ensure!(self.bot.is_none(), "--bot was given, but --players has no `bot`");
            Ok(None)
        }
    }

    pub fn play(&self) -> Result<Results> {
        ensure!(
            (2..=MAX_PLAYERS).contains(&self.players.len()),
            "a game has 2 to {MAX_PLAYERS} players, not {}",
            self.players.len()
        );
        if let Some(name) = self.person.iter().find(|name| !self.players.contains(name)) {
            bail!("--person names `{name}`, but --players has no `{name}`");
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?;
        let bots = self.bot_command()?.map(|command| Bots::start(command, pool.current_num_threads())).transpose()?;
        let bar = ProgressBar::new(self.games.into());
        let started = Instant::now();
        let games = (0..self.games).into_par_iter().progress_with(bar.clone());
        let games: Result<Vec<_>> =
            pool.install(|| games.map(|number| self.play_game(number, bots.as_ref())).collect());
        bar.finish_and_clear();
        let games = games?;
        let wins_of = |name| games.iter().filter(|game| self.players[game.winner] == name).count() as u32;
        let approaches: f64 = games.iter().map(|game| f64::from(game.approaches)).sum();
        Ok(Results {
            approaches: approaches / (games.len() * self.people_count().max(1)) as f64,
            wins: self.players.iter().map(|&name| (name, wins_of(name))).collect(),
            capped: games.iter().filter(|game| game.reached_round_limit).count() as u32,
            games_per_second: f64::from(self.games) / started.elapsed().as_secs_f64(),
            refused_answers: bots.as_ref().map_or(0, Bots::refused_answers),
        })
    }

    pub fn run(&self) -> Result<()> {
        let Results { wins, capped, games_per_second, approaches, refused_answers } = self.play()?;
        let games = self.games;
        if self.json {
            let wins: BTreeMap<String, u32> = wins.iter().map(|(name, &count)| (name.to_string(), count)).collect();
            println!(
                "{}",
                json!({ "games": games, "wins": wins, "capped": capped, "games_per_second": games_per_second, "approaches": approaches, "refused_answers": refused_answers })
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
        let rounds = self.rounds;
        println!("{games} games, {capped} of them stopped after {rounds} rounds, {games_per_second:.0} a second");
        if self.people_count() > 0 {
            println!("A person got {approaches:.1} offers in a game without asking");
        }
        if self.bot.is_some() {
            println!("{refused_answers} of the bot's answers were refused, and replaced by the default");
        }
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
