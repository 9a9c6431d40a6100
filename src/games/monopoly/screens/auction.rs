//! Auctioning a deed, and the original's way to do it: the bidding is aloud, and only its result is typed.

pub(crate) mod bidding;
use heapless::Vec;

use super::game_screen::{Flow, GameScreen, STAY, page};
use super::input::{money_field, parse_money};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Decision, MAX_PLAYERS, Money, Move, PlayerId, Square};
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Field, Ink, prompt};
use bidding::Lot;

#[derive(Clone, Copy)]
enum AtBid {
    Typed,
    NoBid,
    InTurn,
    Back,
}

impl GameScreen<'_, '_> {
    /// A deed that must be auctioned before play goes on.
    pub(crate) fn auction_for_bank(&mut self, square: Square) -> Flow {
        self.ui.set_help(Topic::BuyingAndAuctions);
        let choices = [(Button::new(text!("(A)uction it")).preselected(), ())];
        if !self.auction(square) {
            while self.game.position().decision() == (Decision::Auction { square })
                && self.ask_in_turn(&text!("{square} must be auctioned."), &choices)?.is_none()
            {}
        }
        STAY
    }

    fn is_bid_in_turn(&self) -> bool {
        self.preferences.bids_in_turn
            || self.game.position().solvent_players().any(|player| self.game.computer(player).is_some())
    }

    /// Says whether the auction was held. Until then a player who declined may still think again.
    pub(crate) fn auction(&mut self, square: Square) -> bool {
        let Some(result) =
            (if self.is_bid_in_turn() { self.auction_in_turn(square) } else { self.auction_aloud(square) })
        else {
            return false;
        };
        if matches!(self.game.position().decision(), Decision::Purchase { .. }) {
            self.make(Move::Decline);
        }
        self.make(result)
    }

    fn auction_in_turn(&mut self, square: Square) -> Option<Move> {
        let sale = self.bid_in_turn(Lot::Deed(square), self.game.position().solvent_players().collect(), true).ok()?;
        Some(sale.map_or(Move::Unsold, |(buyer, price)| Move::Sold { buyer, price }))
    }

    fn auction_aloud(&mut self, square: Square) -> Option<Move> {
        let mut field = money_field();
        loop {
            let question = text::format::<100>(text!("Bid aloud for {square}, then type the winning bid."));
            self.draw_turn(&question, 1);
            let no_bid = (Button::legend(Key::Char('N'), text!("No bid")), AtBid::NoBid);
            match field.edit(
                self.ui,
                question,
                &[
                    (Field::ACCEPT, AtBid::Typed),
                    no_bid,
                    (Button::shortcut(Key::Char('T'), text!("Bid in turn on the screen")), AtBid::InTurn),
                    (Button::BACK, AtBid::Back),
                ],
            ) {
                AtBid::Typed => match parse_money(field.text().trim()) {
                    Ok(price) => {
                        if let Some(buyer) = self.find_buyer(square, price) {
                            return Some(Move::Sold { buyer, price });
                        }
                    }
                    Err(reason) => self.ui.warn(text!("{reason} If nobody bids, press N.")),
                },
                AtBid::NoBid if prompt::confirm(self.ui, text!("Nobody bids, and the bank keeps {square} (Y/N)?")) => {
                    return Some(Move::Unsold);
                }
                AtBid::NoBid => {}
                AtBid::InTurn => return self.auction_in_turn(square),
                AtBid::Back => return None,
            }
            field.select_all();
        }
    }

    fn find_buyer(&mut self, square: Square, price: Money) -> Option<PlayerId> {
        let bidders: Vec<PlayerId, MAX_PLAYERS> = self.game.position().solvent_players().collect();
        if bidders.iter().all(|&bidder| self.game.position().check_bid(bidder, price).is_err()) {
            self.ui.warn(text!("Nobody has {price} in cash."));
            return None;
        }
        loop {
            page(self.ui, self.board_cache, self.game, text!("Auction")).put(
                0,
                1,
                Ink::Plain,
                text!("{square}, going for {price}."),
            );
            let buyer = self.pick_player(3, text!("Who won? Press the player's number."), &bidders)?;
            let name = self.game.name(buyer);
            if self.game.position().check_bid(buyer, price).is_err() {
                self.ui.warn(text!(
                    "{name} has only {}, and cannot bid {price}.",
                    self.game.position().player(buyer).cash
                ));
            } else if prompt::confirm(self.ui, text!("Sell {square} to {name} for {price} (Y/N)?")) {
                return Some(buyer);
            }
        }
    }
}
