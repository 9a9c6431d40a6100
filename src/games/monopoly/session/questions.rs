//! What a session asks, and what it can be told. These are plain values that reveal nothing hidden.

use serde::{Deserialize, Serialize};

use super::auction::{Auction, Bid};
use crate::games::monopoly::rules::{Building, Deal, Debt, Money, Plan, PlayerId, Square, Squares, TaxChoice};

/// The game waits until `seat` answers this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub seat: PlayerId,
    pub kind: QuestionKind,
}

impl Question {
    /// Returns an answer from the seat that is asked.
    pub fn answer(&self, action: Action) -> Answer {
        Answer { seat: self.seat, action }
    }
}

/// What a question is about. Each variant lists the [`Action`]s that answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QuestionKind {
    /// `Roll`, to see who starts.
    OpeningRoll,
    /// `Roll`. A player in jail may `PayFine` or `UseJailCard` first.
    Roll,
    /// `Roll`, for the rent of a utility that a card led to.
    UtilityRoll,
    /// `DrawCard`.
    DrawCard,
    /// `Buy` or `Decline`.
    Purchase(Square),
    /// `PayTax`.
    Tax,
    /// `PayDebt`, after raising the cash, or `GoBankrupt`.
    Debt(Debt),
    /// `EndTurn` or `RearrangeAndEndTurn`.
    EndTurn,
    /// `StartAuction`, for a deed that the bank must sell before play goes on.
    StartAuction(Square),

    /// `Bid` or `Pass`. A player who cannot afford `min_bid` passes without being asked.
    Bid {
        auction: Auction,
        min_bid: Money,
        /// The seat that may still answer `CallOffAuction`.
        may_call_off: Option<PlayerId>,
    },
    /// The bidding is aloud. `NameWinner`, `Pass` if nobody bid, `BidInTurn` or `CallOffAuction`.
    AuctionResult(Square),
    /// `Accept` or `Refuse`: this seat was named as the winner of the bidding aloud.
    ConfirmBid { square: Square, price: Money },
    /// `WantBuildings`: another player is building, and there may not be enough for everyone.
    Shortage(Building),
    /// `PlaceBuilding`, on one of `sites`: this seat won the building at auction.
    PlaceBuilding { building: Building, sites: Squares },
    /// `Accept` or `Refuse`, and `Counter` or `RefuseAndAskForQuiet` where they are allowed.
    Offer {
        deal: Deal,
        is_counter: bool,
        /// This seat opened the negotiation, and the deal differs from that opening only in its price.
        is_own_idea: bool,
        may_counter: bool,
        may_ask_for_quiet: bool,
    },
    /// `Rearrange` or `Pass`: this computer received deeds or rent on another player's turn.
    BuildOutOfTurn,
    /// `Accept` or `Refuse`: someone wants to end the game now, with the richest player as the winner.
    AgreeToEnd,
}

impl QuestionKind {
    /// Returns whether this interrupts the turn. Until it is answered, nobody can do business or undo.
    pub fn is_interruption(&self) -> bool {
        match self {
            Self::OpeningRoll
            | Self::Roll
            | Self::UtilityRoll
            | Self::DrawCard
            | Self::Purchase(_)
            | Self::Tax
            | Self::Debt(_)
            | Self::EndTurn
            | Self::StartAuction(_) => false,
            Self::Bid { .. }
            | Self::AuctionResult(_)
            | Self::ConfirmBid { .. }
            | Self::Shortage(_)
            | Self::PlaceBuilding { .. }
            | Self::Offer { .. }
            | Self::BuildOutOfTurn
            | Self::AgreeToEnd => true,
        }
    }
}

/// Something that one seat does, in its own name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub seat: PlayerId,
    pub action: Action,
}

/// No action names dice or a card, and none makes a deal or wins an auction by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    // The steps of a turn, for the seat that is asked.
    Roll,
    PayFine,
    UseJailCard,
    DrawCard,
    Buy,
    Decline,
    PayTax(TaxChoice),
    PayDebt,
    GoBankrupt,
    EndTurn,
    RearrangeAndEndTurn(Plan),
    StartAuction,

    // Business. Any seat may do it without being asked, when the rules allow it and the turn is not interrupted.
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
    /// Builds, sells, mortgages and unmortgages in one step.
    Rearrange(Plan),
    /// Proposes a deal, whose responder is then asked.
    Offer(Deal),
    /// Asks the responder to name a price for a deal, whose own cash is ignored. It binds this seat to nothing.
    AskPrice(Deal),
    /// Cancels the open debt. Only its creditor can.
    ForgiveDebt,
    Resign,
    /// Proposes to end the game now. Every other player is then asked.
    ProposeEnding,
    /// Resumes a game that everyone agreed to end.
    PlayOn,

    // What a seat wants from the computers. It may say so at any time, and that ends an offer that it rules out.
    SetForSale {
        deeds: Squares,
        is_for_sale: bool,
    },
    WantOffers(bool),

    // Answers to interruptions, for the seat that is asked.
    Accept,
    Refuse,
    /// Refuses a computer's offer, and its next ones for a few rounds.
    RefuseAndAskForQuiet,
    /// Answers an offer with another, in which this seat is the proposer.
    Counter(Deal),
    Bid(Money),
    Pass,
    NameWinner(Bid),
    /// Switches from bidding aloud to bidding in turn.
    BidInTurn,
    /// Stops an auction that has no bid yet. Only the person who started it can, whoever is asked.
    CallOffAuction,
    /// How many of the scarce building this seat would buy now, which may be none.
    WantBuildings(u8),
    PlaceBuilding(Square),
}

impl Action {
    /// Returns whether it is about a seat's own deeds and deals, and so means the same whatever the question is.
    pub fn is_business(&self) -> bool {
        matches!(
            self,
            Self::Build { .. }
                | Self::Sell { .. }
                | Self::SellGroup(_)
                | Self::Mortgage(_)
                | Self::Unmortgage(_)
                | Self::Rearrange(_)
                | Self::Offer(_)
                | Self::AskPrice(_)
                | Self::SetForSale { .. }
                | Self::WantOffers(_)
        )
    }
}
