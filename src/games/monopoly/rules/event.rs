//! What a move reports. Saves hold these, so a new variant goes at the end.

use serde::{Deserialize, Serialize};

use super::{Card, Debt, Dice, Group, Money, PlayerId, Square, Squares};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Rolled {
        player: PlayerId,
        dice: Dice,
    },
    Moved {
        player: PlayerId,
        to: Square,
        backward: bool,
    },
    Drew {
        player: PlayerId,
        card: Card,
    },
    /// Reported for every payment.
    Paid {
        from: Party,
        to: Party,
        amount: Money,
        reason: Reason,
    },
    Jailed {
        player: PlayerId,
        cause: JailCause,
    },
    StayedInJail {
        player: PlayerId,
    },
    LeftJailOnDoubles {
        player: PlayerId,
    },
    UsedJailCard {
        player: PlayerId,
    },
    NoRentOnMortgage {
        square: Square,
    },
    Declined {
        player: PlayerId,
        square: Square,
    },
    Unsold {
        square: Square,
    },
    DeedsPassed {
        to: Party,
        deeds: Squares,
    },
    JailCardPassed {
        to: PlayerId,
    },
    FellIntoDebt(Debt),
    Forgave(Debt),
    WentBankrupt {
        player: PlayerId,
    },
    /// The highest opening rolls were equal, so those players roll again.
    TiedToStart,
    GoesFirst {
        player: PlayerId,
    },
    NoRentInJail {
        owner: PlayerId,
    },
    Resigned {
        player: PlayerId,
    },
    TimeUp,
    RoundBegan(u32),
    /// The events that follow say what changed hands.
    Traded {
        proposer: PlayerId,
        responder: PlayerId,
    },
    CompletedGroup {
        player: PlayerId,
        group: Group,
    },
}

impl Event {
    /// Returns whether it only marks a place among the other events. Saves leave these out.
    pub fn is_marker(&self) -> bool {
        matches!(self, Self::RoundBegan(_) | Self::Traded { .. } | Self::CompletedGroup { .. })
    }
}

/// Who pays or is paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Party {
    Bank,
    /// The Free Parking pot.
    Pot,
    Player(PlayerId),
}

impl Party {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(player) => Some(player),
            Self::Bank | Self::Pot => None,
        }
    }
}

impl From<PlayerId> for Party {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

/// What a payment is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Salary,
    Purchase(Square),
    Auction(Square),
    Rent(Square),
    IncomeTax,
    LuxuryTax,
    JailFine,
    /// The fine after the last failed try for doubles.
    ForcedJailFine,
    Card,
    Repairs,
    JailCard,
    FreeParking,
    /// `now` is how many buildings the street is left with.
    Built {
        street: Square,
        now: u8,
    },
    Sold {
        street: Square,
        now: u8,
    },
    SoldGroup(Group),
    Mortgage(Square),
    Unmortgage(Square),
    Interest,
    Trade,
    Bankruptcy,
    DoubleSalary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JailCause {
    /// By a card, or by the Go to Jail square.
    Sent,
    ThirdDouble,
}
