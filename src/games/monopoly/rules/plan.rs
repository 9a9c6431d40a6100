//! A new state for a whole estate, which is reached in one move or not at all.

use serde::{Deserialize, Serialize};

use super::estate::Business;
use super::{Building, Group, HouseRule, IllegalMove, Money, PlayerId, Position, Report, Square, Squares};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub owner: PlayerId,
    buildings: [[u8; 10]; 4],
    /// Other players' deeds in this set are ignored.
    pub mortgaged: Squares,
}

impl Plan {
    /// The plan that changes nothing.
    pub fn of(position: &Position, owner: PlayerId) -> Self {
        Self { owner, buildings: position.buildings, mortgaged: position.mortgaged }
    }

    pub fn buildings(&self, street: Square) -> u8 {
        self.buildings.as_flattened()[street.index()]
    }

    pub fn set_buildings(&mut self, street: Square, count: u8) {
        self.buildings.as_flattened_mut()[street.index()] = count;
    }

    pub fn clear(&mut self, group: Group) {
        group.squares().iter().for_each(|street| self.set_buildings(street, 0));
    }

    /// Of several, the dearest.
    pub fn least_built(&self, streets: Squares) -> Option<Square> {
        streets.iter().max_by_key(|&street| core::cmp::Reverse(self.buildings(street)))
    }

    /// Of several, the cheapest.
    pub fn most_built(&self, streets: Squares) -> Option<Square> {
        streets.iter().min_by_key(|&street| core::cmp::Reverse(self.buildings(street)))
    }

    /// How many of a piece it takes from the bank, counting the houses that come before a hotel.
    pub fn buildings_needed(&self, position: &Position, building: Building) -> u8 {
        let taken = |street| {
            (position.buildings(street)..self.buildings(street))
                .filter(|&level| Building::after(level) == building)
                .count() as u8
        };
        self.building_sites(position).iter().map(taken).sum()
    }

    /// Whether it leaves every building as it is.
    pub fn keeps_buildings(&self, position: &Position) -> bool {
        self.buildings == position.buildings
    }

    /// The streets that it adds to.
    pub fn building_sites(&self, position: &Position) -> Squares {
        position.player(self.owner).deeds.filter(|street| self.buildings(street) > position.buildings(street))
    }
}

impl Position {
    /// The position that a plan leads to.
    #[inline(never)] // As for `rearrange`.
    pub fn after_plan(&self, plan: &Plan) -> Result<Self, IllegalMove> {
        let mut after = self.clone();
        after.carry_out(plan, &mut |_| {}).map(|()| after)
    }

    #[inline(never)] // Or every move would have a second position on its stack.
    pub(super) fn rearrange(&mut self, plan: &Plan, report: Report) -> Result<(), IllegalMove> {
        self.clone().carry_out(plan, &mut |_| {})?;
        self.carry_out(plan, report)
    }

    /// Raises cash before it spends any, by the same steps that a player could take one at a time.
    fn carry_out(&mut self, plan: &Plan, report: Report) -> Result<(), IllegalMove> {
        if !self.is_playing(plan.owner) {
            return Err(IllegalMove::NotPlaying);
        }
        self.allow_business(&[plan.owner], Business::RaisesCash)?;
        let (deeds, cash) = (self.player(plan.owner).deeds, self.player(plan.owner).cash);
        let step = |gap: u8, rules: super::Rules| if rules.has(HouseRule::StrictlyEven) { 1 } else { gap };
        for street in deeds.iter() {
            let group = street.group().map_or(Squares::NONE, Group::squares);
            if self.buildings(street) > 0 && group.iter().all(|street| plan.buildings(street) == 0) {
                self.sell_group(street, report)?;
            }
        }
        let too_built = |position: &Self| deeds.filter(|street| position.buildings(street) > plan.buildings(street));
        while let Some(street) = Plan::of(self, plan.owner).most_built(too_built(self)) {
            self.sell(street, step(self.buildings(street) - plan.buildings(street), self.rules), report)?;
        }
        for square in ((deeds & plan.mortgaged) - self.mortgaged).iter() {
            if self.forced_sale_proceeds(Squares::from(square)) > Money::ZERO {
                return Err(IllegalMove::GroupMortgaged(square));
            }
            self.mortgage(square, report)?;
        }
        if self.player(plan.owner).cash != cash {
            self.interest_paid = Squares::NONE;
        }
        ((deeds & self.mortgaged) - plan.mortgaged).iter().try_for_each(|square| self.unmortgage(square, report))?;
        for group in Group::ALL {
            let mut sites = plan.building_sites(self) & group.squares();
            while let Some(street) = Plan::of(self, plan.owner).least_built(sites) {
                self.build(street, step(plan.buildings(street) - self.buildings(street), self.rules), report)?;
                self.interest_paid = Squares::NONE;
                sites = sites.filter(|street| self.buildings(street) < plan.buildings(street));
            }
        }
        Ok(())
    }
}
