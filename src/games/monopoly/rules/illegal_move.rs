//! Why a move cannot be made.

use core::fmt;

use super::{Money, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    NotNow,
    GameOver,
    /// Only raising cash is allowed while a purchase or a debt is open.
    MustSettleFirst,
    NotPlaying,
    CannotAfford {
        cost: Money,
        cash: Money,
    },
    NotInJail,
    NoJailCard,
    CardIsHeld,
    /// This is the least that may be bid.
    BidTooLow(Money),
    NotScarce,
    OwedToBank,
    NotOwned(Square),
    NotAStreet(Square),
    GroupIncomplete(Square),
    GroupMortgaged(Square),
    NoneAskedFor,
    HasHotel(Square),
    RoomForOnly(u8),
    /// This street has fewer, and comes first.
    BuildHereFirst(Square),
    Uneven,
    BankIsOutOfHouses,
    BankIsOutOfHotels,
    HasOnly(u8),
    AlreadyMortgaged(Square),
    NotMortgaged(Square),
    TradeWithSelf,
    EmptyDeal,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NotNow => f.write_str("That cannot be done just now."),
            Self::GameOver => f.write_str("The game is over."),
            Self::MustSettleFirst => f.write_str("Until this is settled, you may only raise cash."),
            Self::NotPlaying => f.write_str("That player is not in the game."),
            Self::CannotAfford { cost, cash } => {
                write!(f, "Not enough cash: that takes {cost}, and there is only {cash}.")
            }
            Self::NotInJail => f.write_str("You are not in jail."),
            Self::NoJailCard => f.write_str("There is no jail card to use."),
            Self::CardIsHeld => f.write_str("A player is holding that card."),
            Self::BidTooLow(least) => write!(f, "A bid is at least {least}."),
            Self::NotScarce => f.write_str("There is no shortage, so no auction."),
            Self::OwedToBank => f.write_str("The bank never forgives a debt."),
            Self::NotOwned(square) => write!(f, "{square} is not yours."),
            Self::NotAStreet(square) => write!(f, "{square} takes no buildings."),
            Self::GroupIncomplete(square) => write!(f, "You need the whole color group, and {square} is not yours."),
            Self::GroupMortgaged(square) => write!(f, "Lift the mortgage on {square} before you build in its group."),
            Self::NoneAskedFor => f.write_str("It takes at least one."),
            Self::HasHotel(square) => write!(f, "{square} has its hotel already."),
            Self::RoomForOnly(room) => write!(f, "There is room for only {room} more."),
            Self::BuildHereFirst(square) => write!(f, "Build on {square} first: it has fewer houses."),
            Self::Uneven => f.write_str("That would leave the group uneven."),
            Self::BankIsOutOfHouses => f.write_str("The bank has too few houses for that."),
            Self::BankIsOutOfHotels => f.write_str("The bank has no hotels left."),
            Self::HasOnly(0) => f.write_str("There are no buildings to sell."),
            Self::HasOnly(count) => write!(f, "You can sell {count} at most."),
            Self::AlreadyMortgaged(square) => write!(f, "{square} is mortgaged already."),
            Self::NotMortgaged(square) => write!(f, "{square} is not mortgaged."),
            Self::TradeWithSelf => f.write_str("A deal takes two players."),
            Self::EmptyDeal => f.write_str("There is nothing in that deal."),
        }
    }
}
