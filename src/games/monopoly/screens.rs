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

use super::save::preferences::Preferences;
use super::session::game::Game;
use crate::machine::Machine;
use crate::ui::Ui;
use setup::title;

/// Plays one game, from the title page to its end or until the players leave.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, "MONOPOLY.HLP");
    // The launcher reports a fault in the settings, but this may be run without it.
    if let Some(problem) = ui.load_settings(seed) {
        ui.hint(problem);
    }
    let (game, preferences) = (&mut Game::default(), &mut Preferences::default());
    if title::choose_game(ui, game, preferences) {
        game_screen::play(ui, game, preferences);
    }
}
