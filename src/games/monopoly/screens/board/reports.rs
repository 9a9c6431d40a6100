//! The pages of Other Business that only show something.

use core::fmt::{self, Display};

use super::deed_list::{self, Sum};
use super::screen::Screen;
use super::sentences::with_single_periods;
use crate::games::monopoly::rules::{PlayerId, Square};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::session::game::Game;
use crate::ui::{UiResult, prompt};

pub(crate) fn show_owned(screen: &mut Screen, game: &Game, player: PlayerId) -> UiResult {
    let name = game.name(player);
    let deeds = game.position().player(player).deeds;
    if deeds.is_empty() {
        screen.ui.warn(text!("{name} owns no properties."));
        Ok(())
    } else {
        deed_list::show(screen, game, text!("What {name} owns"), deeds, Sum::Rent)
    }
}

pub(crate) fn show_unsold(screen: &mut Screen, game: &Game) -> UiResult {
    let unsold = game.position().unsold();
    if unsold.is_empty() {
        screen.ui.warn(text!("Every property has been sold."));
        Ok(())
    } else {
        deed_list::show(screen, game, text!("Unsold properties"), unsold, Sum::Price)
    }
}

pub(crate) fn show_positions(screen: &mut Screen, game: &Game) -> UiResult {
    let mut body = screen.page(game, text!("Where everyone is"));
    for (y, seat) in (2..).zip(game.position().solvent_players()) {
        board::draw_player(&mut body, 0, y, game.names(), seat, with_single_periods(&whereabouts(game, seat)));
    }
    prompt::any_key(screen.ui, text!("Press any key to go back.")).map(drop)
}

/// Says where a player is, as in "Ann is on Boardwalk."
pub(super) fn whereabouts(game: &Game, player: PlayerId) -> impl Display {
    let name = game.name(player);
    let state = game.position().player(player);
    let square = state.square;
    fmt::from_fn(move |f| match square {
        Square::JAIL if state.is_in_jail() => write_text!(f, "{name} is in jail."),
        Square::JAIL => write_text!(f, "{name} is just visiting {square}."),
        // Translators: besides the name and the square, there is room for 13 letters and spaces.
        _ => write_text!(f, "{name} is on {square}."),
    })
}
