//! Building and selling houses and hotels.

use serde::{Deserialize, Serialize};

use super::estate::Business;
use super::{Group, HouseRule, IllegalMove, Money, Party, Position, Reason, Report, Square, Squares};

/// The number of buildings that stands for a hotel.
pub const HOTEL: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Building {
    House,
    Hotel,
}

impl Building {
    /// Returns what is built next on a street that has this many buildings.
    pub fn after(buildings: u8) -> Self {
        if buildings + 1 < HOTEL { Self::House } else { Self::Hotel }
    }
}

impl Position {
    /// Returns `(houses, hotels)` on these squares.
    pub fn count_buildings(&self, squares: Squares) -> (u8, u8) {
        let mut houses = 0;
        let mut hotels = 0;
        for square in squares.iter() {
            match self.buildings(square) {
                HOTEL => hotels += 1,
                count => houses += count,
            }
        }
        (houses, hotels)
    }

    pub(super) fn cost_of_buildings(&self, squares: Squares) -> Money {
        let built = squares.iter().filter(|&square| self.buildings(square) > 0);
        built.map(|square| square.house_cost() * self.buildings(square)).sum()
    }

    /// Returns what the bank pays for the buildings that must be sold before these deeds are mortgaged or traded.
    pub fn forced_sale_proceeds(&self, deeds: Squares) -> Money {
        groups_of(deeds).map(|group| self.cost_of_buildings(group.squares()).half()).sum()
    }

    pub(super) fn build(&mut self, street: Square, count: u8, report: Report) -> Result<(), IllegalMove> {
        self.build_at_cost(street, count, street.house_cost() * count, report)
    }

    pub(super) fn win_building(&mut self, street: Square, price: Money, report: Report) -> Result<(), IllegalMove> {
        if self.shortage_bidders(Building::after(self.buildings(street))).is_none() {
            return Err(IllegalMove::NotScarce);
        }
        if price < street.house_cost() {
            return Err(IllegalMove::BidTooLow(street.house_cost()));
        }
        self.build_at_cost(street, 1, price, report)
    }

    fn build_at_cost(&mut self, street: Square, count: u8, cost: Money, report: Report) -> Result<(), IllegalMove> {
        let (owner, group) = self.check_owner_business(street, Business::Spends)?;
        if !group.has_streets() {
            return Err(IllegalMove::NotAStreet(street));
        }
        if let Some(missing) = (group.squares() - self.player(owner).deeds).first() {
            return Err(IllegalMove::GroupIncomplete(missing));
        }
        if let Some(mortgaged) = (group.squares() & self.mortgaged).first() {
            return Err(IllegalMove::GroupMortgaged(mortgaged));
        }
        let before = self.buildings(street);
        if before == HOTEL {
            return Err(IllegalMove::HasHotel(street));
        }
        if let Some(less_built) = group.squares().iter().find(|&other| self.buildings(other) < before) {
            return Err(IllegalMove::BuildHereFirst(less_built));
        }
        let room = HOTEL - before;
        if count > room {
            return Err(IllegalMove::RoomForOnly(room));
        }
        let now = before + count;
        self.check_new_count(street, group, now)?;
        self.require_cash(owner, cost)?;

        self.buildings[street] = now;
        self.transfer(owner.into(), Party::Bank, cost, Reason::Built { street, now }, report);
        Ok(())
    }

    pub(super) fn sell(&mut self, street: Square, count: u8, report: Report) -> Result<(), IllegalMove> {
        let (owner, group) = self.check_owner_business(street, Business::RaisesCash)?;
        let before = self.buildings(street);
        let now = before.checked_sub(count).ok_or(IllegalMove::HasOnly(before))?;
        self.check_new_count(street, group, now)?;

        self.buildings[street] = now;
        let proceeds = group.house_cost().half() * count;
        self.transfer(Party::Bank, owner.into(), proceeds, Reason::Sold { street, now }, report);
        Ok(())
    }

    /// Checks that even building and the bank's stock allow a street to have `now` buildings.
    fn check_new_count(&self, street: Square, group: Group, now: u8) -> Result<(), IllegalMove> {
        let before = self.buildings(street);
        if now == before {
            return Err(IllegalMove::NoneAskedFor);
        }
        let mut neighbors = group.squares().without(street).iter();
        if self.rules.has(HouseRule::StrictlyEven) && neighbors.any(|other| self.buildings(other).abs_diff(now) > 1) {
            return Err(IllegalMove::Uneven);
        }
        let (building, needed) = match (before, now) {
            (_, HOTEL) => (Building::Hotel, 1),
            // The houses that replace a hotel come from the bank.
            (HOTEL, _) => (Building::House, now),
            _ => (Building::House, now.saturating_sub(before)),
        };
        if self.bank_stock(building).is_some_and(|stock| stock < needed) {
            return Err(match building {
                Building::House => IllegalMove::BankIsOutOfHouses,
                Building::Hotel => IllegalMove::BankIsOutOfHotels,
            });
        }
        Ok(())
    }

    pub(super) fn sell_group(&mut self, street: Square, report: Report) -> Result<(), IllegalMove> {
        self.check_owner_business(street, Business::RaisesCash)?;
        if self.forced_sale_proceeds(street.into()) == Money::ZERO {
            return Err(IllegalMove::HasOnly(0));
        }
        self.clear_groups_of(street.into(), report);
        Ok(())
    }

    /// Sells every building in the groups that these deeds belong to.
    pub(super) fn clear_groups_of(&mut self, deeds: Squares, report: Report) {
        for group in groups_of(deeds) {
            // A group with buildings has one owner.
            let Some(owner) = group.squares().first().and_then(|street| self.owner(street)) else { continue };
            let proceeds = self.cost_of_buildings(group.squares()).half();
            for street in group.squares().iter() {
                self.buildings[street] = 0;
            }
            self.transfer(Party::Bank, owner.into(), proceeds, Reason::SoldGroup(group), report);
        }
    }
}

fn groups_of(deeds: Squares) -> impl Iterator<Item = Group> {
    Group::ALL.into_iter().filter(move |group| group.squares().intersects(deeds))
}
