//! Tumbling dice and walking tokens. They only replay a move that is already made.

use super::Board;
use super::scene::{self, Exhibit, Scene};
use crate::games::monopoly::rules::{Dice, Event, Position, Square};
use crate::games::monopoly::screens::game_screen::{GameScreen, window};
use crate::machine::{Key, Ticks};
use crate::ui::{Button, prompt};

/// Fixed, so that skipping it changes nothing that follows.
const TUMBLE: [[u8; 2]; 6] = [[3, 5], [6, 2], [1, 4], [5, 6], [2, 3], [4, 1]];
const SHORT_WALK: usize = 12;
const TIME_TO_READ: Ticks = 40;

/// One picture of a move in progress.
#[derive(Clone, Copy)]
struct Still {
    dice: [u8; 2],
    exhibit: Exhibit,
    token: Option<Square>,
}

impl GameScreen<'_, '_> {
    /// Shows the log's events from `first` on happening, from the position before them.
    pub(crate) fn animate(&mut self, before: &Position, first: usize) {
        let mut still = Still { dice: self.dice().map_or([0; 2], Dice::faces), exhibit: Exhibit::Nothing, token: None };
        for index in first..self.game.log().len() {
            let show = |table: &mut Self, still, ticks| table.show_still(before, first, still, ticks);
            match self.game.log()[index] {
                Event::Rolled { .. } => {
                    TUMBLE.into_iter().for_each(|dice| show(self, Still { dice, ..still }, 1));
                    show(self, still, 5);
                }
                Event::Drew { card, .. } => {
                    still.exhibit = Exhibit::Card(card);
                    if matches!(
                        self.game.log().get(index + 1),
                        Some(Event::Moved { .. } | Event::Jailed { .. } | Event::FellIntoDebt(_))
                    ) {
                        show(self, still, TIME_TO_READ);
                    }
                }
                Event::Moved { player, to, backward } => {
                    let step = |square: &Square| {
                        (*square != to).then(|| if backward { square.back(1) } else { square.ahead(1) })
                    };
                    let path = core::iter::successors(Some(before.player(player).square), step).skip(1);
                    let pace = if path.clone().count() <= SHORT_WALK { 2 } else { 1 };
                    path.for_each(|square| show(self, Still { token: Some(square), ..still }, pace));
                    show(self, Still { token: Some(to), ..still }, 3);
                }
                _ => {}
            }
        }
    }

    fn show_still(&mut self, position: &Position, log_count: usize, still: Still, ticks: Ticks) {
        if self.skipping || !self.has_animation {
            return;
        }
        Board { position, names: self.game.names(), walking: still.token }.draw(self.ui, self.board_cache);
        let mut body = window(self.ui, position, &text!("{}'s turn", self.game.name(position.turn())));
        Scene { position, dice: Some(still.dice), exhibit: still.exhibit }.draw(&mut body);
        scene::draw_log(&mut body, self.game, log_count, 2);
        prompt::status_with_keys(
            self.ui,
            text!("Any key skips ahead.\n "),
            &[Button::legend(Key::Escape, text!("Skip"))],
        );
        // During a computer's turn the key may be meant to pause it, so it is kept.
        self.skipping = if self.game.computer(position.turn()).is_some() {
            self.ui.pause_keeping_key(ticks)
        } else {
            self.ui.pause(ticks)
        };
    }
}
