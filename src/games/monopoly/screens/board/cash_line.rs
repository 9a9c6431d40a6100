//! The line below the board, which shows whose token is whose, and everyone's cash.

use super::marks::{self, WIDE_TOKEN_WIDTH, first_characters, seat_surface};
use crate::games::monopoly::rules::{Money, PlayerId};
use crate::games::monopoly::session::game::Names;
use crate::machine::COLUMNS;
use crate::text::cp858;
use crate::ui::{Ink, Pane, Rect};

/// With fewer players, each one still gets no more than this fraction of the line.
const MIN_PARTS: usize = 3;
/// With more players, there is no room for a token beside a name.
const MAX_ROOMY_PARTS: usize = 5;
/// A larger amount is shown in thousands.
const MAX_EXACT_CASH: Money = Money(99_999);

/// All that can change in a player's part of the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CashState {
    pub(super) cash: Money,
    pub(super) is_playing: bool,
    pub(super) has_turn: bool,
}

/// Draws one player's part of the line.
pub(super) fn draw(line: &mut Pane, names: &Names, player: PlayerId, token: char, state: CashState) {
    let width = COLUMNS / names.len().max(MIN_PARTS);
    let x = player.index() * width;
    let is_last = player.index() + 1 == names.len();
    line.part(Rect::new(x, 0, if is_last { COLUMNS - x } else { width }, 1)).clear();
    if !state.is_playing {
        return;
    }
    let is_roomy = names.len() <= MAX_ROOMY_PARTS;
    let cash = if is_roomy || state.cash > MAX_EXACT_CASH {
        state.cash.in_seven_columns()
    } else {
        state.cash.without_commas()
    };
    let ink = if state.has_turn { Ink::Key } else { Ink::Plain };
    // A space follows the cash.
    let room = width - cash.codes().len() - 1;
    let name = &names[player.index()];
    let mut pane = line.part(Rect::new(x, 0, width, 1));
    let end = if is_roomy {
        let end = marks::draw_wide_token(&mut pane, 0, 0, player, token);
        // A space follows each of the token and the name.
        pane.put(end + 1, 0, ink, first_characters(name, room - WIDE_TOKEN_WIDTH - 2)) + 1
    } else {
        draw_name_as_token(&mut pane.on(seat_surface(player)), name, token, room)
    };
    pane.glyphs(end, 0, ink, cash.codes());
}

/// Draws as much of a name as fits. If it does not start with the token, that comes first, as in `L:Al`.
fn draw_name_as_token(pane: &mut Pane, name: &str, token: char, room: usize) -> usize {
    let starts_with_token = name.chars().next().map(cp858::capital) == Some(token);
    let x = if starts_with_token { 0 } else { pane.put(0, 0, Ink::Strong, text!("{token}:")) };
    pane.put(x, 0, Ink::Strong, first_characters(name, room - x))
}
