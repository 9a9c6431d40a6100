//! Tumbling dice, walking tokens and their sounds. They only replay what has already happened.

use super::scene::{self, Exhibit};
use super::screen::Screen;
use super::{Board, sounds, turn_view};
use crate::games::monopoly::rules::{Event, Position, Square};
use crate::games::monopoly::session::game::Game;
use crate::machine::{Key, Ticks};
use crate::ui::{Button, UiResult, prompt};

/// The faces shown while the dice tumble. They are fixed, so skipping them cannot affect the game.
const TUMBLING_FACES: [[u8; 2]; 6] = [[3, 5], [6, 2], [1, 4], [5, 6], [2, 3], [4, 1]];
const TUMBLE_TICKS: Ticks = 1;
const READ_DICE_TICKS: Ticks = 5;
const READ_CARD_TICKS: Ticks = 40;
/// A walk of more squares than this is shown at the faster pace.
const LONGEST_SLOW_WALK: usize = 12;
const SLOW_STEP_TICKS: Ticks = 2;
const FAST_STEP_TICKS: Ticks = 1;
/// A computer's token crosses any distance in this many steps, unless the computers are slow.
const BRIEF_WALK_STEPS: usize = 4;
const ARRIVAL_TICKS: Ticks = 3;
/// As many as a question with one row of answers, so the log does not jump when the animation ends.
const PROMPT_ROWS: usize = 2;

pub(crate) struct Animator {
    pub(crate) is_enabled: bool,
    /// Set by a key during an animation, and cleared by the next question.
    pub(crate) is_skipping: bool,
}

/// One picture of a move in progress.
#[derive(Clone, Copy)]
struct Frame<'a> {
    game: &'a Game,
    /// The position before the move.
    position: &'a Position,
    /// How many of the log's events came before the move.
    old_events: usize,
    dice: [u8; 2],
    exhibit: Exhibit,
    token: Option<Square>,
}

impl<'a> Frame<'a> {
    fn first(game: &'a Game, before: &'a Position, new_events: usize) -> Self {
        let old_events = game.log().len().saturating_sub(new_events);
        Self {
            game,
            position: before,
            old_events,
            dice: turn_view::last_roll(game),
            exhibit: Exhibit::Nothing,
            token: None,
        }
    }
}

/// Returns the squares after `from`, up to and including `to`.
fn path(from: Square, to: Square, is_backward: bool) -> impl Iterator<Item = Square> + Clone {
    let next =
        move |square: &Square| (*square != to).then(|| if is_backward { square.back(1) } else { square.ahead(1) });
    core::iter::successors(Some(from), next).skip(1)
}

impl Animator {
    pub(crate) fn new(is_enabled: bool) -> Self {
        Self { is_enabled, is_skipping: false }
    }

    /// Shows only a roll's dice, and a few steps of each walk.
    pub(crate) fn show_briefly(
        &mut self,
        screen: &mut Screen,
        game: &Game,
        before: &Position,
        new_events: usize,
    ) -> UiResult {
        let mut frame = Frame::first(game, before, new_events);
        let events = &game.log()[frame.old_events..];
        for event in events {
            if let Event::Moved { player, to, backward } = *event {
                let path = path(before.player(player).square, to, backward);
                for square in path.clone().step_by(path.count().div_ceil(BRIEF_WALK_STEPS).max(1)) {
                    frame.token = Some(square);
                    self.show_frame(screen, frame, FAST_STEP_TICKS)?;
                }
            }
        }
        if let Some(tune) = sounds::of(events) {
            screen.ui.play(tune);
        }
        Ok(())
    }

    /// Shows the latest events happening, starting from the position before them.
    pub(crate) fn show(&mut self, screen: &mut Screen, game: &Game, before: &Position, new_events: usize) -> UiResult {
        let mut frame = Frame::first(game, before, new_events);
        let events = &game.log()[frame.old_events..];
        for (index, event) in events.iter().enumerate() {
            match *event {
                Event::Rolled { .. } => {
                    screen.ui.play(sounds::DICE);
                    for dice in TUMBLING_FACES {
                        self.show_frame(screen, Frame { dice, ..frame }, TUMBLE_TICKS)?;
                    }
                    self.show_frame(screen, frame, READ_DICE_TICKS)?;
                }
                Event::Drew { card, .. } => {
                    frame.exhibit = Exhibit::Card(card);
                    // After these, the next page may no longer show the card.
                    if let Some(Event::Moved { .. } | Event::Jailed { .. } | Event::FellIntoDebt(_)) =
                        events.get(index + 1)
                    {
                        self.show_frame(screen, frame, READ_CARD_TICKS)?;
                    }
                }
                Event::Moved { player, to, backward } => {
                    let path = path(before.player(player).square, to, backward);
                    let pace =
                        if path.clone().count() <= LONGEST_SLOW_WALK { SLOW_STEP_TICKS } else { FAST_STEP_TICKS };
                    for square in path {
                        self.show_frame(screen, Frame { token: Some(square), ..frame }, pace)?;
                    }
                    self.show_frame(screen, Frame { token: Some(to), ..frame }, ARRIVAL_TICKS)?;
                }
                _ => {}
            }
        }
        if let Some(tune) = sounds::of(events) {
            screen.ui.play(tune);
        }
        Ok(())
    }

    fn show_frame(&mut self, screen: &mut Screen, frame: Frame, ticks: Ticks) -> UiResult {
        if self.is_skipping || !self.is_enabled {
            return Ok(());
        }
        let Frame { game, position, .. } = frame;
        let board = Board { position, names: game.names(), walking: frame.token };
        let mut body = screen.page_on(&board, &text!("{}'s turn", game.name(position.turn())));
        scene::draw(&mut body, position, Some(frame.dice), frame.exhibit);
        turn_view::draw_news_and_log(screen, game, frame.old_events, scene::HEIGHT, PROMPT_ROWS);
        let keys = [Button::legend(Key::Escape, text!("Skip"))];
        prompt::status_with_keys(screen.ui, text!("{}\n ", text!("Any key skips ahead.")), &keys);
        // During a computer's turn, the key may be meant to pause the game, so it is kept.
        self.is_skipping = if game.computer(position.turn()).is_some() {
            screen.ui.pause_keeping_key(ticks)?
        } else {
            screen.ui.pause(ticks)?
        };
        Ok(())
    }
}
