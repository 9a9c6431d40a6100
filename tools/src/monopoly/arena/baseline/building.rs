//! What a baseline unmortgages and builds at the end of its turn.

use std::cmp::Reverse;

use game_night::games::monopoly::rules::{Building, Group, HOTEL, Plan, Square, Squares};

use super::Baseline::{Eager, Haggler, Steady};
use super::{BaselinePlayer, USUAL_RESERVE, dollars, price};

/// The cash that `eager` keeps when it builds.
const EAGER_BUILDING_RESERVE: i32 = 100;

impl BaselinePlayer<'_> {
    /// Returns a plan that unmortgages and then builds evenly, or `None` if there is nothing to consider.
    pub(super) fn plan(&self) -> Option<Plan> {
        let mortgaged = self.deeds() & self.position.mortgaged();
        let buildable: Squares = self.position.buildable_groups(self.me).map(Group::squares).collect();
        let has_site = buildable.iter().any(|street| self.position.buildings(street) < HOTEL);
        if mortgaged.is_empty() && !has_site {
            return None;
        }
        let mut plan = Plan::of(self.position, self.me);
        let mut cash = self.cash();
        for square in mortgaged.iter() {
            let cost = dollars(self.position.cost_to_unmortgage(square));
            let can_afford = match self.baseline {
                Steady | Haggler => cash - cost >= USUAL_RESERVE,
                Eager => cash > price(square),
            };
            if can_afford {
                plan.mortgaged = plan.mortgaged.without(square);
                cash -= cost;
            }
        }
        let reserve = match self.baseline {
            Steady => USUAL_RESERVE,
            Haggler => 0,
            Eager => EAGER_BUILDING_RESERVE,
        };
        self.add_buildings(&mut plan, cash - reserve);
        Some(plan)
    }

    fn add_buildings(&self, plan: &mut Plan, mut budget: i32) {
        let unmortgaged = self.deeds() - plan.mortgaged;
        let groups = Group::STREETS.into_iter().filter(|group| unmortgaged.contains_all(group.squares()));
        if groups.clone().next().is_none() {
            return;
        }
        let mut stock =
            [Building::House, Building::Hotel].map(|building| self.position.bank_stock(building).unwrap_or(u8::MAX));
        loop {
            let current = &*plan;
            let least_built = groups.clone().flat_map(|group| {
                let fewest = group.squares().iter().map(|street| current.buildings(street)).min();
                group.squares().iter().filter(move |&street| Some(current.buildings(street)) == fewest)
            });
            let mut sites = least_built.filter(|&street| {
                let built = current.buildings(street);
                built < HOTEL && stock[Building::after(built) as usize] > 0 && dollars(street.house_cost()) <= budget
            });
            let best = match self.baseline {
                Haggler => sites.min_by_key(|&street| Reverse(rent_gain(street, current.buildings(street)))),
                // Cheaper houses come earlier on the board, so cheapest first is also board order.
                Steady | Eager => sites.next(),
            };
            let Some(street) = best else { return };
            let built = plan.buildings(street);
            stock[Building::after(built) as usize] -= 1;
            budget -= dollars(street.house_cost());
            plan.set_buildings(street, built + 1);
        }
    }

    /// Returns where its plan would put a scarce building.
    pub(super) fn site_for(&self, building: Building) -> Option<Square> {
        (self.plan()?.building_sites(self.position) & self.position.building_sites(self.me, building)).first()
    }
}

/// Returns how much one more building adds to a street's rent.
fn rent_gain(street: Square, built: u8) -> i32 {
    let Some(deed) = street.deed() else { return 0 };
    // A street in a whole group has double rent before its first house.
    let rent = if built == 0 { deed.rent(0) * 2 } else { deed.rent(built) };
    dollars(deed.rent(built + 1)) - dollars(rent)
}
