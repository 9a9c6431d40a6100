//! A deal between two players.

use core::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Money, PlayerId, Squares};

/// What each of two players gives the other. It is applied whole or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// What the player who suggests the deal gives.
    pub proposer: Offer,
    /// What the player who must answer gives.
    pub responder: Offer,
}

/// What one player gives in a [`Deal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub player: PlayerId,
    pub cash: Money,
    pub deeds: Squares,
    pub jail_cards: u8,
}

/// One side of a [`Deal`], as in `deal[side]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Proposer,
    Responder,
}

impl Deal {
    /// Returns a deal in which nothing is offered yet.
    pub fn between(proposer: PlayerId, responder: PlayerId) -> Self {
        Self { proposer: Offer::nothing_from(proposer), responder: Offer::nothing_from(responder) }
    }

    /// Sets the deeds that the proposer gives and gets.
    pub fn with_deeds(mut self, gives: Squares, gets: Squares) -> Self {
        self.proposer.deeds = gives;
        self.responder.deeds = gets;
        self
    }

    /// Sets the dollars that the proposer pays. The responder pays a negative price.
    pub fn with_price(mut self, price: i32) -> Self {
        self.proposer.cash = Money(price.max(0).unsigned_abs());
        self.responder.cash = Money(price.min(0).unsigned_abs());
        self
    }

    /// Returns the dollars that the proposer pays, as in [`with_price`](Self::with_price).
    pub fn price(&self) -> i32 {
        self.proposer.cash.dollars() - self.responder.cash.dollars()
    }

    /// Returns the same deal, as the responder would propose it.
    pub fn reversed(self) -> Self {
        Self { proposer: self.responder, responder: self.proposer }
    }

    /// Returns the proposer and the responder.
    pub fn players(&self) -> [PlayerId; 2] {
        [self.proposer.player, self.responder.player]
    }

    /// Returns the proposer's offer and the responder's.
    pub fn offers(&self) -> [&Offer; 2] {
        [&self.proposer, &self.responder]
    }

    /// Returns `(gives, gets)` for the proposer, and then for the responder.
    pub fn sides(&self) -> [(&Offer, &Offer); 2] {
        [(&self.proposer, &self.responder), (&self.responder, &self.proposer)]
    }

    /// Returns the deeds that change hands, in either direction.
    pub fn deeds(&self) -> Squares {
        self.proposer.deeds | self.responder.deeds
    }
}

impl Index<Side> for Deal {
    type Output = Offer;

    fn index(&self, side: Side) -> &Offer {
        match side {
            Side::Proposer => &self.proposer,
            Side::Responder => &self.responder,
        }
    }
}

impl IndexMut<Side> for Deal {
    fn index_mut(&mut self, side: Side) -> &mut Offer {
        match side {
            Side::Proposer => &mut self.proposer,
            Side::Responder => &mut self.responder,
        }
    }
}

impl Offer {
    pub fn nothing_from(player: PlayerId) -> Self {
        Self { player, cash: Money::ZERO, deeds: Squares::NONE, jail_cards: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.cash == Money::ZERO && self.deeds.is_empty() && self.jail_cards == 0
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Proposer, Self::Responder];

    pub fn other(self) -> Self {
        match self {
            Self::Proposer => Self::Responder,
            Self::Responder => Self::Proposer,
        }
    }
}
