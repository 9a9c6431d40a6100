//! Bidding in turn, and the shortage that puts a house up for auction.

use serde::{Deserialize, Serialize};

use super::{Group, HOTEL, HouseRule, IllegalMove, Money, Move, PlayerId, Position, Rules, Seats, Square, Squares};

/// Bids go round the table, and whoever passes is out. Only its result enters the game, as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Auction {
    bidders: Seats,
    /// The bidding goes on from the seat after this.
    last: PlayerId,
    highest: Option<(PlayerId, Money)>,
}

impl Auction {
    pub fn new(bidders: Seats, after: PlayerId) -> Self {
        Self { bidders, last: after, highest: None }
    }

    /// `None` when it is over.
    pub fn bidder(&self) -> Option<PlayerId> {
        let others = self.highest.map_or(self.bidders, |(leader, _)| self.bidders.without(leader));
        others.iter().find(|player| player.index() > self.last.index()).or(others.iter().next())
    }

    pub fn highest(&self) -> Option<(PlayerId, Money)> {
        self.highest
    }

    pub fn is_bidding(&self, player: PlayerId) -> bool {
        self.bidders.contains(player)
    }

    pub fn min_bid(&self, reserve: Money) -> Money {
        self.highest.map_or(reserve, |(_, bid)| reserve.max(bid + Money(1)))
    }

    pub fn bid(&mut self, position: &Position, price: Money, reserve: Money) -> Result<(), IllegalMove> {
        let bidder = self.bidder().ok_or(IllegalMove::NotNow)?;
        if price < self.min_bid(reserve) {
            return Err(IllegalMove::BidTooLow(self.min_bid(reserve)));
        }
        position.check_bid(bidder, price)?;
        (self.last, self.highest) = (bidder, Some((bidder, price)));
        Ok(())
    }

    pub fn pass(&mut self) {
        if let Some(bidder) = self.bidder() {
            (self.last, self.bidders) = (bidder, self.bidders.without(bidder));
        }
    }
}

/// The two kinds of piece that the bank can run out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Building {
    House,
    Hotel,
}

impl Building {
    /// What a street with this many buildings takes next.
    pub fn after(buildings: u8) -> Self {
        if buildings + 1 < HOTEL { Self::House } else { Self::Hotel }
    }
}

impl Position {
    /// How many the bank has left, if it has a limit.
    pub fn bank_stock(&self, building: Building) -> Option<u8> {
        let built = self.buildings.as_flattened().iter();
        self.rules.has(HouseRule::BuildingLimit).then(|| match building {
            Building::House => Rules::HOUSES.saturating_sub(built.filter(|&&count| count < HOTEL).sum()),
            Building::Hotel => Rules::HOTELS.saturating_sub(built.filter(|&&count| count == HOTEL).count() as u8),
        })
    }

    /// The groups that a player owns whole, with no mortgage.
    pub fn buildable_groups(&self, player: PlayerId) -> impl Iterator<Item = Group> + Clone + use<> {
        let free = self.player(player).deeds - self.mortgaged;
        Group::STREETS.into_iter().filter(move |group| free.contains_all(group.squares()))
    }

    /// The streets where a player could put such a piece now.
    pub fn building_sites(&self, player: PlayerId, building: Building) -> Squares {
        let streets = self.buildable_groups(player).flat_map(|group| group.squares().iter());
        let takes_it = |&street: &Square| Building::after(self.buildings(street)) == building;
        streets.filter(takes_it).filter(|&street| self.check_move(&Move::Build { street, count: 1 }).is_ok()).collect()
    }

    /// The most of a piece that a player has the room and the cash for.
    pub fn max_affordable(&self, player: PlayerId, building: Building) -> u8 {
        let (mut cash, mut count) = (self.player(player).cash, 0);
        for group in self.buildable_groups(player) {
            let built = group.squares().iter().map(|street| self.buildings(street));
            let room = match building {
                Building::House => built.map(|count| (HOTEL - 1).saturating_sub(count)).sum(),
                Building::Hotel if built.clone().any(|count| count < HOTEL - 1) => 0,
                Building::Hotel => built.filter(|&count| count < HOTEL).count() as u8,
            };
            let bought = (cash.0 / group.house_cost().0).min(room.into()) as u8;
            cash -= group.house_cost() * bought;
            count += bought;
        }
        count
    }

    /// Who could bid for a piece, if two or more could, and together they could take more than there are.
    pub fn shortage_bidders(&self, building: Building) -> Option<Seats> {
        let stock = self.bank_stock(building).filter(|&stock| stock > 0 && !self.rules.has(HouseRule::NoAuctions))?;
        let (mut shortage_bidders, mut wanted) = (Seats::NONE, 0);
        for player in self.solvent_players() {
            if let max_affordable @ 1.. = self.max_affordable(player, building) {
                (shortage_bidders, wanted) = (shortage_bidders.with(player), wanted + max_affordable);
            }
        }
        (shortage_bidders.iter().count() > 1 && wanted > stock).then_some(shortage_bidders)
    }
}
