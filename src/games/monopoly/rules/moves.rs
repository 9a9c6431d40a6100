//! What can be done, and what the game is waiting for.

use serde::{Deserialize, Serialize};

use super::{Card, Debt, Deck, Money, Plan, PlayerId, Square, Squares};

/// A move that names a deed is made by its owner, and any other by whoever the
/// [`Decision`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll(Dice),
    Draw(Card),
    PayFine,
    UseJailCard,
    Tax(TaxChoice),
    EndTurn,

    Buy,
    Decline,
    Sold {
        buyer: PlayerId,
        price: Money,
    },
    Unsold,

    Pay,
    /// The creditor lets the debt go.
    Forgive,
    GoBankrupt,
    /// Leaves the game between rolls. All goes back to the bank.
    Resign(PlayerId),
    /// The round is finished, and then the richest wins.
    TimeUp,

    Build {
        street: Square,
        count: u8,
    },
    Sell {
        street: Square,
        count: u8,
    },
    /// Sells every building in this street's group.
    SellGroup(Square),
    Mortgage(Square),
    Unmortgage(Square),
    /// Builds a scarce house or hotel, at the price that it fetched at auction.
    WinBuilding {
        street: Square,
        price: Money,
    },
    Rearrange(Plan),
    Trade(Deal),
    /// The second of its players turns down the first's offer.
    Refuse(Deal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    OpeningRoll {
        player: PlayerId,
    },
    /// Someone in jail may pay or use a card first.
    Roll {
        player: PlayerId,
    },
    Draw {
        player: PlayerId,
        deck: Deck,
    },
    UtilityThrow {
        player: PlayerId,
    },
    Purchase {
        player: PlayerId,
        square: Square,
    },
    Auction {
        square: Square,
    },
    Tax {
        player: PlayerId,
    },
    Debt(Debt),
    EndTurn {
        player: PlayerId,
    },
    Over {
        winner: PlayerId,
    },
}

impl Decision {
    /// Who must decide, if it is one player.
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::OpeningRoll { player }
            | Self::Roll { player }
            | Self::Draw { player, .. }
            | Self::UtilityThrow { player }
            | Self::Purchase { player, .. }
            | Self::Tax { player }
            | Self::EndTurn { player } => Some(player),
            Self::Debt(debt) => Some(debt.debtor),
            Self::Auction { .. } | Self::Over { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaxChoice {
    Flat,
    TenPerCent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[u8; 2]")]
pub struct Dice([u8; 2]);

impl Dice {
    pub fn faces(self) -> [u8; 2] {
        self.0
    }

    pub fn total(self) -> u8 {
        self.0[0] + self.0[1]
    }

    pub fn is_double(self) -> bool {
        self.0[0] == self.0[1]
    }
}

impl TryFrom<[u8; 2]> for Dice {
    type Error = &'static str;

    fn try_from(faces: [u8; 2]) -> Result<Self, Self::Error> {
        if faces.iter().all(|face| (1..=6).contains(face)) { Ok(Self(faces)) } else { Err("a die shows 1 to 6") }
    }
}

/// What each of two players gives the other. It is applied whole or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal(pub [Offer; 2]);

impl Deal {
    /// A deal in which nothing is offered yet.
    pub fn between(one: PlayerId, other: PlayerId) -> Self {
        Self([one, other].map(|giver| Offer { giver, cash: Money::ZERO, deeds: Squares::NONE, jail_cards: 0 }))
    }

    /// The same deal, with the first player giving these deeds and getting those.
    pub fn swapping(mut self, gives: Squares, gets: Squares) -> Self {
        (self.0[0].deeds, self.0[1].deeds) = (gives, gets);
        self
    }

    /// The same deeds, with the first player paying a price, or being paid one that is below zero.
    pub fn priced(mut self, price: i32) -> Self {
        (self.0[0].cash, self.0[1].cash) = (Money(price.max(0).unsigned_abs()), Money(price.min(0).unsigned_abs()));
        self
    }

    /// The same deal, as the other player would offer it.
    pub fn reversed(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// Each offer, with the one that answers it.
    pub fn sides(&self) -> [(&Offer, &Offer); 2] {
        let [one, other] = &self.0;
        [(one, other), (other, one)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub giver: PlayerId,
    pub cash: Money,
    pub deeds: Squares,
    pub jail_cards: u8,
}

impl Offer {
    pub fn is_empty(&self) -> bool {
        self.cash == Money::ZERO && self.deeds.is_empty() && self.jail_cards == 0
    }
}
