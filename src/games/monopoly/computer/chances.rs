//! The chances of winning that the standings show.
//!
//! A game with a limit is won by the richest player, so net worth counts for more as the end comes closer.

use super::evaluator::{Evaluator, WIN, chances_from};
use super::network::{self, SCORE_UNIT};
use super::trained;
use crate::games::monopoly::rules::{MAX_PLAYERS, Position};
use crate::games::monopoly::session::game::Game;
use crate::machine::TICKS_PER_MINUTE;

/// With this many rounds left, net worth and the network count the same.
const EVEN_ROUNDS: i32 = 4;
/// A lead of this many dollars makes a player e times as likely to be the richest, in the last round.
const LEAD: i32 = 70;
/// Each further round adds this many dollars to that.
const LEAD_PER_ROUND: i32 = 30;
/// A larger lead counts as this many dollars, so that nothing overflows.
const MAX_LEAD: u32 = 100_000;

/// Returns each seat's chance of winning, in whole percents.
#[inline(never)] // Holds an evaluator.
pub fn winning_chances(game: &Game) -> [u8; MAX_PLAYERS] {
    let position = game.position();
    let evaluator = Evaluator::new(position, &trained::NETWORK);
    let by_worth = rounds_left(game).map(|rounds| (rounds, chances_to_be_richest(position, rounds)));
    let mut percents = [0; MAX_PLAYERS];
    for player in position.solvent_players() {
        let mut chance = evaluator.chance(player);
        if let Some((rounds, richest)) = &by_worth {
            chance = (chance * rounds + richest[player.index()] * EVEN_ROUNDS) / (rounds + EVEN_ROUNDS);
        }
        percents[player.index()] = ((chance * 100 + WIN / 2) / WIN) as u8;
    }
    percents
}

/// Returns how many rounds a limit leaves after this one. Against the clock, it expects the pace so far to go on.
fn rounds_left(game: &Game) -> Option<i32> {
    const MAX_ROUNDS: u32 = 1000;
    let position = game.position();
    let rules = position.rules();
    let round = position.round().min(MAX_ROUNDS);
    let by_rounds = (rules.rounds > 0).then(|| u32::from(rules.rounds).saturating_sub(round));
    let by_time = (rules.minutes > 0).then(|| {
        let time_used = (u32::from(rules.minutes) * TICKS_PER_MINUTE).saturating_sub(game.time_left);
        round.saturating_mul(game.time_left) / time_used.max(1)
    });
    by_rounds.into_iter().chain(by_time).min().map(|rounds| rounds.min(MAX_ROUNDS) as i32)
}

/// Returns each seat's chance of having the highest net worth after some more rounds, in parts of [`WIN`].
fn chances_to_be_richest(position: &Position, rounds: i32) -> [i32; MAX_PLAYERS] {
    let worth = |player| position.worth(player).net().0;
    let highest = position.solvent_players().map(worth).max().unwrap_or(0);
    let mut odds = [0; MAX_PLAYERS];
    for player in position.solvent_players() {
        let behind = (highest - worth(player)).min(MAX_LEAD) as i32;
        odds[player.index()] = network::exp(-behind * SCORE_UNIT / (LEAD + LEAD_PER_ROUND * rounds));
    }
    chances_from(odds)
}
