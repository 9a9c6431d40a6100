//! Everything that Monopoly's players see. The screens only show and ask; the session decides.
//!
//! Imports point one way, down this list:
//!
//! | modules | their job |
//! | --- | --- |
//! | `game_loop` | picks the screen for the session's question, and autosaves |
//! | `turn` | the questions and menus of a turn |
//! | `driver` | passes answers to the session and shows their effects |
//! | `auction`, `trade`, `estate`, `results`, `saving` | screens that return what the player chose |
//! | `setup` | the title page, the options and the saved games |
//! | `board`, `hall_of_fame`, `input` | the board, its pages, the hall of fame, and small prompts |

mod auction;
mod board;
mod driver;
mod estate;
mod game_loop;
mod hall_of_fame;
mod input;
mod results;
mod saving;
mod setup;
mod trade;
mod turn;

use super::help_topics::Topic;
use super::rules::town;
use super::save::preferences::Preferences;
use super::session::game::Game;
use crate::games::shared::saving::SaveStatus;
use crate::games::shared::settings;
use crate::machine::Machine;
use crate::ui::Ui;
use saving::Saver;
use setup::{boards, new_game, title};

/// Plays a game and any rematches, from the title page until the players leave.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, Topic::StartingGame);
    let settings = settings::load(ui, seed);
    let mut save_status = SaveStatus::Working;
    let mut game = Game::default();
    let mut preferences = Preferences::default();
    let mut next_line = title::choose_game(ui, settings.seed, &mut save_status, &mut game, &mut preferences);
    if next_line.is_some() {
        boards::restore(ui, game.board);
    }
    while let Some(line) = next_line {
        let rematch = game_loop::play(ui, &settings, Saver::new(line, save_status), &mut game, &mut preferences);
        ui.countdown = None;
        next_line = rematch.map(|ancestors| new_game::rematch(ui, settings.seed, &mut game, ancestors));
    }
    town::use_standard_names();
}
