//! Everything that Monopoly's players see. No screen decides a rule: each only
//! asks the position what is due, and offers it a move.

mod auction;
mod board;
mod estate;
pub(crate) mod game_screen;
mod input;
pub(crate) mod results;
mod setup;
mod trade;
mod turn;

use super::help_topics::Topic;
use super::save::preferences::Preferences;
use super::session::game::Game;
use crate::games::shared::saving::SaveStatus;
use crate::games::shared::settings;
use crate::machine::Machine;
use crate::ui::Ui;
use setup::title;

/// Plays one game, from the title page to its end or until the players leave.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, Topic::StartingGame);
    let (settings, problem) = settings::load(ui, seed);
    // The menu reports this too, but the game may be run without it.
    if let Some(problem) = problem {
        ui.warn(problem);
    }
    let mut save_status = SaveStatus::Working;
    let mut game = Game::default();
    let mut preferences = Preferences::default();
    if title::choose_game(ui, settings.seed, &mut save_status, &mut game, &mut preferences) {
        game_screen::play(ui, &settings, save_status, &mut game, &mut preferences);
    }
}
