//! Everything that Monopoly's players see. No screen decides a rule: each only
//! asks the position what is due, and offers it a move.

mod animation;
mod auction;
mod bidding;
mod board;
mod business;
mod card_texts;
mod computers;
mod deeds;
mod effects;
mod ending;
mod estate;
mod horsetrade;
mod input;
mod log;
mod look;
mod negotiation;
mod options;
mod planner;
mod saving;
mod scene;
mod setup;
mod slots;
mod story;
mod table;
mod title;
mod trade;
mod trouble;
mod turn;

use super::game::Game;
use super::preferences::Preferences;
use crate::machine::Machine;
use crate::ui::Ui;

/// Plays one game, from the title page to its end or until the players leave.
pub fn run(machine: &mut dyn Machine, seed: Option<u64>) {
    let ui = &mut Ui::new(machine, "MONOPOLY.HLP");
    // The launcher reports a fault in the settings, but this may be run without it.
    if let Some(problem) = ui.load_settings(seed) {
        ui.hint(problem);
    }
    let (game, preferences) = (&mut Game::default(), &mut Preferences::default());
    if title::choose_game(ui, game, preferences) {
        table::play(ui, game, preferences);
    }
}
