//! Noticing that a game is going nowhere. It depends only on what a save holds.

use super::game::Game;
use crate::games::monopoly::rules::{Money, PlayerId, Square};

/// Until about here everyone grows richer in any game, because few houses have been built.
const FIRST_ROUND: u32 = 60;
/// A game is judged this often, on this many rounds.
pub const ROUNDS_JUDGED: u32 = 20;
/// A player is in danger if this many more such stretches of rounds would leave them with nothing.
const STRETCHES_AHEAD: u8 = 4;

/// Returns whether the round that has just begun is one in which to suggest ending the game.
///
/// That is so if it has no limit of its own, everyone has the cash for any rent, and lately nobody has gone out
/// or been heading that way.
pub fn is_going_nowhere(game: &Game) -> bool {
    let position = game.position();
    let round = position.round();
    let has_limit = position.rules().rounds > 0 || position.rules().minutes > 0;
    if has_limit || round < FIRST_ROUND || !round.is_multiple_of(ROUNDS_JUDGED) {
        return false;
    }
    let statistics = game.statistics();
    let is_old_enough = |&sample: &usize| statistics.round_of(sample) <= round - ROUNDS_JUDGED;
    let Some(sample) = (0..statistics.sample_count()).rfind(is_old_enough) else { return false };
    let is_losing = |player: PlayerId| {
        let now = position.worth(player).net();
        let loss = now.short_of(statistics.worth(sample, player).unwrap_or(Money::ZERO));
        loss * STRETCHES_AHEAD > now
    };
    let is_short_of_cash = |player: PlayerId| {
        let state = position.player(player);
        Square::all().any(|square| !state.deeds.contains(square) && position.average_rent(square) > state.cash)
    };
    !position.seats().any(is_losing) && !position.solvent_players().any(is_short_of_cash)
}
