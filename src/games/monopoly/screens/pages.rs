//! The pages that can be opened from any question. They keep up with a linked game, and stay open until they are closed.

use super::board::screen::Screen;
use super::board::{self, log_page, look, standings};
use super::{catch_up, chat};
use crate::games::monopoly::rules::Square;
use crate::games::monopoly::session::game::Game;
use crate::ui::{Interrupt, UiResult};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Page {
    Log,
    Standings,
    Look,
    /// The square that the last key clicked on, if it did.
    ClickedSquare,
    Chat,
}

pub(super) fn show(screen: &mut Screen, game: &mut Game, page: Page) -> UiResult {
    match page {
        Page::Log => {
            let mut end = None;
            keep_open(screen, game, |screen, game| log_page::show(screen, game, &mut end))
        }
        Page::Standings => {
            let mut row = 0;
            while let Some(square) = keep_open(screen, game, |screen, game| standings::show(screen, game, &mut row))? {
                look_from(screen, game, square)?;
            }
            Ok(())
        }
        Page::Look => look_from(screen, game, game.position().player(game.position().turn()).square),
        Page::ClickedSquare => match screen.ui.keys.last_click().and_then(board::square_at) {
            Some(square) => look_from(screen, game, square),
            None => Ok(()),
        },
        Page::Chat => {
            screen.page(game, chat::TITLE);
            chat::ask(screen.ui)
        }
    }
}

fn look_from(screen: &mut Screen, game: &mut Game, mut square: Square) -> UiResult {
    keep_open(screen, game, |screen, game| look::show(screen, game, &mut square))
}

/// Shows a page again after each change to the game.
fn keep_open<T>(
    screen: &mut Screen,
    game: &mut Game,
    mut show_page: impl FnMut(&mut Screen, &Game) -> UiResult<T>,
) -> UiResult<T> {
    screen.ui.work.is_page_open = true;
    loop {
        match show_page(screen, game) {
            Err(Interrupt::Outdated) => {
                catch_up::with_session(screen, game);
            }
            result => {
                screen.ui.work.is_page_open = false;
                return result;
            }
        }
    }
}
