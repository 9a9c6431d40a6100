//! An auction. The bidding is done aloud, and only its result is typed.

use heapless::Vec;

use super::input::{money_field, parse_money};
use super::table::{Flow, STAY, Table, page};
use crate::machine::Key;
use crate::monopoly::rules::{Decision, MOST_PLAYERS, Money, Move, PlayerId, Square};
use crate::text;
use crate::ui::{Button, Field, Ink};

#[derive(Clone, Copy)]
enum AtBid {
    Typed,
    NoBid,
    Back,
}

impl Table<'_, '_> {
    /// One of a bankrupt's deeds, which must be auctioned before play goes on.
    pub(super) fn auction_for_bank(&mut self, square: Square) -> Flow {
        self.ui.help_topic = "Buying and auctions";
        let choices = [(Button::new("(A)uction it").preselected(), ())];
        while !self.auction(square) {
            while self.ask_in_turn(format_args!("The bank must auction {square}."), &choices)?.is_none() {}
        }
        STAY
    }

    /// Says whether the auction was held. Until then a player who declined may still think again.
    pub(super) fn auction(&mut self, square: Square) -> bool {
        let mut field = money_field();
        let result = loop {
            let question = text::format::<100>(format_args!("Bid aloud for {square}, then type the winning bid."));
            self.draw_turn(&question);
            let no_bid = (Button::legend(Key::Char('N'), "No bid"), AtBid::NoBid);
            match self.ui.edit(
                question,
                &mut field,
                &[(Field::ACCEPT, AtBid::Typed), no_bid, (Button::BACK, AtBid::Back)],
            ) {
                AtBid::Typed => match parse_money(field.text().trim()) {
                    Ok(price) => {
                        if let Some(buyer) = self.find_buyer(square, price) {
                            break Move::Sold { buyer, price };
                        }
                    }
                    Err(reason) => self.ui.hint(format_args!("{reason} If nobody bids, press N.")),
                },
                AtBid::NoBid if self.ui.confirm(format_args!("Nobody bids, and the bank keeps {square} (Y/N)?")) => {
                    break Move::Unsold;
                }
                AtBid::NoBid => {}
                AtBid::Back => return false,
            }
            field.select_all();
        };
        if matches!(self.game.position().decision(), Decision::Purchase { .. }) {
            self.make(Move::Decline);
        }
        self.make(result)
    }

    fn find_buyer(&mut self, square: Square, price: Money) -> Option<PlayerId> {
        let bidders: Vec<PlayerId, MOST_PLAYERS> = self.game.position().solvent_players().collect();
        if bidders.iter().all(|&bidder| self.game.position().allows_bid(bidder, price).is_err()) {
            self.ui.hint(format_args!("Nobody has {price} in cash."));
            return None;
        }
        loop {
            page(self.ui, self.game, "Auction").put(0, 1, Ink::Plain, format_args!("{square}, going for {price}."));
            let buyer = self.pick_player(3, "Who won? Press the player's number.", &bidders)?;
            let name = self.game.name(buyer);
            if self.game.position().allows_bid(buyer, price).is_err() {
                self.ui.hint(format_args!(
                    "{name} has only {}, and cannot bid {price}.",
                    self.game.position().player(buyer).cash
                ));
            } else if self.ui.confirm(format_args!("Sell {square} to {name} for {price} (Y/N)?")) {
                return Some(buyer);
            }
        }
    }
}
