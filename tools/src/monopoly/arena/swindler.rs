//! A player who knows just what each opponent would accept, and takes the most lopsided deal there is.
//!
//! It tries each lone deed and each holding in a group against each other and against nothing,
//! mortgaged or not, at the worst price that is accepted. It deals again and again, so small gains add up.

use game_night::games::monopoly::computer::{Evaluator, Level};
use game_night::games::monopoly::rules::{Deal, Group, PlayerId, Seats, Squares};

use super::Match;

/// In 65,536ths of a win.
const LEAST_GAIN: i32 = 300;

/// Nothing, each deed, each holding in a group, and everything that is mortgaged.
fn bundles(deeds: Squares, mortgaged: Squares) -> Vec<Squares> {
    let sets = Group::ALL
        .into_iter()
        .map(Group::squares)
        .chain([mortgaged])
        .map(|set| set & deeds)
        .filter(|set| set.len() > 1);
    deeds.iter().map(Squares::from).chain(sets).chain([Squares::NONE]).collect()
}

/// The first of a range for which something holds, given that it holds for the last.
fn first(mut low: i32, mut high: i32, holds: impl Fn(i32) -> bool) -> i32 {
    while low < high {
        let middle = (low + high).div_euclid(2);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    high
}

pub(super) fn best_deal(game: &Match, me: PlayerId, victims: Seats) -> Option<Deal> {
    let (position, weights) = (&game.position, Level::Hard.weights());
    let evaluator = Evaluator::new(position, weights);
    let (mut best, mut best_gain) = (None, LEAST_GAIN);
    for other in victims.iter() {
        let [mine, theirs] = [me, other].map(|player| bundles(position.player(player).deeds, position.mortgaged()));
        let [my_cash, their_cash] = [me, other].map(|player| position.player(player).cash.0 as i32);
        for (&gives, &gets) in mine.iter().flat_map(|gives| theirs.iter().map(move |gets| (gives, gets))) {
            let deal = Deal::between(me, other).with_deeds(gives, gets);
            let [my_interest, their_interest] =
                [gets, gives].map(|deeds| position.interest_on_receiving(deeds).0 as i32);
            let (lowest, highest, appraisal) =
                (their_interest - their_cash, my_cash - my_interest, evaluator.deal(&deal));
            let is_better = |price| appraisal.gains(price).payer > best_gain;
            if lowest > highest || !is_better(lowest) {
                continue;
            }
            let is_accepted = |price| {
                position.check_deal(&deal.with_price(price)).is_ok() && game.answer(&deal.with_price(price)).is_ok()
            };
            let dearest = first(lowest, highest + 1, |price| !is_better(price)) - 1;
            if is_accepted(dearest) {
                let price = first(lowest, dearest, is_accepted);
                (best, best_gain) = (Some(deal.with_price(price)), appraisal.gains(price).payer);
            }
        }
    }
    best
}
