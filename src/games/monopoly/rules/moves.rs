//! Moves, and the decisions that they answer.

use serde::{Deserialize, Serialize};

use super::{Card, Deal, Debt, Deck, Money, OutOfRange, Plan, PlayerId, Square};

/// One change to a position.
///
/// A move that names a deed is made by its owner, and any other by whoever the [`Decision`] names.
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
    /// Ends the auction of a deed.
    Sold {
        buyer: PlayerId,
        price: Money,
    },
    /// Ends an auction in which nobody bid.
    Unsold,

    /// Pays the open debt.
    Pay,
    /// The creditor cancels the open debt.
    Forgive,
    GoBankrupt,
    /// Leaves the game between rolls. Everything goes back to the bank.
    Resign(PlayerId),
    /// The time limit has run out. The richest wins at the end of this round.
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
    /// Builds a scarce house or hotel, at the price that was bid for it.
    WinBuilding {
        street: Square,
        price: Money,
    },
    /// Builds, sells and mortgages in one step.
    Rearrange(Plan),
    Trade(Deal),
    /// Records that the responder turned down the deal.
    Refuse(Deal),
}

/// What the game is waiting for.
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
    /// A card sent the player to a utility, whose rent needs a new roll.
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
    /// Returns who must decide, if it is one player.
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
    pub const AVERAGE_TOTAL: u8 = 7;

    /// Returns how many of the 36 possible rolls have this total, which is from 2 to 12.
    pub fn ways_to_roll(total: u8) -> u8 {
        6 - total.abs_diff(Self::AVERAGE_TOTAL)
    }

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
        if faces.iter().all(|face| (1..=6).contains(face)) { Ok(Self(faces)) } else { Err(OutOfRange) }
    }
}
