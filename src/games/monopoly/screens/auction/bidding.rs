//! Auctions on screen, with bids in turn: for a deed, or for a house that is scarce.

use core::fmt::{self, Display};

use heapless::Vec;

use crate::games::monopoly::computer::Level;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{
    Auction, Building, MAX_PLAYERS, Money, Move, Plan, PlayerId, Position, Seats, Square,
};
use crate::games::monopoly::screens::board::deeds::RENT;
use crate::games::monopoly::screens::board::scene::{Exhibit, Scene};
use crate::games::monopoly::screens::game_screen::{GameScreen, page};
use crate::games::monopoly::screens::input::{money_field, parse_money};
use crate::games::monopoly::session::shortage::{self, Host};
use crate::machine::Key;
use crate::ui::{Button, Ink, prompt};

#[derive(Clone, Copy)]
pub(crate) enum Lot {
    Deed(Square),
    Building(Building),
}

impl Display for Lot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Deed(square) => square.fmt(f),
            Self::Building(building) => {
                write_text!(f, "{}", if *building == Building::House { text!("a house") } else { text!("a hotel") })
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Bid {
    Raise(Money),
    Type,
    Pass,
    Hint,
    Back,
}

/// Someone backed out before it was over.
pub(crate) struct Abandoned;

impl GameScreen<'_, '_> {
    /// Any scarce building in the plan that others want too is auctioned.
    pub(crate) fn carry_out(&mut self, plan: &Plan) {
        self.bystanders = Seats::NONE;
        shortage::carry_out(self, plan);
    }

    /// The least that a player may open with. For a piece, that is what it costs them.
    fn reserve(&self, lot: Lot, player: PlayerId) -> Money {
        let Lot::Building(building) = lot else { return Money(1) };
        let own_choice = self
            .game
            .computer(player)
            .and_then(|level| self.computer_player(level, player).building_bid(building))
            .map(|(street, _)| street);
        own_choice
            .or(self.game.position().building_sites(player, building).first())
            .map_or(Money::MAX, Square::house_cost)
    }

    fn limit(&self, level: Level, lot: Lot, player: PlayerId) -> Money {
        match lot {
            Lot::Deed(square) => self.computer_player(level, player).bid_limit(square),
            Lot::Building(building) => {
                self.computer_player(level, player).building_bid(building).map_or(Money::ZERO, |(_, limit)| limit)
            }
        }
    }

    /// Gives the winner and the price, if anyone bids.
    pub(crate) fn bid_in_turn(
        &mut self,
        lot: Lot,
        bidders: Seats,
        may_back_out: bool,
    ) -> Result<Option<(PlayerId, Money)>, Abandoned> {
        let mut auction = Auction::new(bidders, self.game.position().turn());
        let mut limits: [Option<Money>; MAX_PLAYERS] = Default::default();
        while let Some(bidder) = auction.bidder() {
            let (reserve, cash) = (self.reserve(lot, bidder), self.game.position().player(bidder).cash);
            let (least, highest) = (auction.min_bid(reserve), auction.highest().map_or(Money::ZERO, |(_, bid)| bid));
            let bid = match self.game.computer(bidder) {
                _ if cash < least => None,
                Some(level) => {
                    let limit = *limits[bidder.index()].get_or_insert_with(|| self.limit(level, lot, bidder));
                    if self.game.people().any(|person| auction.is_bidding(person)) {
                        self.draw_auction(lot, &auction, bidders);
                        prompt::status(self.ui, text!("{} is thinking...\n ", self.game.name(bidder)));
                        self.ui.pause(self.preferences.speed.pause() / 4);
                    }
                    // It gets to a serious price briskly, without showing how far it would go.
                    let opening = if let Lot::Deed(square) = lot { square.mortgage_value() } else { least };
                    let step = if highest < opening * 2 { Money(20) } else { Money(highest.0 / 100 * 5 + 5) };
                    let richest = self
                        .game
                        .position()
                        .opponents(bidder)
                        .map(|other| self.game.position().player(other).cash)
                        .max();
                    let unbeatable = least.max(richest.unwrap_or_default() + Money(1));
                    (limit >= least).then(|| opening.max(highest + step).max(least).min(limit).min(unbeatable))
                }
                None => {
                    self.draw_auction(lot, &auction, bidders);
                    match self.ask_bid(lot, bidder, least, may_back_out) {
                        Bid::Raise(by) => Some(least.max(highest + by)),
                        Bid::Type => {
                            match money_field().read(self.ui, text!("What do you bid? At least {least}."), parse_money)
                            {
                                None => continue,
                                typed => typed,
                            }
                        }
                        Bid::Pass => None,
                        Bid::Back if prompt::confirm(self.ui, text!("Call off this auction (Y/N)?")) => {
                            return Err(Abandoned);
                        }
                        Bid::Back => continue,
                        Bid::Hint => {
                            let limit = self.limit(Level::Hard, lot, bidder);
                            self.ui.announce(text!("Hint: go up to {limit}. Beyond that, cash does more for you."));
                            continue;
                        }
                    }
                }
            };
            match bid {
                Some(price) => {
                    auction.bid(self.game.position(), price, reserve).unwrap_or_else(|error| self.ui.warn(error))
                }
                None => auction.pass(),
            }
        }
        Ok(auction.highest())
    }

    fn ask_bid(&mut self, lot: Lot, bidder: PlayerId, least: Money, may_back_out: bool) -> Bid {
        self.ui.set_help(if matches!(lot, Lot::Deed(_)) { Topic::BiddingInTurn } else { Topic::Shortage });
        let choices = [
            (Button::new(text!("(1) +$1")), Bid::Raise(Money(1))),
            (Button::new(text!("(2) +$10")), Bid::Raise(Money(10))),
            (Button::new(text!("(3) +$50")), Bid::Raise(Money(50))),
            (Button::new(text!("(T)ype")), Bid::Type),
            (Button::new(text!("(P)ass")), Bid::Pass),
            (
                Button::legend(Key::Escape, if may_back_out { text!("Back") } else { text!("Pass") }),
                if may_back_out { Bid::Back } else { Bid::Pass },
            ),
            (Button::legend(Key::Function(8), text!("Hint")), Bid::Hint),
        ];
        prompt::ask(self.ui, text!("{}, the least bid is {least}.", self.game.name(bidder)), &choices)
    }

    fn draw_auction(&mut self, lot: Lot, auction: &Auction, bidders: Seats) {
        let (game, position) = (&*self.game, self.game.position());
        let mut body = page(self.ui, self.board_cache, game, text!("Auction of {lot}"));
        match lot {
            Lot::Deed(square) => Scene { position, dice: None, exhibit: Exhibit::Square(square) }.draw(&mut body),
            Lot::Building(building) => body.center(
                2,
                Ink::Strong,
                text!("The bank has only {} left.", position.bank_stock(building).unwrap_or(0)),
            ),
        }
        match auction.highest() {
            Some((leader, bid)) => body.center(7, Ink::Key, text!("{} bids {bid}", game.name(leader))),
            None => body.center(7, Ink::Plain, text!("No bid yet")),
        }
        for (place, player) in bidders.iter().enumerate() {
            let (x, y) = (place / 4 * 26, 9 + place % 4);
            body.put(x, y, if auction.bidder() == Some(player) { Ink::Key } else { Ink::Strong }, game.name(player));
            let cash = position.player(player).cash;
            body.right(
                26 - x,
                y,
                Ink::Plain,
                if auction.is_bidding(player) { &cash as &dyn Display } else { &text!("passed") },
            );
        }
    }
}

impl Host for GameScreen<'_, '_> {
    fn position(&self) -> &Position {
        self.game.position()
    }

    fn make(&mut self, chosen: Move) -> bool {
        GameScreen::make(self, chosen)
    }

    /// A person who says no is not asked again about the same plan.
    fn wants(&mut self, player: PlayerId, building: Building) -> u8 {
        let position = self.game.position();
        if let Some(level) = self.game.computer(player) {
            return self.computer_player(level, player).plan().buildings_needed(position, building);
        }
        if !self.bystanders.contains(player) {
            let (name, stock) = (self.game.name(player), position.bank_stock(building).unwrap_or(0));
            page(self.ui, self.board_cache, self.game, text!("A shortage")).paragraph(
                1,
                Ink::Plain,
                text!(
                    "Someone is building, and the bank has only {stock} left. If you want {} too, it is auctioned.",
                    Lot::Building(building)
                ),
            );
            self.ui.set_help(Topic::Shortage);
            if prompt::confirm(self.ui, text!("{name}, do you want to bid (Y/N)?")) {
                return position.max_affordable(player, building);
            }
            self.bystanders = self.bystanders.with(player);
        }
        0
    }

    fn auction(&mut self, building: Building, bidders: Seats) -> Option<Move> {
        let (winner, price) = self.bid_in_turn(Lot::Building(building), bidders, false).ok()??;
        let sites = self.game.position().building_sites(winner, building).filter(|street| street.house_cost() <= price);
        let street = match self.game.computer(winner) {
            Some(level) => self.computer_player(level, winner).building_bid(building)?.0,
            None if sites.len() == 1 => sites.first()?,
            None => {
                let title = crate::text::format::<48>(text!("Where, {}?", self.game.name(winner)));
                self.pick_deed(title, sites, RENT).or(sites.iter().collect::<Vec<Square, 22>>().pop())?
            }
        };
        Some(Move::WinBuilding { street, price })
    }
}
