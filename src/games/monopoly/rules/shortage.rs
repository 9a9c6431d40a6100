//! The bank's stock of buildings, and the shortage that puts one up for auction.

use super::{Building, Group, HOTEL, HouseRule, Move, PlayerId, Position, Rules, Seats, Square, Squares};

const MAX_HOUSES_ON_STREET: u8 = HOTEL - 1;

impl Position {
    /// Returns how many houses or hotels the bank has left, or `None` if it has no limit.
    pub fn bank_stock(&self, building: Building) -> Option<u8> {
        if !self.rules.has(HouseRule::BuildingLimit) {
            return None;
        }
        let counts = self.buildings.values().iter();
        Some(match building {
            Building::House => Rules::HOUSES.saturating_sub(counts.filter(|&&count| count < HOTEL).sum()),
            Building::Hotel => Rules::HOTELS.saturating_sub(counts.filter(|&&count| count == HOTEL).count() as u8),
        })
    }

    /// Returns the color groups that a player owns whole, with no mortgage.
    pub fn buildable_groups(&self, player: PlayerId) -> impl Iterator<Item = Group> + Clone + use<> {
        let unmortgaged = self.player(player).deeds - self.mortgaged;
        Group::STREETS.into_iter().filter(move |group| unmortgaged.contains_all(group.squares()))
    }

    /// Returns the streets where a player could put this kind of building now.
    pub fn building_sites(&self, player: PlayerId, building: Building) -> Squares {
        let streets: Squares = self.buildable_groups(player).map(Group::squares).collect();
        streets.filter(|street: Square| {
            Building::after(self.buildings(street)) == building
                && self.check_move(&Move::Build { street, count: 1 }).is_ok()
        })
    }

    /// Returns how many houses or hotels a player has the room and the cash for.
    pub fn max_affordable(&self, player: PlayerId, building: Building) -> u8 {
        let mut cash = self.player(player).cash;
        let mut total = 0;
        for group in self.buildable_groups(player) {
            let counts = group.squares().iter().map(|street| self.buildings(street));
            let room = match building {
                Building::House => counts.map(|count| MAX_HOUSES_ON_STREET.saturating_sub(count)).sum(),
                Building::Hotel if counts.clone().any(|count| count < MAX_HOUSES_ON_STREET) => 0,
                Building::Hotel => counts.filter(|&count| count < HOTEL).count() as u8,
            };
            let bought = (cash.0 / group.house_cost().0).min(room.into()) as u8;
            cash -= group.house_cost() * bought;
            total += bought;
        }
        total
    }

    /// Returns who may bid for a building, if it must be auctioned.
    ///
    /// That is when two or more players could buy one, and together they could buy more than the bank has.
    pub fn shortage_bidders(&self, building: Building) -> Option<Seats> {
        let stock = self.bank_stock(building)?;
        if stock == 0 || self.rules.has(HouseRule::NoAuctions) {
            return None;
        }
        let mut bidders = Seats::NONE;
        let mut demand = 0;
        for player in self.solvent_players() {
            let affordable = self.max_affordable(player, building);
            if affordable > 0 {
                bidders = bidders.with(player);
                demand += affordable;
            }
        }
        (bidders.len() > 1 && demand > stock).then_some(bidders)
    }
}
