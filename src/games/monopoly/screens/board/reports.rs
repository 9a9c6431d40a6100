//! The pages of Other Business that only show something.

use super::deed_list::{self, Sum};
use super::screen::Screen;
use crate::games::monopoly::rules::{PlayerId, SquareKind};
use crate::games::monopoly::screens::board;
use crate::games::monopoly::session::game::Game;
use crate::ui::{Ink, prompt};

pub(crate) fn show_owned(screen: &mut Screen, game: &Game, player: PlayerId) {
    let name = game.name(player);
    let deeds = game.position().player(player).deeds;
    if deeds.is_empty() {
        screen.ui.warn(text!("{name} owns no properties."));
    } else {
        deed_list::show(screen, game, text!("What {name} owns"), deeds, Sum::Rent);
    }
}

pub(crate) fn show_unsold(screen: &mut Screen, game: &Game) {
    let unsold = game.position().unsold();
    if unsold.is_empty() {
        screen.ui.warn(text!("Every property has been sold."));
    } else {
        deed_list::show(screen, game, text!("Unsold properties"), unsold, Sum::Price);
    }
}

pub(crate) fn show_positions(screen: &mut Screen, game: &Game) {
    let mut body = screen.page(game, text!("Where everyone is"));
    for (y, seat) in (2..).zip(game.position().solvent_players()) {
        let player = game.position().player(seat);
        let place = match player.square.kind() {
            SquareKind::Jail if player.is_in_jail() => text!("In Jail"),
            SquareKind::Jail => text!("Just Visiting"),
            _ => player.square.name(),
        };
        board::draw_player(&mut body, 2, y, game.names(), seat, game.name(seat));
        body.put(21, y, Ink::Plain, place);
    }
    prompt::any_key(screen.ui, text!("Press any key to go back."));
}
