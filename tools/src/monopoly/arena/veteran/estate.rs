//! A summary of what one player owns, for the [`Evaluator`](super::Evaluator).

use heapless::Vec;

use super::{Weights, dollars};
use game_night::games::monopoly::rules::{Building, Decision, Dice, Group, HOTEL, PlayerId, Position, Squares};

/// The color groups, starting with the best return on three houses.
static BUILDING_ORDER: [Group; 8] = [
    Group::Orange,
    Group::DarkBlue,
    Group::LightPurple,
    Group::Red,
    Group::Yellow,
    Group::LightBlue,
    Group::Green,
    Group::DarkPurple,
];
/// The buildings on each street before and after each upgrade. Every group gets three houses before any gets hotels.
static BUILDING_PHASES: [&[(u8, u8)]; 2] = [&[(0, 1), (1, 2), (2, 3)], &[(3, HOTEL)]];
/// Any further upgrades cost more than anyone has.
const MAX_UPGRADES: usize = 12;
/// The part of the rent that is left after selling houses is counted in 64ths.
const ALL_RENT: i32 = 64;
/// Even with every house sold, an eighth of the rent is left.
const MIN_RENT_LEFT: i32 = ALL_RENT / 8;

#[derive(Clone, Default)]
pub(super) struct Estate {
    /// The dollars that could be spent on houses. If it is negative, houses must be sold.
    pub(super) funds: i32,
    /// All other wealth in dollars, including the chance of completing groups.
    pub(super) assets: i32,
    /// The cents that it earns from one opponent's roll.
    rent: i32,
    /// The dollars that its buildings cost.
    invested: i32,
    /// What it could still build, in order.
    upgrades: Vec<Upgrade, MAX_UPGRADES, u8>,
}

/// More buildings on every street of one group.
#[derive(Clone, Copy)]
struct Upgrade {
    /// In dollars.
    cost: i16,
    /// In cents from one opponent's roll.
    added_rent: i16,
}

impl Estate {
    /// Returns the cents per roll that it would earn after spending these funds on houses.
    pub(super) fn rent_with_funds(&self, funds: i32) -> i32 {
        if funds < 0 && self.invested > 0 {
            // Houses sell for half their cost.
            let still_invested = self.invested + 2 * funds;
            return self.rent * (still_invested * ALL_RENT / self.invested).max(MIN_RENT_LEFT) / ALL_RENT;
        }
        let mut rent = self.rent;
        let mut funds = funds.max(0);
        for upgrade in &self.upgrades {
            let cost = i32::from(upgrade.cost);
            let added_rent = i32::from(upgrade.added_rent);
            if funds < cost {
                return rent + added_rent * funds / cost;
            }
            rent += added_rent;
            funds -= cost;
        }
        rent
    }
}

/// Makes estates, for a position or for a variation of it.
#[derive(Clone, Copy)]
pub(super) struct Summarizer<'a> {
    pub(super) position: &'a Position,
    pub(super) weights: &'a Weights,
    pub(super) unsold: Squares,
    /// The streets whose buildings count.
    pub(super) built: Squares,
    houses_in_bank: i32,
}

impl<'a> Summarizer<'a> {
    pub(super) fn new(position: &'a Position, weights: &'a Weights) -> Self {
        let houses_in_bank = position.bank_stock(Building::House).map_or(i32::MAX, i32::from);
        Self { position, weights, unsold: position.unsold(), built: position.built(), houses_in_bank }
    }

    /// Returns the estate that a player would have with these deeds.
    pub(super) fn estate(&self, player: PlayerId, deeds: Squares) -> Estate {
        let weights = self.weights;
        let mut estate = Estate { funds: self.cash_after_debt(player) - weights.assumed_reserve, ..Estate::default() };
        let mut printed_prices = 0;
        let mut spare_loans = 0;
        // In dollars per 10,000 rolls.
        let mut unbuilt_rent = 0;
        let mut is_whole = [false; Group::ALL.len()];
        for group in Group::ALL {
            let held = deeds & group.squares();
            if held.is_empty() {
                continue;
            }
            let missing = group.squares() - held;
            if group.has_streets() {
                if missing.is_empty() {
                    is_whole[group as usize] = true;
                } else {
                    estate.assets += self.partial_group_value(group, missing);
                }
            }
            let rent_step = if group.has_streets() { 0 } else { held.len() as u8 - 1 };
            let rent_factor = if group == Group::Utility { Dice::AVERAGE_TOTAL.into() } else { 1 };
            for square in held.iter() {
                let Some(deed) = square.deed() else { continue };
                let loan = dollars(deed.mortgage_value());
                let cost_to_unmortgage = loan + loan / 10;
                let is_mortgaged = self.position.mortgaged().contains(square);
                printed_prices += 2 * loan;
                if is_whole[group as usize] {
                    if is_mortgaged {
                        estate.funds -= cost_to_unmortgage;
                    }
                    continue;
                }
                let rent = dollars(deed.rent(rent_step)) * square.landings() as i32 * rent_factor;
                if is_mortgaged {
                    estate.assets -= cost_to_unmortgage;
                    // It will earn again once its owner can spare the cash.
                    unbuilt_rent += rent / 2;
                } else {
                    spare_loans += loan;
                    unbuilt_rent += rent;
                }
            }
        }
        let borrowed = spare_loans * weights.borrowing / 100;
        estate.funds += borrowed;
        estate.rent = unbuilt_rent / 100 * weights.unbuilt_rent / 100;
        self.add_buildings(&mut estate, &is_whole);
        estate.assets += (printed_prices * weights.deed_worth + estate.invested * weights.house_worth) / 100 - borrowed;
        estate
    }

    /// Returns a player's dollars once any open debt is paid.
    fn cash_after_debt(&self, player: PlayerId) -> i32 {
        let cash = dollars(self.position.player(player).cash);
        match self.position.decision() {
            Decision::Debt(debt) if debt.debtor == player => cash - dollars(debt.amount),
            Decision::Debt(debt) if debt.creditor == player.into() => cash + dollars(debt.amount),
            _ => cash,
        }
    }

    /// Returns what the chance of completing a color group is worth.
    fn partial_group_value(&self, group: Group, missing: Squares) -> i32 {
        let [one_missing, two_missing] = &self.weights.completion_odds;
        let &[from_bank, from_players] = if missing.len() == 1 { one_missing } else { two_missing };
        let odds = if self.unsold.contains_all(missing) { from_bank } else { from_players };
        self.weights.partial_group_values[group as usize] * odds / 100
    }

    /// Adds the rent and the cost of what is built on the whole groups, and lists the upgrades that are left.
    fn add_buildings(&self, estate: &mut Estate, is_whole: &[bool; Group::ALL.len()]) {
        let mut houses_in_bank = self.houses_in_bank;
        for &phase in &BUILDING_PHASES {
            for &group in &BUILDING_ORDER {
                if !is_whole[group as usize] {
                    continue;
                }
                let streets = group.squares().len() as i32;
                let house_cost = dollars(group.house_cost());
                let built: i32 = (group.squares() & self.built)
                    .iter()
                    .map(|street| i32::from(self.position.buildings(street)))
                    .sum();
                for &(from, to) in phase {
                    let houses = i32::from(to - from) * streets;
                    let added_rent =
                        (group.earnings(to) - group.earnings(from)) * self.weights.rents[group as usize] / 100;
                    let done = (built - i32::from(from) * streets).clamp(0, houses);
                    if from == 0 {
                        estate.rent += group.earnings(0);
                    }
                    estate.rent += added_rent * done / houses;
                    estate.invested += done * house_cost;

                    let to_do =
                        if houses_in_bank >= streets { houses - done } else { houses_in_bank.min(houses - done) };
                    houses_in_bank = (houses_in_bank - to_do).max(0);
                    if to_do > 0 {
                        let upgrade = Upgrade {
                            cost: (to_do * house_cost) as i16,
                            added_rent: (added_rent * to_do / houses) as i16,
                        };
                        // See `MAX_UPGRADES` for one that does not fit.
                        estate.upgrades.push(upgrade).ok();
                    }
                }
            }
        }
    }
}
