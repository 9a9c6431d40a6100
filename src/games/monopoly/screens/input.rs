//! Small prompts that several screens share: a sum of money, a player, a computer's level.

use core::fmt::Display;

use heapless::{String, Vec};

use super::background::Ui;
use crate::dos::far::Text;
use crate::games::monopoly::rules::{IllegalMove, MAX_PLAYERS, Money, Move, PlayerId, Position, Seats, town};
use crate::games::monopoly::session::Level;
use crate::games::monopoly::session::game::Game;
use crate::text;
use crate::ui::{Button, Field, Rect, UiResult, prompt};

/// Wide enough that a huge number is seen whole and refused, and not cut down to a plausible one.
const MONEY_FIELD_WIDTH: usize = 24;
const PLAYER_MENU_WIDTH: usize = 31;

pub(super) fn money_field() -> Field {
    Field::new(MONEY_FIELD_WIDTH).with_sign(town::currency(), Money::is_sign_last())
}

/// Returns the first row of the page after the one that has this row. The first page follows the last.
pub(super) fn next_page(row: usize, rows_per_page: usize, count: usize) -> usize {
    let next = (row / rows_per_page + 1) * rows_per_page;
    if next < count { next } else { 0 }
}

/// Parses an amount that is to be paid.
pub(super) fn parse_money(text: &str) -> Result<Money, Text> {
    match Money::parse(text) {
        None => Err(text!("Type a whole number, such as 120.")),
        Some(Money::ZERO) => Err(text!("It must be at least 1.")),
        Some(sum) if sum <= Money::MAX => Ok(sum),
        Some(_) => Err(text!("Nobody has that much money.")),
    }
}

/// Checks a move that a player is still putting together, and shows why if the rules would refuse it.
pub(super) fn check_or_warn(ui: &mut Ui, position: &Position, chosen: &Move) -> Result<(), IllegalMove> {
    position.check_move(chosen).inspect_err(|error| ui.warn(error))
}

/// Lists players by seat number, starting at a row of the open page. Returns `None` on Esc.
pub(super) fn pick_player(
    ui: &mut Ui,
    game: &Game,
    row: usize,
    question: impl Display,
    players: Seats,
) -> UiResult<Option<PlayerId>> {
    let label = |player: PlayerId| {
        let cash = game.position().player(player).cash;
        text::format(text!("({}) {:<12} {cash:>11}", player.index() + 1, game.name(player)))
    };
    let labels: Vec<String<48>, MAX_PLAYERS> = players.iter().map(label).collect();
    let mut choices = Vec::<_, { MAX_PLAYERS + 1 }>::from_array([(Button::BACK, None)]);
    choices.extend(labels.iter().zip(players.iter()).map(|(label, player)| (Button::new(label), Some(player))));
    prompt::menu(ui, Rect::new(0, row, PLAYER_MENU_WIDTH, players.len()), question, &choices)
}

/// Returns `None` on Esc.
pub(super) fn ask_level(ui: &mut Ui) -> UiResult<Option<Level>> {
    let choices = [
        (Button::new(text!("(E)asy")), Some(Level::Easy)),
        (Button::new(text!("(N)ormal")).preselected(), Some(Level::Normal)),
        (Button::new(text!("(H)ard")), Some(Level::Hard)),
        (Button::BACK, None),
    ];
    prompt::ask(ui, text!("How well should the computer play?"), &choices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_may_be_typed_as_it_is_shown() {
        for (text, dollars) in [("120", 120), ("$120", 120), ("$1,250", 1250), ("007", 7)] {
            assert_eq!(parse_money(text).ok(), Some(Money(dollars)), "{text}");
        }
    }

    #[test]
    fn what_is_not_plainly_a_sum_is_refused() {
        for text in ["", "0", "-5", "12.50", "12,50", "1 2", "ten", "4294967296", "10000000000000000000"] {
            assert!(parse_money(text).is_err(), "{text}");
        }
    }
}
