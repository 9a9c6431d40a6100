//! The tombstone of a player who has gone bankrupt.

use crate::dos::far::Text;
use crate::games::monopoly::rules::PlayerId;
use crate::games::monopoly::screens::board::screen::Screen;
use crate::games::monopoly::screens::board::{log, sounds};
use crate::games::monopoly::session::game::Game;
use crate::machine::Ticks;
use crate::ui::{Button, Ink, UiResult, prompt};

const TOMBSTONE: [Text; 6] = [
    text!("▄▄▀▀▀▀▀▀▀▀▀▀▀▀▄▄"),
    text!("█                █"),
    text!("█                █"),
    text!("█                █"),
    text!("█                █"),
    text!("▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀"),
];
const NAME_ROW: usize = 3;
const LOG_ROWS: usize = 7;

/// Waits for a key, or for at most `time_limit` if there is one.
pub(crate) fn show(screen: &mut Screen, game: &Game, player: PlayerId, time_limit: Option<Ticks>) -> UiResult {
    let mut body = screen.page(game, text!("Bankrupt"));
    for (y, line) in (1..).zip(TOMBSTONE) {
        body.center(y, Ink::Plain, line);
    }
    // Translators: on a tombstone, in at most 16 columns.
    body.center(NAME_ROW - 1, Ink::Plain, text!("R.I.P."));
    body.center(NAME_ROW, Ink::Strong, game.name(player));
    // Translators: on a tombstone, in at most 16 columns.
    body.center(NAME_ROW + 1, Ink::Plain, text!("out of money"));
    log::draw_latest(&mut body, game, 1 + TOMBSTONE.len(), LOG_ROWS);
    screen.ui.play(sounds::DIRGE);
    let message = text!("Press any key to go on.");
    if let Some(ticks) = time_limit {
        prompt::watch(screen.ui, message, &[Button::BACK], ticks).map(drop)
    } else {
        prompt::any_key(screen.ui, message).map(drop)
    }
}
