//! Each player's chance of winning, now and after a deal.
//!
//! Each player is summarized as an [`Estate`]: funds, rent, and houses that could
//! be added. Everyone is assumed to build what they can afford now, and again
//! later, after paying the others' rent. A player's wealth includes that future
//! rent, and their chance of winning is their share of a power of wealth.

use heapless::Vec;

use super::estate::{Estate, Summarizer};
use super::{Weights, dollars};
use game_night::games::monopoly::rules::{Deal, MAX_PLAYERS, PlayerId, Position, Side, Square};

/// The chance of a certain win.
const WIN: i32 = 1 << 16;
/// What a jail card is worth, in dollars.
const JAIL_CARD_VALUE: i32 = 30;
/// Cash above this many dollars does not make a game last longer.
const MAX_CASH_FOR_GAME_LENGTH: i32 = 10_000;
/// The weights count rounds of a game for this many. With more players, a game has fewer rounds.
const STANDARD_PLAYERS: i32 = 4;
/// Wealth below this many dollars is squeezed toward zero, so that it stays positive.
const LOW_WEALTH: i32 = 400;
/// More dollars than this would overflow in [`strength`].
const MAX_WEALTH: i32 = 100_000;

/// Estimates the players' chances in one position.
pub(super) struct Evaluator<'a> {
    summarizer: Summarizer<'a>,
    /// How many rounds of the rent that can be afforded now count as wealth.
    near_rounds: i32,
    /// The players who are still in the game.
    estates: Vec<(PlayerId, Estate), MAX_PLAYERS>,
    chances: [i32; MAX_PLAYERS],
}

/// A change to two estates, at a price that is not fixed yet.
pub(super) struct Appraisal<'a> {
    evaluator: &'a Evaluator<'a>,
    payer: (PlayerId, Estate),
    payee: (PlayerId, Estate),
    /// If so, the payee is only the player whose gain is reported.
    bank_is_paid: bool,
}

/// How much each side's chance of winning rises, in 65,536ths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gains {
    pub(super) payer: i32,
    pub(super) payee: i32,
}

/// An estate that replaces a player's real one.
struct Change<'a> {
    player: PlayerId,
    estate: &'a Estate,
    added_funds: i32,
}

/// One player's figures while the chances are worked out.
struct Forecast<'a> {
    estate: &'a Estate,
    funds: i32,
    /// The cents per roll that those funds would earn.
    rent: i32,
    wealth: i32,
}

impl Appraisal<'_> {
    /// Returns the gains at a price in dollars. The payee pays a negative price.
    pub(super) fn gains(&self, price: i32) -> Gains {
        let (payer, payer_estate) = &self.payer;
        let (payee, payee_estate) = &self.payee;
        let chances = self.evaluator.chances_with(&[
            Change { player: *payer, estate: payer_estate, added_funds: -price },
            Change { player: *payee, estate: payee_estate, added_funds: if self.bank_is_paid { 0 } else { price } },
        ]);
        let gain = |player: &PlayerId| chances[player.index()] - self.evaluator.chances[player.index()];
        Gains { payer: gain(payer), payee: gain(payee) }
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(position: &'a Position, weights: &'a Weights) -> Self {
        let players = position.solvent_players();
        let cash = players.clone().map(|player| dollars(position.player(player).cash).min(MAX_CASH_FOR_GAME_LENGTH));
        let extra_rounds = weights.rounds_per_thousand * cash.sum::<i32>() / players.clone().count() as i32 / 1000;
        let mut evaluator = Self {
            summarizer: Summarizer::new(position, weights),
            near_rounds: weights.near_rounds + extra_rounds,
            estates: Vec::new(),
            chances: [0; MAX_PLAYERS],
        };
        for player in players {
            let estate = evaluator.summarizer.estate(player, position.player(player).deeds);
            evaluator.estates.push((player, estate)).ok().expect("there is room for every player");
        }
        evaluator.chances = evaluator.chances_with(&[]);
        evaluator
    }

    /// Appraises a deal without its cash. The proposer is the payer.
    pub(super) fn deal(&self, deal: &Deal) -> Appraisal<'_> {
        let position = self.summarizer.position;
        // The buildings are sold in every group that a deal touches.
        let sold = self.summarizer.built & deal.deeds().with_whole_groups();
        let mut summarizer = self.summarizer;
        summarizer.built -= sold;

        let estate_of = |side: Side| {
            let gives = &deal[side];
            let gets = &deal[side.other()];
            let mut estate = summarizer.estate(gives.player, position.deeds_after(deal, side));
            if !sold.is_empty() {
                estate.funds += dollars(position.forced_sale_proceeds(gives.deeds));
            }
            estate.funds -= dollars(position.interest_on_receiving(gets.deeds));
            estate.assets += JAIL_CARD_VALUE * (i32::from(gets.jail_cards) - i32::from(gives.jail_cards));
            (gives.player, estate)
        };
        Appraisal {
            evaluator: self,
            payer: estate_of(Side::Proposer),
            payee: estate_of(Side::Responder),
            bank_is_paid: false,
        }
    }

    /// Appraises a purchase from the bank. The gain of `onlooker` is reported as the payee's.
    pub(super) fn purchase(&self, buyer: PlayerId, onlooker: PlayerId, square: Square) -> Appraisal<'_> {
        let position = self.summarizer.position;
        let mut summarizer = self.summarizer;
        summarizer.unsold.remove(square);
        Appraisal {
            evaluator: self,
            payer: (buyer, summarizer.estate(buyer, position.player(buyer).deeds.with(square))),
            payee: (onlooker, summarizer.estate(onlooker, position.player(onlooker).deeds)),
            bank_is_paid: true,
        }
    }

    /// Returns each seat's chance of winning, with some of the estates replaced.
    fn chances_with(&self, changes: &[Change]) -> [i32; MAX_PLAYERS] {
        let mut forecasts = Vec::<Forecast, MAX_PLAYERS>::new();
        let mut total_rent = 0;
        for (player, estate) in &self.estates {
            let (estate, funds) = match changes.iter().find(|change| change.player == *player) {
                Some(change) => (change.estate, change.estate.funds + change.added_funds),
                None => (estate, estate.funds),
            };
            let rent = estate.rent_with_funds(funds);
            total_rent += rent;
            forecasts.push(Forecast { estate, funds, rent, wealth: 0 }).ok().expect("there is room for every player");
        }

        let mut max_wealth = 1;
        for forecast in &mut forecasts {
            forecast.wealth = self.wealth(forecast, total_rent);
            max_wealth = max_wealth.max(forecast.wealth);
        }

        let mut chances = [0; MAX_PLAYERS];
        let mut total_strength = 0;
        for ((player, _), forecast) in self.estates.iter().zip(&forecasts) {
            let strength = strength(forecast.wealth, max_wealth, self.summarizer.weights);
            chances[player.index()] = strength;
            total_strength += strength;
        }
        for chance in &mut chances {
            *chance = *chance * WIN / total_strength;
        }
        chances
    }

    /// Returns a player's wealth in dollars, including future rent. It is never negative.
    fn wealth(&self, forecast: &Forecast, total_rent: i32) -> i32 {
        let weights = self.summarizer.weights;
        let players = self.estates.len() as i32;
        let opponents = players - 1;
        let dollars_over =
            |rounds: i32, cents_per_round: i32| rounds * STANDARD_PLAYERS * cents_per_round / players / 100;

        let rent_received = opponents * forecast.rent;
        let rent_paid = total_rent - forecast.rent;
        let later_funds =
            forecast.funds + weights.later_income + dollars_over(weights.rounds_until_later, rent_received - rent_paid);
        let later_rent = forecast.estate.rent_with_funds(later_funds);
        let future_rent =
            dollars_over(self.near_rounds, rent_received) + dollars_over(weights.far_rounds, opponents * later_rent);

        let wealth = forecast.funds + forecast.estate.assets + future_rent + weights.base_wealth;
        if wealth < LOW_WEALTH {
            // A curve that meets the straight line at `LOW_WEALTH`, so a dollar more is always a little better.
            LOW_WEALTH * LOW_WEALTH / (2 * LOW_WEALTH - wealth)
        } else {
            wealth.min(MAX_WEALTH)
        }
    }
}

/// Returns a blend of the second and fourth powers of `wealth / max_wealth`, in fixed point.
fn strength(wealth: i32, max_wealth: i32, weights: &Weights) -> i32 {
    const ONE: i32 = 1 << 14;
    let ratio = wealth * ONE / max_wealth;
    let squared = ratio * ratio / ONE;
    let fourth_power = squared * squared / ONE;
    squared + (fourth_power - squared) * weights.steepness / 100
}
