//! The screens that put a deal together, and that ask about one.

pub(crate) mod editor;
pub(crate) mod horsetrade;
pub(crate) mod offer;
pub(crate) mod summary;

use super::board::screen::Screen;
use super::input::pick_player;
use crate::dos::far::Text;
use crate::games::monopoly::rules::{PlayerId, Seats};
use crate::games::monopoly::session::game::Game;

/// Asks whom to deal with, unless there is only one opponent. Returns `None` on Esc.
pub(crate) fn pick_partner(screen: &mut Screen, game: &Game, player: PlayerId, title: Text) -> Option<PlayerId> {
    let opponents: Seats = game.position().opponents(player).collect();
    if opponents.len() == 1 {
        return opponents.first();
    }
    screen.page(game, title);
    pick_player(screen.ui, game, 2, text!("With whom? Press the player's number."), opponents)
}
