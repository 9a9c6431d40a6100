//! The screens that put a deal together, and that ask about one.

pub(crate) mod editor;
pub(crate) mod horsetrade;
pub(crate) mod offer;
pub(crate) mod summary;

use super::board::screen::Screen;
use super::input::pick_player;
use crate::dos::far::Text;
use crate::games::monopoly::rules::{Money, PlayerId, Position, Seats, Squares};
use crate::games::monopoly::session::game::Game;
use crate::ui::UiResult;
use editor::Editor;

/// A deal that a person is working on, while the session deals with their offer.
pub(crate) struct OpenDeal {
    pub(crate) players: [PlayerId; 2],
    /// It is `None` in a horsetrade.
    pub(crate) editor: Option<Editor>,
    round_and_turn: (u32, PlayerId),
    belongings_before: Belongings,
}

#[derive(PartialEq, Eq)]
struct Belongings {
    cash: Money,
    deeds: Squares,
    jail_cards: u8,
}

impl Belongings {
    fn of(position: &Position, player: PlayerId) -> Self {
        Self {
            cash: position.player(player).cash,
            deeds: position.player(player).deeds,
            jail_cards: position.jail_cards(player),
        }
    }
}

impl OpenDeal {
    pub(crate) fn new(position: &Position, players: [PlayerId; 2], editor: Option<Editor>) -> Self {
        let round_and_turn = (position.round(), position.turn());
        Self { players, editor, round_and_turn, belongings_before: Belongings::of(position, players[0]) }
    }

    pub(crate) fn is_in_this_turn(&self, position: &Position) -> bool {
        self.round_and_turn == (position.round(), position.turn())
            && self.players.iter().all(|&player| position.is_playing(player))
    }

    /// It does not go by the log, which a guest loses when its link drops.
    pub(crate) fn was_made(&self, position: &Position) -> bool {
        self.belongings_before != Belongings::of(position, self.players[0])
    }
}

/// Asks whom to deal with, unless there is only one opponent. Returns `None` on Esc.
pub(crate) fn pick_partner(
    screen: &mut Screen,
    game: &Game,
    player: PlayerId,
    title: Text,
) -> UiResult<Option<PlayerId>> {
    let opponents: Seats = game.position().opponents(player).collect();
    if opponents.len() == 1 {
        return Ok(opponents.first());
    }
    screen.page(game, title);
    pick_player(screen.ui, game, 2, text!("With whom? Press the player's number."), opponents)
}
