//! An auction with bids in turn, for a deed or for a scarce building.

use crate::games::monopoly::computer::{ComputerPlayer, Level};
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Money, PlayerId};
use crate::games::monopoly::save::preferences::Speed;
use crate::games::monopoly::screens::board::scene::{Exhibit, Scene};
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::input::{money_field, parse_money};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Auction, Lot};
use crate::machine::Key;
use crate::ui::{Button, Ink, prompt};

const HIGHEST_BID_ROW: usize = 7;
/// The bidders are listed in two columns, from this row.
const FIRST_BIDDER_ROW: usize = 9;
const BIDDERS_PER_COLUMN: usize = 4;
const COLUMN_WIDTH: usize = 26;
/// A computer's bid is shown for this fraction of the time that a step of its turn is.
const BIDS_PER_STEP: u32 = 4;

#[derive(Clone, Copy)]
enum Choice {
    Raise(Money),
    Type,
    Pass,
    Hint,
    Escape,
}

/// Asks a person for a bid. The answer is in another seat's name if the players call the auction off.
pub(crate) fn ask(
    screen: &mut Screen,
    game: &Game,
    auction: &Auction,
    bidder: PlayerId,
    min_bid: Money,
    may_call_off: Option<PlayerId>,
) -> Answer {
    let is_for_deed = matches!(auction.lot, Lot::Deed(_));
    let highest = auction.highest.map_or(Money::ZERO, |bid| bid.price);
    let escape_label = if may_call_off.is_some() { text!("Back") } else { text!("Pass") };
    let choices = [
        (Button::new(text!("(1) +$1")), Choice::Raise(Money(1))),
        (Button::new(text!("(2) +$10")), Choice::Raise(Money(10))),
        (Button::new(text!("(3) +$50")), Choice::Raise(Money(50))),
        (Button::new(text!("(T)ype")), Choice::Type),
        (Button::new(text!("(P)ass")), Choice::Pass),
        (Button::legend(Key::Escape, escape_label), if is_for_deed { Choice::Escape } else { Choice::Pass }),
        (Button::legend(Key::Function(8), text!("Hint")), Choice::Hint),
    ];
    let action = loop {
        draw(screen, game, auction, bidder);
        let ui = &mut *screen.ui;
        ui.set_help(if is_for_deed { Topic::BiddingInTurn } else { Topic::Shortage });
        match prompt::ask(ui, text!("{}, the least bid is {min_bid}.", game.name(bidder)), &choices) {
            Choice::Raise(raise) => break Action::Bid(min_bid.max(highest + raise)),
            Choice::Type => {
                if let Some(price) = money_field().read(ui, text!("What do you bid? At least {min_bid}."), parse_money)
                {
                    break Action::Bid(price);
                }
            }
            Choice::Pass => break Action::Pass,
            Choice::Escape if let Some(seat) = may_call_off => {
                if prompt::confirm(ui, text!("Call off this auction (Y/N)?")) {
                    return Answer { seat, action: Action::CallOffAuction };
                }
            }
            Choice::Escape => {
                if prompt::confirm(ui, text!("Someone has bid, so the auction must go on. Do you pass (Y/N)?")) {
                    break Action::Pass;
                }
            }
            Choice::Hint => {
                let adviser = ComputerPlayer { weights: Level::Hard.weights(), position: game.position(), me: bidder };
                let limit = adviser.auction_limit(auction.lot);
                ui.announce(text!("Hint: go up to {limit}. Beyond that, cash does more for you."));
            }
        }
    };
    Answer { seat: bidder, action }
}

/// Pauses before a computer's bid, if any person is still bidding.
pub(crate) fn show_thinking(screen: &mut Screen, game: &Game, auction: &Auction, bidder: PlayerId, speed: Speed) {
    if game.people().any(|person| auction.bidders.contains(person)) {
        draw(screen, game, auction, bidder);
        prompt::status(screen.ui, text!("{} is thinking...\n ", game.name(bidder)));
        screen.ui.pause(speed.pause() / BIDS_PER_STEP);
    }
}

fn draw(screen: &mut Screen, game: &Game, auction: &Auction, bidder: PlayerId) {
    let position = game.position();
    let mut body = screen.page(game, text!("Auction of {}", auction.lot));
    match auction.lot {
        Lot::Deed(square) => Scene { position, dice: None, exhibit: Exhibit::Square(square) }.draw(&mut body),
        Lot::Building(building) => {
            let stock = position.bank_stock(building).unwrap_or(0);
            body.center(2, Ink::Strong, text!("The bank has only {stock} left."));
        }
    }
    match auction.highest {
        Some(bid) => body.center(HIGHEST_BID_ROW, Ink::Key, text!("{} bids {}", game.name(bid.bidder), bid.price)),
        None => body.center(HIGHEST_BID_ROW, Ink::Plain, text!("No bid yet")),
    }
    for (index, player) in auction.entrants.iter().enumerate() {
        let x = index / BIDDERS_PER_COLUMN * COLUMN_WIDTH;
        let y = FIRST_BIDDER_ROW + index % BIDDERS_PER_COLUMN;
        body.put(x, y, if player == bidder { Ink::Key } else { Ink::Strong }, game.name(player));
        let right_margin = COLUMN_WIDTH - x;
        if auction.bidders.contains(player) {
            body.right(right_margin, y, Ink::Plain, position.player(player).cash);
        } else {
            body.right(right_margin, y, Ink::Plain, text!("passed"));
        }
    }
}
