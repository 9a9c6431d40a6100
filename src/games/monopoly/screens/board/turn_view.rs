//! The page behind every question of a turn: the dice, a deed or a card, and the latest events.

use core::fmt::Display;

use super::scene::{self, Exhibit, Scene};
use super::screen::Screen;
use crate::games::monopoly::rules::{Decision, Event};
use crate::games::monopoly::session::game::Game;

/// The faces that stand for dice that have not been rolled.
const NOT_ROLLED: [u8; 2] = [0; 2];

/// Draws the board and the turn, leaving room for a question and some rows of answers.
pub(crate) fn draw(screen: &mut Screen, game: &Game, question: &dyn Display, answer_rows: usize) {
    let position = game.position();
    let dice = if position.is_start_of_turn() { NOT_ROLLED } else { last_roll(game) };
    let mut body = screen.page(game, text!("{}'s turn", game.name(position.turn())));
    Scene { position, dice: Some(dice), exhibit: exhibit(game) }.draw(&mut body);
    let prompt_rows = body.rows_for(question).max(1) + answer_rows;
    scene::draw_log(&mut body, game, game.log().len(), prompt_rows);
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
