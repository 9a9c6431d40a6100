//! The computer's Monopoly players against their targets, on a seed that neither training nor tuning used.

use anyhow::Result;
use game_night::games::monopoly::computer::Level;
use game_night::games::monopoly::rules::MAX_PLAYERS;
use rayon::prelude::*;

use crate::monopoly::arena::Name::{
    self, Dumper, Eager, Easy, Haggler, Hard, Normal, Polite, Steady, Swindler, Veteran,
};
use crate::monopoly::arena::{Arena, Preset, stand_in};

const GAMES: u32 = 4000;
const SEED: u32 = 1;
const GAMES_TO_TIME: u32 = 20_000;
const GAMES_WITH_A_PERSON: u64 = 400;

/// A player, its opponent, how many copies of that it meets, and the target.
const MATCHES: [(Name, Name, usize, &str); 21] = [
    (Hard, Veteran, 3, "at least 40%"),
    (Hard, Veteran, 1, "at least 75%"),
    (Hard, Steady, 3, "at least 58%"),
    (Hard, Haggler, 3, "at least 80%"),
    (Hard, Eager, 3, "at least 95%"),
    (Swindler, Hard, 3, "at most 30%"),
    (Swindler, Hard, 1, "at most 60%"),
    (Dumper, Hard, 1, "at most 50%"),
    (Hard, Normal, 3, "over 25%"),
    (Polite, Normal, 3, "over 25%"),
    (Polite, Normal, 1, "over 50%"),
    (Normal, Easy, 3, "over 25%"),
    (Normal, Easy, 1, "over 50%"),
    (Polite, Veteran, 3, ""),
    (Polite, Veteran, 1, ""),
    (Polite, Steady, 3, ""),
    (Polite, Haggler, 3, ""),
    (Polite, Eager, 3, ""),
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

fn percent(games: u32) -> f64 {
    100.0 * f64::from(games) / f64::from(GAMES)
}

pub(super) fn run() -> Result<()> {
    println!("\nwins of {GAMES} games, with the official rules");
    for (player, opponent, count, target) in MATCHES {
        let wins = percent(arena(player, opponent, count).play()?.wins[&player]);
        println!("{player:<8} against {count} {opponent:<8} {wins:>5.1}%  {target}");
    }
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
