//! Why a move cannot be made.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::{Money, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Holds the lowest bid that is allowed.
    BidTooLow(Money),
    /// A building was auctioned, but there is no shortage.
    NotScarce,
    OwedToBank,
    NotOwned(Square),
    NotAStreet(Square),
    GroupIncomplete(Square),
    GroupMortgaged(Square),
    /// A move builds or sells zero buildings.
    NoneAskedFor,
    HasHotel(Square),
    RoomForOnly(u8),
    /// Holds a street of the group that has fewer buildings.
    BuildHereFirst(Square),
    Uneven,
    BankIsOutOfHouses,
    BankIsOutOfHotels,
    /// Holds how many buildings there are to sell.
    HasOnly(u8),
    AlreadyMortgaged(Square),
    NotMortgaged(Square),
    TradeWithSelf,
    EmptyDeal,
    /// A debtor's deal with a third player would leave too little to pay the debt, and less than before.
    ShortchangesCreditor,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::NotNow => write_text!(f, "That cannot be done just now."),
            Self::GameOver => write_text!(f, "The game is over."),
            Self::MustSettleFirst => {
                write_text!(f, "Until this payment is decided, you may only sell, mortgage or trade.")
            }
            Self::NotPlaying => write_text!(f, "That player is not in the game."),
            Self::CannotAfford { cost, cash } => {
                write_text!(f, "Not enough cash: that takes {cost}, and there is only {cash}.")
            }
            Self::NotInJail => write_text!(f, "You are not in jail."),
            Self::NoJailCard => write_text!(f, "There is no jail card to use."),
            Self::CardIsHeld => write_text!(f, "A player is holding that card."),
            Self::BidTooLow(least) => write_text!(f, "A bid must be at least {least}."),
            Self::NotScarce => write_text!(f, "There is no shortage, so no auction."),
            Self::OwedToBank => write_text!(f, "The bank never forgives a debt."),
            Self::NotOwned(square) => write_text!(f, "{square} is not yours."),
            Self::NotAStreet(square) => write_text!(f, "You cannot build on {square}."),
            Self::GroupIncomplete(square) => {
                write_text!(f, "You need the whole color group, and {square} is not yours.")
            }
            Self::GroupMortgaged(square) => {
                write_text!(f, "Pay off the mortgage on {square} before you build in its group.")
            }
            Self::NoneAskedFor => write_text!(f, "The number must be 1 or more."),
            Self::HasHotel(square) => write_text!(f, "{square} has its hotel already."),
            // Translators: {room} is a number of houses.
            Self::RoomForOnly(room) => write_text!(f, "There is room for only {room} more."),
            Self::BuildHereFirst(square) => write_text!(f, "Build on {square} first: it has fewer houses."),
            Self::Uneven => write_text!(f, "Houses must be spread evenly over a color group."),
            Self::BankIsOutOfHouses => write_text!(f, "The bank has too few houses for that."),
            Self::BankIsOutOfHotels => write_text!(f, "The bank has no hotels left."),
            Self::HasOnly(0) => write_text!(f, "There are no buildings to sell."),
            Self::HasOnly(count) => write_text!(f, "You can sell {count} at most."),
            Self::AlreadyMortgaged(square) => write_text!(f, "{square} is mortgaged already."),
            Self::NotMortgaged(square) => write_text!(f, "{square} is not mortgaged."),
            Self::TradeWithSelf => write_text!(f, "A deal takes two players."),
            Self::EmptyDeal => write_text!(f, "There is nothing in that deal."),
            Self::ShortchangesCreditor => {
                write_text!(f, "The debt comes first. That deal would leave less to pay it with.")
            }
        }
    }
}

impl core::error::Error for IllegalMove {}
