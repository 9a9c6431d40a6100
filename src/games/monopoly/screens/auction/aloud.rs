//! The original game's auction: the players bid aloud, and type only the result.

use crate::games::monopoly::help_topics::Topic;
use crate::games::monopoly::rules::{Money, PlayerId, Seats, Square};
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::{standings, turn_view};
use crate::games::monopoly::screens::input::{money_field, parse_money, pick_player};
use crate::games::monopoly::screens::pages::{self, Page};
use crate::games::monopoly::session::game::Game;
use crate::games::monopoly::session::{Action, Bid};
use crate::machine::Key;
use crate::ui::{Button, Field, Ink, UiResult, prompt};

#[derive(Clone, Copy)]
enum Choice {
    Typed,
    NoBid,
    BidInTurn,
    Page(Page),
    Back,
}

fn choices() -> [(Button<'static>, Choice); 7] {
    [
        (Field::ACCEPT, Choice::Typed),
        // Translators: this, "Accept", "Back" and "Help" share 29 columns.
        (Button::letter_legend(text!("(N) No bid")), Choice::NoBid),
        // Translators: at most 26 columns after the key.
        (Button::letter_shortcut(text!("(T) Bid in turn on the screen")), Choice::BidInTurn),
        (Button::shortcut(Key::Function(3), text!("Log")), Choice::Page(Page::Log)),
        (standings::BUTTON, Choice::Page(Page::Standings)),
        (Button::CLICK, Choice::Page(Page::ClickedSquare)),
        (Button::BACK, Choice::Back),
    ]
}

/// Asks for the winning bid and who made it, and has the players confirm the sale.
pub(crate) fn ask_result(screen: &mut Screen, game: &mut Game, square: Square) -> UiResult<Action> {
    let mut field = money_field();
    loop {
        screen.ui.set_help(Topic::BuyingAndAuctions);
        let choice = {
            let reason = super::reason_for_sale(game, square);
            // Translators: {reason} is a sentence.
            let question = text!("{reason} Bid aloud for {square}, then type the winning bid.");
            turn_view::draw(screen, game, &question, 1);
            field.edit(screen.ui, question, &choices())?
        };
        match choice {
            Choice::Typed => match parse_money(field.text().trim()) {
                Ok(price) => {
                    if let Some(bidder) = ask_winner(screen, game, square, price)? {
                        return Ok(Action::NameWinner(Bid { bidder, price }));
                    }
                }
                // Translators: {reason} is a sentence. N is the key of "(N) No bid".
                Err(reason) => screen.ui.warn(text!("{reason} If nobody bids, press N.")),
            },
            Choice::NoBid => {
                if prompt::confirm(screen.ui, text!("Nobody bids, and the bank keeps {square} (Y/N)?"))? {
                    return Ok(Action::Pass);
                }
            }
            Choice::BidInTurn => return Ok(Action::BidInTurn),
            Choice::Page(page) => pages::show(screen, game, page)?,
            Choice::Back => return Ok(Action::CallOffAuction),
        }
        field.select_all();
    }
}

fn ask_winner(screen: &mut Screen, game: &Game, square: Square, price: Money) -> UiResult<Option<PlayerId>> {
    let position = game.position();
    let bidders: Seats = position.seats().filter(|&bidder| position.check_bid(bidder, price).is_ok()).collect();
    if bidders.is_empty() {
        screen.ui.warn(text!("Nobody has {price} in cash."));
        return Ok(None);
    }
    loop {
        let mut body = screen.page(game, text!("Auction"));
        // Translators: at most 20 columns besides the square and the price.
        body.put(0, 1, Ink::Plain, text!("{square}, going for {price}."));
        if bidders.len() < position.solvent_players().count() {
            // Translators: at most 50 columns.
            body.put(0, 2, Ink::Plain, text!("Only these players have that much:"));
        }
        let Some(winner) = pick_player(screen.ui, game, 3, text!("Who won? Press the player's number."), bidders)?
        else {
            return Ok(None);
        };
        if prompt::confirm(screen.ui, text!("Sell {square} to {} for {price} (Y/N)?", game.name(winner)))? {
            return Ok(Some(winner));
        }
    }
}
