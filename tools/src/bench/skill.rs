//! The computer's Monopoly players against their targets, on a seed that neither training nor tuning used.

use anyhow::Result;
use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::MAX_PLAYERS;
use rayon::prelude::*;

use crate::monopoly::arena::Name::{
    self, Adviser, Dumper, Eager, Easy, Haggler, Hard, Normal, Opportunist, Steady, Swindler, Veteran,
};
use crate::monopoly::arena::{Arena, Preset, stand_in};

const GAMES: u32 = 2000;
const SEED: u32 = 4242;
const GAMES_TO_TIME: u32 = 20_000;
const GAMES_WITH_A_PERSON: u64 = 400;
/// The limit of the games that test the last-turn sale.
const SHORT_GAME_ROUNDS: u16 = 25;

const STAND_INS: [Name; 4] = [Steady, Haggler, Veteran, Adviser];
/// The opponents of a stand-in, as a level and how many of it. Each is easier than the next of its number.
const TABLES: [(Name, usize); 6] = [(Easy, 3), (Normal, 3), (Hard, 3), (Easy, 1), (Normal, 1), (Hard, 1)];

/// A player, its opponent, how many copies of that it meets, and the target. Nobody is treated as a person.
const MATCHES: [(Name, Name, usize, &str); 12] = [
    (Hard, Veteran, 3, "at least 44.8%"),
    (Hard, Veteran, 1, "at least 80.7%"),
    (Hard, Steady, 3, "at least 59%"),
    (Hard, Haggler, 3, "at least 84.5%"),
    (Hard, Eager, 3, "at least 93.7%"),
    (Swindler, Hard, 3, "at most 30%"),
    (Swindler, Hard, 1, "at most 60%"),
    (Swindler, Normal, 1, "at most 65%"),
    (Dumper, Hard, 1, "at most 50%"),
    // These show that the two tricks work against a player who does not guard against them.
    (Dumper, Veteran, 1, ""),
    (Swindler, Veteran, 1, ""),
    (Veteran, Steady, 3, ""),
];

fn arena(player: Name, opponent: Name, opponent_count: usize) -> Arena {
    let mut players = vec![opponent; 1 + opponent_count];
    players[0] = player;
    Arena::new(players, GAMES, SEED)
}

fn as_person(player: Name, opponent: Name, opponent_count: usize) -> Arena {
    Arena { person: vec![player], ..arena(player, opponent, opponent_count) }
}

fn percent(games: u32) -> f64 {
    100.0 * f64::from(games) / f64::from(GAMES)
}

/// Returns the percentage of games that the first player wins.
fn wins(arena: &Arena) -> Result<f64> {
    Ok(percent(arena.play()?.wins[&arena.players[0]]))
}

pub(super) fn run() -> Result<()> {
    report_stand_ins()?;
    report_tricks()?;
    report_programs()?;
    for players in 3..=MAX_PLAYERS {
        let unfinished = percent(arena(Hard, Hard, players - 1).play()?.capped);
        println!("unfinished games of {players} hard players {unfinished:>5.1}%  under 5%");
    }
    for level in Level::ALL {
        report_offers(level);
    }
    let timed = Arena { threads: Some(1), games: GAMES_TO_TIME, ..arena(Steady, Steady, 3) };
    println!("four steady players, on one core: {:.0} games a second (target 5000)", timed.play()?.games_per_second);
    Ok(())
}

fn report_stand_ins() -> Result<()> {
    println!("\nwins of {GAMES} games as a person, with the official rules, and the offers that it gets in a game");
    let mut easier_mean = 0.0;
    for (level, count) in TABLES {
        let mut mean = 0.0;
        for player in STAND_INS {
            let results = as_person(player, level, count).play()?;
            let wins = percent(results.wins[&player]);
            mean += wins / STAND_INS.len() as f64;
            let target = match (player, level, count) {
                (Veteran, Hard, 3) => "at most 14%",
                (Adviser, Hard, 3) => "at most 23%, and 4 to 8 offers",
                (Adviser, Hard, 1) => "at least 2 offers",
                _ => "",
            };
            println!("{player:<8} against {count} {level:<8} {wins:>5.1}% {:>5.2}  {target}", results.approaches);
        }
        print!("the mean against {count} {level:<8} {mean:>5.1}%");
        if level != Easy {
            print!("        {:.1} points under the easier level: at least 5", easier_mean - mean);
        }
        println!();
        easier_mean = mean;
    }
    Ok(())
}

fn report_tricks() -> Result<()> {
    println!("swindler against 1 normal   {:>5.1}%        at most 65%", wins(&as_person(Swindler, Normal, 1))?);
    let short = |arena| wins(&Arena { rounds: SHORT_GAME_ROUNDS, ..arena });
    for count in [3, 1] {
        let gain = short(as_person(Opportunist, Hard, count))? - short(as_person(Adviser, Hard, count))?;
        // The computers guard only against people, so this shows that the trick is played well.
        let unguarded = short(arena(Opportunist, Hard, count))? - short(arena(Adviser, Hard, count))?;
        println!(
            "the last-turn sale against {count} hard, in {SHORT_GAME_ROUNDS} rounds: {gain:+.1} points as a person \
             (under 3), {unguarded:+.1} as a program"
        );
    }
    Ok(())
}

fn report_programs() -> Result<()> {
    println!("\nwins of {GAMES} games between programs, with the official rules");
    for (player, opponent, count, target) in MATCHES {
        println!(
            "{player:<8} against {count} {opponent:<8} {:>5.1}%  {target}",
            wins(&arena(player, opponent, count))?
        );
    }
    Ok(())
}

fn report_offers(level: Level) {
    let count_offers = |seed| {
        let mut offers = 0;
        stand_in::play(Preset::Official.rules(), &[level; 3], seed, |_| offers += 1);
        offers
    };
    let mut counts: Vec<u32> = (0..GAMES_WITH_A_PERSON).into_par_iter().map(count_offers).collect();
    counts.sort_unstable();
    let median = counts[counts.len() / 2];
    let most = counts[counts.len() - 1];
    println!("offers to a person who refuses all, from three {}: median {median} (12), most {most}", level.name());
}
