//! Each player's chance of winning, now and after a deal.
//!
//! An estate is boiled down to its funds, its rent and the houses that it could
//! add. Everyone is then taken to build what they can afford now, and again
//! later, after paying the others' rent. Wealth counts that rent to come, and a
//! chance of winning is a share of a power of wealth.

use heapless::Vec;

use super::Weights;
use crate::games::monopoly::rules::{
    Building, Deal, Decision, Group, HOTEL, MAX_PLAYERS, Money, PlayerId, Position, Square, Squares,
};

/// Certain victory.
const WIN: i32 = 1 << 16;
const JAIL_CARD: i32 = 30;
/// The best return on three houses first.
const BUILDING_ORDER: [Group; 8] = [
    Group::Orange,
    Group::DarkBlue,
    Group::LightPurple,
    Group::Red,
    Group::Yellow,
    Group::LightBlue,
    Group::Green,
    Group::DarkPurple,
];

/// Beyond this much, more makes no difference, and no sum here can overflow.
pub(super) fn dollars(sum: Money) -> i32 {
    sum.0.min(50_000) as i32
}

#[derive(Clone, Default)]
struct Estate {
    /// What could go into houses. Below zero, houses must be sold.
    funds: i32,
    /// All other wealth, hopes included.
    assets: i32,
    /// Cents from each of an opponent's rolls.
    rent: i32,
    invested: i32,
    /// The cost of each round of building that is still to do, and the rent that it adds.
    works: Vec<(i16, i16), 12, u8>,
}

impl Estate {
    /// The rent that these funds would lead to.
    fn develop(&self, funds: i32) -> i32 {
        if funds < 0 && self.invested > 0 {
            return self.rent * ((self.invested + 2 * funds) * 64 / self.invested).max(8) / 64;
        }
        let (mut rent, mut left) = (self.rent, funds.max(0));
        for &(cost, gain) in &self.works {
            let (cost, gain) = (i32::from(cost), i32::from(gain));
            if left < cost {
                return rent + gain * left / cost;
            }
            (rent, left) = (rent + gain, left - cost);
        }
        rent
    }
}

pub struct Evaluator<'a> {
    position: &'a Position,
    weights: &'a Weights,
    unsold: Squares,
    built: Squares,
    built_groups: Squares,
    houses_left: i32,
    near_rounds: i32,
    /// Of the players who are still in the game.
    estates: Vec<(PlayerId, Estate), MAX_PLAYERS>,
    chances: [i32; MAX_PLAYERS],
}

/// A change to two estates, at a price that has yet to be settled.
pub struct Appraisal<'a> {
    evaluator: &'a Evaluator<'a>,
    /// The payer's, and then the payee's.
    estates: [(PlayerId, Estate); 2],
    is_payee_paid: bool,
}

/// What each side's chance of winning rises by.
#[derive(Clone, Copy, Debug)]
pub struct Gains {
    pub payer: i32,
    pub payee: i32,
}

impl Appraisal<'_> {
    /// A price below zero is paid the other way.
    pub fn gains(&self, price: i32) -> Gains {
        let [payer, payee] = &self.estates;
        let changes = [(payer, -price), (payee, if self.is_payee_paid { price } else { 0 })];
        let chances = self.evaluator.chances_with(&changes);
        let gain = |player: PlayerId| chances[player.index()] - self.evaluator.chances[player.index()];
        Gains { payer: gain(payer.0), payee: gain(payee.0) }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(position: &'a Position, weights: &'a Weights) -> Self {
        let built = position.built();
        let cash: i32 =
            position.solvent_players().map(|player| dollars(position.player(player).cash).min(10_000)).sum();
        let near_rounds =
            weights.near_rounds + weights.rounds_per_thousand * cash / position.solvent_players().count() as i32 / 1000;
        let mut evaluator = Self {
            near_rounds,
            position,
            weights,
            unsold: position.unsold(),
            built,
            built_groups: built.with_whole_groups(),
            houses_left: position.bank_stock(Building::House).map_or(i32::MAX, i32::from),
            estates: Vec::new(),
            chances: [0; MAX_PLAYERS],
        };
        for player in position.solvent_players() {
            evaluator.estates.extend([(
                player,
                evaluator.estate(player, position.player(player).deeds, evaluator.unsold, evaluator.built),
            )]);
        }
        evaluator.chances = evaluator.chances_with(&[]);
        evaluator
    }

    /// The first of the deal's players is the payer. Its cash is left out.
    pub fn deal(&self, deal: &Deal) -> Appraisal<'_> {
        // A deal clears the groups that it touches.
        let traded = deal.proposer.deeds | deal.responder.deeds;
        let built = self.built - (traded & self.built_groups).with_whole_groups();
        let estates = deal.sides().map(|(gives, gets)| {
            let deeds = (self.position.player(gives.player).deeds - gives.deeds) | gets.deeds;
            let mut estate = self.estate(gives.player, deeds, self.unsold, built);
            if built != self.built {
                estate.funds += dollars(self.position.forced_sale_proceeds(gives.deeds));
            }
            estate.funds -= dollars(self.position.interest_on_receiving(gets.deeds));
            estate.assets += JAIL_CARD * (i32::from(gets.jail_cards) - i32::from(gives.jail_cards));
            (gives.player, estate)
        });
        Appraisal { evaluator: self, estates, is_payee_paid: true }
    }

    /// The bank sells a deed. Its payee is only an onlooker.
    pub(super) fn purchase(&self, buyer: PlayerId, onlooker: PlayerId, square: Square) -> Appraisal<'_> {
        let deeds = |player| self.position.player(player).deeds;
        let estate = |player, deeds| (player, self.estate(player, deeds, self.unsold.without(square), self.built));
        Appraisal {
            evaluator: self,
            estates: [estate(buyer, deeds(buyer).with(square)), estate(onlooker, deeds(onlooker))],
            is_payee_paid: false,
        }
    }

    fn estate(&self, player: PlayerId, deeds: Squares, unsold: Squares, built: Squares) -> Estate {
        let (position, weights) = (self.position, self.weights);
        let mut estate =
            Estate { funds: dollars(position.player(player).cash) - weights.assumed_reserve, ..Estate::default() };
        if let Decision::Debt(debt) = position.decision() {
            estate.funds +=
                dollars(debt.amount) * (i32::from(debt.creditor == player.into()) - i32::from(debt.debtor == player));
        }
        let (mut prices, mut spare, mut bare_rent, mut wholes) = (0, 0, 0, [false; 10]);
        for group in Group::ALL {
            let held = deeds & group.squares();
            if held.is_empty() {
                continue;
            }
            let lacking = group.squares() - held;
            let is_whole = group.has_streets() && lacking.is_empty();
            wholes[group as usize] = is_whole;
            if group.has_streets() && !is_whole {
                let odds =
                    weights.completion_odds[usize::from(lacking.len() > 1)][usize::from(!unsold.contains_all(lacking))];
                estate.assets += weights.partial_group_values[group as usize] * odds / 100;
            }
            let rent_step = if group.has_streets() { 0 } else { held.len() as u8 - 1 };
            for (square, deed) in held.iter().filter_map(|square| Some((square, square.deed()?))) {
                let (loan, is_mortgaged) = (dollars(deed.mortgage_value()), position.mortgaged().contains(square));
                let rent = dollars(deed.rent(rent_step))
                    * square.landings() as i32
                    * if group == Group::Utility { 7 } else { 1 };
                prices += 2 * loan;
                match (is_whole, is_mortgaged) {
                    (true, true) => estate.funds -= loan + loan / 10,
                    (true, false) => {}
                    // It would earn again once its owner could spare the cash.
                    (false, true) => {
                        (estate.assets, bare_rent) = (estate.assets - loan - loan / 10, bare_rent + rent / 2)
                    }
                    (false, false) => (spare, bare_rent) = (spare + loan, bare_rent + rent),
                }
            }
        }
        let borrowed = spare * weights.borrowing / 100;
        estate.funds += borrowed;
        estate.rent = bare_rent / 100 * weights.unbuilt_rent / 100;
        self.add_works(&mut estate, &wholes, built);
        estate.assets += (prices * weights.deed_worth + estate.invested * weights.house_worth) / 100 - borrowed;
        estate
    }

    fn add_works(&self, estate: &mut Estate, wholes: &[bool; 10], built: Squares) {
        let mut houses_left = self.houses_left;
        for levels in [&[(0, 1), (1, 2), (2, 3)][..], &[(3, HOTEL)]] {
            for group in BUILDING_ORDER.into_iter().filter(|&group| wholes[group as usize]) {
                let (size, cost) = (group.squares().len() as i32, dollars(group.house_cost()));
                let built: i32 =
                    (group.squares() & built).iter().map(|street| i32::from(self.position.buildings(street))).sum();
                for &(from, to) in levels {
                    let (span, gain) = (
                        i32::from(to - from) * size,
                        (group.earnings(to) - group.earnings(from)) * self.weights.rents[group as usize] / 100,
                    );
                    let done = (built - i32::from(from) * size).clamp(0, span);
                    estate.rent += gain * done / span + if from == 0 { group.earnings(0) } else { 0 };
                    estate.invested += done * cost;
                    let more = if houses_left >= size { span - done } else { houses_left.min(span - done) };
                    houses_left = (houses_left - more).max(0);
                    if more > 0 {
                        // What finds no room is beyond anyone's means.
                        let _ = estate.works.push(((more * cost) as i16, (gain * more / span) as i16));
                    }
                }
            }
        }
    }

    /// With some estates replaced, and a sum added to the funds of each of those.
    fn chances_with(&self, changes: &[(&(PlayerId, Estate), i32)]) -> [i32; MAX_PLAYERS] {
        let (weights, count) = (self.weights, self.estates.len() as i32);
        let mut futures = Vec::<Future, MAX_PLAYERS>::new();
        for present in &self.estates {
            let ((_, estate), cash) =
                changes.iter().copied().find(|(changed, _)| changed.0 == present.0).unwrap_or((present, 0));
            futures.extend([Future { estate, wealth: estate.funds + cash, rent: 0 }]);
        }
        let mut all_rent = 0;
        for future in &mut futures {
            future.rent = future.estate.develop(future.wealth);
            all_rent += future.rent;
        }
        let mut richest = 1;
        for future in &mut futures {
            // The more players, the fewer rounds a game lasts.
            let over = |rounds: i32, rent: i32| rounds * 4 * rent / count / 100;
            let flow = over(weights.rounds_until_later, count * future.rent - all_rent);
            let later = future.estate.develop(future.wealth + weights.later_income + flow);
            let to_come =
                over(self.near_rounds, (count - 1) * future.rent) + over(weights.far_rounds, (count - 1) * later);
            let wealth = future.wealth + future.estate.assets + to_come + weights.base_wealth;
            // Even for the poorest, a dollar more is a little better.
            future.wealth = if wealth < 400 { 160_000 / (800 - wealth) } else { wealth.min(100_000) };
            richest = richest.max(future.wealth);
        }
        let mut total = 0;
        for future in &mut futures {
            const ONE: i32 = 1 << 14;
            let ratio = future.wealth * ONE / richest;
            let square = ratio * ratio / ONE;
            future.wealth = square + (square * square / ONE - square) * weights.steepness / 100;
            total += future.wealth;
        }
        let mut chances = [0; MAX_PLAYERS];
        for ((player, _), future) in self.estates.iter().zip(&futures) {
            chances[player.index()] = future.wealth * WIN / total;
        }
        chances
    }
}

struct Future<'a> {
    estate: &'a Estate,
    wealth: i32,
    rent: i32,
}
