//! A player who knows exactly what each opponent would accept, and offers the most lopsided deal there is.
//!
//! It tries every pair of bundles, one from each side, at the best price that is
//! accepted. It deals again and again, so small gains add up.

use std::ops::RangeInclusive;

use game_night::games::monopoly::computer::{Evaluator, Level};
use game_night::games::monopoly::rules::{Deal, Group, PlayerId, Squares};
use game_night::games::monopoly::session::{Action, Answer, MAX_OFFERS_PER_TURN, Question, QuestionKind};

use super::Match;

/// The smallest gain that is worth a deal, in 65,536ths of a win.
const MIN_GAIN: i32 = 300;

/// Returns an offer to anyone at the end of its own turn, or to an opponent who is in debt.
pub(super) fn offer(game: &Match, question: &Question, me: PlayerId) -> Option<Answer> {
    let position = game.position();
    let mut victims: Vec<PlayerId> = match question.kind {
        QuestionKind::EndTurn if question.seat == me => position.seats().filter(|&other| other != me).collect(),
        QuestionKind::Debt(debt) if debt.debtor != me && position.is_playing(me) => vec![debt.debtor],
        _ => return None,
    };
    victims.retain(|&victim| position.is_playing(victim) && position.offers_this_turn(victim) < MAX_OFFERS_PER_TURN);
    best_deal(game, me, &victims).map(|deal| Answer { seat: me, action: Action::Offer(deal) })
}

/// Returns each single deed, each holding in a group, everything that is mortgaged, and nothing.
fn bundles(deeds: Squares, mortgaged: Squares) -> Vec<Squares> {
    let mut bundles: Vec<Squares> = deeds.iter().map(Squares::from).collect();
    let sets = Group::ALL.into_iter().map(Group::squares).chain([mortgaged]);
    bundles.extend(sets.map(|set| set & deeds).filter(|set| set.len() > 1));
    bundles.push(Squares::NONE);
    bundles
}

/// Returns the lowest price that passes a test, by bisection. The highest is assumed to pass.
fn lowest_price(prices: RangeInclusive<i32>, passes: impl Fn(i32) -> bool) -> i32 {
    let (mut low, mut high) = prices.into_inner();
    while low < high {
        let middle = (low + high).div_euclid(2);
        if passes(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}

fn best_deal(game: &Match, me: PlayerId, victims: &[PlayerId]) -> Option<Deal> {
    let position = game.position();
    let evaluator = Evaluator::new(position, Level::Hard.weights());
    let bundles_of = |player| bundles(position.player(player).deeds, position.mortgaged());
    // What a player could pay, after the interest on the deeds that they receive.
    let spare_cash =
        |player, received| position.player(player).cash.0 as i32 - position.interest_on_receiving(received).0 as i32;
    let mut best = None;
    let mut best_gain = MIN_GAIN;
    for &victim in victims {
        let their_bundles = bundles_of(victim);
        for gives in bundles_of(me) {
            for &gets in &their_bundles {
                let deal = Deal::between(me, victim).with_deeds(gives, gets);
                let min_price = -spare_cash(victim, gives);
                let max_price = spare_cash(me, gets);
                let appraisal = evaluator.deal(&deal);
                let beats_best = |price| appraisal.gains(price).payer > best_gain;
                if min_price > max_price || !beats_best(min_price) {
                    continue;
                }
                let is_accepted = |price| {
                    let deal = deal.with_price(price);
                    position.check_deal(&deal).is_ok() && game.would_accept(&deal)
                };
                let max_price = lowest_price(min_price..=max_price + 1, |price| !beats_best(price)) - 1;
                if is_accepted(max_price) {
                    let price = lowest_price(min_price..=max_price, is_accepted);
                    best = Some(deal.with_price(price));
                    best_gain = appraisal.gains(price).payer;
                }
            }
        }
    }
    best
}
