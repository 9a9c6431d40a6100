//! The page behind every question of a turn: the dice, a deed or a card, the headlines and the log.

use core::fmt::Display;

use super::log;
use super::scene::{self, Exhibit};
use super::screen::Screen;
use super::summary::Summary;
use crate::games::monopoly::rules::{Decision, Event};
use crate::games::monopoly::session::game::Game;
use crate::ui::Rect;

/// The faces that stand for dice that have not been rolled.
const NOT_ROLLED: [u8; 2] = [0; 2];
/// However many headlines there are, the log keeps this many rows.
const MIN_LOG_ROWS: usize = 1;
/// However long a summary is, the headlines in it may have this many rows.
const MIN_NEWS_ROWS: usize = 5;

/// Draws the board and the turn, leaving room for a question and some rows of answers.
pub(crate) fn draw(screen: &mut Screen, game: &Game, question: &dyn Display, answer_rows: usize) {
    let position = game.position();
    let dice = if position.is_start_of_turn() { NOT_ROLLED } else { last_roll(game) };
    // Before a person rolls, the dice and the square say nothing new, so the headlines can have their rows.
    let is_persons_roll = position.is_start_of_turn() && screen.news.reader(game) == Some(position.turn());
    let has_only_news = is_persons_roll && screen.news.has_any_for(position.turn());
    let body = screen.page(game, text!("{}'s turn", game.name(position.turn())));
    let prompt_rows = body.rows_for(question).max(1) + answer_rows;
    if is_persons_roll && draw_summary(screen, game, prompt_rows) {
        return;
    }
    let mut body = screen.ui.body();
    if !has_only_news {
        scene::draw(&mut body, position, Some(dice), exhibit(game));
    }
    let first_row = if has_only_news { 0 } else { scene::HEIGHT };
    draw_news_and_log(screen, game, game.log().len(), first_row, prompt_rows);
}

/// Fills the page with what has happened since this player's last turn. Returns `false` if nothing has.
#[inline(never)] // Holds the summary.
fn draw_summary(screen: &mut Screen, game: &Game, prompt_rows: usize) -> bool {
    let Some(summary) = Summary::since_last_turn(screen.ui.work.session.log(), game.position().turn()) else {
        return false;
    };
    let mut body = screen.ui.body();
    let width = body.width();
    let rows = body.area().height - prompt_rows - 1;
    let own_rows = summary.draw_own_part(&mut body.part(Rect::new(0, 0, width, rows - MIN_NEWS_ROWS - 1)), game);
    let room_for_news = (rows - own_rows).saturating_sub(summary.mover_count()).max(MIN_NEWS_ROWS);
    let y = own_rows + screen.news.draw(&mut body.part(Rect::new(0, own_rows, width, room_for_news)), game);
    summary.draw_others(&mut body.part(Rect::new(0, y, width, rows - y)), game);
    true
}

/// Fills the rows down to the prompt with any headlines, and then with the log up to its first `count` events.
pub(super) fn draw_news_and_log(screen: &mut Screen, game: &Game, count: usize, first_row: usize, prompt_rows: usize) {
    let mut body = screen.ui.body();
    let width = body.width();
    let divider_row = body.area().height - prompt_rows - 1;
    let news_area = Rect::new(0, first_row, width, divider_row - first_row - MIN_LOG_ROWS);
    let news_rows = screen.news.draw(&mut body.part(news_area), game);
    let log_row = (first_row + news_rows).max(scene::HEIGHT);
    log::draw(&mut body.part(Rect::new(0, log_row, width, divider_row - log_row)), game, count);
}

/// Returns the faces of the latest roll in the log.
pub(super) fn last_roll(game: &Game) -> [u8; 2] {
    let faces = game.log().iter().rev().find_map(|event| match event {
        Event::Rolled { dice, .. } => Some(dice.faces()),
        _ => None,
    });
    faces.unwrap_or(NOT_ROLLED)
}

/// Picks the deed that is for sale, or else the card that this roll drew, or else the player's square.
fn exhibit(game: &Game) -> Exhibit {
    let position = game.position();
    if let Decision::Purchase { square, .. } | Decision::Auction { square } = position.decision() {
        return Exhibit::Square(square);
    }
    let mut since_roll = game.log().iter().rev().take_while(|event| !matches!(event, Event::Rolled { .. }));
    let card = since_roll.find_map(|event| match *event {
        Event::Drew { player, card } if player == position.turn() && !position.is_start_of_turn() => Some(card),
        _ => None,
    });
    card.map_or(Exhibit::Square(position.player(position.turn()).square), Exhibit::Card)
}
