//! Buying a deed from the bank, at its printed price or at auction.

use super::position::Stage;
use super::{Event, HouseRule, IllegalMove, Money, Party, PlayerId, Position, Reason, Report, Square};

impl Position {
    pub(super) fn buy(&mut self, square: Square, report: Report) -> Result<(), IllegalMove> {
        self.require_cash(self.turn, square.price())?;
        self.transfer(self.turn.into(), Party::Bank, square.price(), Reason::Purchase(square), report);
        self.give_deed(square, self.turn);
        self.stage = Stage::Moved;
        Ok(())
    }

    pub(super) fn decline(&mut self, square: Square, report: Report) {
        report(Event::Declined { player: self.turn, square });
        if !self.rules.has(HouseRule::NoAuctions) {
            self.for_auction.insert(square);
        }
        self.stage = Stage::Moved;
    }

    /// Checks a bid. Anyone still in the game may bid, from $1 up to all their cash.
    pub fn check_bid(&self, bidder: PlayerId, price: Money) -> Result<(), IllegalMove> {
        if !self.is_playing(bidder) {
            return Err(IllegalMove::NotPlaying);
        }
        if price == Money::ZERO {
            return Err(IllegalMove::BidTooLow(Money(1)));
        }
        self.require_cash(bidder, price)
    }

    pub(super) fn sell_at_auction(
        &mut self,
        square: Square,
        buyer: PlayerId,
        price: Money,
        report: Report,
    ) -> Result<(), IllegalMove> {
        self.check_bid(buyer, price)?;
        self.transfer(buyer.into(), Party::Bank, price, Reason::Auction(square), report);
        self.give_deed(square, buyer);
        self.for_auction.remove(square);
        Ok(())
    }

    pub(super) fn leave_unsold(&mut self, square: Square, report: Report) {
        self.for_auction.remove(square);
        report(Event::Unsold { square });
    }

    fn give_deed(&mut self, square: Square, buyer: PlayerId) {
        self.player_mut(buyer).deeds.insert(square);
        self.forget_stale_offers(square.into());
    }
}
