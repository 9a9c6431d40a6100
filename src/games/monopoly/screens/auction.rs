//! The screens of an auction.

pub(crate) mod aloud;
pub(crate) mod in_turn;
pub(crate) mod shortage;

use core::fmt::{self, Display};

use crate::games::monopoly::rules::{Decision, Event, Square};
use crate::games::monopoly::session::game::Game;

/// Says why a deed is being auctioned: who did not buy it, or who left it to the bank.
fn reason_for_sale(game: &Game, deed: Square) -> impl Display {
    fmt::from_fn(move |f| {
        // A person's refusal is not in the log until someone bids.
        let pending = match game.position().decision() {
            Decision::Purchase { player, square } => Some(Event::Declined { player, square }),
            _ => None,
        };
        for event in pending.iter().chain(game.log().iter().rev()) {
            match *event {
                Event::Declined { player, square } if square == deed => {
                    // Translators: "it" is a square. At most 38 columns besides the name.
                    return write_text!(f, "{} did not buy it.", game.name(player));
                }
                Event::WentBankrupt { player } | Event::Resigned { player } => {
                    // Translators: at most 38 columns besides the name.
                    return write_text!(f, "It belonged to {}, who is out.", game.name(player));
                }
                _ => {}
            }
        }
        write_text!(f, "Its owner is out of the game.")
    })
}
