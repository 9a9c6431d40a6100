//! A player who asks prices without limit, and makes the most lopsided deal there is.
//!
//! It judges by a network of its own, which is wider than the game's and was trained on other games, so it can see
//! where the game's network is wrong. It tries every pair of bundles, one from each side, at the best price that is
//! accepted. It deals again and again, so small gains add up.

#[rustfmt::skip]
mod trained;

use std::ops::RangeInclusive;

use game_night::games::monopoly::computer::network::Network;
use game_night::games::monopoly::computer::{self, ComputerPlayer, Evaluator, Idea, Strategy, WIN, bargaining};
use game_night::games::monopoly::rules::{Deal, Group, MAX_PLAYERS, PlayerId, Squares};
use game_night::games::monopoly::session::{Action, Answer, Question, QuestionKind, View};

use super::{Match, Seat};
pub use trained::NETWORK;

/// How many sums its network has.
pub const WIDTH: usize = 40;
/// The smallest gain that is worth a deal. A smaller one is as likely to be its own network's error.
const MIN_GAIN: i32 = WIN / 100;
/// The dollars to which it works out its own highest price.
const PRICE_STEP: i32 = 10;

/// Answers by the strategy, but judges offers by its own network, and makes none but those of [`offer`].
pub(super) fn answer(question: &Question, view: View, strategy: &Strategy, network: &Network<WIDTH>) -> Answer {
    match question.kind {
        QuestionKind::Offer { deal, .. } => {
            let gains = Evaluator::new(view.position, network).deal(&deal).gains(deal.price());
            question.answer(if gains.payee > MIN_GAIN { Action::Accept } else { Action::Refuse })
        }
        QuestionKind::EndTurn => {
            computer::answer_question(question, View { offers_left: [0; MAX_PLAYERS], ..view }, strategy)
        }
        _ => computer::answer_question(question, view, strategy),
    }
}

/// Returns a swindler's offer to anyone at the end of its own turn, or to an opponent who is in debt.
#[inline(never)] // Its large frame would slow every game that has no swindler.
pub(super) fn offer(game: &Match, question: &Question) -> Option<Answer> {
    let position = game.position();
    position.solvent_players().find_map(|me| {
        let Seat::Swindler(_, network) = game.seat(me) else { return None };
        let mut victims: Vec<PlayerId> = match question.kind {
            QuestionKind::EndTurn if question.seat == me => position.opponents(me).collect(),
            QuestionKind::Debt(debt) if debt.debtor != me => vec![debt.debtor],
            _ => return None,
        };
        victims.retain(|&victim| game.session().offers_left(me, victim) > 0);
        let mut search =
            Search { game, me, evaluator: Evaluator::new(position, network), best: None, best_gain: MIN_GAIN };
        for victim in victims {
            search.try_victim(victim);
        }
        search.best.map(|deal| Answer { seat: me, action: Action::Offer(deal) })
    })
}

/// Returns each single deed, each holding in a group, everything that is mortgaged, and nothing.
fn bundles(deeds: Squares, mortgaged: Squares) -> Vec<Squares> {
    let mut bundles: Vec<Squares> = deeds.iter().map(Squares::from).collect();
    let sets = Group::ALL.into_iter().map(Group::squares).chain([mortgaged]);
    bundles.extend(sets.map(|set| set & deeds).filter(|set| set.len() > 1));
    bundles.push(Squares::NONE);
    bundles
}

/// Returns a price that passes a test and is within a step of the lowest that does. The highest is assumed to pass.
fn lowest_price(prices: RangeInclusive<i32>, step: i32, passes: impl Fn(i32) -> bool) -> i32 {
    let (mut low, mut high) = prices.into_inner();
    while high - low >= step {
        let middle = (low + high).div_euclid(2);
        if passes(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}

struct Search<'a> {
    game: &'a Match<'a>,
    me: PlayerId,
    evaluator: Evaluator<'a, WIDTH>,
    best: Option<Deal>,
    best_gain: i32,
}

impl Search<'_> {
    fn try_victim(&mut self, victim: PlayerId) {
        let position = self.game.position();
        let bundles_of = |player| bundles(position.player(player).deeds, position.mortgaged());
        // One of the game's own players is asked directly, which saves judging the position again for each deal.
        let strategy = self.game.strategy(victim).map(|strategy| match self.game.seat(victim) {
            Seat::Bargainer(_) => bargaining::toward_outsiders(&strategy, Idea::Theirs),
            _ => strategy,
        });
        let computer =
            strategy.as_ref().map(|strategy| ComputerPlayer::new(self.game.session().view(victim), strategy));
        let computer = computer.map(|player| (player, player.evaluator()));

        let their_bundles = bundles_of(victim);
        for gives in bundles_of(self.me) {
            for &gets in &their_bundles {
                let deal = Deal::between(self.me, victim).with_deeds(gives, gets);
                let (min_price, max_price) = position.payable_prices(&deal).into_inner();
                let appraisal = self.evaluator.deal(&deal);
                let beats_best = |price| appraisal.gains(price).payer > self.best_gain;
                if min_price > max_price || !beats_best(min_price) {
                    continue;
                }
                let price = match &computer {
                    Some((player, evaluator)) => player.limit(evaluator, &deal, Idea::Theirs),
                    None => {
                        let too_much = lowest_price(min_price..=max_price + 1, PRICE_STEP, |price| !beats_best(price));
                        self.accepted_price(&deal, min_price..=too_much - 1)
                    }
                };
                if let Some(price) = price
                    && beats_best(price)
                    && position.check_deal(&deal.with_price(price)).is_ok()
                {
                    self.best = Some(deal.with_price(price));
                    self.best_gain = appraisal.gains(price).payer;
                }
            }
        }
    }

    /// Returns the lowest price in a range that the responder accepts.
    fn accepted_price(&self, deal: &Deal, prices: RangeInclusive<i32>) -> Option<i32> {
        let is_accepted = |price| {
            let deal = deal.with_price(price);
            self.game.position().check_deal(&deal).is_ok() && self.game.reply_to(&deal) == Action::Accept
        };
        is_accepted(*prices.end()).then(|| lowest_price(prices, 1, is_accepted))
    }
}
