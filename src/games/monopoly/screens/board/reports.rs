//! The pages of Other Business that only show something.

use core::fmt::{self, Display};

use super::deed_list::{self, Sum};
use super::screen::{PAGE_WIDTH, Screen};
use crate::games::monopoly::rules::{Player, PlayerId, Square};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::session::game::Game;
use crate::ui::{Ink, Rect, UiResult, prompt};

/// The part of a row that is after a token and a name.
const PLACE: Rect = Rect::new(17, 0, PAGE_WIDTH - 17, 1);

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
        board::draw_player(&mut body, 0, y, game.names(), seat, game.name(seat));
        body.part(Rect { y, ..PLACE }).paragraph_that_fits(Ink::Plain, &whereabouts(game.position().player(seat)));
    }
    prompt::any_key(screen.ui, text!("Press any key to go back.")).map(drop)
}

/// Says where a player is, as in "on Boardwalk".
pub(super) fn whereabouts(player: &Player) -> impl Display {
    let relation = match player.square {
        Square::JAIL if player.is_in_jail() => text!("in"),
        Square::JAIL => text!("just visiting"),
        _ => text!("on"),
    };
    fmt::from_fn(move |f| write_text!(f, "{relation} {}", player.square))
}
