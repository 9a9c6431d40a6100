//! Bidding in turn.

use serde::{Deserialize, Serialize};

use super::{IllegalMove, Money, PlayerId, Position, Seats};

/// An auction in which players bid in turn order, and whoever passes is out.
///
/// It is not part of the position. Only its result enters the game, as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Auction {
    bidders: Seats,
    /// The seat that bid or passed last.
    last: PlayerId,
    highest: Option<(PlayerId, Money)>,
}

impl Auction {
    /// Starts an auction with the first bidder who sits after the seat `after`.
    pub fn new(bidders: Seats, after: PlayerId) -> Self {
        Self { bidders, last: after, highest: None }
    }

    /// Returns who must bid or pass next, or `None` once the auction is over.
    pub fn bidder(&self) -> Option<PlayerId> {
        let waiting = match self.highest {
            Some((leader, _)) => self.bidders.without(leader),
            None => self.bidders,
        };
        waiting.iter().find(|player| player.index() > self.last.index()).or(waiting.first())
    }

    /// Returns the leading bidder and their bid.
    pub fn highest(&self) -> Option<(PlayerId, Money)> {
        self.highest
    }

    /// Returns whether a player is still in the auction.
    pub fn is_bidding(&self, player: PlayerId) -> bool {
        self.bidders.contains(player)
    }

    /// Returns the lowest bid that is allowed, given the lowest price that the bank accepts.
    pub fn min_bid(&self, reserve: Money) -> Money {
        self.highest.map_or(reserve, |(_, bid)| reserve.max(bid + Money(1)))
    }

    /// Makes a bid for the current [`bidder`](Self::bidder).
    pub fn bid(&mut self, position: &Position, price: Money, reserve: Money) -> Result<(), IllegalMove> {
        let bidder = self.bidder().ok_or(IllegalMove::NotNow)?;
        let min_bid = self.min_bid(reserve);
        if price < min_bid {
            return Err(IllegalMove::BidTooLow(min_bid));
        }
        position.check_bid(bidder, price)?;
        self.last = bidder;
        self.highest = Some((bidder, price));
        Ok(())
    }

    /// Takes the current [`bidder`](Self::bidder) out of the auction.
    pub fn pass(&mut self) {
        if let Some(bidder) = self.bidder() {
            self.last = bidder;
            self.bidders = self.bidders.without(bidder);
        }
    }
}
