//! A new state for all of a player's deeds, which is reached in one move or not at all.

use core::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::estate::Business;
use super::{Building, Group, HouseRule, IllegalMove, Money, PlayerId, Position, Report, Square, SquareMap, Squares};

/// The buildings and mortgages that a player wants to end up with. Other players' deeds are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub owner: PlayerId,
    buildings: SquareMap<u8>,
    pub mortgaged: Squares,
}

impl Plan {
    /// Returns the plan that changes nothing.
    pub fn of(position: &Position, owner: PlayerId) -> Self {
        Self { owner, buildings: position.buildings, mortgaged: position.mortgaged }
    }

    pub fn buildings(&self, street: Square) -> u8 {
        self.buildings[street]
    }

    pub fn set_buildings(&mut self, street: Square, count: u8) {
        self.buildings[street] = count;
    }

    /// Removes every building from a group.
    pub fn clear(&mut self, group: Group) {
        for street in group.squares().iter() {
            self.buildings[street] = 0;
        }
    }

    /// Returns the street with the fewest buildings. A tie goes to the most expensive.
    pub fn least_built(&self, streets: Squares) -> Option<Square> {
        least_built(&self.buildings, streets)
    }

    /// Returns the street with the most buildings. A tie goes to the cheapest.
    pub fn most_built(&self, streets: Squares) -> Option<Square> {
        most_built(&self.buildings, streets)
    }

    /// Returns how many houses or hotels it takes from the bank, counting the houses that come before a hotel.
    pub fn buildings_needed(&self, position: &Position, building: Building) -> u8 {
        let mut needed = 0;
        for street in self.building_sites(position).iter() {
            let counts = position.buildings(street)..self.buildings(street);
            needed += counts.filter(|&count| Building::after(count) == building).count() as u8;
        }
        needed
    }

    /// Returns whether it leaves every building as it is.
    pub fn keeps_buildings(&self, position: &Position) -> bool {
        self.buildings == position.buildings
    }

    /// Returns the streets that it builds on.
    pub fn building_sites(&self, position: &Position) -> Squares {
        position.player(self.owner).deeds.filter(|street| self.buildings(street) > position.buildings(street))
    }
}

fn least_built(buildings: &SquareMap<u8>, streets: Squares) -> Option<Square> {
    // `max_by_key` returns the last of equals, and `min_by_key` the first.
    streets.iter().max_by_key(|&street| Reverse(buildings[street]))
}

fn most_built(buildings: &SquareMap<u8>, streets: Squares) -> Option<Square> {
    streets.iter().min_by_key(|&street| Reverse(buildings[street]))
}

impl Position {
    /// Returns the position that a plan leads to.
    #[inline(never)] // Holds a copy of the position.
    pub fn after_plan(&self, plan: &Plan) -> Result<Self, IllegalMove> {
        let mut after = self.clone();
        after.carry_out(plan, &mut |_| {})?;
        Ok(after)
    }

    #[inline(never)] // Holds a copy of the position.
    pub(super) fn rearrange(&mut self, plan: &Plan, report: Report) -> Result<(), IllegalMove> {
        // Try it on a copy first, because a later step may be illegal.
        self.clone().carry_out(plan, &mut |_| {})?;
        self.carry_out(plan, report)
    }

    /// Takes the steps that a player could take one at a time, raising cash before spending any.
    fn carry_out(&mut self, plan: &Plan, report: Report) -> Result<(), IllegalMove> {
        if !self.is_playing(plan.owner) {
            return Err(IllegalMove::NotPlaying);
        }
        self.check_business(&[plan.owner], Business::RaisesCash)?;
        let deeds = self.player(plan.owner).deeds;
        let cash_before = self.player(plan.owner).cash;

        self.sell_as_planned(plan, report)?;
        for square in ((deeds & plan.mortgaged) - self.mortgaged).iter() {
            if self.forced_sale_proceeds(square.into()) > Money::ZERO {
                return Err(IllegalMove::GroupMortgaged(square));
            }
            self.mortgage(square, report)?;
        }
        // As with single moves, raising cash ends the chance to pay off a mortgage with no more interest.
        if self.player(plan.owner).cash != cash_before {
            self.interest_paid = Squares::NONE;
        }
        for square in ((deeds & self.mortgaged) - plan.mortgaged).iter() {
            self.unmortgage(square, report)?;
        }
        self.build_as_planned(plan, report)
    }

    fn sell_as_planned(&mut self, plan: &Plan, report: Report) -> Result<(), IllegalMove> {
        let deeds = self.player(plan.owner).deeds;
        // A group that is cleared is sold at once, so that its hotels need no houses from the bank.
        for street in deeds.iter() {
            if self.buildings(street) > 0 && street.group_squares().iter().all(|other| plan.buildings(other) == 0) {
                self.sell_group(street, report)?;
            }
        }
        loop {
            let overbuilt = deeds.filter(|street| self.buildings(street) > plan.buildings(street));
            let Some(street) = most_built(&self.buildings, overbuilt) else { return Ok(()) };
            self.sell(street, self.batch_size(plan, street), report)?;
        }
    }

    fn build_as_planned(&mut self, plan: &Plan, report: Report) -> Result<(), IllegalMove> {
        let all_sites = plan.building_sites(self);
        for group in Group::ALL {
            let mut sites = all_sites & group.squares();
            while let Some(street) = least_built(&self.buildings, sites) {
                self.build(street, self.batch_size(plan, street), report)?;
                self.interest_paid = Squares::NONE;
                sites = sites.filter(|street| self.buildings(street) < plan.buildings(street));
            }
        }
        Ok(())
    }

    /// Returns how many buildings to buy or sell on a street in one step.
    fn batch_size(&self, plan: &Plan, street: Square) -> u8 {
        if self.rules.has(HouseRule::StrictlyEven) {
            1
        } else {
            self.buildings(street).abs_diff(plan.buildings(street))
        }
    }
}
