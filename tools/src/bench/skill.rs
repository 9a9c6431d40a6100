//! The computer's Monopoly players against their targets, on seeds that the tuner does not use.

use anyhow::Result;
use game_night::games::monopoly::computer::{Answer, ComputerPlayer, Evaluator, Level};
use game_night::games::monopoly::rules::{Deal, Group, Position};
use game_night::games::monopoly::session::QuestionKind;

use crate::monopoly::arena::Name::{self, Eager, Easy, Haggler, Hard, Normal, Steady, Swindler};
use crate::monopoly::arena::{Arena, Match, Preset, new_game};

const GAMES: u32 = 4000;
const GAMES_TO_TIME: u32 = 20_000;
/// By this round nearly every deed is sold, so there are swaps to judge.
const ROUND_FOR_SWAPS: u32 = 26;

fn arena(rules: Preset, player: Name, opponent: Name, opponent_count: usize) -> Arena {
    let mut players = vec![opponent; 1 + opponent_count];
    players[0] = player;
    Arena { rules, games: GAMES, seed: 1, players, threads: None, json: false }
}

/// Returns the percentage of games that a player wins against some copies of one opponent.
fn win_rate(rules: Preset, player: Name, opponent: Name, opponent_count: usize) -> Result<f64> {
    let results = arena(rules, player, opponent, opponent_count).play()?;
    Ok(100.0 * f64::from(results.wins[&player]) / f64::from(GAMES))
}

pub(super) fn run() -> Result<()> {
    println!("\nwins of {GAMES} games        three, official  target   three, Turbo   one, official");
    let matches = [
        (Hard, Steady, "58%"),
        (Hard, Haggler, "77%"),
        (Hard, Eager, "95%"),
        (Hard, Normal, "35%"),
        (Normal, Easy, "45%"),
        (Normal, Steady, "25%"),
    ];
    for (player, opponent, target) in matches {
        let official = win_rate(Preset::Official, player, opponent, 3)?;
        let turbo = win_rate(Preset::Turbo, player, opponent, 3)?;
        let duel = win_rate(Preset::Official, player, opponent, 1)?;
        println!("{player:<8} against {opponent:<8} {official:>13.1}% {target:>8} {turbo:>13.1}% {duel:>14.1}%");
    }
    for (opponent, target) in [(Haggler, "as hard"), (Hard, "30% at most")] {
        let official = win_rate(Preset::Official, Swindler, opponent, 3)?;
        println!("swindler against {opponent:<8} {official:>13.1}% {target}");
    }
    let timed = Arena { threads: Some(1), games: GAMES_TO_TIME, ..arena(Preset::Official, Steady, Steady, 3) };
    println!("four steady players, on one core: {:.0} games a second (target 5000)", timed.play()?.games_per_second);
    report_fair_deals();
    Ok(())
}

/// Returns every swap that would complete a group for the player whose turn it is and for an opponent.
/// Cash evens each one up at printed prices.
fn swaps(position: &Position) -> Vec<Deal> {
    let me = position.turn();
    let mine = position.player(me).deeds;
    let mut swaps = Vec::new();
    for other in position.opponents(me) {
        let theirs = position.player(other).deeds;
        let shared_groups = Group::STREETS.into_iter().map(Group::squares).filter(|&group| {
            (mine | theirs).contains_all(group) && !mine.contains_all(group) && !theirs.contains_all(group)
        });
        for their_group in shared_groups.clone() {
            for my_group in shared_groups.clone().filter(|&group| group != their_group) {
                let deal = Deal::between(me, other).with_deeds(their_group & mine, my_group & theirs);
                let [gives, gets] = deal.offers().map(|offer| position.printed_value(offer.deeds).0 as i32);
                let deal = deal.with_price(gets - gives);
                if position.check_deal(&deal).is_ok() {
                    swaps.push(deal);
                }
            }
        }
    }
    swaps
}

/// Returns a position from the middle of a game between players who seldom trade.
fn position_for_swaps(seed: u64) -> Position {
    let seats = [Eager.seat(); 4];
    let mut game = new_game(Preset::Official.rules(), seats.len(), seed);
    let mut game = Match::new(&mut game, &seats);
    while let Some(question) = game.session().question() {
        if question.kind == QuestionKind::EndTurn && game.position().round() >= ROUND_FOR_SWAPS {
            break;
        }
        game.step();
    }
    game.position().clone()
}

fn report_fair_deals() {
    let weights = Level::Hard.weights();
    let mut accepted = 0;
    let mut countered = 0;
    let mut refused = 0;
    for seed in 0..u64::from(GAMES) {
        let position = &position_for_swaps(seed);
        for deal in swaps(position) {
            let price = deal.proposer.cash.0 as i32 - deal.responder.cash.0 as i32;
            let gains = Evaluator::new(position, weights).deal(&deal).gains(price);
            if gains.payer <= 0 || gains.payee <= 0 {
                continue;
            }
            let responder = ComputerPlayer { weights, position, me: deal.responder.player };
            match responder.answer(&deal) {
                Answer::Accept => accepted += 1,
                Answer::Counter(_) => countered += 1,
                Answer::Refuse(_) => refused += 1,
            }
        }
    }
    let total: u32 = accepted + countered + refused;
    let [accepted, countered, refused] =
        [accepted, countered, refused].map(|count| 100.0 * f64::from(count) / f64::from(total));
    println!(
        "Of {total} swaps that raise both sides' chances, hard accepts {accepted:.0}%, counters {countered:.0}% and refuses {refused:.0}%"
    );
}
