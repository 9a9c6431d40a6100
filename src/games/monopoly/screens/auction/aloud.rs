//! The original game's auction: the players bid aloud, and type only the result.

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Money, PlayerId, Seats, Square};
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::turn_view;
use crate::games::monopoly::screens::input::{money_field, parse_money, pick_player};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Bid};
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Typed,
    NoBid,
    BidInTurn,
    Back,
}

const CHOICES: [(Button, Choice); 4] = [
    (Field::ACCEPT, Choice::Typed),
    (Button::legend(Key::Char('N'), text!("No bid")), Choice::NoBid),
    (Button::shortcut(Key::Char('T'), text!("Bid in turn on the screen")), Choice::BidInTurn),
    (Button::BACK, Choice::Back),
];

/// Asks for the winning bid and who made it, and has the players confirm the sale.
pub(crate) fn ask_result(screen: &mut Screen, game: &Game, square: Square) -> Action {
    let question = text!("Bid aloud for {square}, then type the winning bid.");
    let mut field = money_field();
    screen.ui.set_help(Topic::BuyingAndAuctions);
    loop {
        turn_view::draw(screen, game, &question, 1);
        match field.edit(screen.ui, question, &CHOICES) {
            Choice::Typed => match parse_money(field.text().trim()) {
                Ok(price) => {
                    if let Some(bidder) = ask_winner(screen, game, square, price) {
                        return Action::NameWinner(Bid { bidder, price });
                    }
                }
                Err(reason) => screen.ui.warn(text!("{reason} If nobody bids, press N.")),
            },
            Choice::NoBid => {
                if prompt::confirm(screen.ui, text!("Nobody bids, and the bank keeps {square} (Y/N)?")) {
                    return Action::Pass;
                }
            }
            Choice::BidInTurn => return Action::BidInTurn,
            Choice::Back => return Action::CallOffAuction,
        }
        field.select_all();
    }
}

fn ask_winner(screen: &mut Screen, game: &Game, square: Square, price: Money) -> Option<PlayerId> {
    let position = game.position();
    let bidders: Seats = position.solvent_players().collect();
    let can_pay = |bidder| position.check_bid(bidder, price).is_ok();
    if !bidders.iter().any(can_pay) {
        screen.ui.warn(text!("Nobody has {price} in cash."));
        return None;
    }
    loop {
        screen.page(game, text!("Auction")).put(0, 1, Ink::Plain, text!("{square}, going for {price}."));
        let winner = pick_player(screen.ui, game, 3, text!("Who won? Press the player's number."), bidders)?;
        let name = game.name(winner);
        if !can_pay(winner) {
            screen.ui.warn(text!("{name} has only {}, and cannot bid {price}.", position.player(winner).cash));
        } else if prompt::confirm(screen.ui, text!("Sell {square} to {name} for {price} (Y/N)?")) {
            return Some(winner);
        }
    }
}
