//! An auction with bids in turn, for a deed or for a scarce building.

use core::fmt::{self, Display};

use heapless::String;

use crate::games::monopoly::computer::ComputerPlayer;
use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Building, Money, PlayerId};
use crate::games::monopoly::save::preferences::Speed;
use crate::games::monopoly::screens::background::Ui;
use crate::games::monopoly::screens::board::scene::{self, Exhibit};
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::{log_page, standings};
use crate::games::monopoly::screens::chat;
use crate::games::monopoly::screens::input::{money_field, parse_money};
use crate::games::monopoly::screens::pages::{self, Page};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Answer, Auction, Lot};
use crate::machine::Key;
use crate::text;
use crate::ui::{Button, Ink, UiResult, prompt};

const HIGHEST_BID_ROW: usize = 7;
/// The bidders are listed in two columns, from this row.
const FIRST_BIDDER_ROW: usize = 9;
const BIDDERS_PER_COLUMN: usize = 4;
const COLUMN_WIDTH: usize = 26;
/// A computer's bid is shown for this fraction of the time that a step of its turn is.
const BIDS_PER_STEP: u32 = 4;
const RAISES: [Money; 3] = [Money(1), Money(10), Money(50)];

#[derive(Clone, Copy)]
enum Choice {
    Bid(Money),
    Type,
    Pass,
    Hint,
    Escape,
    Page(Page),
}

/// Asks a person for a bid. The answer is in another seat's name if the players call the auction off.
/// Returns `None` if they did something else.
pub(crate) fn ask(
    screen: &mut Screen,
    game: &mut Game,
    auction: &Auction,
    bidder: PlayerId,
    min_bid: Money,
    may_call_off: Option<PlayerId>,
) -> UiResult<Option<Answer>> {
    let is_for_deed = matches!(auction.lot, Lot::Deed(_));
    let highest = auction.highest.map_or(Money::ZERO, |bid| bid.price);
    let escape_label = if may_call_off.is_some() { text!("Back") } else { text!("Pass") };
    let labels: [String<16>; RAISES.len()] =
        core::array::from_fn(|index| text::format(text!("({}) +{}", index + 1, RAISES[index])));
    let raise = |index: usize| {
        let price = min_bid.max(highest + RAISES[index]);
        (Button::new(&labels[index]).offered_if(price <= game.position().player(bidder).cash), Choice::Bid(price))
    };
    let choices = [
        raise(0),
        raise(1),
        raise(2),
        // Translators: this and "(P)ass" share 19 columns, or else take a second row.
        (Button::new(text!("(T)ype a bid")), Choice::Type),
        (Button::new(text!("(P)ass")), Choice::Pass),
        (Button::legend(Key::Escape, escape_label), if is_for_deed { Choice::Escape } else { Choice::Pass }),
        (Button::legend(Key::Function(8), text!("Hint")), Choice::Hint),
        (log_page::BUTTON, Choice::Page(Page::Log)),
        (Button::shortcut(standings::KEY, standings::LABEL), Choice::Page(Page::Standings)),
        (Button::CLICK, Choice::Page(Page::ClickedSquare)),
        (chat::button(screen.ui), Choice::Page(Page::Chat)),
    ];
    draw(screen, game, auction, bidder);
    let ui = &mut *screen.ui;
    ui.set_help(if is_for_deed { Topic::BiddingInTurn } else { Topic::Shortage });
    let choice = prompt::ask_live(ui, None, text!("{}, the least bid is {min_bid}.", game.name(bidder)), &choices)?;
    let action = match choice {
        Choice::Bid(price) => Some(Action::Bid(price)),
        Choice::Type => {
            money_field().read(ui, text!("What do you bid? At least {min_bid}."), parse_money)?.map(Action::Bid)
        }
        Choice::Pass => Some(Action::Pass),
        Choice::Escape if let Some(seat) = may_call_off => {
            let is_sure = prompt::confirm(ui, text!("Call off this auction (Y/N)?"))?;
            return Ok(is_sure.then_some(Answer { seat, action: Action::CallOffAuction }));
        }
        Choice::Escape => {
            let question = if auction.highest.is_some() {
                text!("Someone has bid, so the auction must go on. Do you pass (Y/N)?")
            } else {
                text!("Do you pass (Y/N)?")
            };
            prompt::confirm(ui, question)?.then_some(Action::Pass)
        }
        Choice::Hint => {
            show_hint(ui, auction, bidder, min_bid);
            None
        }
        Choice::Page(page) => {
            pages::show(screen, game, page)?;
            None
        }
    };
    Ok(action.map(|action| Answer { seat: bidder, action }))
}

#[inline(never)] // Keeps the adviser off the stack under other screens.
fn show_hint(ui: &mut Ui, auction: &Auction, bidder: PlayerId, min_bid: Money) {
    let limit = ComputerPlayer::adviser(ui.work.session.view(bidder)).auction_limit(auction.lot);
    if limit < min_bid {
        ui.announce(text!("Hint: pass, and keep your cash."));
    } else {
        ui.announce(text!("Hint: bid up to {limit}. After that, pass."));
    }
}

/// Pauses before a computer's bid, if any person is still bidding.
pub(crate) fn show_thinking(
    screen: &mut Screen,
    game: &Game,
    auction: &Auction,
    bidder: PlayerId,
    speed: Speed,
) -> UiResult {
    if game.people().any(|person| auction.bidders.contains(person)) {
        draw(screen, game, auction, bidder);
        prompt::status(screen.ui, text!("{}\n ", text!("{} is thinking...", game.name(bidder))));
        screen.ui.pause(speed.pause() / BIDS_PER_STEP)?;
    }
    Ok(())
}

fn title(lot: Lot) -> impl Display {
    fmt::from_fn(move |f| match lot {
        Lot::Deed(square) => write_text!(f, "Auction of {square}"),
        Lot::Building(Building::House) => write_text!(f, "Auction of a house"),
        Lot::Building(Building::Hotel) => write_text!(f, "Auction of a hotel"),
    })
}

pub(crate) fn draw(screen: &mut Screen, game: &Game, auction: &Auction, bidder: PlayerId) {
    let position = game.position();
    let mut body = screen.page(game, title(auction.lot));
    match auction.lot {
        Lot::Deed(square) => {
            scene::draw(&mut body, position, None, Exhibit::Square(square));
            body.center(HIGHEST_BID_ROW - 1, Ink::Plain, super::reason_for_sale(game, square));
        }
        Lot::Building(building) => {
            let stock = position.bank_stock(building).unwrap_or(0);
            // Translators: {stock} is a number of houses or hotels.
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
            // Translators: a player who has stopped bidding, in at most 11 columns.
            body.right(right_margin, y, Ink::Plain, text!("passed"));
        }
    }
}
