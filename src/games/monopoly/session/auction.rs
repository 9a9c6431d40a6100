//! The state of an auction with bids in turn. Everyone can see it, and a save holds it.

use core::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use crate::games::monopoly::rules::{
    Building, Decision, IllegalMove, Money, PlayerId, Position, Seats, Square, Squares,
};

/// The opening bid for a deed, and the smallest raise.
const MIN_RAISE: Money = Money(1);

/// What is for sale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lot {
    Deed(Square),
    /// One house or hotel, when the bank has too few.
    Building(Building),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bid {
    pub bidder: PlayerId,
    pub price: Money,
}

/// The players bid in turn order, and whoever passes is out. Saves store these fields in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Auction {
    pub lot: Lot,
    /// Everyone who took part, including those who have passed.
    pub entrants: Seats,
    /// Those who have not passed.
    pub bidders: Seats,
    /// The next bidder is the first after this seat.
    last_to_act: PlayerId,
    pub highest: Option<Bid>,
}

impl Auction {
    /// The bidding starts after the player whose turn it is.
    pub(super) fn new(position: &Position, lot: Lot, entrants: Seats) -> Self {
        Self { lot, entrants, bidders: entrants, last_to_act: position.turn(), highest: None }
    }

    /// Returns who must bid or pass, or `None` when the bidding is over.
    pub(super) fn next_bidder(&self) -> Option<PlayerId> {
        let challengers = self.highest.map_or(self.bidders, |bid| self.bidders.without(bid.bidder));
        // Rotating the set puts the seat after the last to act in its lowest bit.
        let start = self.last_to_act.index() as u32 + 1;
        let distance = NonZeroU8::new(challengers.bits().rotate_right(start))?.trailing_zeros();
        PlayerId::try_from(((start + distance) % u8::BITS) as u8).ok()
    }

    /// A building never sells for less than it would cost on the bidder's cheapest site.
    pub(super) fn min_bid(&self, position: &Position, bidder: PlayerId) -> Money {
        let reserve = match self.lot {
            Lot::Deed(_) => MIN_RAISE,
            Lot::Building(building) => {
                position.building_sites(bidder, building).first().map_or(Money::MAX, Square::house_cost)
            }
        };
        self.highest.map_or(reserve, |bid| reserve.max(bid.price + MIN_RAISE))
    }

    pub(super) fn bid(&mut self, position: &Position, bid: Bid) -> Result<(), IllegalMove> {
        let min_bid = self.min_bid(position, bid.bidder);
        if bid.price < min_bid {
            return Err(IllegalMove::BidTooLow(min_bid));
        }
        position.check_bid(bid.bidder, bid.price)?;
        self.last_to_act = bid.bidder;
        self.highest = Some(bid);
        Ok(())
    }

    pub(super) fn pass(&mut self, bidder: PlayerId) {
        self.last_to_act = bidder;
        self.bidders = self.bidders.without(bidder);
    }

    /// Returns whether an auction from a saved game has a bid, and can go on in this position.
    pub(super) fn can_resume(&self, position: &Position) -> bool {
        let Some(bid) = self.highest else { return false };
        let are_playing = |seats: Seats| seats.iter().all(|seat| position.is_playing(seat));
        are_playing(self.entrants)
            && are_playing(self.bidders)
            && position.check_bid(bid.bidder, bid.price).is_ok()
            && match self.lot {
                Lot::Deed(square) => position.decision() == Decision::Auction { square },
                Lot::Building(building) => {
                    position.shortage_bidders(building).is_some() && !sites_for(position, building, bid).is_empty()
                }
            }
    }
}

/// Returns the streets where the winner of a building may put it: those whose usual cost the bid covers.
pub(super) fn sites_for(position: &Position, building: Building, bid: Bid) -> Squares {
    position.building_sites(bid.bidder, building).filter(|street| street.house_cost() <= bid.price)
}
