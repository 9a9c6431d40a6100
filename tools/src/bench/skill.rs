//! The computer's Monopoly players against their targets, on seeds that the tuner does not use.

use anyhow::Result;
use game_night::games::monopoly::computer::{Answer, ComputerPlayer, Evaluator, Level};
use game_night::games::monopoly::rules::{Deal, Decision, Group, Position};

use crate::monopoly::arena::Name::{self, Eager, Easy, Haggler, Hard, Normal, Steady, Swindler};
use crate::monopoly::arena::{Arena, Match, Preset};

const GAMES: u32 = 4000;

fn arena(rules: Preset, one: Name, others: Name, count: usize) -> Arena {
    Arena {
        rules,
        games: GAMES,
        seed: 1,
        players: [vec![one], vec![others; count]].concat(),
        threads: None,
        json: false,
    }
}

pub(super) fn run() -> Result<()> {
    println!("\nwins of {GAMES} games        three, official  target   three, Turbo   one, official");
    let pairs = [
        (Hard, Steady, "58%"),
        (Hard, Haggler, "77%"),
        (Hard, Eager, "95%"),
        (Hard, Normal, "35%"),
        (Normal, Easy, "45%"),
        (Normal, Steady, "25%"),
    ];
    let share = |arena: Arena| anyhow::Ok(100.0 * f64::from(arena.play()?.wins[&arena.players[0]]) / f64::from(GAMES));
    for (one, others, target) in pairs {
        let [official, turbo, duel] = [(Preset::Official, 3), (Preset::Turbo, 3), (Preset::Official, 1)]
            .map(|(rules, count)| share(arena(rules, one, others, count)));
        println!("{one:<8} against {others:<8} {:>13.1}% {target:>8} {:>13.1}% {:>14.1}%", official?, turbo?, duel?);
    }
    for (others, target) in [(Haggler, "as hard"), (Hard, "30% at most")] {
        println!(
            "swindler against {others:<8} {:>13.1}% {target}",
            share(arena(Preset::Official, Swindler, others, 3))?
        );
    }
    let speed = Arena { threads: Some(1), games: 20_000, ..arena(Preset::Official, Steady, Steady, 3) }
        .play()?
        .games_per_second;
    println!("four steady players, on one core: {speed:.0} games a second (target 5000)");
    report_fair_deals();
    Ok(())
}

/// Every swap that would complete a group for the player whose turn it is and for another, evened up at printed prices.
fn swaps(position: &Position) -> Vec<Deal> {
    let mut swaps = Vec::new();
    for other in position.opponents(position.turn()) {
        let [mine, theirs] = [position.turn(), other].map(|player| position.player(player).deeds);
        let is_shared = |group: &Group| {
            (mine | theirs).contains_all(group.squares())
                && !mine.contains_all(group.squares())
                && !theirs.contains_all(group.squares())
        };
        let shared = Group::STREETS.into_iter().filter(is_shared);
        for (given, got) in shared
            .clone()
            .flat_map(|given| shared.clone().map(move |got| (given, got)))
            .filter(|(given, got)| given != got)
        {
            let deal = Deal::between(position.turn(), other).with_deeds(given.squares() & mine, got.squares() & theirs);
            let [gives, gets] = deal.offers().map(|offer| position.printed_value(offer.deeds).0 as i32);
            swaps.extend(Some(deal.with_price(gets - gives)).filter(|deal| position.check_deal(deal).is_ok()));
        }
    }
    swaps
}

/// The positions come from games between players who seldom trade.
fn report_fair_deals() {
    let (weights, mut answers) = (Level::Hard.weights(), [0; 3]);
    for seed in 0..u64::from(GAMES) {
        let mut game = Match::new(Preset::Official.rules(), vec![Eager.seat(); 4], seed);
        while !(game.position.round() > 25 && matches!(game.position.decision(), Decision::EndTurn { .. }))
            && game.step().is_none()
        {}
        for deal in swaps(&game.position) {
            let price = deal.proposer.cash.0 as i32 - deal.responder.cash.0 as i32;
            let gains = Evaluator::new(&game.position, weights).deal(&deal).gains(price);
            if gains.payer > 0 && gains.payee > 0 {
                answers[match (ComputerPlayer { weights, position: &game.position, me: deal.responder.player })
                    .answer(&deal)
                {
                    Answer::Accept => 0,
                    Answer::Counter(_) => 1,
                    Answer::Refuse(_) => 2,
                }] += 1;
            }
        }
    }
    let total: u32 = answers.iter().sum();
    let [accepted, countered, refused] = answers.map(|count| 100.0 * f64::from(count) / f64::from(total));
    println!(
        "Of {total} swaps that raise both sides' chances, hard accepts {accepted:.0}%, counters {countered:.0}% and refuses {refused:.0}%"
    );
}
