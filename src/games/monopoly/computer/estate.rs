//! A summary of what one player owns, and of what they could build with it.

use heapless::Vec;

use super::dollars;
use crate::games::monopoly::rules::{
    Building, Deal, Decision, Dice, Group, HOTEL, MAX_PLAYERS, PlayerId, Position, Side, Square, Squares,
};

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

/// Who owns what, in a position or in a variation of it.
#[derive(Clone, Copy)]
pub(super) struct Ownership<'a> {
    pub(super) position: &'a Position,
    pub(super) deeds: [Squares; MAX_PLAYERS],
    pub(super) unsold: Squares,
    /// The streets whose buildings count.
    pub(super) built: Squares,
    pub(super) houses_in_bank: Option<u8>,
}

impl<'a> Ownership<'a> {
    pub(super) fn of(position: &'a Position) -> Self {
        let mut deeds = [Squares::NONE; MAX_PLAYERS];
        for player in position.seats() {
            deeds[player.index()] = position.player(player).deeds;
        }
        let houses_in_bank = position.bank_stock(Building::House);
        Self { position, deeds, unsold: position.unsold(), built: position.built(), houses_in_bank }
    }

    /// The buildings are sold in every group that the deal touches.
    pub(super) fn after_deal(mut self, deal: &Deal) -> Self {
        for side in Side::BOTH {
            self.deeds[deal[side].player.index()] = self.position.deeds_after(deal, side);
        }
        self.built -= deal.deeds().with_whole_groups();
        self
    }

    pub(super) fn after_purchase(mut self, buyer: PlayerId, square: Square) -> Self {
        self.deeds[buyer.index()].insert(square);
        self.unsold.remove(square);
        self
    }
}

/// Amounts are in dollars, and rent is in cents from one opponent's roll.
#[derive(Clone, Default)]
pub(super) struct Estate {
    /// How many deeds it has of each group.
    pub(super) held: [u8; Group::ALL.len()],
    /// How many buildings it has in each group. A hotel counts as five.
    pub(super) buildings: [u8; Group::ALL.len()],
    /// After paying or collecting any open debt.
    pub(super) cash: i32,
    /// What could be borrowed on deeds outside its whole color groups.
    pub(super) spare_loans: i32,
    /// What could be borrowed on its whole color groups.
    pub(super) group_loans: i32,
    /// What it would cost to lift the mortgages outside its whole color groups.
    pub(super) spare_debt: i32,
    /// What it would cost to lift the mortgages in its whole color groups.
    pub(super) group_debt: i32,
    /// What its buildings cost.
    pub(super) invested: i32,
    pub(super) rent: i32,
    /// What it could still build, in order.
    upgrades: Vec<Upgrade, MAX_UPGRADES, u8>,
}

/// More buildings on every street of one group.
#[derive(Clone, Copy)]
struct Upgrade {
    cost: i16,
    added_rent: i16,
}

impl Estate {
    pub(super) fn new(ownership: &Ownership, player: PlayerId) -> Self {
        let position = ownership.position;
        let deeds = ownership.deeds[player.index()];
        let mut estate = Self { cash: cash_after_debt(position, player), ..Self::default() };
        for group in deeds.iter().filter_map(Square::group) {
            estate.held[group as usize] += 1;
        }
        // In dollars per 10,000 rolls.
        let mut unbuilt_rent = 0;
        for square in deeds.iter() {
            let Some(deed) = square.deed() else { continue };
            let loan = dollars(deed.mortgage_value());
            match (estate.has_whole(deed.group), position.mortgaged().contains(square)) {
                (true, true) => estate.group_debt += loan + loan / 10,
                (true, false) => estate.group_loans += loan,
                (false, true) => estate.spare_debt += loan + loan / 10,
                (false, false) => {
                    let step = if deed.group.has_streets() { 0 } else { estate.held[deed.group as usize] - 1 };
                    let factor = if deed.group == Group::Utility { Dice::AVERAGE_TOTAL } else { 1 };
                    estate.spare_loans += loan;
                    unbuilt_rent += dollars(deed.rent(step) * factor) * square.landings() as i32;
                }
            }
            if ownership.built.contains(square) {
                estate.buildings[deed.group as usize] += position.buildings(square);
            }
        }
        estate.rent = unbuilt_rent / 100;
        if estate.group_loans + estate.group_debt > 0 {
            estate.add_buildings(ownership.houses_in_bank.map_or(i32::MAX, i32::from));
        }
        estate
    }

    /// Returns whether it has every street of a color group.
    pub(super) fn has_whole(&self, group: Group) -> bool {
        group.has_streets() && self.held[group as usize] == group.size()
    }

    /// Adds the rent and the cost of what is built on the whole groups, and lists the upgrades that are left.
    fn add_buildings(&mut self, mut houses_in_bank: i32) {
        for &phase in &BUILDING_PHASES {
            for &group in &BUILDING_ORDER {
                if !self.has_whole(group) {
                    continue;
                }
                let streets = i32::from(group.size());
                let house_cost = dollars(group.house_cost());
                let built = i32::from(self.buildings[group as usize]);
                for &(from, to) in phase {
                    let houses = i32::from(to - from) * streets;
                    let added_rent = group.earnings(to) - group.earnings(from);
                    let done = (built - i32::from(from) * streets).clamp(0, houses);
                    if from == 0 {
                        self.rent += group.earnings(0);
                    }
                    self.rent += added_rent * done / houses;
                    self.invested += done * house_cost;

                    let to_do = houses_in_bank.min(houses - done);
                    houses_in_bank -= to_do;
                    if to_do > 0 {
                        let upgrade = Upgrade {
                            cost: (to_do * house_cost) as i16,
                            added_rent: (added_rent * to_do / houses) as i16,
                        };
                        // See `MAX_UPGRADES` for one that does not fit.
                        self.upgrades.push(upgrade).ok();
                    }
                }
            }
        }
    }

    /// Returns the rent that it would earn after spending these funds on houses. If they are negative, it sells some.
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

fn cash_after_debt(position: &Position, player: PlayerId) -> i32 {
    let cash = dollars(position.player(player).cash);
    match position.decision() {
        Decision::Debt(debt) if debt.debtor == player => cash - dollars(debt.amount),
        Decision::Debt(debt) if debt.creditor == player.into() => cash + dollars(debt.amount),
        _ => cash,
    }
}
