//! What can be done, and what the game is waiting for.

use serde::{Deserialize, Serialize};

use super::{Card, Deal, Debt, Deck, Money, OutOfRange, Plan, PlayerId, Square};

/// A move that names a deed is made by its owner, and any other by whoever the
/// [`Decision`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    UtilityRoll {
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
            | Self::UtilityRoll { player }
            | Self::Purchase { player, .. }
            | Self::Tax { player }
            | Self::EndTurn { player } => Some(player),
            Self::Debt(debt) => Some(debt.debtor),
            Self::Auction { .. } | Self::Over { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TaxChoice {
    Flat,
    TenPercent,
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
    type Error = OutOfRange;

    fn try_from(faces: [u8; 2]) -> Result<Self, Self::Error> {
        if faces.iter().all(|face| (1..=6).contains(face)) { Ok(Self(faces)) } else { Err(OutOfRange::Die) }
    }
}
